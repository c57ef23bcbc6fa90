/// Reads and writes glTF files.
#pragma once

#include <cairn/c/scene_desc.h>

typedef struct cairn_gltf_options {
    size_t struct_size;
    bool allow_outside_folder;
    cairn_optional_index scene;
} cairn_gltf_options;
CAIRN_HAS_DEFAULT(cairn_gltf_options)

CAIRN_API cairn_status cairn_load_gltf(const char* path, CAIRN_NULLABLE const cairn_gltf_options* options,
                                       cairn_scene_desc** desc);
CAIRN_API cairn_status cairn_load_gltf_from_bytes(const void* bytes, size_t size,
                                                  CAIRN_NULLABLE const cairn_gltf_options* options,
                                                  CAIRN_NULLABLE const char* folder, cairn_scene_desc** desc);

typedef uint32_t cairn_gltf_support;
enum { CAIRN_GLTF_SUPPORT_READ, CAIRN_GLTF_SUPPORT_COSMETIC, CAIRN_GLTF_SUPPORT_UNSUPPORTED };

typedef struct cairn_gltf_extension {
    const char* name;
    bool required;
    cairn_gltf_support support;
} cairn_gltf_extension;

typedef struct cairn_gltf_info {
    size_t struct_size;
    const char *generator, *copyright, *dialect;
    CAIRN_LIST(cairn_gltf_extension) extensions;
    CAIRN_LIST(const char*) scenes;
    cairn_optional_index scene;
    CAIRN_LIST(const char*) not_shown;
} cairn_gltf_info;

/// Gives null unless the scene came from a glTF file.
CAIRN_API cairn_status cairn_scene_desc_gltf_info(const cairn_scene_desc* desc, cairn_gltf_info** info);

typedef struct cairn_glb {
    CAIRN_LIST(uint8_t) bytes;
    CAIRN_LIST(cairn_notice) notices;
} cairn_glb;

CAIRN_API cairn_status cairn_save_gltf(const cairn_scene_desc* desc, const char* path, cairn_notice** notices,
                                       size_t* count);
CAIRN_API cairn_status cairn_to_glb(const cairn_scene_desc* desc, cairn_glb** glb);
