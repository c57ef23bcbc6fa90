/// Continuous collision cannot stop one link alone, so the whole articulation goes back along its motion.
///
/// That takes its links along arcs where straight paths were swept. They are therefore swept again to where
/// they now stand, and may go further back. The last of these rounds goes back to the step's start.
#pragma once

#include "dynamics/articulations/finish.hpp"
#include "dynamics/articulations/links.hpp"
#include "dynamics/articulations/motion.hpp"
#include "dynamics/articulations/passes.hpp"

namespace cairn::core {

CAIRN_INLINE Tally tally_at_rates(const Limbs& limbs, u32 index, const Vec3& drift) {
    const Link link = limbs.link(index);
    const Vec3 rates = link.kind == LinkJoint::Free ? splat(0.0f) : limbs.rates_of(link);
    return tally_of(limbs[index], drift, 0.5f * link.armature * dot(rates, rates));
}

/// In any order. The same rates mean other velocities in another pose, so it notes the momentum and energy
/// that must stay. Until `FollowBack`, a link's pose is in its parent's.
struct TakeJointBack {
    Limbs limbs;
    Bodies bodies;
    Vec3 drift;
    float kept;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        own.due = tally_at_rates(limbs, index, drift);
        own.last_work = 0.0f;
        for (u32 k = 0; k < link.dof_count; ++k) limbs.work.dofs[link.first_dof + k].change = 0.0f;
        if (link.kind == LinkJoint::Free) {
            own.moved = kept * own.moved;
            own.pose = {normalize(rotation_by(own.moved.angular) * bodies.start_rotation(link.body)),
                        own.start + own.moved.linear};
            return;
        }
        own.position =
            advanced(link, own.start_position, kept * step_between(link, own.start_position, own.position));
        own.pose = pose_in_parent(link, own.frames, own.position);
    }
};

/// Parents first.
struct FollowBack {
    Limbs limbs;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        if (link.kind == LinkJoint::Free) return;
        LinkWork& own = limbs[index];
        FollowParent{limbs}(index);
        own.velocity = motion_at(link, pivot_of(own.pose.rotation, own.frames.in_link), limbs.rates_of(link));
        AddUpVelocities{limbs}(index);
    }
};

/// In any order.
struct MeasureWayBack {
    Limbs limbs;
    Bodies bodies;
    Vec3 drift;

    CAIRN_INLINE void operator()(u32 index) const {
        LinkWork& own = limbs[index];
        own.found = tally_at_rates(limbs, index, drift);
        const Link link = limbs.link(index);
        if (link.kind == LinkJoint::Free) return;
        own.moved.angular = rotation_vector(own.pose.rotation * conjugate(bodies.start_rotation(link.body)));
    }
};

/// In any order.
struct ShowWayBack {
    Limbs limbs;
    Bodies bodies;
    SweptBodies swept;

    CAIRN_INLINE void operator()(u32 index) const {
        const u32 body = limbs.link(index).body;
        show_motion(bodies, limbs, index);
        if (!has(bodies.raise(body, body_flag::rewound), body_flag::fast)) swept.queue_if_fast(bodies, body);
        if (index == 0u) atomic_store(swept.setbacks[body], 0u);
    }
};

struct RewindArticulations {
    Span<StepParameters> parameters;
    Bodies bodies;
    Workspace work;
    List awake;
    SweptBodies swept;
    u32 to_start;

    static constexpr bool in_squads = true;
    static constexpr float least_progress = 0.01f;

    CAIRN_KERNEL u32 size() const { return awake.size(); }

    CAIRN_INLINE void operator()(Group group) const {
        const u32 skeleton = awake.at(group.index);
        const u32 setback =
            group_settled(atomic_load(swept.setbacks[work.skeletons.link(skeleton, 0u).body]));
        if (setback == 0u) return;
        const Limbs limbs = {work, work.skeletons.at(skeleton)};
        const float kept = to_start != 0u ? 0.0f : 1.0f - float_of(setback);
        const Vec3 drift = limbs.skeleton.root_dofs != 0u ? limbs[0u].velocity.linear : splat(0.0f);
        visit_all(group, TakeJointBack{limbs, bodies, drift, kept});
        visit_parents_first(group, FollowBack{limbs});
        visit_all(group, MeasureWayBack{limbs, bodies, drift});

        KeepDues keep_dues = settle_accounts(limbs, drift, parameters[0u].max_speed);
        // If it got nowhere, the next step would end the same way.
        if (kept < least_progress) {
            keep_dues.due = 0.5f * keep_dues.due;
            keep_dues.scale *= 0.5f;
        }
        visit_all(group, keep_dues);
        visit_all(group, ShowWayBack{limbs, bodies, swept});
    }
};

}  // namespace cairn::core
