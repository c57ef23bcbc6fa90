#pragma once

#include <cairn/world.hpp>
#include <memory>
#include <span>
#include <vector>

#include "world/geometry_store.hpp"
#include "world/storage.hpp"

namespace cairn::core {

class Publisher;
class Simulation;

/// How many steps a host has run, whatever has been restored since.
struct Progress {
    std::uint64_t submitted = 0;
    std::uint64_t finished = 0;
    u32 repeated = 0;
};

/// What worlds run on: a device, their arrays and geometry, and a way to step. It owns its simulations. A
/// lone world has a host to itself, and the worlds of an ensemble share one.
class Host : public std::enable_shared_from_this<Host> {
public:
    virtual ~Host() = default;

    [[nodiscard]] Device& device() const { return *device_; }
    [[nodiscard]] Storage& storage() { return storage_; }
    [[nodiscard]] GeometryStore& geometry() { return geometry_; }

    /// Makes room for so much in each world, and puts the shapes' geometry on the device, where the leases
    /// hold what is new. If it throws, it has changed nothing.
    [[nodiscard]] std::vector<GeometryLease> make_room(Capacities needed,
                                                       std::span<const cairn::Shape> shapes = {},
                                                       std::span<const GeometryPart> parts = {});

    /// Tells apart the leases of a batch's slot, so that none can use another's checkpoints.
    [[nodiscard]] std::uint64_t tenant() const { return tenant_; }
    void change_tenant() { ++tenant_; }

    /// Null until the worlds first publish.
    [[nodiscard]] std::shared_ptr<Publisher>& publisher() { return publisher_; }
    /// Sends the edits of all worlds, and waits for no step that it need not. Returns a number that has
    /// changed if a body may have.
    virtual std::uint64_t send_all_edits() = 0;
    /// The same for one world.
    virtual void send_edits_of(Simulation& /*world*/) { send_all_edits(); }
    [[nodiscard]] virtual Worlds all_worlds() const { return {}; }

    void begin_encoding(WGPUCommandEncoderImpl* encoder);
    /// Throws if nothing can be waited for: while work is being encoded, or in a browser's synchronous call.
    void check_can_wait() const;

    void set_profiling(bool on);
    std::vector<StageTime> mean_stage_times();

    [[nodiscard]] virtual Progress progress() const = 0;
    /// Returns when every step is over.
    virtual void drain() = 0;

    [[nodiscard]] virtual bool is_lone() const { return false; }

    /// These come before a world's contents are read, and before they or its edits change.
    virtual void catch_up() {}
    virtual void note_edit(Simulation& /*world*/) {}

    /// Throws if the world cannot have these settings.
    virtual void check_settings(const Settings& /*settings*/) const {}
    void take_length_scale(float scale) { storage_.set_margin(speculative_distance * scale); }

    virtual void step(Simulation& world, float dt, u32 substeps) = 0;
    /// The world's own count, with those that are queued.
    virtual std::uint64_t steps_of(Simulation& world) = 0;
    /// Finishes the queued steps and sends the world's edits.
    virtual void settle(Simulation& world) = 0;
    /// The same, and then puts its links where their joints say.
    void align(Simulation& world);
    /// Fits a settled world's search tree to where everything is.
    virtual void fit_tree(Simulation& world) = 0;
    /// Once the state arrays of a settled world have been overwritten.
    virtual void note_replaced(Simulation& world, std::uint64_t steps) = 0;

protected:
    Host(const DeviceOptions& device, const MemoryOptions& memory, u32 worlds, float length_scale);

    /// Grows whatever has room for each body or joint. If it throws, it has changed nothing.
    virtual void reserve(const Capacities& needed) { storage_.reserve(needed); }
    /// Adds what must follow to a pass that has moved a settled world's bodies.
    virtual void note_moves(Pass& /*pass*/) {}
    /// Does whatever waiting the next steps would. Throws if they might still have to.
    virtual void prepare_to_encode() = 0;
    void collect_geometry() { geometry_.collect(progress().submitted, progress().finished); }

private:
    std::unique_ptr<Device> device_;
    Storage storage_;
    GeometryStore geometry_;
    std::uint64_t tenant_ = 0;
    std::uint64_t profiled_from_step_ = 0;
    std::shared_ptr<Publisher> publisher_;
};

}  // namespace cairn::core
