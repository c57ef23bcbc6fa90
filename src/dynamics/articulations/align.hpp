/// After edits, puts an articulation's links where its joints say.
#pragma once

#include "dynamics/articulations/kinematics.hpp"
#include "state/articulations.hpp"
#include "state/colliders.hpp"

namespace cairn::core {

struct JointMotion {
    Quat position;
    Vec3 rates;
};

/// Links as their bodies have them, between steps.
struct Stance {
    Bodies bodies;
    Joints joints;

    /// What a link hangs from, as seen from some origin.
    struct Support {
        Transform pose;
        Twist velocity;
    };

    CAIRN_INLINE Support support_of(u32 skeleton, const Link& link, const BodyPose& origin) const {
        if (link.parent == none) return {no_transform(), no_motion()};
        const u32 parent = joints.skeletons.link(skeleton, link.parent).body;
        return {seen_from(origin, bodies.poses[parent]), bodies.velocity(parent)};
    }

    /// As it is remembered, or measured where an edit has put that in doubt. The link must not be `Free`.
    CAIRN_INLINE JointMotion joint_motion(u32 skeleton, const Link& link) const {
        JointMotion motion = {bodies.links.position(link.body), bodies.links.rates(link.body)};
        const u32 flags = bodies.flags(link.body);
        if ((flags & (body_flag::placed | body_flag::pushed)) == 0u) return motion;

        const BodyPose pose = bodies.poses[link.body];
        const JointFrames frames = frames_of(bodies, joints, link, pose);
        const Support parent = support_of(skeleton, link, pose);
        if (has(flags, body_flag::placed))
            motion.position = measured_position(link, frames, parent.pose, seen_from(pose, pose),
                                                joints.memory[link.joint].twist);
        if (has(flags, body_flag::pushed)) {
            motion.rates =
                measured_rates(link, pivot_of(pose.rotation, frames.in_link),
                               bodies.velocity(link.body) - carried(parent.velocity, -parent.pose.position));
        }
        return motion;
    }
};

/// `BoxEditedColliders` must follow, and the list be cleared.
struct AlignArticulations {
    Stance stance;
    Colliders colliders;
    List astray;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return astray.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Bodies& bodies = stance.bodies;
        const u32 leader = astray.at(i);
        bodies.lower(leader, body_flag::astray);
        if (!bodies.is_link(leader) || bodies.links.index(leader) != 0u) return;
        const Skeleton skeleton = stance.joints.skeletons.at(bodies.links.skeleton(leader));
        for (u32 index = 0; index < skeleton.link_count; ++index) {
            const Link link = stance.joints.skeletons.link(skeleton.address, index);
            if (link.kind != LinkJoint::Free) align(skeleton.address, link);
            bodies.lower(link.body, body_flag::placed | body_flag::pushed);
        }
    }

    CAIRN_INLINE void align(u32 skeleton, const Link& link) const {
        const Bodies& bodies = stance.bodies;
        const JointMotion motion = stance.joint_motion(skeleton, link);
        bodies.links.set_position(link.body, motion.position);
        bodies.links.set_rates(link.body, motion.rates);
        if (link.kind == LinkJoint::Hinge)
            stance.joints.memory[link.joint].twist = travel_of(motion.position);

        BodyPose pose = bodies.poses[link.body];
        const JointFrames frames = frames_of(bodies, stance.joints, link, pose);
        const Stance::Support parent = stance.support_of(skeleton, link, pose);
        const Transform aligned = following(parent.pose, pose_in_parent(link, frames, motion.position));
        bodies.velocity(link.body) =
            carried(parent.velocity, aligned.position - parent.pose.position) +
            motion_at(link, pivot_of(aligned.rotation, frames.in_link), motion.rates);

        const Vec3 shift = pose.residual + aligned.position;
        const Vec3 center = pose.center + shift;
        bodies.poses[link.body] = {
            aligned.rotation, center, rounding_of(center, pose.center, shift), {0u, 0u}};
        for (u32 collider = bodies.first_collider[link.body]; collider != none;
             collider = colliders.next[collider])
            colliders.mark_moved(collider, collider_status::placed | collider_status::unboxed);
    }
};

}  // namespace cairn::core
