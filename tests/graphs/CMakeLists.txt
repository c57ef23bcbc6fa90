cairn_add_test(graph_tests ONE_WEBGPU_RUN
    SOURCES
        faults_test.cpp fixture.cpp flow_test.cpp math_test.cpp physics_test.cpp properties_test.cpp state_test.cpp
    LINK cairn_io)
target_compile_options(graph_tests PRIVATE -O0)
target_compile_definitions(graph_tests PRIVATE CAIRN_EXAMPLES="${cairn_SOURCE_DIR}/examples")
