/// Many independent worlds that step together.
#pragma once

#include <cairn/c/queries.h>
#include <cairn/c/snapshots.h>

typedef struct cairn_ensemble cairn_ensemble;
typedef struct cairn_ray_sensor cairn_ray_sensor;

typedef struct cairn_ensemble_options {
    size_t struct_size;
    CAIRN_NULLABLE const cairn_device_options* device;
    uint32_t pairs, contacts, events, bodies, joints, dofs;
    bool grow;
    uint64_t max_bytes;
} cairn_ensemble_options;
CAIRN_HAS_DEFAULT(cairn_ensemble_options)

typedef uint32_t cairn_failure;
enum {
    CAIRN_FAILURE_NONE,
    CAIRN_FAILURE_NOT_FINITE,
    CAIRN_FAILURE_OUT_OF_PAIRS,
    CAIRN_FAILURE_OUT_OF_CONTACTS
};

typedef struct cairn_world_status {
    uint64_t steps;
    uint32_t resets;
    bool paused, active;
    cairn_failure failure;
    uint32_t needed;
    bool has_events;
} cairn_world_status;

typedef struct cairn_ensemble_stats {
    size_t struct_size;
    uint64_t steps;
    uint32_t worlds, active_worlds, paused_worlds, failed_worlds;
    uint64_t bodies, awake_bodies, joints, pairs, contacts;
    uint32_t repeated_steps;
    uint64_t memory_bytes;
    CAIRN_LIST(cairn_stage_time) stages;
} cairn_ensemble_stats;

typedef uint32_t cairn_field;
enum {
    CAIRN_FIELD_BODY_STATES,
    CAIRN_FIELD_BODY_FORCES,
    CAIRN_FIELD_JOINT_STATES,
    CAIRN_FIELD_DRIVE_TARGETS,
    CAIRN_FIELD_RESET_MASK,
    CAIRN_FIELD_STEPS,
    CAIRN_FIELD_FAILURES,
    CAIRN_FIELD_DOF_STATES,
    CAIRN_FIELD_DOF_TARGETS,
    CAIRN_FIELD_MASS_MATRICES,
    CAIRN_FIELD_JACOBIANS,
    CAIRN_FIELD_VEHICLE_CONTROLS,
    CAIRN_FIELD_VEHICLE_STATES,
    CAIRN_FIELD_WHEEL_STATES,
    CAIRN_FIELD_CHARACTER_VELOCITIES,
    CAIRN_FIELD_CHARACTER_STATES
};

/// The array lives at least until this is freed.
typedef struct cairn_array_view {
    size_t struct_size;
    void* data;
    cairn_device_kind device;
    int gpu;
    bool integers, writable;
    CAIRN_LIST(size_t) shape;
    const void* owner;  ///< For the library's own use.
} cairn_array_view;

CAIRN_API cairn_status cairn_ensemble_create(const cairn_world* prototype, uint32_t count,
                                             CAIRN_NULLABLE const cairn_ensemble_options* options,
                                             cairn_ensemble** ensemble);
/// From a snapshot of one world.
CAIRN_API cairn_status cairn_ensemble_from_prototype(const cairn_snapshot* prototype, uint32_t count,
                                                     CAIRN_NULLABLE const cairn_ensemble_options* options,
                                                     cairn_ensemble** ensemble);
/// From a snapshot of an ensemble.
CAIRN_API cairn_status cairn_ensemble_from_snapshot(const cairn_snapshot* snapshot,
                                                    CAIRN_NULLABLE const cairn_ensemble_options* options,
                                                    cairn_ensemble** ensemble);

CAIRN_API cairn_status cairn_ensemble_size(const cairn_ensemble* ensemble, uint32_t* size);
CAIRN_API cairn_status cairn_ensemble_device(const cairn_ensemble* ensemble, cairn_device_info** device);
CAIRN_API cairn_status cairn_ensemble_world(const cairn_ensemble* ensemble, uint32_t index,
                                            cairn_world** world);

