/// What a scene looks like: appearances, meshes and skins.
#pragma once

#include <cairn/c/shapes.h>

typedef struct cairn_color {
    float r, g, b, a;
} cairn_color;

/// The bytes of a picture's file. It never changes, and whatever is given it shares it.
typedef struct cairn_image cairn_image;

CAIRN_API cairn_status cairn_image_create(const void* bytes, size_t size, cairn_image** image);
CAIRN_API cairn_status cairn_image_bytes(const cairn_image* image, uint8_t** bytes, size_t* size);

typedef uint32_t cairn_wrap;
enum { CAIRN_WRAP_REPEAT, CAIRN_WRAP_MIRROR, CAIRN_WRAP_CLAMP };

typedef struct cairn_texture {
    const cairn_image* bytes;
    cairn_wrap wrap_u, wrap_v;
    bool nearest;
} cairn_texture;

typedef uint32_t cairn_transparency;
enum { CAIRN_TRANSPARENCY_OPAQUE, CAIRN_TRANSPARENCY_MASK, CAIRN_TRANSPARENCY_BLEND };

typedef struct cairn_appearance {
    size_t struct_size;
    CAIRN_NULLABLE const char* name;
    cairn_color color;
    CAIRN_OPTIONAL(cairn_texture) texture;
    float metallic, roughness;
    cairn_transparency transparency;
    float alpha_cutoff;
    bool double_sided;
} cairn_appearance;
CAIRN_HAS_DEFAULT(cairn_appearance)

typedef struct cairn_texcoord {
    float u, v;
} cairn_texcoord;

typedef CAIRN_LIST(cairn_vec3) cairn_morph_target;

typedef struct cairn_influence {
    uint32_t joint;
    float weight;
} cairn_influence;

typedef struct cairn_primitive {
    size_t struct_size;
    CAIRN_LIST(cairn_vec3) positions;
    CAIRN_LIST(uint32_t) indices;
    CAIRN_LIST(cairn_vec3) normals;
    CAIRN_LIST(cairn_texcoord) texcoords;
    CAIRN_LIST(cairn_color) colors;
    CAIRN_LIST(cairn_morph_target) morph_targets;
    CAIRN_LIST(cairn_influence) influences;
    CAIRN_OPTIONAL(uint32_t) appearance;
} cairn_primitive;
CAIRN_HAS_DEFAULT(cairn_primitive)

CAIRN_API cairn_status cairn_tessellate(cairn_shape shape, uint32_t segments, float reach,
                                        cairn_primitive** primitive);

typedef struct cairn_scene_mesh_desc {
    size_t struct_size;
    CAIRN_NULLABLE const char* name;
    CAIRN_LIST(cairn_primitive) primitives;
    CAIRN_LIST(float) weights;
} cairn_scene_mesh_desc;
CAIRN_HAS_DEFAULT(cairn_scene_mesh_desc)

/// It never changes, and whatever is given it shares it.
typedef struct cairn_scene_mesh cairn_scene_mesh;

CAIRN_API cairn_status cairn_scene_mesh_create(const cairn_scene_mesh_desc* desc, cairn_scene_mesh** mesh);
CAIRN_API cairn_status cairn_scene_mesh_description(const cairn_scene_mesh* mesh,
                                                    cairn_scene_mesh_desc** desc);

typedef struct cairn_skin {
    CAIRN_LIST(uint32_t) joints;
    CAIRN_LIST(cairn_mat4) inverse_binds;
} cairn_skin;
