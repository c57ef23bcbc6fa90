cairn_add_module(scene USES world SOURCES
    affine.cpp articulations.cpp checks.cpp clone.cpp colliders.cpp deform.cpp filter_bits.cpp hierarchy.cpp hulls.cpp infer.cpp
    joint_rules.cpp mesh_finder.cpp mesh_shape.cpp notices.cpp owners.cpp paths.cpp placement.cpp resolve.cpp
    scaled_shapes.cpp scene_desc.cpp shape_cache.cpp six_axis.cpp soup.cpp tessellate.cpp voxel_faces.cpp world_checks.cpp)
# These see the kernels' types, whose names the other files use for the public ones.
set_source_files_properties(six_axis.cpp voxel_faces.cpp world_checks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
