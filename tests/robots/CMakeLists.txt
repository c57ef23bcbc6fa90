# MuJoCo's library is not built with the sanitizers that its headers would then assume.
if(NOT TARGET cairn_robots OR CAIRN_SANITIZE)
    return()
endif()

set(default_data ${cairn_SOURCE_DIR}/../shared/data)

cairn_add_test(robot_tests
    SOURCES dynamics_test.cpp mjcf_contacts_test.cpp mjcf_test.cpp support.cpp urdf_meshes_test.cpp urdf_test.cpp
    LINK cairn_load cairn_stage cairn_queries cairn_mujoco)
target_compile_definitions(robot_tests PRIVATE
    CAIRN_ROBOT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures" CAIRN_DEFAULT_TEST_DATA="${default_data}")
target_compile_options(robot_tests PRIVATE -O0)
add_dependencies(robot_tests cairn_robots)

if(TARGET cairn_cli)
    find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
    add_test(NAME CommandLine.robots
        COMMAND Python3::Interpreter -B -m unittest -v test_robots
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(CommandLine.robots PROPERTIES TIMEOUT 600 ENVIRONMENT
        "CAIRN=$<TARGET_FILE:cairn_cli>;CAIRN_DEFAULT_TEST_DATA=${default_data};PYTHONPATH=${cairn_SOURCE_DIR}/tests/apps")
endif()
