#pragma once

#include <cairn/world.hpp>
#include <memory>
#include <span>
#include <vector>

#include "world/body_editor.hpp"
#include "world/event_reader.hpp"
#include "world/joint_registry.hpp"
#include "world/registry.hpp"
#include "world/step_orders.hpp"
#include "world/step_queue.hpp"

namespace cairn::core {

/// What stands behind a `World`: its device, its arrays, and the edits that wait for the next step.
class Simulation {
public:
    explicit Simulation(const WorldDesc& desc);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    void set_settings(const Settings& settings);

    std::vector<Joint> add_joints(std::span<const JointModel> models);
    void place(u32 body, const Transform& pose);
    void set_enabled(u32 body, bool enabled);
    void shift_origin(const Vec3& origin);
    /// Drops the event of a waking by the edits before the next step.
    void ignore_waking(u32 body);
    void lull(u32 body) { orders_.lull(body, edits_.commands); }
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
    [[nodiscard]] BodyEditor& bodies() { return bodies_; }
    [[nodiscard]] StepOrders& orders() { return orders_; }
    [[nodiscard]] EventReader& events() { return events_; }
    [[nodiscard]] JointRegistry& joints() { return joints_; }
    [[nodiscard]] const StepQueue& queue() const { return queue_; }

private:
    Settings settings_;
    std::unique_ptr<Device> device_;
    Storage storage_;
    StepQueue queue_;
    Registry registry_;
    Edits edits_;
    JointRegistry joints_{registry_, edits_};
    BodyEditor bodies_{{settings_, *device_, storage_, queue_, registry_, joints_, edits_}};
    StepOrders orders_;
    EventReader events_;
    std::uint64_t profiled_from_step_ = 0;
};

}  // namespace cairn::core
