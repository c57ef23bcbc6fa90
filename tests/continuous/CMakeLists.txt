cairn_add_test(continuous_tests ONE_WEBGPU_RUN SOURCES moving_test.cpp seams_test.cpp static_test.cpp LINK cairn_world_fixture)
