/// Ensembles and batches.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_ensemble_create(const cairn_world* prototype, uint32_t count,
                                   const cairn_ensemble_options* options, cairn_ensemble** ensemble) {
    return guard([&] { OUT(ensemble).put(Ensemble(OBJECT(prototype), count, VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_ensemble_from_prototype(const cairn_snapshot* prototype, uint32_t count,
                                           const cairn_ensemble_options* options, cairn_ensemble** ensemble) {
    return guard([&] { OUT(ensemble).put(Ensemble(OBJECT(prototype), count, VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_ensemble_from_snapshot(const cairn_snapshot* snapshot,
                                          const cairn_ensemble_options* options, cairn_ensemble** ensemble) {
    return guard([&] { OUT(ensemble).put(Ensemble(OBJECT(snapshot), VALUE_OR_DEFAULT(options))); });
}

cairn_status cairn_ensemble_size(const cairn_ensemble* ensemble, uint32_t* size) {
    return guard([&] { OUT(size).put(OBJECT(ensemble).size()); });
}
cairn_status cairn_ensemble_device(const cairn_ensemble* ensemble, cairn_device_info** device) {
    return guard([&] { OUT(device).put(OBJECT(ensemble).device()); });
}
cairn_status cairn_ensemble_world(const cairn_ensemble* ensemble, uint32_t index, cairn_world** world) {
    return guard([&] { OUT(world).put(OBJECT(ensemble).world(index)); });
}

cairn_status cairn_ensemble_step(cairn_ensemble* ensemble, float dt) {
    return guard([&] { OBJECT(ensemble).step(dt); });
}
cairn_status cairn_ensemble_step_with(cairn_ensemble* ensemble, float dt, uint32_t substeps) {
    return guard([&] { OBJECT(ensemble).step(dt, substeps); });
}
cairn_status cairn_ensemble_flush(cairn_ensemble* ensemble) {
    return guard([&] { OBJECT(ensemble).flush(); });
}
cairn_status cairn_ensemble_wait(cairn_ensemble* ensemble) {
    return guard([&] { OBJECT(ensemble).wait(); });
}

cairn_status cairn_ensemble_pause(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count) {
    return guard([&] { OBJECT(ensemble).pause(SPAN(worlds, count)); });
}
cairn_status cairn_ensemble_resume(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count) {
    return guard([&] { OBJECT(ensemble).resume(SPAN(worlds, count)); });
}
cairn_status cairn_ensemble_wake(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count) {
    return guard([&] { OBJECT(ensemble).wake(SPAN(worlds, count)); });
}
cairn_status cairn_ensemble_reset(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count) {
    return guard([&] { OBJECT(ensemble).reset(SPAN(worlds, count)); });
}
cairn_status cairn_ensemble_mark_start(cairn_ensemble* ensemble, const uint32_t* worlds, size_t count) {
    return guard([&] { OBJECT(ensemble).mark_start(SPAN(worlds, count)); });
}
cairn_status cairn_ensemble_copy(cairn_ensemble* ensemble, uint32_t from, const uint32_t* to, size_t count) {
    return guard([&] { OBJECT(ensemble).copy(from, SPAN(to, count)); });
}
cairn_status cairn_ensemble_reset_masked(cairn_ensemble* ensemble) {
    return guard([&] { OBJECT(ensemble).reset_masked(); });
}

cairn_status cairn_ensemble_array(cairn_ensemble* ensemble, cairn_field field, cairn_array_view** view) {
    return guard([&] { OUT(view).put(OBJECT(ensemble).array(ENUM(Field, field))); });
}
cairn_status cairn_ensemble_read(cairn_ensemble* ensemble, cairn_field field, void* to, size_t size) {
    return guard(
        [&] { OBJECT(ensemble).read(ENUM(Field, field), span_of(static_cast<std::byte*>(to), size, "to")); });
}
cairn_status cairn_ensemble_write(cairn_ensemble* ensemble, cairn_field field, const void* from,
                                  size_t size) {
    return guard([&] { OBJECT(ensemble).write(ENUM(Field, field), BYTES(from, size)); });
}
cairn_status cairn_ensemble_follow(cairn_ensemble* ensemble, void* cuda_stream) {
    return guard([&] { OBJECT(ensemble).follow(cuda_stream); });
}
cairn_status cairn_ensemble_lead(cairn_ensemble* ensemble, void* cuda_stream) {
    return guard([&] { OBJECT(ensemble).lead(cuda_stream); });
}

cairn_status cairn_ensemble_status(const cairn_ensemble* ensemble, uint32_t world,
                                   cairn_world_status* status) {
    return guard([&] { OUT(status).put(OBJECT(ensemble).status(world)); });
}
cairn_status cairn_ensemble_statuses(const cairn_ensemble* ensemble, cairn_world_status** statuses,
                                     size_t* count) {
    return guard([&] { OUT_LIST(statuses, count).put_each(OBJECT(ensemble).statuses()); });
}
cairn_status cairn_ensemble_hashes(const cairn_ensemble* ensemble, uint64_t** hashes, size_t* count) {
    return guard([&] { OUT_LIST(hashes, count).put_each(OBJECT(ensemble).hashes()); });
}
cairn_status cairn_ensemble_get_stats(const cairn_ensemble* ensemble, cairn_ensemble_stats** stats) {
    return guard([&] { OUT(stats).put(OBJECT(ensemble).stats()); });
}
cairn_status cairn_ensemble_set_profiling(cairn_ensemble* ensemble, bool on) {
    return guard([&] { OBJECT(ensemble).set_profiling(on); });
}

cairn_status cairn_ensemble_checkpoint(const cairn_ensemble* ensemble, cairn_checkpoint** checkpoint) {
    return guard([&] { OUT(checkpoint).put(OBJECT(ensemble).checkpoint()); });
}
cairn_status cairn_ensemble_checkpoint_into(const cairn_ensemble* ensemble, cairn_checkpoint* checkpoint) {
    return guard([&] { OBJECT(ensemble).checkpoint_into(OBJECT(checkpoint)); });
}
cairn_status cairn_ensemble_restore(cairn_ensemble* ensemble, const cairn_checkpoint* checkpoint) {
    return guard([&] { OBJECT(ensemble).restore(OBJECT(checkpoint)); });
}
cairn_status cairn_ensemble_snapshot(const cairn_ensemble* ensemble, cairn_snapshot** snapshot) {
    return guard([&] { OUT(snapshot).put(OBJECT(ensemble).snapshot()); });
}

cairn_status cairn_batch_create(const cairn_batch_options* options, cairn_batch** batch) {
    return guard([&] { OUT(batch).put(Batch(VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_batch_device(const cairn_batch* batch, cairn_device_info** device) {
    return guard([&] { OUT(device).put(OBJECT(batch).device()); });
}

cairn_status cairn_batch_add_template(cairn_batch* batch, const char* name, const cairn_world* world,
                                      const cairn_memory_options* memory) {
    return guard([&] { OBJECT(batch).add_template(TEXT(name), OBJECT(world), VALUE_OR_DEFAULT(memory)); });
}
cairn_status cairn_batch_add_snapshot_template(cairn_batch* batch, const char* name,
                                               const cairn_snapshot* snapshot,
                                               const cairn_memory_options* memory) {
    return guard([&] { OBJECT(batch).add_template(TEXT(name), OBJECT(snapshot), VALUE_OR_DEFAULT(memory)); });
}
cairn_status cairn_batch_remove_template(cairn_batch* batch, const char* name) {
    return guard([&] { OBJECT(batch).remove_template(TEXT(name)); });
}
cairn_status cairn_batch_templates(const cairn_batch* batch, const char*** names, size_t* count) {
    return guard([&] { OUT_LIST(names, count).put_each(OBJECT(batch).templates()); });
}

cairn_status cairn_batch_acquire(cairn_batch* batch, const char* name, const cairn_vec3d* origin,
                                 cairn_lease* lease) {
    return guard([&] {
        OUT(lease).put(
            OBJECT(batch).acquire(TEXT(name), origin ? std::optional(VALUE(origin)) : std::nullopt));
    });
}
cairn_status cairn_batch_release(cairn_batch* batch, cairn_lease lease) {
    return guard([&] { OBJECT(batch).release(VALUE(lease)); });
}
cairn_status cairn_batch_contains(const cairn_batch* batch, cairn_lease lease, bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(batch).contains(VALUE(lease))); });
}
cairn_status cairn_batch_leases(const cairn_batch* batch, cairn_lease** leases, size_t* count) {
    return guard([&] { OUT_LIST(leases, count).put_each(OBJECT(batch).leases()); });
}

cairn_status cairn_batch_world(const cairn_batch* batch, cairn_lease lease, cairn_world** world) {
    return guard([&] { OUT(world).put(OBJECT(batch).world(VALUE(lease))); });
}
cairn_status cairn_batch_reset(cairn_batch* batch, cairn_lease lease) {
    return guard([&] { OBJECT(batch).reset(VALUE(lease)); });
}
cairn_status cairn_batch_set_active(cairn_batch* batch, cairn_lease lease, bool active) {
    return guard([&] { OBJECT(batch).set_active(VALUE(lease), active); });
}
cairn_status cairn_batch_is_active(const cairn_batch* batch, cairn_lease lease, bool* active) {
    return guard([&] { OUT(active).put(OBJECT(batch).is_active(VALUE(lease))); });
}

cairn_status cairn_batch_stream_out(cairn_batch* batch, cairn_lease lease, cairn_snapshot** snapshot) {
    return guard([&] { OUT(snapshot).put(OBJECT(batch).stream_out(VALUE(lease))); });
}
cairn_status cairn_batch_stream_in(cairn_batch* batch, const char* name, const cairn_snapshot* snapshot,
                                   cairn_lease* lease) {
    return guard([&] { OUT(lease).put(OBJECT(batch).stream_in(TEXT(name), OBJECT(snapshot))); });
}

cairn_status cairn_batch_plan(const cairn_batch* batch, cairn_group_limits limits, cairn_lease_group** groups,
                              size_t* count) {
    return guard([&] { OUT_LIST(groups, count).put_each(OBJECT(batch).plan(VALUE(limits))); });
}
cairn_status cairn_batch_submit(cairn_batch* batch, const cairn_lease* leases, size_t count, float dt,
                                uint32_t steps) {
    return guard([&] { OBJECT(batch).submit(VALUES(leases, count), dt, steps); });
}
cairn_status cairn_batch_wait(cairn_batch* batch, cairn_lease_failure** failures, size_t* count) {
    return guard([&] { OUT_LIST(failures, count).put_each(OBJECT(batch).wait()); });
}
cairn_status cairn_batch_step(cairn_batch* batch, float dt, uint32_t steps, cairn_lease_failure** failures,
                              size_t* count) {
    return guard([&] { OUT_LIST(failures, count).put_each(OBJECT(batch).step(dt, steps)); });
}

cairn_status cairn_batch_budget(const cairn_batch* batch, cairn_budget* budget) {
    return guard([&] { OUT(budget).put(OBJECT(batch).budget()); });
}
cairn_status cairn_batch_set_budget(cairn_batch* batch, cairn_budget budget) {
    return guard([&] { OBJECT(batch).set_budget(VALUE(budget)); });
}
cairn_status cairn_batch_trim(cairn_batch* batch) {
    return guard([&] { OBJECT(batch).trim(); });
}
cairn_status cairn_batch_get_stats(const cairn_batch* batch, cairn_batch_stats** stats) {
    return guard([&] { OUT(stats).put(OBJECT(batch).stats()); });
}
