cairn_add_test(deformable_tests ONE_WEBGPU_RUN
    SOURCES
        cloth_test.cpp
        contact_test.cpp
        crossings.cpp
        determinism_test.cpp
        edit_test.cpp
        mesh_test.cpp
        mutual_test.cpp
        rigs.cpp
        rope_test.cpp
        solid_test.cpp
    LINK cairn_world_fixture)
