cairn_add_test(gameplay_tests ONE_WEBGPU_RUN
    SOURCES
        character_ground_test.cpp
        character_walk_test.cpp
        determinism_test.cpp
        edit_test.cpp
        rigs.cpp
        vehicle_ground_test.cpp
        vehicle_mechanics_test.cpp
    LINK cairn_world_fixture)
