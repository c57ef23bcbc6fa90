cairn_add_test(snapshot_tests ONE_WEBGPU_RUN
    SOURCES
        batch_test.cpp ensemble_test.cpp file_test.cpp fuzz_test.cpp impact.cpp recording_test.cpp restore_test.cpp
        support.cpp
    LINK cairn_vandal)
target_compile_definitions(snapshot_tests PRIVATE CAIRN_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
