cairn_add_test(edit_tests ONE_WEBGPU_RUN
    SOURCES body_test.cpp collider_test.cpp error_test.cpp event_audit.cpp fuzz_test.cpp origin_test.cpp vandal.cpp waking_test.cpp
    LINK cairn_world_fixture)
