find_package(GTest REQUIRED)
include(GoogleTest)

add_library(cairn_test_support STATIC support/devices.cpp)
target_include_directories(cairn_test_support PUBLIC .)
target_link_libraries(cairn_test_support PUBLIC cairn_device GTest::gtest)

# cairn_add_test(<name> SOURCES <files> [LINK <libraries>])
#
# Makes the GoogleTest executable <name>, and gives each of its tests to CTest.
function(cairn_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    target_link_libraries(${name} PRIVATE ${arg_LINK} cairn_test_support GTest::gtest_main)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

file(GLOB list_files CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS list_files)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
