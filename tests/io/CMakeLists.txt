cairn_add_test(gltf_tests
    SOURCES
        bodies_test.cpp faults_test.cpp files_test.cpp filters_test.cpp fixture.cpp joints_test.cpp
        meshes_test.cpp shapes_test.cpp triggers_test.cpp
    LINK cairn_io)

cairn_add_test(gltf_sample_tests ONE_WEBGPU_RUN SOURCES samples_test.cpp LINK cairn::cairn)
target_compile_definitions(gltf_sample_tests PRIVATE CAIRN_DEFAULT_TEST_DATA="${cairn_SOURCE_DIR}/../shared/data")
