# What all tests of `World` share. The time goes into the engine, so optimising them would only slow the build.
add_library(cairn_world_fixture STATIC fixture.cpp shapes.cpp)
target_link_libraries(cairn_world_fixture PUBLIC cairn::cairn cairn_test_support)
target_compile_options(cairn_world_fixture PUBLIC -O0)

cairn_add_test(world_tests ONE_WEBGPU_RUN
    SOURCES
        api_test.cpp
        bracing_test.cpp
        checkpoint_test.cpp
        contact_test.cpp
        determinism_test.cpp
        error_test.cpp
        friction_test.cpp
        material_test.cpp
        memory_test.cpp
        motion_test.cpp
        relay_test.cpp
        scale_test.cpp
        settings_test.cpp
        shape_test.cpp
        sleep_test.cpp
    LINK cairn_world_fixture)
