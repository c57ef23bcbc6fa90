/// Continuous collision cannot stop one link alone, so the whole articulation goes back along its motion.
///
/// That takes its links along arcs where straight paths were swept. They are therefore swept again to where
/// they now stand, and may go further back. The last of these rounds goes back to the step's start.
#pragma once

#include "dynamics/articulations/finish.hpp"
#include "dynamics/articulations/links.hpp"
#include "dynamics/articulations/motion.hpp"

namespace cairn::core {

struct RewindArticulations {
    Span<StepParameters> parameters;
    Bodies bodies;
    Workspace work;
    List awake;
    SweptBodies swept;
    u32 to_start;

    static constexpr float least_progress = 0.01f;

    CAIRN_KERNEL u32 size() const { return swept.size() != 0u ? awake.size() : 0u; }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Limbs limbs = {work, work.skeletons.at(awake.at(i))};
        const float lost = float_of(atomic_exchange(swept.setbacks[limbs.link(0u).body], 0u));
        if (lost == 0.0f) return;
        const float kept = to_start != 0u ? 0.0f : 1.0f - lost;

        // The same rates mean other velocities in another pose. Momentum and energy are what must stay.
        const Vec3 drift = limbs.skeleton.root_dofs != 0u ? limbs[0u].velocity.linear : splat(0.0f);
        for (u32 index = 0; index < limbs.skeleton.link_count; ++index) {
            limbs[index].due = tally(limbs, index, drift);
            go_back(limbs, index, kept);
            limbs[index].found = tally(limbs, index, drift);
        }
        KeepDues keep_dues = settle_accounts(limbs, drift, parameters[0u].max_speed);
        // If it got nowhere, the next step would end the same way.
        if (kept < least_progress) {
            keep_dues.due = 0.5f * keep_dues.due;
            keep_dues.scale *= 0.5f;
        }

        for (u32 index = 0; index < limbs.skeleton.link_count; ++index) {
            const u32 body = limbs.link(index).body;
            keep_dues(index);
            show_motion(bodies, limbs, index);
            if (!has(bodies.raise(body, body_flag::rewound), body_flag::fast))
                swept.queue_if_fast(bodies, body);
        }
    }

    CAIRN_INLINE Tally tally(const Limbs& limbs, u32 index, const Vec3& drift) const {
        const Link link = limbs.link(index);
        const Vec3 rates = link.kind == LinkJoint::Free ? splat(0.0f) : limbs.rates_of(link);
        return tally_of(limbs[index], drift, 0.5f * link.armature * dot(rates, rates));
    }

    /// Parents first.
    CAIRN_INLINE void go_back(const Limbs& limbs, u32 index, float kept) const {
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        const Quat start_rotation = bodies.start_rotation(link.body);
        for (u32 k = 0; k < link.dof_count; ++k) work.dofs[link.first_dof + k].change = 0.0f;
        if (link.kind == LinkJoint::Free) {
            own.moved = kept * own.moved;
            own.pose = {normalize(rotation_by(own.moved.angular) * start_rotation),
                        own.start + own.moved.linear};
            return;
        }
        own.position =
            advanced(link, own.start_position, kept * step_between(link, own.start_position, own.position));
        own.pose = pose_in_parent(link, own.frames, own.position);
        FollowParent{limbs}(index);
        own.moved.angular = rotation_vector(own.pose.rotation * conjugate(start_rotation));
        own.velocity = motion_at(link, pivot_of(own.pose.rotation, own.frames.in_link), limbs.rates_of(link));
        AddUpVelocities{limbs}(index);
    }
};

}  // namespace cairn::core
