cairn_add_test(joint_tests ONE_WEBGPU_RUN
    SOURCES
        assembly_test.cpp
        determinism_test.cpp
        drive_test.cpp
        edit_test.cpp
        error_test.cpp
        freedom_test.cpp
        limit_test.cpp
        reading_test.cpp
        rigs.cpp
        sleep_test.cpp
        strain_test.cpp
    LINK cairn_world_fixture)
