/// Soft bodies, cloth and rope.
#pragma once

#include <cairn/c/bodies.h>
#include <cairn/c/heat.h>

typedef uint32_t cairn_element_kind;
enum { CAIRN_ELEMENT_KIND_TETRAHEDRON, CAIRN_ELEMENT_KIND_TRIANGLE, CAIRN_ELEMENT_KIND_SEGMENT };

/// It may be freed at any time: a world keeps what its deformables need. A copy shares the geometry.
typedef struct cairn_deformable_mesh cairn_deformable_mesh;

CAIRN_API cairn_status cairn_deformable_mesh_solid(const cairn_vec3* vertices, size_t vertex_count,
                                                   const uint32_t* indices, size_t index_count,
                                                   const cairn_vec3* skin_vertices, size_t skin_vertex_count,
                                                   const uint32_t* skin_indices, size_t skin_index_count,
                                                   cairn_deformable_mesh** mesh);
CAIRN_API cairn_status cairn_deformable_mesh_filled(const cairn_vec3* vertices, size_t vertex_count,
                                                    const uint32_t* indices, size_t index_count,
                                                    uint32_t resolution, cairn_deformable_mesh** mesh);
CAIRN_API cairn_status cairn_deformable_mesh_block(cairn_vec3 size, uint32_t cells_x, uint32_t cells_y,
                                                   uint32_t cells_z, cairn_deformable_mesh** mesh);
CAIRN_API cairn_status cairn_deformable_mesh_cloth(const cairn_vec3* vertices, size_t vertex_count,
                                                   const uint32_t* indices, size_t index_count,
                                                   cairn_vec3 warp, cairn_deformable_mesh** mesh);
CAIRN_API cairn_status cairn_deformable_mesh_sheet(float size_x, float size_z, uint32_t cells_x,
                                                   uint32_t cells_z, cairn_deformable_mesh** mesh);
CAIRN_API cairn_status cairn_deformable_mesh_rope(const cairn_vec3* points, size_t count,
                                                  cairn_deformable_mesh** mesh);
CAIRN_API cairn_status cairn_deformable_mesh_line(cairn_vec3 from, cairn_vec3 to, uint32_t segments,
                                                  cairn_deformable_mesh** mesh);
CAIRN_API cairn_status cairn_deformable_mesh_copy(const cairn_deformable_mesh* mesh,
                                                  cairn_deformable_mesh** copy);
CAIRN_API cairn_status cairn_deformable_mesh_kind(const cairn_deformable_mesh* mesh,
                                                  cairn_element_kind* kind);
CAIRN_API cairn_status cairn_deformable_mesh_vertices(const cairn_deformable_mesh* mesh,
                                                      cairn_vec3** vertices, size_t* count);
CAIRN_API cairn_status cairn_deformable_mesh_indices(const cairn_deformable_mesh* mesh, uint32_t** indices,
                                                     size_t* count);

typedef struct cairn_soft_material {
    float young_modulus, poisson_ratio, density, damping;
} cairn_soft_material;
CAIRN_HAS_DEFAULT(cairn_soft_material)

typedef uint32_t cairn_soft_preset;
enum {
    CAIRN_SOFT_PRESET_RUBBER,
    CAIRN_SOFT_PRESET_JELLY,
    CAIRN_SOFT_PRESET_FLESH,
    CAIRN_SOFT_PRESET_FOAM,
    CAIRN_SOFT_PRESET_SILICONE,
    CAIRN_SOFT_PRESET_STIFF
};

CAIRN_API cairn_status cairn_get_soft_material(cairn_soft_preset preset, cairn_soft_material* material);

typedef struct cairn_soft_body {
    const cairn_deformable_mesh* mesh;
    cairn_soft_material material;
    float thickness;
} cairn_soft_body;
CAIRN_HAS_DEFAULT(cairn_soft_body)

typedef struct cairn_cloth {
    const cairn_deformable_mesh* mesh;
    float density, stretch, shear, bending, damping, strength, thickness, drag, lift;
    CAIRN_OPTIONAL(cairn_fibers) fibers;
} cairn_cloth;
CAIRN_HAS_DEFAULT(cairn_cloth)

typedef struct cairn_rope {
    const cairn_deformable_mesh* mesh;
    float radius, density, stretch, bending, twist, damping, strength;
    bool keeps_shape;
    float drag;
    CAIRN_OPTIONAL(cairn_fibers) fibers;
} cairn_rope;
CAIRN_HAS_DEFAULT(cairn_rope)

