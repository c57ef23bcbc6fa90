cairn_add_test(ensemble_tests ONE_WEBGPU_RUN
    SOURCES arrays_test.cpp control_test.cpp independence_test.cpp model_test.cpp rigs.cpp sensor_test.cpp
        ../edits/event_audit.cpp
    LINK cairn_vandal)
