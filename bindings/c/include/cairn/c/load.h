/// Reads a scene in any format.
#pragma once

#include <cairn/c/scene_desc.h>

typedef uint32_t cairn_base;
enum { CAIRN_BASE_AUTO, CAIRN_BASE_FIXED, CAIRN_BASE_FLOATING };

typedef struct cairn_variant_choice {
    const char *variant_set, *variant;
} cairn_variant_choice;

typedef struct cairn_load_options {
    size_t struct_size;
    bool allow_outside_folder;
    cairn_optional_index scene;
    cairn_base base;
    CAIRN_LIST(const char*) package_paths;
    CAIRN_LIST(cairn_variant_choice) variants;
} cairn_load_options;
CAIRN_HAS_DEFAULT(cairn_load_options)

CAIRN_API cairn_status cairn_load_scene(const char* path, CAIRN_NULLABLE const cairn_load_options* options,
                                        cairn_scene_desc** desc);
