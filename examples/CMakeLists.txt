foreach(example falling_ball pendulum queries)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE cairn::cairn)
endforeach()
