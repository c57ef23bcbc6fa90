cairn_add_module(matter_images LATE USES world archive SOURCES continuum_image.cpp deformable_images.cpp)
cairn_add_module(snapshot USES world archive matter_images SOURCES
    check_state.cpp controller_images.cpp gather.cpp host_arrays.cpp scatter.cpp snapshot.cpp state_image.cpp
    stored_articulations.cpp stored_contents.cpp stored_controllers.cpp transfer.cpp world_image.cpp)
