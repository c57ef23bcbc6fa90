add_library(cairn_snapshot_support STATIC support.cpp)
target_link_libraries(cairn_snapshot_support PUBLIC cairn_world_fixture)

cairn_add_test(snapshot_tests ONE_WEBGPU_RUN
    SOURCES ensemble_test.cpp file_test.cpp fuzz_test.cpp impact.cpp recording_test.cpp restore_test.cpp versions_test.cpp
    LINK cairn_snapshot_support cairn_vandal)
target_compile_definitions(snapshot_tests PRIVATE CAIRN_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
