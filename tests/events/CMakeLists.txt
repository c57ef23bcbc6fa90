cairn_add_test(event_tests ONE_WEBGPU_RUN SOURCES contact_test.cpp queue_test.cpp trigger_test.cpp LINK cairn_world_fixture)
