/// Ensembles and batches.
#include "support.h"

enum { WORLDS = 4 };

static cairn_ensemble_options ensemble_on_cpu(void) {
    cairn_ensemble_options options = cairn_ensemble_options_default();
    options.device = on_cpu();
    return options;
}

static void advance(cairn_ensemble* ensemble, int steps) {
    for (int i = 0; i < steps; ++i) OK(cairn_ensemble_step(ensemble, DT));
}

static uint64_t hash_in(const cairn_ensemble* ensemble, uint32_t index) {
    cairn_world* world = NULL;
    OK(cairn_ensemble_world(ensemble, index, &world));
    const uint64_t hash = hash_of(world);
    cairn_free(world);
    return hash;
}

static void check_saving(cairn_ensemble* ensemble) {
    const cairn_ensemble_options options = ensemble_on_cpu();
    cairn_checkpoint* checkpoint = NULL;
    cairn_snapshot *whole = NULL, *one = NULL;
    OK(cairn_ensemble_checkpoint(ensemble, &checkpoint));
    advance(ensemble, 1);
    OK(cairn_ensemble_checkpoint_into(ensemble, checkpoint));
    OK(cairn_ensemble_snapshot(ensemble, &whole));
    advance(ensemble, 1);
    OK(cairn_ensemble_restore(ensemble, checkpoint));

    uint64_t *hashes = NULL, combined = 0, saved = 1;
    size_t count = 0;
    uint32_t worlds = 0;
    bool is_ensemble = false;
    OK(cairn_ensemble_hashes(ensemble, &hashes, &count));
    OK(cairn_combined_hash(hashes, count, &combined));
    OK(cairn_snapshot_hash(whole, &saved));
    OK(cairn_snapshot_is_ensemble(whole, &is_ensemble));
    OK(cairn_snapshot_world_count(whole, &worlds));
    CHECK(is_ensemble && worlds == WORLDS && combined == saved);

    cairn_ensemble *resumed = NULL, *clones = NULL;
    OK(cairn_ensemble_from_snapshot(whole, &options, &resumed));
    OK(cairn_snapshot_world(whole, 2, &one));
    OK(cairn_ensemble_from_prototype(one, 2, &options, &clones));
    CHECK(hash_in(resumed, 3) == hashes[3] && hash_in(clones, 1) == hashes[2]);
    free_all((void*[]){checkpoint, whole, one, hashes, resumed, clones, NULL});
}

void test_ensembles(void) {
    cairn_world* alone = make_world(on_cpu());
    add(alone, CAIRN_MOTION_DYNAMIC, VEC(0, 2, 0), cube(1));
    const uint64_t fresh = hash_of(alone);
    const cairn_ensemble_options options = ensemble_on_cpu();
    cairn_ensemble* ensemble = NULL;
    cairn_device_info* device = NULL;
    uint32_t size = 0;
    OK(cairn_ensemble_create(alone, WORLDS, &options, &ensemble));
    OK(cairn_ensemble_size(ensemble, &size));
    OK(cairn_ensemble_device(ensemble, &device));
    CHECK(size == WORLDS && device->kind == CAIRN_DEVICE_KIND_CPU);

    OK(cairn_ensemble_set_profiling(ensemble, true));
    OK(cairn_ensemble_pause(ensemble, (uint32_t[]){1, 2}, 2));
    OK(cairn_ensemble_resume(ensemble, (uint32_t[]){2}, 1));
    FAILS(INVALID_ARGUMENT, "", cairn_ensemble_pause(ensemble, (uint32_t[]){0, WORLDS}, 2));
    OK(cairn_ensemble_step_with(ensemble, DT, 2));
    OK(cairn_world_step_with(alone, DT, 2));
    advance(ensemble, 9);
    run(alone, 9);
    OK(cairn_ensemble_wait(ensemble));
    CHECK(hash_in(ensemble, 0) == hash_of(alone) && hash_in(ensemble, 1) == fresh);

    cairn_ensemble_stats* stats = NULL;
    cairn_world_status status = {0}, *statuses = NULL;
    size_t count = 0;
    OK(cairn_ensemble_get_stats(ensemble, &stats));
    CHECK(stats->steps == 10 && stats->paused_worlds == 1 && stats->stages.count > 0);
    OK(cairn_ensemble_mark_start(ensemble, (uint32_t[]){2}, 1));
    OK(cairn_ensemble_reset(ensemble, (uint32_t[]){2, 3}, 2));
    OK(cairn_ensemble_copy(ensemble, 3, (uint32_t[]){0}, 1));
    OK(cairn_ensemble_status(ensemble, 3, &status));
    OK(cairn_ensemble_statuses(ensemble, &statuses, &count));
    CHECK(hash_in(ensemble, 2) == hash_of(alone) && hash_in(ensemble, 0) == fresh);
    CHECK(status.resets == 1 && status.failure == CAIRN_FAILURE_NONE && count == WORLDS &&
          statuses[1].paused);
    check_saving(ensemble);
    free_all((void*[]){device, stats, statuses, NULL});

    advance(ensemble, 120);
    OK(cairn_ensemble_wake(ensemble, (uint32_t[]){3}, 1));
    OK(cairn_ensemble_get_stats(ensemble, &stats));
    CHECK(stats->awake_bodies == 2);  // with the paused world's
    free_all((void*[]){alone, ensemble, stats, NULL});
}

