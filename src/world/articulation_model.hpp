/// What an articulation is made of, and how that is found among a world's bodies and joints.
#pragma once

#include <cairn/articulation.hpp>
#include <functional>
#include <utility>
#include <vector>

#include "state/skeletons.hpp"
#include "world/joint_registry.hpp"

namespace cairn::core {

struct LinkModel {
    u32 body = 0;
    u32 parent = none;  ///< A place in the list.
    u32 joint = none;
    LinkJoint kind = LinkJoint::Free;
    u32 axis = 0;

    [[nodiscard]] u32 dof_count() const;
};

struct ArticulationModel {
    u32 root = 0;                    ///< As it was asked for.
    u32 base = none;                 ///< The body that it is fixed to.
    std::vector<LinkModel> links{};  ///< Breadth first.
    bool self_collision = true;
    std::vector<std::pair<u32, u32>> ignored_pairs{};  ///< Places in `links`.

    /// Places in `links`.
    [[nodiscard]] std::vector<u32> depth_first() const;
};

/// Why a body cannot be a link, or null if it can.
const char* obstacle_to_linking(const BodyDesc& desc, const MassProperties& mass);

/// Whether a joint leaves free no more than the link's kind does, and has no rule that such a link could not
/// follow.
bool can_hold(const JointModel& joint, const LinkModel& link);

/// Without its settings, and without links if no tree can grow from the root. `is_taken` tells the links of
/// others.
ArticulationModel grow_tree(u32 root, const Registry& bodies, const JointRegistry& joints,
                            const std::function<bool(u32)>& is_taken);

}  // namespace cairn::core
