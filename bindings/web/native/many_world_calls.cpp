/// Ensembles and batches.
#include <numeric>

#include "bindings/web/native/calls.hpp"
#include "device/sizes.hpp"

namespace cairn::web {

/// The fields that hold floats.
enum class FloatField {
    BodyStates,
    BodyForces,
    JointStates,
    DriveTargets,
    DofStates,
    DofTargets,
    MassMatrices,
    Jacobians,
    VehicleControls,
    VehicleStates,
    WheelStates,
    CharacterVelocities,
    CharacterStates
};

namespace {

using Indices = std::span<const std::uint32_t>;

Field field_of(FloatField field) {
    constexpr Field fields[] = {Field::BodyStates,     Field::BodyForces,  Field::JointStates,
                                Field::DriveTargets,   Field::DofStates,   Field::DofTargets,
                                Field::MassMatrices,   Field::Jacobians,   Field::VehicleControls,
                                Field::VehicleStates,  Field::WheelStates, Field::CharacterVelocities,
                                Field::CharacterStates};
    return fields[std::size_t(field)];
}

std::vector<std::size_t> shape_of(Ensemble& ensemble, FloatField field) {
    return ensemble.array(field_of(field)).shape;
}

template <class T>
std::vector<T> read_field(Ensemble& ensemble, Field field) {
    const std::vector<std::size_t> shape = ensemble.array(field).shape;
    std::vector<T> items(std::accumulate(shape.begin(), shape.end(), std::size_t{1}, core::capped_product));
    ensemble.read(field, std::as_writable_bytes(std::span(items)));
    return items;
}

template <class Binder>
void bind_ensembles(Binder& calls) {
    calls.add(
        "Cairn.createEnsemble(prototype, count, options?)",
        [](const World& prototype, std::uint32_t count, const EnsembleOptions& options) {
            return Ensemble(prototype, count, with_variant(options));
        },
        sometimes, "Makes `count` copies. The prototype's handles name the same things in each.");
    calls.add(
        "Cairn.resumeEnsemble(snapshot, options?)",
        [](const Snapshot& snapshot, const EnsembleOptions& options) {
            return Ensemble(snapshot, with_variant(options));
        },
        sometimes);
    calls.add("Ensemble.size", &Ensemble::size);
    calls.add("Ensemble.device", &Ensemble::device);
    calls.add("Ensemble.world(index)", &Ensemble::world);

    calls.add(
        "Ensemble.step(dt, substeps?)",
        [](Ensemble& ensemble, float dt, std::optional<std::uint32_t> substeps) {
            substeps ? ensemble.step(dt, *substeps) : ensemble.step(dt);
        },
        sometimes);
    calls.add("Ensemble.flush()", &Ensemble::flush, sometimes);
    calls.add("Ensemble.wait()", &Ensemble::wait, always, "Returns when the device has finished.");

    calls.add("Ensemble.pause(worlds)", overload<Indices>(&Ensemble::pause), sometimes);
    calls.add("Ensemble.resume(worlds)", overload<Indices>(&Ensemble::resume), always);
    calls.add("Ensemble.wake(worlds)", overload<Indices>(&Ensemble::wake), always);
    calls.add("Ensemble.reset(worlds)", overload<Indices>(&Ensemble::reset), always);
    calls.add("Ensemble.markStart(worlds)", overload<Indices>(&Ensemble::mark_start), always);
    calls.add("Ensemble.copy(from, to)", overload<std::uint32_t, Indices>(&Ensemble::copy), always);
    calls.add(
        "Ensemble.resetMasked(mask)",
        [](Ensemble& ensemble, Indices mask) {
            ensemble.write(Field::ResetMask, std::as_bytes(mask));
            ensemble.reset_masked();
        },
        always, "Resets the worlds whose number in the mask is not zero.");

    calls.add("Ensemble.shape(field)", &shape_of, sometimes, "The sizes of a field, in row-major order.");
    calls.add(
        "Ensemble.read(field, into?)",
        [](Ensemble& ensemble, FloatField field) { return read_field<float>(ensemble, field_of(field)); },
        always, "A copy of a whole field. A body's or joint's row is its `index`.");
    calls.add(
        "Ensemble.write(field, values)",
        [](Ensemble& ensemble, FloatField field, std::span<const float> values) {
            ensemble.write(field_of(field), std::as_bytes(values));
        },
        sometimes, "Replaces a whole field. `jointStates` and the matrices cannot be written.");
    calls.add(
        "Ensemble.readSteps(into?)",
        [](Ensemble& ensemble) { return read_field<std::uint32_t>(ensemble, Field::Steps); }, always,
        "Each world's own count of steps.");
    calls.add(
        "Ensemble.readFailures(into?)",
        [](Ensemble& ensemble) { return read_field<std::uint32_t>(ensemble, Field::Failures); }, always,
        "For each world, 0 unless it has failed.");

    calls.add("Ensemble.status(world)", &Ensemble::status, always);
    calls.add("Ensemble.statuses()", &Ensemble::statuses, always);
    calls.add(
        "Ensemble.hashes()",
        [](const Ensemble& ensemble) {
            std::vector<Bits> hashes;
            for (const std::uint64_t hash : ensemble.hashes()) hashes.push_back({hash});
            return hashes;
        },
        always);
    calls.add(
        "Ensemble.hash()", [](const Ensemble& ensemble) { return Bits{combined_hash(ensemble.hashes())}; },
        always, "One digest of the worlds' hashes.");
    calls.add("Ensemble.stats()", &Ensemble::stats, always);
    calls.add(
        "Ensemble.setProfiling(on)",
        [](Ensemble& ensemble, bool on) {
            if (on) check_can_profile(ensemble.webgpu());
            ensemble.set_profiling(on);
        },
        always);

    calls.add("Ensemble.checkpoint()", &Ensemble::checkpoint, always);
    calls.add("Ensemble.checkpointInto(checkpoint)", &Ensemble::checkpoint_into, always);
    calls.add("Ensemble.restore(checkpoint)", &Ensemble::restore, always);
    calls.add("Ensemble.snapshot()", &Ensemble::snapshot, always);
}

template <class Binder>
void bind_batches(Binder& calls) {
    calls.add("Cairn.createBatch(options?)",
              [](const BatchOptions& options) { return Batch(with_variant(options)); });
    calls.add("Batch.device", &Batch::device);
    calls.add("Batch.addTemplate(name, world, memory?)",
              overload<std::string_view, const World&, const MemoryOptions&>(&Batch::add_template), always);
    calls.add("Batch.addSnapshotTemplate(name, snapshot, memory?)",
              overload<std::string_view, const Snapshot&, const MemoryOptions&>(&Batch::add_template),
              always);
    calls.add("Batch.removeTemplate(name)", &Batch::remove_template);
    calls.add("Batch.templates()", &Batch::templates);

    calls.add("Batch.acquire(name, origin?)", &Batch::acquire, always);
    calls.add("Batch.release(lease)", &Batch::release, always);
    calls.add("Batch.hasLease(lease)", &Batch::contains);
    calls.add("Batch.leases()", &Batch::leases);
    calls.add("Batch.world(lease)", &Batch::world);
    calls.add("Batch.reset(lease)", &Batch::reset, always);
    calls.add("Batch.setActive(lease, active)", &Batch::set_active);
    calls.add("Batch.isActive(lease)", &Batch::is_active);
    calls.add("Batch.streamOut(lease)", &Batch::stream_out, always);
    calls.add("Batch.streamIn(name, snapshot)", &Batch::stream_in, always);

    calls.add("Batch.plan(limits?)", &Batch::plan);
    calls.add(
        "Batch.submit(leases, dt, steps?)",
        [](Batch& batch, std::span<const Lease> leases, float dt, std::optional<std::uint32_t> steps) {
            batch.submit(leases, dt, steps.value_or(1));
        },
        always);
    calls.add("Batch.wait()", &Batch::wait, always);
    calls.add(
        "Batch.step(dt, steps?)",
        [](Batch& batch, float dt, std::optional<std::uint32_t> steps) {
            return batch.step(dt, steps.value_or(1));
        },
        always);

    calls.add("Batch.budget()", &Batch::budget);
    calls.add("Batch.setBudget(budget)", &Batch::set_budget);
    calls.add("Batch.trim()", &Batch::trim);
    calls.add("Batch.stats()", &Batch::stats);
}

}  // namespace

template <class Binder>
void bind_many_worlds(Binder& calls) {
    bind_ensembles(calls);
    bind_batches(calls);
}

CAIRN_FOR_BOTH_BINDERS(bind_many_worlds);

}  // namespace cairn::web
