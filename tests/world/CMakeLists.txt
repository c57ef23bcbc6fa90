cairn_add_test(world_tests
    SOURCES
        api_test.cpp
        contact_test.cpp
        determinism_test.cpp
        error_test.cpp
        fixture.cpp
        friction_test.cpp
        material_test.cpp
        memory_test.cpp
        motion_test.cpp
        scale_test.cpp
        settings_test.cpp
        shape_test.cpp
        shapes.cpp
        sleep_test.cpp
    LINK cairn::cairn)

# The time goes into the engine, so optimising the tests would only slow the build.
target_compile_options(world_tests PRIVATE -O0)
