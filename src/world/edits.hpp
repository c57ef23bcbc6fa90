#pragma once

#include <unordered_map>
#include <vector>

#include "world/arrays.hpp"

namespace cairn::core {

/// The edits made between two steps. An id that is removed is not used again before the next step, so all
/// creations can go first.
struct Edits {
    std::vector<StepSettings> settings;  ///< At most one.
    std::vector<NewBody> bodies;
    std::vector<ColliderEdit> colliders;
    std::size_t new_colliders = 0;
    std::vector<JointEdit> joints;
    std::unordered_map<u32, std::size_t> joint_places;  ///< By id: where in `joints`.
    std::vector<Command> commands;
    std::vector<NewBody> revisions;  ///< Commands name them.

    /// An edit of a collider comes with a new body or a command.
    [[nodiscard]] bool empty() const {
        return settings.empty() && bodies.empty() && joints.empty() && commands.empty();
    }
};

/// Queues the edits on the device. Groups the commands by body first, which keeps each body's in order.
void apply_edits(Device& device, const Arrays& arrays, const Edits& edits);

}  // namespace cairn::core
