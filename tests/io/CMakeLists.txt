cairn_add_test(gltf_tests
    SOURCES
        animations_test.cpp bodies_test.cpp compression_test.cpp dialects_test.cpp faults_test.cpp files_test.cpp
        filters_test.cpp fixture.cpp joints_test.cpp meshes_test.cpp mutations_test.cpp shapes_test.cpp
        triggers_test.cpp visuals_test.cpp
    LINK cairn_io cairn_stage $<TARGET_NAME_IF_EXISTS:cairn_draco>)
target_compile_definitions(gltf_tests PRIVATE CAIRN_HAS_DRACO=$<TARGET_EXISTS:cairn_draco>)

cairn_add_test(gltf_sample_tests ONE_WEBGPU_RUN
    SOURCES khr_samples_test.cpp khr_tests_test.cpp omi_samples_test.cpp
    LINK cairn_io cairn_stage)
target_compile_definitions(gltf_sample_tests PRIVATE CAIRN_DEFAULT_TEST_DATA="${cairn_SOURCE_DIR}/../shared/data")
