# These two use each other.
cairn_add_module(volumes LATE USES cooking SOURCES sdf.cpp sdf_distances.cpp sdf_samples.cpp voxel_grid.cpp
    voxel_runs.cpp)
cairn_add_module(cooking USES geometry volumes SOURCES
    height_field.cpp hull.cpp mass.cpp material_table.cpp merge_faces.cpp mesh_topology.cpp mesh_tree.cpp
    prominence.cpp quickhull.cpp solid.cpp tensor.cpp triangle_mesh.cpp)
