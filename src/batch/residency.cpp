#include "batch/residency.hpp"

#include <algorithm>

#include "world/lone_host.hpp"

namespace cairn::core {
namespace {

void throw_if(const std::string& obstacle) {
    if (!obstacle.empty()) throw Error(ErrorCode::OutOfMemory, obstacle);
}

/// A `Queries` or a `Checkpoint` may keep a world alive after its slot has gone.
void remove_gate(const Slot& slot) {
    if (slot.simulation) slot.simulation->host().storage().set_gate({});
}

}  // namespace

Residency::~Residency() {
    std::ranges::for_each(leased_, remove_gate);
    std::ranges::for_each(spare_, remove_gate);
}

Residency::Place Residency::take(WorldTemplate& source) {
    const auto newest = std::ranges::find(spare_.rbegin(), spare_.rend(), &source, &Slot::source);
    if (newest == spare_.rend()) return create(source);
    const auto slot = std::prev(newest.base());
    leased_.splice(leased_.end(), spare_, slot);
    spare_bytes_ -= slot->bytes();
    leased_bytes_ += slot->bytes();
    ++counts_.reused;
    return slot;
}

Residency::Place Residency::create(WorldTemplate& source) {
    throw_if(make_room(budget_, 1, source.slot_bytes));
    const auto slot = leased_.insert(leased_.end(), {.source = &source});
    try {
        slot->simulation = make_lone_world({.device = device_, .memory = source.memory});
        Storage& storage = slot->simulation->host().storage();
        throw_if(resize(*slot, storage.bytes()));
        storage.set_gate([this, slot](std::uint64_t bytes) { return resize(*slot, bytes); });

        World world = slot->world();
        world.restore(source.snapshot);
        Checkpoint start = world.checkpoint();
        throw_if(make_room(budget_, 0, start.memory_bytes()));
        leased_bytes_ += start.memory_bytes();
        slot->start = std::move(start);
    } catch (...) {
        discard(slot);
        throw;
    }
    source.slot_bytes = slot->bytes();
    ++counts_.created;
    return slot;
}

void Residency::keep_spare(Place slot) {
    spare_.splice(spare_.end(), leased_, slot);
    leased_bytes_ -= slot->bytes();
    spare_bytes_ += slot->bytes();
}

void Residency::discard(Place slot) {
    remove_gate(*slot);
    leased_bytes_ -= slot->bytes();
    leased_.erase(slot);
}

void Residency::evict(Place spare) {
    remove_gate(*spare);
    spare_bytes_ -= spare->bytes();
    spare_.erase(spare);
    ++counts_.evicted;
}

void Residency::trim(const WorldTemplate* source) {
    for (auto next = spare_.begin(); next != spare_.end();) {
        const auto spare = next++;
        if (source == nullptr || spare->source == source) evict(spare);
    }
}

void Residency::set_budget(const Budget& budget) {
    throw_if(make_room(budget, 0, 0));
    budget_ = budget;
}

std::string Residency::resize(Slot& slot, std::uint64_t world_bytes) {
    const std::lock_guard lock(growing_);
    if (world_bytes > slot.world_bytes) {
        std::string obstacle = make_room(budget_, 0, world_bytes - slot.world_bytes);
        if (!obstacle.empty()) return obstacle;
        if (slot.start) ++counts_.growths;
    }
    leased_bytes_ = leased_bytes_ - slot.world_bytes + world_bytes;
    slot.world_bytes = world_bytes;
    return {};
}

std::string Residency::make_room(const Budget& budget, u32 worlds, std::uint64_t bytes) {
    const auto over = [](std::uint64_t amount, std::uint64_t limit) { return limit != 0 && amount > limit; };
    const auto refusal = [](std::uint64_t amount, const char* unit, std::uint64_t limit) {
        return "the leases would need " + std::to_string(amount) + unit + ", over the batch's budget of " +
               std::to_string(limit);
    };
    const std::uint64_t leased_worlds = leased_.size() + worlds, leased_bytes = leased_bytes_ + bytes;
    if (over(leased_worlds, budget.worlds)) return refusal(leased_worlds, " worlds", budget.worlds);
    if (over(leased_bytes, budget.bytes)) return refusal(leased_bytes, " bytes", budget.bytes);
    while (over(leased_worlds + spare_.size(), budget.worlds) ||
           over(leased_bytes + spare_bytes_, budget.bytes))
        evict(spare_.begin());
    return {};
}

BatchStats Residency::stats() const {
    BatchStats stats = counts_;
    stats.leases = u32(leased_.size());
    stats.spare_slots = u32(spare_.size());
    for (const Slot& slot : leased_) {
        stats.world_bytes += slot.world_bytes;
        stats.checkpoint_bytes += slot.checkpoint_bytes();
    }
    stats.spare_bytes = spare_bytes_;
    stats.resident_bytes = leased_bytes_ + spare_bytes_;
    return stats;
}

}  // namespace cairn::core
