find_package(GTest REQUIRED)
include(GoogleTest)

add_library(cairn_test_support STATIC support/devices.cpp)
target_include_directories(cairn_test_support PUBLIC .)
target_link_libraries(cairn_test_support PUBLIC cairn_device GTest::gtest)

# cairn_add_test(<name> [ONE_WEBGPU_RUN] SOURCES <files> [LINK <libraries>])
#
# Makes the GoogleTest executable <name>, and gives each of its tests to CTest. With ONE_WEBGPU_RUN, those on
# WebGPU make one test together, since each process takes seconds to load the engine's kernels.
function(cairn_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "ONE_WEBGPU_RUN" "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    cairn_unite(${name})
    target_link_libraries(${name} PRIVATE ${arg_LINK} cairn_test_support GTest::gtest_main)

    set(filter "*")
    if(arg_ONE_WEBGPU_RUN)
        set(filter "-*/webgpu")
        add_test(NAME ${name}/webgpu COMMAND ${name} --gtest_filter=*/webgpu)
        # It is skipped if all were: the report then ends with their list, and not with a count of failures.
        # Lavapipe would spend longer waking its threads than on these small worlds.
        set_tests_properties(${name}/webgpu PROPERTIES ENVIRONMENT LP_NUM_THREADS=0
            COST 100 TIMEOUT 2400 SKIP_REGULAR_EXPRESSION "PASSED  . 0 tests.*/webgpu\n$")
    endif()
    gtest_discover_tests(${name} TEST_FILTER ${filter}
        DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
endfunction()

file(GLOB list_files CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS list_files)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
