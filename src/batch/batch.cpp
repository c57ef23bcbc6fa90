#include <algorithm>
#include <cairn/batch.hpp>
#include <map>
#include <utility>

#include "batch/submission.hpp"
#include "geometry/inside.hpp"
#include "world/checkpoint.hpp"
#include "world/checks.hpp"
#include "world/step_settings.hpp"

namespace cairn {
namespace core {

class BatchHost {
public:
    explicit BatchHost(const BatchOptions& options)
        : device(open_device(options.device)->info()),
          crew(device.kind == DeviceKind::Cpu ? std::make_shared<Crew>(options.device) : nullptr),
          residency({.kind = device.kind,
                     .lanes = options.device.lanes,
                     .jobs = crew,
                     .webgpu = options.device.webgpu},
                    options.budget) {}

    auto find_template(std::string_view name) {
        const auto found = templates.find(name);
        if (found == templates.end()) refuse("the batch has no template named \"" + std::string(name) + '"');
        return found;
    }

    /// `prepare` is given the new lease's world. If it throws, there is no lease.
    template <class Prepare>
    Lease acquire(std::string_view name, const Prepare& prepare) {
        Tenancy& tenancy = tenancies.begin(residency.take(find_template(name)->second));
        try {
            World world = tenancy.world();
            prepare(world);
            tenancy.origin = world.origin();
        } catch (...) {
            release(tenancy);
            throw;
        }
        return tenancy.lease;
    }

    void release(Tenancy& tenancy) {
        finish(tenancy);
        const Residency::Place slot = tenancy.slot;
        tenancies.end(tenancy);
        try {
            clear(*slot);
        } catch (const Error&) {
            // Its device has failed, which the next lease finds out for itself.
            residency.discard(slot);
            return;
        }
        residency.keep_spare(slot);
    }

    void finish(Tenancy& tenancy) {
        finish_steps(tenancy);
        collect_failure(tenancy);
    }

    void collect_failure(Tenancy& tenancy) {
        if (tenancy.failure) failures.push_back(*std::exchange(tenancy.failure, std::nullopt));
    }

