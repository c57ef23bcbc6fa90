/// Trees of jointed bodies in reduced coordinates.
#pragma once

#include <cairn/c/joints.h>

typedef struct cairn_articulation {
    uint32_t index, generation;
    uint64_t world;
} cairn_articulation;

typedef struct cairn_link_pair {
    cairn_body a, b;
} cairn_link_pair;

typedef struct cairn_articulation_desc {
    size_t struct_size;
    cairn_body root;
    bool self_collision;
    CAIRN_LIST(cairn_link_pair) ignored_pairs;
} cairn_articulation_desc;
CAIRN_HAS_DEFAULT(cairn_articulation_desc)

typedef struct cairn_index_pair {
    uint32_t a, b;
} cairn_index_pair;

typedef struct cairn_indexed_articulation {
    size_t struct_size;
    CAIRN_LIST(uint32_t) roots;
    bool self_collision;
    CAIRN_LIST(cairn_index_pair) ignored_pairs;
} cairn_indexed_articulation;
CAIRN_HAS_DEFAULT(cairn_indexed_articulation)

typedef struct cairn_dof {
    cairn_joint joint;
    cairn_coordinate coordinate;
} cairn_dof;

typedef struct cairn_articulation_layout {
    size_t struct_size;
    bool floating;
    CAIRN_LIST(cairn_body) links;
    CAIRN_LIST(cairn_joint) joints;
    CAIRN_LIST(cairn_dof) dofs;
    uint32_t first_row, first_column;
} cairn_articulation_layout;

typedef uint32_t cairn_control;
enum { CAIRN_CONTROL_POSITION, CAIRN_CONTROL_VELOCITY, CAIRN_CONTROL_EFFORT };

CAIRN_API cairn_status cairn_world_add_articulation(cairn_world* world, const cairn_articulation_desc* desc,
                                                    cairn_articulation* articulation);
CAIRN_API cairn_status cairn_world_add_indexed_articulations(
    cairn_world* world, const cairn_indexed_articulation* descs, size_t desc_count, const cairn_body* bodies,
    size_t body_count, cairn_articulation** articulations, size_t* count);
CAIRN_API cairn_status cairn_world_remove_articulation(cairn_world* world, cairn_articulation articulation);
CAIRN_API cairn_status cairn_world_contains_articulation(const cairn_world* world,
                                                         cairn_articulation articulation, bool* contains);
CAIRN_API cairn_status cairn_world_articulations(const cairn_world* world, cairn_articulation** articulations,
                                                 size_t* count);
/// All zeros if the body is no link.
CAIRN_API cairn_status cairn_body_get_articulation(const cairn_world* world, cairn_body body,
                                                   cairn_articulation* articulation);

CAIRN_API cairn_status cairn_articulation_get_description(const cairn_world* world,
                                                          cairn_articulation articulation,
                                                          cairn_articulation_desc** desc);
CAIRN_API cairn_status cairn_articulation_get_layout(const cairn_world* world,
                                                     cairn_articulation articulation,
                                                     cairn_articulation_layout** layout);

CAIRN_API cairn_status cairn_articulation_set_dof_positions(cairn_world* world,
                                                            cairn_articulation articulation,
                                                            const float* positions, size_t count);
CAIRN_API cairn_status cairn_articulation_set_dof_velocities(cairn_world* world,
                                                             cairn_articulation articulation,
                                                             const float* velocities, size_t count);
CAIRN_API cairn_status cairn_articulation_set_dof_targets(cairn_world* world, cairn_articulation articulation,
                                                          cairn_control control, const float* targets,
                                                          size_t count);
CAIRN_API cairn_status cairn_articulation_get_state(const cairn_world* world, cairn_articulation articulation,
                                                    cairn_coordinate_state** states, size_t* count);
/// For these two, `count` is that of all entries.
CAIRN_API cairn_status cairn_articulation_get_mass_matrix(const cairn_world* world,
                                                          cairn_articulation articulation, float** entries,
                                                          size_t* count);
CAIRN_API cairn_status cairn_body_get_jacobian(const cairn_world* world, cairn_body link, float** entries,
                                               size_t* count);
