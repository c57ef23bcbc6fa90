#pragma once

#include "world/contents.hpp"
#include "world/edits.hpp"

namespace cairn::core {

/// Changes the registry of joints. It stages each change, and the waking of the bodies concerned.
class JointEditor {
public:
    JointEditor(Contents& contents, Edits& edits)
        : bodies_(contents.registry),
          joints_(contents.joints),
          articulations_(contents.articulations),
          edits_(edits) {}

    Joint add(const JointModel& model);
    /// The list of a body that is leaving too is left as it is.
    void remove(u32 id, u32 leaving_body = none);
    /// `flags` are those of `joint_edit` that the model does not imply.
    void replace(u32 id, const JointModel& model, u32 flags = 0);

    /// Removes the joints of a body that is about to be removed.
    void remove_joints_of(u32 body);
    /// For a body that is about to change its `Motion`, or has joined or left an articulation.
    void restart_joints_of(u32 body);
    /// For a body that has been moved, enabled or disabled.
    void wake_neighbors(u32 body);
    /// Moves the frames that are fixed to the world, and wakes nothing.
    void shift_origin(const Vec3& origin);

private:
    void stage(JointEdit edit);
    void command(u32 body, Action action);
    void pair_anew(const JointModel& model);

    const CopyOnWrite<Registry>& bodies_;
    CopyOnWrite<JointRegistry>& joints_;
    const CopyOnWrite<ArticulationRegistry>& articulations_;
    Edits& edits_;
};

}  // namespace cairn::core
