cairn_add_module(gltf_write USES archive io record SOURCES
    animations.cpp appearances.cpp binary.cpp colliders.cpp draft.cpp filters.cpp fitting.cpp joints.cpp meshes.cpp
    nodes.cpp physics.cpp resources.cpp save.cpp)
set_target_properties(cairn_gltf_write PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
