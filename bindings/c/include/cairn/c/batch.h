/// Separate worlds that come and go within a budget.
#pragma once

#include <cairn/c/snapshots.h>

typedef struct cairn_batch cairn_batch;

typedef struct cairn_budget {
    uint32_t worlds;
    uint64_t bytes;
} cairn_budget;

typedef struct cairn_group_limits {
    uint32_t worlds, bodies;
} cairn_group_limits;

typedef struct cairn_batch_options {
    size_t struct_size;
    CAIRN_NULLABLE const cairn_device_options* device;
    cairn_budget budget;
} cairn_batch_options;
CAIRN_HAS_DEFAULT(cairn_batch_options)

typedef struct cairn_lease {
    uint32_t index, generation;
    uint64_t batch;
} cairn_lease;

typedef struct cairn_lease_group {
    CAIRN_LIST(cairn_lease) leases;
    uint64_t bodies;
    bool oversized;
} cairn_lease_group;

typedef struct cairn_lease_failure {
    cairn_lease lease;
    cairn_status code;
    const char* message;
} cairn_lease_failure;

typedef struct cairn_batch_stats {
    size_t struct_size;
    uint32_t leases, active_leases, spare_slots;
    uint64_t world_bytes, checkpoint_bytes, spare_bytes, resident_bytes, template_bytes;
    uint64_t created, reused, evicted, growths;
} cairn_batch_stats;

CAIRN_API cairn_status cairn_batch_create(CAIRN_NULLABLE const cairn_batch_options* options,
                                          cairn_batch** batch);
CAIRN_API cairn_status cairn_batch_device(const cairn_batch* batch, cairn_device_info** device);

CAIRN_API cairn_status cairn_batch_add_template(cairn_batch* batch, const char* name,
                                                const cairn_world* world,
                                                CAIRN_NULLABLE const cairn_memory_options* memory);
CAIRN_API cairn_status cairn_batch_add_snapshot_template(cairn_batch* batch, const char* name,
                                                         const cairn_snapshot* snapshot,
                                                         CAIRN_NULLABLE const cairn_memory_options* memory);
CAIRN_API cairn_status cairn_batch_remove_template(cairn_batch* batch, const char* name);
CAIRN_API cairn_status cairn_batch_templates(const cairn_batch* batch, const char*** names, size_t* count);

CAIRN_API cairn_status cairn_batch_acquire(cairn_batch* batch, const char* name,
                                           CAIRN_NULLABLE const cairn_vec3d* origin, cairn_lease* lease);
CAIRN_API cairn_status cairn_batch_release(cairn_batch* batch, cairn_lease lease);
CAIRN_API cairn_status cairn_batch_contains(const cairn_batch* batch, cairn_lease lease, bool* contains);
CAIRN_API cairn_status cairn_batch_leases(const cairn_batch* batch, cairn_lease** leases, size_t* count);

/// Freeing the world does not release the lease.
CAIRN_API cairn_status cairn_batch_world(const cairn_batch* batch, cairn_lease lease, cairn_world** world);
CAIRN_API cairn_status cairn_batch_reset(cairn_batch* batch, cairn_lease lease);
CAIRN_API cairn_status cairn_batch_set_active(cairn_batch* batch, cairn_lease lease, bool active);
CAIRN_API cairn_status cairn_batch_is_active(const cairn_batch* batch, cairn_lease lease, bool* active);

CAIRN_API cairn_status cairn_batch_stream_out(cairn_batch* batch, cairn_lease lease,
                                              cairn_snapshot** snapshot);
CAIRN_API cairn_status cairn_batch_stream_in(cairn_batch* batch, const char* name,
                                             const cairn_snapshot* snapshot, cairn_lease* lease);

CAIRN_API cairn_status cairn_batch_plan(const cairn_batch* batch, cairn_group_limits limits,
                                        cairn_lease_group** groups, size_t* count);
CAIRN_API cairn_status cairn_batch_submit(cairn_batch* batch, const cairn_lease* leases, size_t count,
                                          float dt, uint32_t steps);
CAIRN_API cairn_status cairn_batch_wait(cairn_batch* batch, cairn_lease_failure** failures, size_t* count);
CAIRN_API cairn_status cairn_batch_step(cairn_batch* batch, float dt, uint32_t steps,
                                        cairn_lease_failure** failures, size_t* count);

CAIRN_API cairn_status cairn_batch_budget(const cairn_batch* batch, cairn_budget* budget);
CAIRN_API cairn_status cairn_batch_set_budget(cairn_batch* batch, cairn_budget budget);
CAIRN_API cairn_status cairn_batch_trim(cairn_batch* batch);
CAIRN_API cairn_status cairn_batch_get_stats(const cairn_batch* batch, cairn_batch_stats** stats);
