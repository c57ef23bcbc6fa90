if(NOT TARGET cairn_cli)
    return()
endif()

add_test(NAME Examples.FallingBall COMMAND falling_ball)
set_tests_properties(Examples.FallingBall PROPERTIES PASS_REGULAR_EXPRESSION "^The ball rests at y = 0\\.50\n$")
add_test(NAME Examples.Pendulum COMMAND pendulum)
set_tests_properties(Examples.Pendulum PROPERTIES PASS_REGULAR_EXPRESSION "level: 0\\.01 rad, pulling up with 19\\.6 N")
add_test(NAME Examples.Arm COMMAND arm)
set_tests_properties(Examples.Arm PROPERTIES PASS_REGULAR_EXPRESSION "y = 0\\.50, z = 0\\.60")
add_test(NAME Examples.Drive COMMAND drive)
set_tests_properties(Examples.Drive PROPERTIES PASS_REGULAR_EXPRESSION "stops in 4[0-9] m.*door after 3\\.8 m")
add_test(NAME Examples.Quarry COMMAND quarry)
set_tests_properties(Examples.Quarry PROPERTIES PASS_REGULAR_EXPRESSION "^A blow of 1[345] kN s breaks the slab into 12\n$")
add_test(NAME Examples.Hammock COMMAND hammock)
set_tests_properties(Examples.Hammock PROPERTIES PASS_REGULAR_EXPRESSION "^8\\.2 kg of jelly lie at a height of 0\\.[3-6]")
add_test(NAME Examples.Thaw COMMAND thaw)
set_tests_properties(Examples.Thaw PROPERTIES PASS_REGULAR_EXPRESSION "1\\.0 s: 384 particles of ice, at 273 K.*2\\.0 s: 0 particles.* 0\\.1")
add_test(NAME Examples.Bullet COMMAND bullet)
set_tests_properties(Examples.Bullet PROPERTIES PASS_REGULAR_EXPRESSION "on, the plate moves at 3\\.00 m/s")
add_test(NAME Examples.Conveyor COMMAND conveyor)
set_tests_properties(Examples.Conveyor PROPERTIES PASS_REGULAR_EXPRESSION "y = 0\\.50, 2000 kg, asleep")
add_test(NAME Examples.Goal COMMAND goal)
set_tests_properties(Examples.Goal PROPERTIES PASS_REGULAR_EXPRESSION "a bounce.*goal.*out the back")
add_test(NAME Examples.Rollback COMMAND rollback)
set_tests_properties(Examples.Rollback PROPERTIES PASS_REGULAR_EXPRESSION "client differs.*it agrees.*bytes agrees")

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
foreach(name run trace events resume bench files inspect export)
    add_test(NAME CommandLine.${name}
        COMMAND Python3::Interpreter -B -m unittest -v test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(CommandLine.${name} PROPERTIES ENVIRONMENT CAIRN=$<TARGET_FILE:cairn_cli> TIMEOUT 600)
endforeach()

add_test(NAME CommandLine.usd_samples
    COMMAND Python3::Interpreter -B -m unittest -v test_usd_samples WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(CommandLine.usd_samples PROPERTIES
    ENVIRONMENT CAIRN=$<TARGET_FILE:cairn_cli> SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
