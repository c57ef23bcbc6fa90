# A sanitized library cannot be linked into an ordinary program.
if(NOT CAIRN_INSTALL OR NOT TARGET cairn_cli OR NOT TARGET cairn_c OR CAIRN_SANITIZE)
    return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME Installed COMMAND Python3::Interpreter -B -m unittest -v test_installed
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Installed PROPERTIES ENVIRONMENT CAIRN_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
