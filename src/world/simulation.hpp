#pragma once

#include <cairn/world.hpp>
#include <memory>
#include <span>
#include <vector>

#include "world/geometry_store.hpp"
#include "world/joint_registry.hpp"
#include "world/registry.hpp"
#include "world/step_queue.hpp"

namespace cairn::core {

/// What stands behind a `World`: its device, its arrays, and the edits that wait for the next step.
class Simulation {
public:
    explicit Simulation(const WorldDesc& desc);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    void set_settings(const Settings& settings);

    std::vector<Body> add_bodies(std::span<const BodyDesc> descs);
    void remove_bodies(std::span<const Body> bodies);
    std::vector<Joint> add_joints(std::span<const JointModel> models);
    void place(u32 body, const Transform& pose);
    /// The command must be valid.
    void stage(const Command& command) { edits_.commands.push_back(command); }

    void step(float dt, u32 substeps);
    /// Finishes the queued steps and sends the staged edits, so that a read sees them all.
    const Arrays& settle();
    /// The same, and brings the search tree up to date.
    const Arrays& settle_tree();
    void wait();

    void set_profiling(bool on);
    std::vector<StageTime> mean_stage_times();

    [[nodiscard]] Device& device() const { return *device_; }
    [[nodiscard]] const Storage& storage() const { return storage_; }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    [[nodiscard]] JointRegistry& joints() { return joints_; }
    [[nodiscard]] const StepQueue& queue() const { return queue_; }

private:
    void note_shape_kind(ShapeKind kind);

    Settings settings_;
    std::unique_ptr<Device> device_;
    Storage storage_;
    StepQueue queue_;
    Registry registry_;
    GeometryStore hulls_;
    Edits edits_;
    JointRegistry joints_{registry_, edits_};
    u32 shape_kinds_ = 0;  ///< A bit for each that the world has ever held, as for `pair_kinds_`.
    u32 pair_kinds_ = 0;
    std::uint64_t profiled_from_step_ = 0;
};

}  // namespace cairn::core
