# It stands in for both importers, from a folder of its own.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/importers)
add_executable(mock_importer mock_importer.cpp)
target_link_libraries(mock_importer PRIVATE cairn_importer)
set_target_properties(mock_importer PROPERTIES OUTPUT_NAME cairn-usd RUNTIME_OUTPUT_DIRECTORY ${folder})
add_custom_command(TARGET mock_importer POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink cairn-usd ${folder}/cairn-robots)

cairn_add_test(load_tests SOURCES load_test.cpp LINK cairn_load cairn_gltf_write)
target_compile_definitions(load_tests PRIVATE CAIRN_MOCK_IMPORTERS="${folder}")
add_dependencies(load_tests mock_importer)
