/// Separate worlds that come and go within a budget. See docs/batches.md.
#pragma once

#include <cairn/error.hpp>
#include <cairn/snapshot.hpp>
#include <cairn/world.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cairn {

namespace core {
class BatchHost;
}

/// What may be resident at once, leased or spare. 0 sets no limit.
struct Budget {
    std::uint32_t worlds = 0;
    std::uint64_t bytes = 0;  ///< On the device: the worlds, and the checkpoints that reset them.
};

/// The most that is submitted together. 0 sets no limit.
struct GroupLimits {
    std::uint32_t worlds = 0;
    std::uint32_t bodies = 0;
};

struct BatchOptions {
    DeviceOptions device{};  ///< On the CPU, all of the worlds share its threads.
    Budget budget{};
};

/// Names one tenancy of a slot, until it is released. A default-made lease names none.
struct Lease {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t batch = 0;
    friend auto operator<=>(const Lease&, const Lease&) = default;
};

struct LeaseGroup {
    std::vector<Lease> leases{};
    std::uint64_t bodies = 0;
    bool oversized = false;  ///< It is one world, with more bodies than the limit.
};

/// A step that failed. Its world stays at its last good step, and is now inactive.
struct LeaseFailure {
    Lease lease{};
    ErrorCode code = ErrorCode::DeviceFailure;
    std::string message{};
};

struct BatchStats {
    std::uint32_t leases = 0;
    std::uint32_t active_leases = 0;
    std::uint32_t spare_slots = 0;
    std::uint64_t world_bytes = 0;       ///< The leased worlds.
    std::uint64_t checkpoint_bytes = 0;  ///< The checkpoints that reset those.
    std::uint64_t spare_bytes = 0;       ///< Spare slots, with their checkpoints.
    std::uint64_t resident_bytes = 0;    ///< The sum of those three, which the budget bounds.
    std::uint64_t template_bytes = 0;    ///< On the host.
    std::uint64_t created = 0;           ///< This and the next two count slots, since the batch was made.
    std::uint64_t reused = 0;
    std::uint64_t evicted = 0;
    std::uint64_t growths = 0;  ///< Times that a leased world's buffers grew.
    friend bool operator==(const BatchStats&, const BatchStats&) = default;
};

/// Lends out worlds, each with contents, settings and an origin of its own, and keeps their memory for the
/// next tenant. Use a batch and its worlds from one thread at a time.
class Batch {
public:
    explicit Batch(const BatchOptions& options = {});
    /// Releases all leases.
    ~Batch();
    Batch(Batch&&) noexcept;
    Batch& operator=(Batch&&) noexcept;

    [[nodiscard]] DeviceInfo device() const;

    /// Keeps the world as it is now under a new name. Its handles name the same things in each copy.
    void add_template(std::string_view name, const World& world, const MemoryOptions& memory = {});
    void add_template(std::string_view name, const Snapshot& snapshot, const MemoryOptions& memory = {});
    /// Also evicts its spare slots. Refused while it has leases.
    void remove_template(std::string_view name);
    /// In order of name.
    [[nodiscard]] std::vector<std::string> templates() const;

    /// An active copy of a template, in a spare slot of that template if there is one. Otherwise it evicts
    /// spare slots as the budget demands, and throws `OutOfMemory` if that is not enough.
    /// The origin is by default the template's.
    Lease acquire(std::string_view name, std::optional<Vec3d> origin = {});
    /// Makes the slot spare. The lease, and every `World`, `Queries` and `RayBatch` that came from it, then
    /// throw `StaleHandle`.
    void release(Lease lease);
    [[nodiscard]] bool contains(Lease lease) const;
    /// In order of index.
    [[nodiscard]] std::vector<Lease> leases() const;

    /// The leased world, to edit, read, query, or step by itself.
    [[nodiscard]] World world(Lease lease) const;
    /// Takes it back to its template, at the origin that the lease began with.
    void reset(Lease lease);
    /// Plans and steps pass over an inactive world, which loses nothing.
    void set_active(Lease lease, bool active);
    [[nodiscard]] bool is_active(Lease lease) const;

    /// Releases the lease, and returns its world.
    [[nodiscard]] Snapshot stream_out(Lease lease);
    /// Acquires a slot of the template, and fills it from a snapshot of any world, with that one's origin.
    Lease stream_in(std::string_view name, const Snapshot& snapshot);

    /// Splits the active leases into groups, in order of index.
    [[nodiscard]] std::vector<LeaseGroup> plan(const GroupLimits& limits = {}) const;
    /// Queues steps for those of the worlds that are active. A GPU is not waited for, as in `World::step`.
    void submit(std::span<const Lease> leases, float dt, std::uint32_t steps = 1);
    /// Waits for all that was submitted, and returns the failures since the last wait.
    [[nodiscard]] std::vector<LeaseFailure> wait();
    /// Submits all active worlds as one group, and waits.
    [[nodiscard]] std::vector<LeaseFailure> step(float dt, std::uint32_t steps = 1);

    [[nodiscard]] Budget budget() const;
    /// Evicts spare slots to fit. Throws `OutOfMemory` if the leased ones alone do not.
    void set_budget(const Budget& budget);
    /// Evicts all spare slots.
    void trim();
    [[nodiscard]] BatchStats stats() const;

private:
    std::unique_ptr<core::BatchHost> host_;
};

}  // namespace cairn
