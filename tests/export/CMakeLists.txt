cairn_add_test(export_tests
    SOURCES bake_test.cpp files_test.cpp fixture.cpp made_test.cpp samples_test.cpp source_test.cpp
    LINK cairn_gltf_write cairn_scenes)
target_compile_options(export_tests PRIVATE $<$<CONFIG:Release>:-O0>)
target_compile_definitions(export_tests PRIVATE
    CAIRN_SOURCE_DIR="${cairn_SOURCE_DIR}" CAIRN_DEFAULT_TEST_DATA="${cairn_SOURCE_DIR}/../shared/data")
