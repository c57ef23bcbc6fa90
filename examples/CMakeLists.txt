foreach(example bullet conveyor ensemble falling_ball goal pendulum queries regions rollback terrain)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cairn::cairn)
endforeach()
