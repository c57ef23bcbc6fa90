/// A world as a whole: its settings, steps, origin and statistics.
#pragma once

#include <cairn/c/base.h>

typedef struct cairn_settings {
    size_t struct_size;
    cairn_vec3 gravity;
    uint32_t substeps;
    bool sleep;
    float contact_hertz, contact_damping_ratio;
    float joint_hertz, joint_damping_ratio;
    float push_out_speed, max_speed, restitution_threshold;
    float brace_ratio, shock_propagation, length_scale;
} cairn_settings;
CAIRN_HAS_DEFAULT(cairn_settings)

typedef struct cairn_memory_options {
    size_t struct_size;
    uint32_t pairs, contacts;
    bool grow;
    uint64_t max_bytes;
    uint32_t events;
} cairn_memory_options;
CAIRN_HAS_DEFAULT(cairn_memory_options)

typedef struct cairn_world_options {
    size_t struct_size;
    CAIRN_NULLABLE const cairn_device_options* device;
    CAIRN_NULLABLE const cairn_settings* settings;
    CAIRN_NULLABLE const cairn_memory_options* memory;
} cairn_world_options;
CAIRN_HAS_DEFAULT(cairn_world_options)

typedef struct cairn_stage_time {
    const char* name;
    double milliseconds;
} cairn_stage_time;

typedef struct cairn_stats {
    size_t struct_size;
    uint64_t steps;
    uint32_t bodies, awake_bodies, colliders, joints, pairs, contacts;
    uint32_t colors, split_contacts, braced, repeated_steps;
    uint64_t memory_bytes;
    CAIRN_LIST(cairn_stage_time) stages;
    bool diverged;
} cairn_stats;

CAIRN_API cairn_status cairn_world_create(CAIRN_NULLABLE const cairn_world_options* options,
                                          cairn_world** world);
CAIRN_API cairn_status cairn_world_device(const cairn_world* world, cairn_device_info** device);
/// Fills as much of `settings` as its `struct_size` says.
CAIRN_API cairn_status cairn_world_settings(const cairn_world* world, cairn_settings* settings);
CAIRN_API cairn_status cairn_world_set_settings(cairn_world* world, const cairn_settings* settings);

CAIRN_API cairn_status cairn_world_step(cairn_world* world, float dt);
CAIRN_API cairn_status cairn_world_step_with(cairn_world* world, float dt, uint32_t substeps);
CAIRN_API cairn_status cairn_world_wait(cairn_world* world);

CAIRN_API cairn_status cairn_world_origin(const cairn_world* world, cairn_vec3d* origin);
CAIRN_API cairn_status cairn_world_set_origin(cairn_world* world, cairn_vec3d origin);
CAIRN_API cairn_status cairn_world_shift_origin(cairn_world* world, cairn_vec3 new_origin);
CAIRN_API cairn_status cairn_world_translation_from(const cairn_world* world, cairn_vec3d camera,
                                                    cairn_vec3* translation);

CAIRN_API cairn_status cairn_world_hash(const cairn_world* world, uint64_t* hash);
CAIRN_API cairn_status cairn_world_stats(const cairn_world* world, cairn_stats** stats);
CAIRN_API cairn_status cairn_world_set_profiling(cairn_world* world, bool on);
CAIRN_API cairn_status cairn_world_validate(const cairn_world* world, const char*** faults, size_t* count);
