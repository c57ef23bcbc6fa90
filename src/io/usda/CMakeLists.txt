cairn_add_module(usda USES archive stage SOURCES
    animations.cpp articulations.cpp bodies.cpp colliders.cpp draft.cpp joints.cpp layer.cpp meshes.cpp nodes.cpp
    save.cpp text.cpp visuals.cpp)