void test_ensemble_arrays(void) {
    cairn_world* prototype = make_world(on_cpu());
    const cairn_body crate = add(prototype, CAIRN_MOTION_DYNAMIC, VEC(0, 9, 0), cube(1));
    const cairn_ensemble_options options = ensemble_on_cpu();
    cairn_ensemble* ensemble = NULL;
    cairn_array_view *states = NULL, *forces = NULL;
    OK(cairn_ensemble_create(prototype, WORLDS, &options, &ensemble));
    FAILS(INVALID_ARGUMENT, "cairn_field", cairn_ensemble_array(ensemble, 70, &states));
    OK(cairn_ensemble_array(ensemble, CAIRN_FIELD_BODY_STATES, &states));
    OK(cairn_ensemble_array(ensemble, CAIRN_FIELD_BODY_FORCES, &forces));
    CHECK(states->shape.count == 3 && states->shape.items[0] == WORLDS && states->shape.items[2] == 13);
    CHECK(states->device == CAIRN_DEVICE_KIND_CPU && states->writable && !states->integers);

    const size_t rows = states->shape.items[1];
    const float* state = states->data;
    ((float*)forces->data)[(1 * rows + crate.index) * 6 + 1] = 9810;
    OK(cairn_ensemble_follow(ensemble, NULL));
    advance(ensemble, 30);
    OK(cairn_ensemble_lead(ensemble, NULL));
    NEAR(state[(1 * rows + crate.index) * 13 + 1], 9, 1e-3);

    const uint32_t mask[WORLDS] = {0, 0, 1, 0}, expected_steps[WORLDS] = {30, 30, 0, 30};
    uint32_t steps[WORLDS];
    FAILS(INVALID_ARGUMENT, "",
          cairn_ensemble_write(ensemble, CAIRN_FIELD_RESET_MASK, mask, sizeof mask - 4));
    OK(cairn_ensemble_write(ensemble, CAIRN_FIELD_RESET_MASK, mask, sizeof mask));
    OK(cairn_ensemble_reset_masked(ensemble));
    OK(cairn_ensemble_flush(ensemble));
    OK(cairn_ensemble_read(ensemble, CAIRN_FIELD_STEPS, steps, sizeof steps));
    CHECK(SAME(steps, expected_steps));

    // A view keeps its array.
    free_all((void*[]){prototype, ensemble, forces, NULL});
    NEAR(state[(0 * rows + crate.index) * 13 + 8], -9.81 / 2, 1e-3);
    cairn_free(states);
}

void test_ray_sensor(void) {
    cairn_world *prototype = make_world(on_cpu()), *second = NULL;
    const cairn_body drone = add(prototype, CAIRN_MOTION_KINEMATIC, VEC(0, 3, 0), cube(1));
    const cairn_ensemble_options options = ensemble_on_cpu();
    cairn_ensemble* ensemble = NULL;
    OK(cairn_ensemble_create(prototype, 2, &options, &ensemble));
    OK(cairn_ensemble_world(ensemble, 1, &second));
    OK(cairn_body_set_pose(second, drone, AT(0, 5, 0)));

    const cairn_ray rays[] = {{.direction.y = -1, .max_distance = 50, .ignore = drone},
                              {.direction.y = 1, .max_distance = 50, .ignore = drone}};
    cairn_ray_sensor* sensor = NULL;
    cairn_array_view* view = NULL;
    cairn_optional_hit* hits = NULL;
    float* distances = NULL;
    size_t size = 0, count = 0;
    OK(cairn_ray_sensor_create(ensemble, rays, 2, drone, NULL, &sensor));
    OK(cairn_ray_sensor_size(sensor, &size));
    OK(cairn_ray_sensor_cast(sensor));
    OK(cairn_ray_sensor_distances(sensor, &view));
    OK(cairn_ray_sensor_read_distances(sensor, &distances, &count));
    CHECK(size == 2 && count == 4 && memcmp(view->data, distances, 4 * sizeof(float)) == 0);
    NEAR(distances[0], 3, 1e-4);
    NEAR(distances[3], 50, 0);
    OK(cairn_ray_sensor_hits(sensor, 1, &hits, &count));
    CHECK(count == 2 && hits[0].set && !hits[1].set);
    NEAR(hits[0].value.distance, 5, 1e-4);
    free_all((void*[]){prototype, ensemble, second, sensor, view, hits, distances, NULL});
}

