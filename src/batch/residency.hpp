#pragma once

#include <cairn/batch.hpp>
#include <cairn/checkpoint.hpp>
#include <list>
#include <mutex>
#include <optional>
#include <string>

#include "geometry/inside.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

struct WorldTemplate {
    Snapshot snapshot;
    MemoryOptions memory;
    std::uint64_t slot_bytes = 0;  ///< What its last new slot took; 0 until it has had one.
};

/// A world on the device, and the checkpoint that takes it back to its template.
struct Slot {
    WorldTemplate* source = nullptr;
    std::shared_ptr<Simulation> simulation{};
    std::optional<Checkpoint> start{};
    std::uint64_t world_bytes = 0;

    [[nodiscard]] World world() const { return Inside::wrap<World>(Access(simulation)); }
    [[nodiscard]] std::uint64_t checkpoint_bytes() const { return start ? start->memory_bytes() : 0; }
    [[nodiscard]] std::uint64_t bytes() const { return world_bytes + checkpoint_bytes(); }
};

/// Owns a batch's slots, and keeps them within its budget. Spare ones are evicted, the longest unused first.
class Residency {
public:
    using Place = std::list<Slot>::iterator;

    Residency(DeviceOptions device, const Budget& budget) : device_(std::move(device)), budget_(budget) {}
    ~Residency();
    Residency(const Residency&) = delete;
    Residency& operator=(const Residency&) = delete;

    /// A slot that holds a copy of the template. Throws `OutOfMemory` if the budget has no room for one.
    Place take(WorldTemplate& source);
    /// Its world must be back at its start.
    void keep_spare(Place slot);
    void discard(Place slot);

    /// Evicts the spare slots of one template, or all.
    void trim(const WorldTemplate* source = nullptr);

    [[nodiscard]] const Budget& budget() const { return budget_; }
    void set_budget(const Budget& budget);
    /// What it knows of them: slots and their bytes.
    [[nodiscard]] BatchStats stats() const;

private:
    Place create(WorldTemplate& source);
    std::string resize(Slot& slot, std::uint64_t world_bytes);
    /// Evicts until so many more worlds and bytes fit, or returns why they would not.
    std::string make_room(const Budget& budget, u32 worlds, std::uint64_t bytes);
    void evict(Place spare);

    DeviceOptions device_;
    Budget budget_;
    std::list<Slot> leased_, spare_;
    std::uint64_t leased_bytes_ = 0, spare_bytes_ = 0;
    BatchStats counts_;
    std::mutex growing_;  ///< Worlds that step side by side may grow at once.
};

}  // namespace cairn::core
