foreach(example bullet conveyor ensemble falling_ball goal pendulum queries regions rollback scene terrain)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cairn::cairn)
endforeach()

if(CAIRN_C_API)
    add_executable(swing swing.c)
    target_link_libraries(swing PRIVATE cairn::c)
endif()
