/// Brings a world up to date with an edited description.
#pragma once

#include <map>
#include <set>

#include "scene/stage/rig.hpp"

namespace cairn::core::scene::live {

/// What may be out of date in the world, by its node.
struct Stale {
    std::set<NodeIndex> colliders, materials, joints;
    std::set<NodeIndex> motions, masses, gravities;
    std::map<NodeIndex, Pose> teleports;
    std::vector<std::pair<NodeIndex, Pose>> targets;
    std::map<NodeIndex, Velocity> velocities;
};

/// Only what differs is sent to the world, so that contacts and joints keep their forces where they can.
class Refit {
public:
    /// Throws for all that the world would refuse, and changes nothing.
    Refit(Rig& rig, World& world, const Stale& stale, const Resolver& resolver);
    void apply();

private:
    void check_bodies() const;
    void check_whole(NodeIndex body, const std::vector<NodeIndex>& edited) const;
    void refit_colliders(NodeIndex node, const std::vector<ResolvedCollider>& wanted);
    void refit_bodies();
    void refit_joint(BoundJoint& joint, ResolvedJoint wanted);
    void refit_joints();
    /// Calls `act` with the handle, unless the body was removed from the world.
    template <class Act>
    void with_body(NodeIndex node, const Act& act) const;
    /// Does what an articulation may refuse, if need be once the scene's have been removed.
    template <class Act>
    void insist(const Act& act);

    Rig& rig_;
    World& world_;
    const Stale& stale_;
    Notices& notices_;
    bool rearticulates_ = false;
    std::map<NodeIndex, std::vector<ResolvedCollider>> colliders_;
    std::map<NodeIndex, std::vector<ResolvedJoint>> joints_;
};

}  // namespace cairn::core::scene::live
