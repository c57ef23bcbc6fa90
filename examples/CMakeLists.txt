add_executable(falling_ball falling_ball.cpp)
target_link_libraries(falling_ball PRIVATE cairn::cairn)
