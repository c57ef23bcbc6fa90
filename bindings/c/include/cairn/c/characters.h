/// Bodies that walk.
#pragma once

#include <cairn/c/bodies.h>

typedef struct cairn_character_desc {
    size_t struct_size;
    cairn_vec3 up;
    float skin, step_height, slope_limit, snap_distance, gravity_scale, mass, strength;
} cairn_character_desc;
CAIRN_HAS_DEFAULT(cairn_character_desc)

typedef struct cairn_character {
    uint32_t index, generation;
    uint64_t world;
} cairn_character;

typedef uint32_t cairn_footing;
enum { CAIRN_FOOTING_AIRBORNE, CAIRN_FOOTING_GROUNDED, CAIRN_FOOTING_SLIDING };

typedef struct cairn_character_state {
    cairn_pose pose;
    cairn_vec3 velocity;
    cairn_footing footing;
    cairn_collider ground;
    cairn_vec3 ground_normal;
    cairn_collider obstacle;
    cairn_vec3 obstacle_normal;
} cairn_character_state;

CAIRN_API cairn_status cairn_world_add_character(cairn_world* world, cairn_body body,
                                                 CAIRN_NULLABLE const cairn_character_desc* desc,
                                                 cairn_character* character);
CAIRN_API cairn_status cairn_world_remove_character(cairn_world* world, cairn_character character);
CAIRN_API cairn_status cairn_world_contains_character(const cairn_world* world, cairn_character character,
                                                      bool* contains);
CAIRN_API cairn_status cairn_world_characters(const cairn_world* world, cairn_character** characters,
                                              size_t* count);
/// These two take arrays with an item for each character.
CAIRN_API cairn_status cairn_character_walk_many(cairn_world* world, const cairn_character* characters,
                                                 size_t count, const cairn_vec3* velocities);
CAIRN_API cairn_status cairn_character_get_states(const cairn_world* world, const cairn_character* characters,
                                                  size_t count, cairn_character_state* states);

CAIRN_API cairn_status cairn_character_get_body(const cairn_world* world, cairn_character character,
                                                cairn_body* body);
CAIRN_API cairn_status cairn_character_get_description(const cairn_world* world, cairn_character character,
                                                       cairn_character_desc** desc);
CAIRN_API cairn_status cairn_character_set_description(cairn_world* world, cairn_character character,
                                                       const cairn_character_desc* desc);
CAIRN_API cairn_status cairn_character_walk(cairn_world* world, cairn_character character,
                                            cairn_vec3 velocity);
CAIRN_API cairn_status cairn_character_move(cairn_world* world, cairn_character character,
                                            cairn_vec3 displacement, float dt, cairn_character_state* state);
CAIRN_API cairn_status cairn_character_get_state(const cairn_world* world, cairn_character character,
                                                 cairn_character_state* state);
