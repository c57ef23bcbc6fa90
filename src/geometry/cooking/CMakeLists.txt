cairn_add_module(cooking SOURCES hull.cpp mass.cpp merge_faces.cpp prominence.cpp quickhull.cpp solid.cpp tensor.cpp)
