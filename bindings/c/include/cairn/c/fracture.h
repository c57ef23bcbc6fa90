/// Bodies that break.
#pragma once

#include <cairn/c/bodies.h>

typedef struct cairn_fracture_desc {
    size_t struct_size;
    uint32_t pieces, seed;
    float bond_strength;
} cairn_fracture_desc;
CAIRN_HAS_DEFAULT(cairn_fracture_desc)

typedef struct cairn_breakable_desc {
    size_t struct_size;
    uint32_t pieces, seed;
    float bond_strength;
    CAIRN_OPTIONAL(float) impulse;
    CAIRN_OPTIONAL(cairn_vec3) focus;
} cairn_breakable_desc;
CAIRN_HAS_DEFAULT(cairn_breakable_desc)

typedef struct cairn_fragment {
    cairn_body body;
    CAIRN_LIST(cairn_vec3) positions, normals;
    CAIRN_LIST(uint32_t) outer_indices, inner_indices;
} cairn_fragment;

CAIRN_API cairn_status cairn_body_make_breakable(cairn_world* world, cairn_body body,
                                                 CAIRN_NULLABLE const cairn_breakable_desc* desc,
                                                 cairn_fragment** fragments, size_t* count);
CAIRN_API cairn_status cairn_body_get_fragments(const cairn_world* world, cairn_body body,
                                                cairn_body** fragments, size_t* count);
CAIRN_API cairn_status cairn_body_fracture(cairn_world* world, cairn_body body, cairn_vec3 point,
                                           CAIRN_NULLABLE const cairn_fracture_desc* desc,
                                           cairn_fragment** fragments, size_t* count);
