/// Scenes from glTF files.
#pragma once

#include <cairn/c/joints.h>

typedef struct cairn_gltf_options {
    size_t struct_size;
    bool allow_outside_folder;
    CAIRN_OPTIONAL(uint32_t) scene;
} cairn_gltf_options;
CAIRN_HAS_DEFAULT(cairn_gltf_options)

typedef struct cairn_trigger_name {
    uint32_t trigger_group;
    const char* name;
} cairn_trigger_name;

typedef struct cairn_gltf_scene {
    size_t struct_size;
    CAIRN_LIST(cairn_body_desc) bodies;
    CAIRN_LIST(uint32_t) nodes;
    CAIRN_LIST(const char*) names;
    CAIRN_LIST(cairn_indexed_joint) joints;
    CAIRN_LIST(uint32_t) joint_nodes;
    CAIRN_LIST(cairn_trigger_name) trigger_names;
    CAIRN_LIST(const char*) warnings;
} cairn_gltf_scene;

CAIRN_API cairn_status cairn_load_gltf(const char* path, CAIRN_NULLABLE const cairn_gltf_options* options,
                                       cairn_gltf_scene** scene);
