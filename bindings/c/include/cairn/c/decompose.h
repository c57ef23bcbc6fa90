/// Convex decomposition.
#pragma once

#include <cairn/c/scene_desc.h>

typedef struct cairn_decompose_options {
    size_t struct_size;
    float concavity;
    cairn_optional_index max_hulls;
    uint32_t max_vertices;
} cairn_decompose_options;
CAIRN_HAS_DEFAULT(cairn_decompose_options)

/// Each hull comes as a shape, at a scale of 1. They go when the array is freed.
CAIRN_API cairn_status cairn_triangle_mesh_decompose(const cairn_triangle_mesh* mesh,
                                                     CAIRN_NULLABLE const cairn_decompose_options* options,
                                                     cairn_convex** hulls, size_t* count);
CAIRN_API cairn_status cairn_scene_desc_decompose(cairn_scene_desc* desc,
                                                  CAIRN_NULLABLE const cairn_decompose_options* options);