typedef uint32_t cairn_deformable_form_kind;
enum { CAIRN_DEFORMABLE_FORM_SOFT_BODY, CAIRN_DEFORMABLE_FORM_CLOTH, CAIRN_DEFORMABLE_FORM_ROPE };

typedef struct cairn_deformable_form {
    cairn_deformable_form_kind kind;
    union {
        cairn_soft_body soft_body;
        cairn_cloth cloth;
        cairn_rope rope;
        uint64_t room_for_later_kinds[16];
    } as;
} cairn_deformable_form;

typedef struct cairn_deformable_desc {
    size_t struct_size;
    cairn_deformable_form form;
    float friction;
    cairn_filter filter;
    bool self_collision, penetration_free;
    CAIRN_OPTIONAL(uint32_t) substeps;
    float gravity_scale, linear_damping;
    cairn_vec3 wind;
    float air_density;
    bool may_sleep;
} cairn_deformable_desc;
CAIRN_HAS_DEFAULT(cairn_deformable_desc)

typedef struct cairn_deformable {
    uint32_t index, generation;
    uint64_t world;
} cairn_deformable;

typedef struct cairn_held_vertex {
    uint32_t vertex;
    cairn_body body;
} cairn_held_vertex;

typedef struct cairn_deformable_state {
    size_t struct_size;
    CAIRN_LIST(cairn_vec3) positions;
    CAIRN_LIST(cairn_vec3) velocities;
    CAIRN_LIST(cairn_quat) rotations;
    CAIRN_LIST(cairn_held_vertex) held;
    CAIRN_LIST(uint32_t) torn;
    CAIRN_LIST(float) temperatures, fibers_left, water;
    float mass;
    cairn_vec3 center_of_mass, velocity;
    bool awake;
} cairn_deformable_state;

typedef struct cairn_deformable_surface {
    size_t struct_size;
    CAIRN_LIST(cairn_vec3) positions;
    CAIRN_LIST(cairn_vec3) normals;
    CAIRN_LIST(uint32_t) indices;
} cairn_deformable_surface;

typedef struct cairn_surface_range {
    uint32_t first_vertex, vertex_count, first_index, index_count;
} cairn_surface_range;

CAIRN_API cairn_status cairn_world_add_deformable(cairn_world* world, const cairn_deformable_desc* desc,
                                                  CAIRN_NULLABLE const cairn_pose* pose,
                                                  CAIRN_NULLABLE const cairn_velocity* velocity,
                                                  cairn_deformable* deformable);
CAIRN_API cairn_status cairn_world_remove_deformable(cairn_world* world, cairn_deformable deformable);
CAIRN_API cairn_status cairn_world_contains_deformable(const cairn_world* world, cairn_deformable deformable,
                                                       bool* contains);
CAIRN_API cairn_status cairn_world_deformables(const cairn_world* world, cairn_deformable** deformables,
                                               size_t* count);

CAIRN_API cairn_status cairn_deformable_get_description(const cairn_world* world, cairn_deformable deformable,
                                                        cairn_deformable_desc** desc);
CAIRN_API cairn_status cairn_deformable_set_description(cairn_world* world, cairn_deformable deformable,
                                                        const cairn_deformable_desc* desc);
CAIRN_API cairn_status cairn_deformable_attach(cairn_world* world, cairn_deformable deformable,
                                               const uint32_t* vertices, size_t count, cairn_body body);
CAIRN_API cairn_status cairn_deformable_detach(cairn_world* world, cairn_deformable deformable,
                                               const uint32_t* vertices, size_t count);
/// In these two, `vertices` has an item for each value. If it is null, the values are for all the mesh's.
CAIRN_API cairn_status cairn_deformable_set_vertex_positions(cairn_world* world, cairn_deformable deformable,
                                                             const cairn_vec3* positions, size_t count,
                                                             CAIRN_NULLABLE const uint32_t* vertices);
CAIRN_API cairn_status cairn_deformable_set_vertex_velocities(cairn_world* world, cairn_deformable deformable,
                                                              const cairn_vec3* velocities, size_t count,
                                                              CAIRN_NULLABLE const uint32_t* vertices);
CAIRN_API cairn_status cairn_deformable_wake(cairn_world* world, cairn_deformable deformable);
CAIRN_API cairn_status cairn_deformable_get_state(const cairn_world* world, cairn_deformable deformable,
                                                  cairn_deformable_state** state);
CAIRN_API cairn_status cairn_deformable_get_surface(const cairn_world* world, cairn_deformable deformable,
                                                    cairn_deformable_surface** surface);
CAIRN_API cairn_status cairn_deformable_get_surface_range(const cairn_world* world,
                                                          cairn_deformable deformable,
                                                          cairn_surface_range* range);