CAIRN_API cairn_status cairn_ensemble_step(cairn_ensemble* ensemble, float dt);
CAIRN_API cairn_status cairn_ensemble_step_with(cairn_ensemble* ensemble, float dt, uint32_t substeps);
CAIRN_API cairn_status cairn_ensemble_flush(cairn_ensemble* ensemble);
CAIRN_API cairn_status cairn_ensemble_wait(cairn_ensemble* ensemble);

CAIRN_API cairn_status cairn_ensemble_pause(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count);
CAIRN_API cairn_status cairn_ensemble_resume(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count);
CAIRN_API cairn_status cairn_ensemble_wake(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count);
CAIRN_API cairn_status cairn_ensemble_reset(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count);
CAIRN_API cairn_status cairn_ensemble_mark_start(cairn_ensemble* ensemble, const uint32_t* worlds,
                                                 size_t count);
CAIRN_API cairn_status cairn_ensemble_copy(cairn_ensemble* ensemble, uint32_t from, const uint32_t* to,
                                           size_t count);
CAIRN_API cairn_status cairn_ensemble_reset_masked(cairn_ensemble* ensemble);

CAIRN_API cairn_status cairn_ensemble_array(cairn_ensemble* ensemble, cairn_field field,
                                            cairn_array_view** view);
CAIRN_API cairn_status cairn_ensemble_read(cairn_ensemble* ensemble, cairn_field field, void* to,
                                           size_t size);
CAIRN_API cairn_status cairn_ensemble_write(cairn_ensemble* ensemble, cairn_field field, const void* from,
                                            size_t size);
CAIRN_API cairn_status cairn_ensemble_follow(cairn_ensemble* ensemble, CAIRN_NULLABLE void* cuda_stream);
CAIRN_API cairn_status cairn_ensemble_lead(cairn_ensemble* ensemble, CAIRN_NULLABLE void* cuda_stream);

CAIRN_API cairn_status cairn_ensemble_status(const cairn_ensemble* ensemble, uint32_t world,
                                             cairn_world_status* status);
CAIRN_API cairn_status cairn_ensemble_statuses(const cairn_ensemble* ensemble, cairn_world_status** statuses,
                                               size_t* count);
CAIRN_API cairn_status cairn_ensemble_hashes(const cairn_ensemble* ensemble, uint64_t** hashes,
                                             size_t* count);
CAIRN_API cairn_status cairn_ensemble_get_stats(const cairn_ensemble* ensemble, cairn_ensemble_stats** stats);
CAIRN_API cairn_status cairn_ensemble_set_profiling(cairn_ensemble* ensemble, bool on);

CAIRN_API cairn_status cairn_ensemble_checkpoint(const cairn_ensemble* ensemble,
                                                 cairn_checkpoint** checkpoint);
CAIRN_API cairn_status cairn_ensemble_checkpoint_into(const cairn_ensemble* ensemble,
                                                      cairn_checkpoint* checkpoint);
CAIRN_API cairn_status cairn_ensemble_restore(cairn_ensemble* ensemble, const cairn_checkpoint* checkpoint);
CAIRN_API cairn_status cairn_ensemble_snapshot(const cairn_ensemble* ensemble, cairn_snapshot** snapshot);

CAIRN_API cairn_status cairn_ray_sensor_create(const cairn_ensemble* ensemble, const cairn_ray* rays,
                                               size_t count, cairn_body carrier,
                                               CAIRN_NULLABLE const cairn_query_filter* filter,
                                               cairn_ray_sensor** sensor);
CAIRN_API cairn_status cairn_ray_sensor_size(const cairn_ray_sensor* sensor, size_t* size);
CAIRN_API cairn_status cairn_ray_sensor_cast(cairn_ray_sensor* sensor);
CAIRN_API cairn_status cairn_ray_sensor_distances(const cairn_ray_sensor* sensor, cairn_array_view** view);
CAIRN_API cairn_status cairn_ray_sensor_read_distances(const cairn_ray_sensor* sensor, float** distances,
                                                       size_t* count);
CAIRN_API cairn_status cairn_ray_sensor_hits(const cairn_ray_sensor* sensor, uint32_t world,
                                             cairn_optional_hit** hits, size_t* count);
