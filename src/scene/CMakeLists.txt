cairn_add_module(scene USES world SOURCES affine.cpp hierarchy.cpp notices.cpp owners.cpp placement.cpp)
