if(NOT TARGET cairn_cli)
    return()
endif()

add_test(NAME Examples.FallingBall COMMAND falling_ball)
set_tests_properties(Examples.FallingBall PROPERTIES PASS_REGULAR_EXPRESSION "^The ball rests at y = 0\\.50\n$")
add_test(NAME Examples.Pendulum COMMAND pendulum)
set_tests_properties(Examples.Pendulum PROPERTIES PASS_REGULAR_EXPRESSION "level: 0\\.01 rad, pulling up with 19\\.6 N")

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
foreach(name run trace events bench)
    add_test(NAME CommandLine.${name}
        COMMAND Python3::Interpreter -B -m unittest -v test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(CommandLine.${name} PROPERTIES ENVIRONMENT CAIRN=$<TARGET_FILE:cairn_cli> TIMEOUT 600)
endforeach()
