add_library(cairn_vandal STATIC vandal.cpp)
target_link_libraries(cairn_vandal PUBLIC cairn_world_fixture)

cairn_add_test(edit_tests ONE_WEBGPU_RUN
    SOURCES body_test.cpp collider_test.cpp error_test.cpp event_audit.cpp fuzz_test.cpp origin_test.cpp waking_test.cpp
    LINK cairn_vandal)
