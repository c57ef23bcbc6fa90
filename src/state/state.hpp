#pragma once

#include "state/articulations.hpp"
#include "state/breakables.hpp"
#include "state/characters.hpp"
#include "state/contacts.hpp"
#include "state/continuum.hpp"
#include "state/deformables.hpp"
#include "state/events.hpp"
#include "state/features.hpp"
#include "state/joints.hpp"
#include "state/step_parameters.hpp"
#include "state/vehicles.hpp"

namespace cairn::core {

/// The host's views of what a world carries from step to step.
struct State {
    Counters counters;
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;
    Joints joints;
    Articulations articulations;
    Vehicles vehicles;
    Characters characters;
    Breakables breakables;
    Deformables deformables;
    Continuum continuum;
    EventLog events;
    Span<StepSettings> settings;
    u32 body_capacity;
    u32 collider_capacity;
    u32 joint_capacity;         ///< Zero until the world has a joint.
    u32 articulation_capacity;  ///< Likewise.
    u32 thread_spacing = 1;     ///< See kernel/spaced.hpp.

    [[nodiscard]] Constraints contact_constraints() const {
        return {contacts.pool.active, contacts.status, contacts.ends};
    }
};

}  // namespace cairn::core
