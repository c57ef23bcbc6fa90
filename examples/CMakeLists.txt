foreach(example falling_ball pendulum queries terrain)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cairn::cairn)
endforeach()