static void check_a_failure(cairn_batch* batch, cairn_lease cramped) {
    cairn_lease_group* groups = NULL;
    cairn_lease_failure* failures = NULL;
    size_t count = 0;
    OK(cairn_batch_plan(batch, (cairn_group_limits){.bodies = 2}, &groups, &count));
    CHECK(count == 2 && groups[1].oversized && SAME(cramped, *groups[1].leases.items));
    for (size_t i = 0; i < count; ++i)
        OK(cairn_batch_submit(batch, groups[i].leases.items, groups[i].leases.count, DT, 30));
    OK(cairn_batch_wait(batch, &failures, &count));
    CHECK(count == 1 && SAME(failures->lease, cramped) && failures->code == CAIRN_ERROR_OUT_OF_MEMORY);
    CHECK(strstr(failures->message, "growth is switched off") != NULL);

    bool active = true;
    OK(cairn_batch_is_active(batch, cramped, &active));
    CHECK(!active);
    free_all((void*[]){groups, failures, NULL});
}

void test_batches(void) {
    cairn_world *alone = make_world(on_cpu()), *leased = NULL;
    for (int i = 0; i < 3; ++i) add(alone, CAIRN_MOTION_DYNAMIC, VEC(2 * (float)i, 1, 0), cube(1));
    cairn_batch_options options = cairn_batch_options_default();
    options.device = on_cpu();
    options.budget.worlds = 2;
    cairn_memory_options tight = cairn_memory_options_default();
    tight.contacts = 1;
    tight.grow = false;
    cairn_batch* batch = NULL;
    cairn_snapshot *start = NULL, *away = NULL;
    cairn_device_info* device = NULL;
    OK(cairn_batch_create(&options, &batch));
    OK(cairn_batch_device(batch, &device));
    OK(cairn_world_snapshot(alone, &start));
    OK(cairn_batch_add_template(batch, "roomy", alone, NULL));
    OK(cairn_batch_add_snapshot_template(batch, "cramped", start, &tight));

    cairn_lease first = {0}, cramped = {0}, second = {0}, *leases = NULL;
    OK(cairn_batch_acquire(batch, "roomy", &(cairn_vec3d){1e9, 0, 0}, &first));
    OK(cairn_batch_acquire(batch, "cramped", NULL, &cramped));
    FAILS(OUT_OF_MEMORY, "budget of 2", cairn_batch_acquire(batch, "roomy", NULL, &second));
    check_a_failure(batch, cramped);
    OK(cairn_batch_release(batch, cramped));

    bool contains = true;
    OK(cairn_batch_world(batch, first, &leased));
    OK(cairn_batch_stream_out(batch, first, &away));
    OK(cairn_batch_stream_in(batch, "roomy", away, &second));
    OK(cairn_batch_contains(batch, first, &contains));
    FAILS(STALE_HANDLE, "released", cairn_world_step(leased, DT));
    cairn_free(leased);

    cairn_lease_failure* failures = NULL;
    cairn_vec3d origin = {0};
    size_t count = 1;
    OK(cairn_batch_step(batch, DT, 10, &failures, &count));
    OK(cairn_batch_world(batch, second, &leased));
    OK(cairn_world_origin(leased, &origin));
    const uint64_t fresh = hash_of(alone);
    run(alone, 40);
    CHECK(!contains && count == 0 && origin.x == 1e9 && hash_of(leased) == hash_of(alone));
    OK(cairn_batch_reset(batch, second));
    CHECK(hash_of(leased) == fresh);

    cairn_batch_stats* stats = NULL;
    cairn_budget budget = {0};
    const char** names = NULL;
    OK(cairn_batch_set_active(batch, second, false));
    OK(cairn_batch_trim(batch));
    OK(cairn_batch_get_stats(batch, &stats));
    CHECK(stats->created == 2 && stats->reused == 1 && stats->evicted == 1 && stats->active_leases == 0);
    OK(cairn_batch_set_budget(batch, (cairn_budget){5, 1 << 30}));
    OK(cairn_batch_budget(batch, &budget));
    CHECK(budget.worlds == 5 && budget.bytes == 1 << 30 && device->kind == CAIRN_DEVICE_KIND_CPU);
    OK(cairn_batch_remove_template(batch, "cramped"));
    OK(cairn_batch_templates(batch, &names, &count));
    CHECK(count == 1 && strcmp(names[0], "roomy") == 0);
    OK(cairn_batch_leases(batch, &leases, &count));
    CHECK(count == 1 && SAME(second, *leases));
    free_all((void*[]){batch, alone, leased, start, away, device, failures, stats, names, leases, NULL});
}
