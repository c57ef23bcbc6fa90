cairn_add_module(snapshot USES world archive SOURCES
    check_state.cpp gather.cpp host_arrays.cpp scatter.cpp snapshot.cpp state_image.cpp stored_articulations.cpp
    stored_contents.cpp transfer.cpp world_image.cpp)
