/// Where nodes are now, with what physics has done.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "scene/stage/rig.hpp"

namespace cairn::core::scene::live {

/// A node that was placed with a body, once the body has gone to a pose.
Placement carried(const Placement& node, const Placement& body, const Pose& pose);

/// The states of some nodes' carriers, and of their parents', from one trip to the device. If they have none,
/// there is no trip. A body that was removed from the world counts as being where its transforms say.
class Survey {
public:
    Survey(const Rig& rig, const World& world, std::span<const NodeIndex> nodes);
    Survey(const Rig& rig, const World& world, NodeIndex node) : Survey(rig, world, {&node, 1}) {}

    /// With no node, the world's own frame.
    [[nodiscard]] Placement placement(std::optional<NodeIndex> node) const;
    /// In the parent. What has moved by no more than rounding stays exactly as it was described.
    [[nodiscard]] Decomposed transform(NodeIndex node) const;
    /// Null unless the node is a carrier.
    [[nodiscard]] const BodyState* state(NodeIndex node) const;

private:
    const Rig& rig_;
    std::map<NodeIndex, BodyState> states_;
};

/// In the parent. It waits only for a loose body.
Transform transform_now(const Rig& rig, const World& world, NodeIndex node);

/// Sends each follower to where its carrier's velocity will take it in a step.
void lead_followers(const Rig& rig, World& world, double dt);

/// A local transform that the last step's tracks replaced.
struct Glide {
    NodeIndex node = 0;
    Transform from{};
};
using Glides = std::vector<Glide>;

std::vector<Mat4> world_matrices(const Rig& rig, const World& world, const Glides& glides, double dt,
                                 double alpha);

}  // namespace cairn::core::scene::live
