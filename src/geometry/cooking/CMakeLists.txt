cairn_add_module(cooking USES geometry SOURCES
    height_field.cpp hull.cpp mass.cpp material_table.cpp merge_faces.cpp mesh_topology.cpp mesh_tree.cpp
    prominence.cpp quickhull.cpp solid.cpp tensor.cpp triangle_mesh.cpp)
