/// Moves an articulation on by a substep.
#pragma once

#include "dynamics/articulations/axes.hpp"

namespace cairn::core {

/// Parents first, from ν to the changes of the rates: Δq' = (ν - U · Δv) / √D, with Δv what the link has
/// gained so far. It leaves each link's whole gain in `passed`.
struct SpreadChanges {
    Limbs limbs;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        Twist gain = no_motion();
        if (link.parent != none) gain = carried(limbs[link.parent].passed, limbs[index].offset);
        for (u32 slot = link.first_dof; slot < link.first_dof + link.dof_count; ++slot) {
            DofWork& dof = limbs.work.dofs[slot];
            const float change = dof.scale * (limbs.work.change(slot) - dot(gain, dof.momentum));
            gain = gain + change * dof.motion;
            dof.change = change;
        }
        limbs[index].passed = gain;
    }
};

/// In any order. Until `FollowParent`, a link's pose is in its parent's.
struct MoveJoint {
    Limbs limbs;
    float h;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        const Vec3 step = h * limbs.new_rates_of(link, 0u);
        own.moved.angular += h * (own.velocity.angular + own.passed.angular);
        if (link.kind == LinkJoint::Free) {
            own.pose = {renormalize(rotation_by(h * limbs.new_rates_of(link, 3u)) * own.pose.rotation),
                        own.pose.position + step};
            return;
        }
        const Quat position = advanced(link, own.position, step);
        own.pose = pose_in_parent(link, own.frames, position);
        own.position = position;
        for (u32 k = 0; k < link.axis_count(); ++k) {
            AxisWork& axis = limbs.work.axes[link.axis_slot(k)];
            axis.last_position = axis.position;
            if ((axis.rules & (axis_rule::swept | axis_rule::driven)) != 0u || k == 0u)
                measure_axis(axis, link, position, k);
        }
    }
};

/// Parents first.
struct FollowParent {
    Limbs limbs;

    CAIRN_INLINE void operator()(u32 index) const {
        const u32 parent = limbs.link(index).parent;
        LinkWork& own = limbs[index];
        Transform frame = no_transform();
        if (parent != none) frame = limbs[parent].pose;
        const Transform pose = following(frame, own.pose);
        own.pose = pose;
        own.moved.linear = pose.position - own.start;
    }
};

}  // namespace cairn::core
