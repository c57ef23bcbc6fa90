/// Materials, hulls, meshes, height fields and shapes.
#pragma once

#include <cairn/c/base.h>

typedef uint32_t cairn_combine;
enum {
    CAIRN_COMBINE_AVERAGE,
    CAIRN_COMBINE_MINIMUM,
    CAIRN_COMBINE_MAXIMUM,
    CAIRN_COMBINE_MULTIPLY,
    CAIRN_COMBINE_ANY
};

typedef struct cairn_material {
    float friction;
    CAIRN_OPTIONAL(float) static_friction;
    float restitution, rolling_resistance;
    cairn_combine friction_combine, restitution_combine;
} cairn_material;
CAIRN_HAS_DEFAULT(cairn_material)

/// These four may be freed at any time: a world keeps what its bodies need. A copy shares the geometry.
typedef struct cairn_hull cairn_hull;
typedef struct cairn_triangle_mesh cairn_triangle_mesh;
typedef struct cairn_height_field cairn_height_field;
typedef struct cairn_voxel_grid cairn_voxel_grid;

typedef struct cairn_hull_options {
    size_t struct_size;
    uint32_t max_vertices;
} cairn_hull_options;
CAIRN_HAS_DEFAULT(cairn_hull_options)

typedef struct cairn_hull_face {
    cairn_vec3 normal;
    float offset;
    CAIRN_LIST(uint32_t) corners;
} cairn_hull_face;

CAIRN_API cairn_status cairn_hull_create(const cairn_vec3* points, size_t count,
                                         CAIRN_NULLABLE const cairn_hull_options* options, cairn_hull** hull);
CAIRN_API cairn_status cairn_hull_copy(const cairn_hull* hull, cairn_hull** copy);
CAIRN_API cairn_status cairn_hull_vertices(const cairn_hull* hull, cairn_vec3** vertices, size_t* count);
CAIRN_API cairn_status cairn_hull_faces(const cairn_hull* hull, cairn_hull_face** faces, size_t* count);

typedef struct cairn_mesh_options {
    size_t struct_size;
    CAIRN_LIST(cairn_material) materials;
    CAIRN_LIST(uint8_t) triangle_materials;
    uint32_t sdf_resolution;
} cairn_mesh_options;
CAIRN_HAS_DEFAULT(cairn_mesh_options)

CAIRN_API cairn_status cairn_triangle_mesh_create(const cairn_vec3* vertices, size_t vertex_count,
                                                  const uint32_t* indices, size_t index_count,
                                                  CAIRN_NULLABLE const cairn_mesh_options* options,
                                                  cairn_triangle_mesh** mesh);
CAIRN_API cairn_status cairn_triangle_mesh_copy(const cairn_triangle_mesh* mesh, cairn_triangle_mesh** copy);
CAIRN_API cairn_status cairn_triangle_mesh_vertices(const cairn_triangle_mesh* mesh, cairn_vec3** vertices,
                                                    size_t* count);
CAIRN_API cairn_status cairn_triangle_mesh_indices(const cairn_triangle_mesh* mesh, uint32_t** indices,
                                                   size_t* count);
CAIRN_API cairn_status cairn_triangle_mesh_options(const cairn_triangle_mesh* mesh,
                                                   cairn_mesh_options** options);
CAIRN_API cairn_status cairn_triangle_mesh_is_closed(const cairn_triangle_mesh* mesh, bool* closed);

enum { CAIRN_HEIGHT_FIELD_HOLE = 255 };

typedef struct cairn_height_field_desc {
    size_t struct_size;
    uint32_t columns, rows;
    CAIRN_LIST(float) heights;
    CAIRN_LIST(cairn_material) materials;
    CAIRN_LIST(uint8_t) cells;
    float thickness;
} cairn_height_field_desc;
CAIRN_HAS_DEFAULT(cairn_height_field_desc)

CAIRN_API cairn_status cairn_height_field_create(const cairn_height_field_desc* desc,
                                                 cairn_height_field** field);
CAIRN_API cairn_status cairn_height_field_copy(const cairn_height_field* field, cairn_height_field** copy);
CAIRN_API cairn_status cairn_height_field_description(const cairn_height_field* field,
                                                      cairn_height_field_desc** desc);

typedef struct cairn_sphere {
    float radius;
} cairn_sphere;
CAIRN_HAS_DEFAULT(cairn_sphere)

typedef struct cairn_box {
    cairn_vec3 half_extents;
} cairn_box;
CAIRN_HAS_DEFAULT(cairn_box)

typedef struct cairn_capsule {
    float radius, height;
    CAIRN_OPTIONAL(float) top_radius;
} cairn_capsule;
CAIRN_HAS_DEFAULT(cairn_capsule)

typedef struct cairn_cylinder {
    float radius, height;
    CAIRN_OPTIONAL(float) top_radius;
} cairn_cylinder;
CAIRN_HAS_DEFAULT(cairn_cylinder)

typedef struct cairn_plane {
    float half_x, half_z;
    bool two_sided;
} cairn_plane;
CAIRN_HAS_DEFAULT(cairn_plane)

typedef struct cairn_convex {
    const cairn_hull* hull;
    cairn_vec3 scale;
} cairn_convex;
CAIRN_HAS_DEFAULT(cairn_convex)

typedef struct cairn_mesh {
    const cairn_triangle_mesh* mesh;
    cairn_vec3 scale;
} cairn_mesh;
CAIRN_HAS_DEFAULT(cairn_mesh)

typedef struct cairn_terrain {
    const cairn_height_field* field;
    cairn_vec3 scale;
} cairn_terrain;
CAIRN_HAS_DEFAULT(cairn_terrain)

typedef struct cairn_voxels {
    const cairn_voxel_grid* grid;
    cairn_vec3 scale;
} cairn_voxels;
CAIRN_HAS_DEFAULT(cairn_voxels)

typedef uint32_t cairn_shape_kind;
enum {
    CAIRN_SHAPE_SPHERE,
    CAIRN_SHAPE_BOX,
    CAIRN_SHAPE_CAPSULE,
    CAIRN_SHAPE_CYLINDER,
    CAIRN_SHAPE_PLANE,
    CAIRN_SHAPE_CONVEX,
    CAIRN_SHAPE_MESH,
    CAIRN_SHAPE_TERRAIN,
    CAIRN_SHAPE_VOXELS
};

typedef struct cairn_shape {
    cairn_shape_kind kind;
    union {
        cairn_sphere sphere;
        cairn_box box;
        cairn_capsule capsule;
        cairn_cylinder cylinder;
        cairn_plane plane;
        cairn_convex convex;
        cairn_mesh mesh;
        cairn_terrain terrain;
        cairn_voxels voxels;
        uint64_t room_for_later_kinds[6];
    } as;
} cairn_shape;