    DeviceInfo device;
    std::shared_ptr<Crew> crew;  ///< Only on the CPU.
    std::map<std::string, WorldTemplate, std::less<>> templates;
    Residency residency;
    Tenancies tenancies;
    std::vector<LeaseFailure> failures;

private:
    /// Leaves nothing of a tenant.
    static void clear(const Slot& slot) {
        World world = slot.world();
        slot.simulation->recorder().reset();
        world.set_profiling(false);
        world.restore(*slot.start);
        Host& host = slot.simulation->host();
        host.change_tenant();
        Inside::state(*slot.start).tenant = host.tenant();
    }
};

}  // namespace core

using core::Tenancy;

Batch::Batch(const BatchOptions& options) : host_(std::make_unique<core::BatchHost>(options)) {}
Batch::~Batch() = default;
Batch::Batch(Batch&&) noexcept = default;
Batch& Batch::operator=(Batch&&) noexcept = default;

DeviceInfo Batch::device() const { return host_->device; }

void Batch::add_template(std::string_view name, const World& world, const MemoryOptions& memory) {
    add_template(name, world.snapshot(), memory);
}

void Batch::add_template(std::string_view name, const Snapshot& snapshot, const MemoryOptions& memory) {
    if (snapshot.is_ensemble()) core::refuse("a template is one world, and this snapshot is of an ensemble");
    if (!host_->templates.emplace(name, core::WorldTemplate{snapshot, memory}).second)
        core::refuse("the batch already has a template named \"" + std::string(name) + '"');
}

void Batch::remove_template(std::string_view name) {
    const auto found = host_->find_template(name);
    for (const Tenancy* tenancy : host_->tenancies.all()) {
        if (tenancy->slot->source == &found->second)
            core::refuse("the template \"" + found->first + "\" still has leases");
    }
    host_->residency.trim(&found->second);
    host_->templates.erase(found);
}

std::vector<std::string> Batch::templates() const {
    std::vector<std::string> names;
    for (const auto& [name, source] : host_->templates) names.push_back(name);
    return names;
}

Lease Batch::acquire(std::string_view name, std::optional<Vec3d> origin) {
    if (origin) core::check_origin(*origin);
    return host_->acquire(name, [&](World& world) {
        if (origin) world.set_origin(*origin);
    });
}

void Batch::release(Lease lease) { host_->release(host_->tenancies.at(lease)); }
bool Batch::contains(Lease lease) const { return host_->tenancies.contains(lease); }

std::vector<Lease> Batch::leases() const {
    std::vector<Lease> leases;
    for (const Tenancy* tenancy : host_->tenancies.all()) leases.push_back(tenancy->lease);
    return leases;
}

World Batch::world(Lease lease) const { return host_->tenancies.at(lease).world(); }

void Batch::reset(Lease lease) {
    Tenancy& tenancy = host_->tenancies.at(lease);
    host_->finish(tenancy);
    World world = tenancy.world();
    world.restore(*tenancy.slot->start);
    world.set_origin(tenancy.origin);
}

void Batch::set_active(Lease lease, bool active) { host_->tenancies.at(lease).active = active; }
bool Batch::is_active(Lease lease) const { return host_->tenancies.at(lease).active; }

Snapshot Batch::stream_out(Lease lease) {
    Tenancy& tenancy = host_->tenancies.at(lease);
    host_->finish(tenancy);
    Snapshot snapshot = tenancy.world().snapshot();
    host_->release(tenancy);
    return snapshot;
}

Lease Batch::stream_in(std::string_view name, const Snapshot& snapshot) {
    return host_->acquire(name, [&](World& world) { world.restore(snapshot); });
}

std::vector<LeaseGroup> Batch::plan(const GroupLimits& limits) const {
    return core::plan_groups(host_->tenancies.all(), limits);
}

void Batch::submit(std::span<const Lease> leases, float dt, std::uint32_t steps) {
    std::ignore = core::step_length(dt, 1);
    std::vector<Tenancy*> worlds;
    for (const Lease lease : leases) {
        Tenancy& tenancy = host_->tenancies.at(lease);
        if (tenancy.active) worlds.push_back(&tenancy);
    }
    std::vector<Lease> sorted(leases.begin(), leases.end());
    std::ranges::sort(sorted);
    if (std::ranges::adjacent_find(sorted) != sorted.end()) core::refuse("a lease is listed twice");

    if (host_->crew) {
        core::run_steps(*host_->crew, worlds, dt, steps);
    } else {
        core::queue_steps(worlds, dt, steps);
    }
    for (Tenancy* world : worlds) host_->collect_failure(*world);
}

std::vector<LeaseFailure> Batch::wait() {
    for (Tenancy* tenancy : host_->tenancies.all()) {
        if (tenancy->submitted) host_->finish(*tenancy);
    }
    std::ranges::stable_sort(host_->failures, {}, &LeaseFailure::lease);
    return std::exchange(host_->failures, {});
}

std::vector<LeaseFailure> Batch::step(float dt, std::uint32_t steps) {
    submit(leases(), dt, steps);
    return wait();
}

Budget Batch::budget() const { return host_->residency.budget(); }
void Batch::set_budget(const Budget& budget) { host_->residency.set_budget(budget); }
void Batch::trim() { host_->residency.trim(); }

BatchStats Batch::stats() const {
    BatchStats stats = host_->residency.stats();
    stats.active_leases = std::uint32_t(std::ranges::count_if(host_->tenancies.all(), &Tenancy::active));
    for (const auto& [name, source] : host_->templates)
        stats.template_bytes += source.snapshot.memory_bytes();
    return stats;
}

}  // namespace cairn
