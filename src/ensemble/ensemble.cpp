/// The public `Ensemble`: it checks its arguments, and hands them to the host.
#include <algorithm>
#include <cairn/ensemble.hpp>
#include <string>

#include "ensemble/ensemble_host.hpp"
#include "snapshot/snapshot.hpp"
#include "world/checks.hpp"
#include "world/inspection.hpp"

namespace cairn {
namespace {

using core::EnsembleHost;
using core::max_worlds;
using core::refuse;
using core::u32;

/// In ascending order, and each once.
std::vector<u32> checked_worlds(const EnsembleHost& host, std::span<const u32> worlds) {
    std::vector<u32> sorted(worlds.begin(), worlds.end());
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    if (!sorted.empty()) std::ignore = host.checked(sorted.back());
    return sorted;
}

bool is_writable(Field field) {
    return field == Field::BodyForces || field == Field::ResetMask ||
           (u32(field) <= u32(core::last_field) && core::has(core::taken_fields, 1u << u32(field)));
}

void check_size(EnsembleHost& host, Field field, std::size_t bytes) {
    const std::size_t size = core::capped_product(host.exchange().words(field), sizeof(u32));
    if (bytes != size)
        refuse("the array has " + std::to_string(size) + " bytes, not " + std::to_string(bytes));
}

core::Span<u32> opened(EnsembleHost& host, Field field) {
    if (u32(field) > u32(core::last_field)) refuse("field is not a Field");
    if (!host.exchange().is_open(field)) host.flush();
    return host.exchange().open(field);
}

WorldStatus status_of(EnsembleHost& host, u32 world, const core::WorldReport& report) {
    const bool paused = host.roster().is_paused(world);
    return {.steps = core::wide_counter(report.steps, 0),
            .resets = host.resets_of(world),
            .paused = paused,
            .active = report.active != 0 && !paused,
            .failure = Failure(report.failure),
            .needed = report.room_needed,
            .has_events = report.has_events != 0 || host.world(world).contents().events.holds_events()};
}

}  // namespace

Ensemble::Ensemble(const World& prototype, std::uint32_t count, const EnsembleOptions& options)
    : Ensemble(prototype.snapshot(), count, options) {}

Ensemble::Ensemble(const Snapshot& prototype, std::uint32_t count, const EnsembleOptions& options) {
    if (count == 0 || count > max_worlds)
        refuse("an ensemble has from 1 to " + std::to_string(max_worlds) + " worlds, not " +
               std::to_string(count));
    host_ = std::make_shared<EnsembleHost>(count, options, core::lone_world_in(prototype)->contents);
    world(0).restore(prototype);
    host_->fix_settings();

    const std::vector<u32> all = core::every_world(count);
    host_->copy(0, std::span(all).subspan(1));
    host_->mark_start(std::span(all).first(1));
    host_->starts().share(std::vector<u32>(count, 0));
}

Ensemble::~Ensemble() = default;
Ensemble::Ensemble(Ensemble&&) noexcept = default;
Ensemble& Ensemble::operator=(Ensemble&&) noexcept = default;

EnsembleHost& Ensemble::host() const {
    if (!host_) throw Error(ErrorCode::StaleHandle, "the ensemble has been moved from");
    return *host_;
}

std::uint32_t Ensemble::size() const { return host().size(); }
DeviceInfo Ensemble::device() const { return host().device().info(); }

World Ensemble::world(std::uint32_t index) const {
    return World(std::shared_ptr<core::Simulation>(host_, &host().world(host().checked(index))));
}

void Ensemble::step(float dt) { step(dt, host().substeps()); }
void Ensemble::step(float dt, std::uint32_t substeps) { host().step_all(dt, substeps); }
void Ensemble::flush() { host().flush(); }

void Ensemble::wait() {
    flush();
    host().drain();
    host().device().read(nullptr, 0, 0)->bytes();
}

void Ensemble::pause(std::span<const u32> worlds) { host().set_paused(checked_worlds(host(), worlds), true); }
void Ensemble::resume(std::span<const u32> worlds) {
    host().set_paused(checked_worlds(host(), worlds), false);
}
void Ensemble::reset(std::span<const u32> worlds) { host().reset(checked_worlds(host(), worlds)); }
void Ensemble::mark_start(std::span<const u32> worlds) { host().mark_start(checked_worlds(host(), worlds)); }
void Ensemble::reset_masked() { host().reset_masked(); }

void Ensemble::wake(std::span<const u32> worlds) {
    for (const u32 world : checked_worlds(host(), worlds)) host().world(world).wake_all();
}

void Ensemble::copy(std::uint32_t from, std::span<const u32> to) {
    std::vector<u32> others = checked_worlds(host(), to);
    std::erase(others, host().checked(from));
    host().copy(from, others);
}

ArrayView Ensemble::array(Field field) {
    const core::Span<u32> words = opened(host(), field);
    ArrayView view = core::view_of(host().device(), words, host().exchange().shape(field));
    view.integers = view.shape.size() == 1;
    view.writable = is_writable(field);
    view.owner = host_;
    return view;
}

void Ensemble::read(Field field, std::span<std::byte> to) {
    check_size(host(), field, to.size());
    flush();
    const auto readback = host().device().read(opened(host(), field).data, 0, to.size());
    std::ranges::copy(readback->bytes(), to.begin());
}

void Ensemble::write(Field field, std::span<const std::byte> from) {
    check_size(host(), field, from.size());
    if (!is_writable(field)) refuse("that array can only be read");
    // Edits that came before must not come to act after.
    flush();
    host().device().write(opened(host(), field).data, 0, from);
}

void Ensemble::follow(void* cuda_stream) { host().device().follow(cuda_stream); }
void Ensemble::lead(void* cuda_stream) { host().device().lead(cuda_stream); }

WorldStatus Ensemble::status(std::uint32_t world) const {
    host().world(host().checked(world)).settle();
    core::Pass pass;
    pass.run_in({.only = world});
    return status_of(host(), world, host().roster().report(pass, world, 1).front());
}

std::vector<WorldStatus> Ensemble::statuses() const {
    host().catch_up();
    std::vector<WorldStatus> statuses;
    statuses.reserve(size());
    for (const core::WorldReport& report : host().report())
        statuses.push_back(status_of(host(), u32(statuses.size()), report));
    return statuses;
}

std::vector<std::uint64_t> Ensemble::hashes() const {
    std::vector<std::uint64_t> hashes;
    hashes.reserve(size());
    for (const core::WorldReport& report : host().report(core::digest_state))
        hashes.push_back(core::wide_counter(report.digest, 0));
    return hashes;
}

EnsembleStats Ensemble::stats() const {
    EnsembleHost& ensemble = host();
    ensemble.catch_up();
    const std::vector<core::WorldReport> reports = ensemble.report(core::tally_awake);
    EnsembleStats stats = {
        .steps = ensemble.steps(),
        .worlds = size(),
        .repeated_steps = ensemble.progress().repeated,
        .memory_bytes =
            ensemble.storage().bytes() + ensemble.starts().image().bytes() + ensemble.exchange().bytes(),
        .stages = ensemble.mean_stage_times(),
    };
    for (u32 world = 0; world < size(); ++world) {
        const WorldStatus status = status_of(ensemble, world, reports[world]);
        stats.active_worlds += u32(status.active);
        stats.paused_worlds += u32(status.paused);
        stats.failed_worlds += u32(status.failure != Failure::None);
        stats.bodies += ensemble.world(world).registry().body_count();
        stats.joints += ensemble.world(world).joints().ids().in_use();
        stats.awake_bodies += reports[world].awake_bodies;
        stats.pairs += reports[world].pairs;
        stats.contacts += reports[world].contacts;
    }
    return stats;
}

void Ensemble::set_profiling(bool on) { host().set_profiling(on); }

Checkpoint Ensemble::checkpoint() const { return core::make_checkpoint(host()); }
void Ensemble::checkpoint_into(Checkpoint& checkpoint) const { core::save_checkpoint(host(), checkpoint); }
void Ensemble::restore(const Checkpoint& checkpoint) { core::restore_checkpoint(host(), checkpoint); }

}  // namespace cairn
