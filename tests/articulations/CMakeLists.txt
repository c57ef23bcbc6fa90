cairn_add_test(articulation_tests ONE_WEBGPU_RUN
    SOURCES
        ../joints/rigs.cpp
        arrays_test.cpp
        contact_test.cpp
        determinism_test.cpp
        drive_test.cpp
        edit_test.cpp
        loop_test.cpp
        motion_test.cpp
        trees.cpp
    LINK cairn_world_fixture)
