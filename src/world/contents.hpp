#pragma once

#include <cairn/world.hpp>
#include <memory>

#include "world/articulation_registry.hpp"
#include "world/continuum_registry.hpp"
#include "world/controller_registry.hpp"
#include "world/deformable_registry.hpp"
#include "world/event_reader.hpp"
#include "world/joint_registry.hpp"
#include "world/mass_range.hpp"
#include "world/registry.hpp"
#include "world/schedule.hpp"
#include "world/step_orders.hpp"

namespace cairn::core {

/// A value that its copies share until one of them changes it.
template <class T>
class CopyOnWrite {
public:
    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    [[nodiscard]] bool is_shared() const { return value_.use_count() > 1; }

    T& own() {
        if (is_shared()) value_ = std::make_shared<T>(*value_);
        return *value_;
    }

private:
    std::shared_ptr<T> value_ = std::make_shared<T>();
};

/// All that the host knows of a world. With the state arrays it makes a checkpoint, and it is cheap to copy.
struct Contents {
    Settings settings{};
    Vec3d origin{};
    CopyOnWrite<Registry> registry{};
    CopyOnWrite<JointRegistry> joints{};
    CopyOnWrite<ArticulationRegistry> articulations{};
    CopyOnWrite<ControllerRegistry> controllers{};
    CopyOnWrite<DeformableRegistry> deformables{};
    CopyOnWrite<ContinuumRegistry> continuum{};
    StepOrders orders{};
    EventReader events{};
    u32 features = 0;     ///< Those that it has ever used.
    u32 shape_kinds = 0;  ///< A bit for each that it has ever held.
    MassRange masses{};

    /// Whether the next step has anything to do with it.
    [[nodiscard]] bool awaits_step() const {
        return orders.any() || registry->awaits_step() || joints->ids().any_resting() ||
               articulations->ids().any_resting();
    }

    /// The `solver_part`s that it needs now.
    [[nodiscard]] u32 solver_parts() const {
        const u32 count = articulations->ids().in_use();
        if (count == 0) return solver_part::loose;
        if (registry->mover_count() > articulations->link_count() || deformables->ids().in_use() != 0 ||
            continuum->groups.ids().in_use() != 0)
            return solver_part::loose | solver_part::shared;
        return count > 1 || joints->ids().in_use() > articulations->joint_count() ? solver_part::shared : 0;
    }

    /// After a step, whose start has cleared away the pairs of what was removed.
    void recycle_ids() {
        if (registry->awaits_step()) registry.own().recycle_ids();
        if (joints->ids().any_resting()) joints.own().recycle_ids();
        if (articulations->ids().any_resting()) articulations.own().recycle_ids();
    }
};

}  // namespace cairn::core
