/// The end of an articulation's substep: its new velocities, and the forces through its joints.
///
/// The rates were solved for where the links stood before they moved, with Coriolis and centrifugal terms
/// taken explicitly. Left so, a whip would gain energy without bound, and a floating body's momentum would
/// drift. But those terms only stand in for the change of pose. So with v and v* a link's velocity before and
/// after the solver, and B its `bias`, the links at their new poses are due
///     the momentum Σ m v* + B,        and the energy Σ v* · I v* / 2 + B · (v + v*) / 2.
/// A floating root is given the first, and all motion about the centre of mass is scaled to the second.
///
/// Limits, and inelastic contacts with what stands still, can only take energy. One sweep may fail to take
/// back the speed with which they undid an overlap, above all where they fight each other. So any work that
/// they seem to have done is not due.
#pragma once

#include "dynamics/articulations/scratch.hpp"

namespace cairn::core {

/// In any order, after `SpreadChanges`. Until `AddUpVelocities`, a link's velocity is what its joint adds.
struct TakeChanges {
    Limbs limbs;
    Vec3 drift;  ///< Tallies are taken in a frame that moves so, which spares them the rounding of a high
                 ///< speed.
    bool meets_movers;  ///< What it receives may then do work.

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        const Twist gain = own.passed;
        const Twist before = own.velocity - spatial(drift, splat(0.0f));
        const Twist after = before + gain;
        const Wrench momentum = spatial(own.mass * after.linear, own.inertia * after.angular);
        const Vec3 rates = limbs.new_rates_of(link, 0u);
        const float in_rotors = link.armature * dot(rates, rates);
        own.due = {momentum.linear + own.bias.linear,
                   0.5f * (dot(after, momentum) + dot(before + after, own.bias) + in_rotors)};
        own.found.energy = 0.5f * in_rotors;
        own.borne =
            spatial(own.mass * gain.linear, own.inertia * gain.angular) - (own.applied + own.received);
        own.applied = no_motion();
        note_work(link, own, rates);

        if (link.kind == LinkJoint::Free) {
            own.velocity = spatial(rates, limbs.new_rates_of(link, 3u));
        } else {
            own.velocity = motion_at(link, pivot_of(own.pose.rotation, own.frames.in_link), rates);
        }
        if (link.dof_count != 1u) return;
        AxisWork& axis = limbs.work.axes[link.first_dof];
        axis.drive_impulse -= axis.implicit * limbs.work.dofs[link.first_dof].change;
    }

    CAIRN_INLINE void note_work(const Link& link, LinkWork& own, const Vec3& rates) const {
        float first = meets_movers ? 0.0f : dot(own.velocity, own.received);
        float last = meets_movers ? 0.0f : first + dot(own.passed, own.received);
        for (u32 k = 0; k < link.axis_count(); ++k) {
            const AxisWork& axis = limbs.work.axes[link.axis_slot(k)];
            // A soft limit is a spring.
            if (axis.limit_impulse == 0.0f || axis.setting.limit_stiffness >= 0.0f) continue;
            first += axis.limit_impulse * axis.speed;
            last += axis.limit_impulse * dot(axis.direction, rates);
        }
        own.mean_work = 0.5f * (first + last);
        own.last_work = last;
    }
};

/// Parents first.
struct AddUpVelocities {
    Limbs limbs;

    CAIRN_INLINE void operator()(u32 index) const {
        const u32 parent = limbs.link(index).parent;
        if (parent == none) return;
        LinkWork& own = limbs[index];
        own.velocity =
            own.velocity + carried(limbs[parent].velocity, own.pose.position - limbs[parent].pose.position);
    }
};

CAIRN_INLINE Tally tally_of(const LinkWork& link, const Vec3& drift, float energy_in_rotors) {
    const Vec3 linear = link.velocity.linear - drift;
    const Vec3 spin = unrotate(link.pose.rotation * link.inertia_rotation, link.velocity.angular);
    return {link.mass * linear,
            energy_in_rotors + 0.5f * (link.mass * dot(linear, linear) + dot(spin, link.moments * spin))};
}

/// In any order.
struct TallyMotion {
    Limbs limbs;
    Vec3 drift;

    CAIRN_INLINE void operator()(u32 index) const {
        LinkWork& own = limbs[index];
        own.found = tally_of(own, drift, own.found.energy);
    }
};

/// Children first.
struct AddUpLoads {
    Limbs limbs;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        Wrench borne = limbs[index].borne;
        for (u32 child = link.first_child; child < link.end_child; ++child)
            borne = borne + taken_back(limbs[child].borne, limbs[child].offset);
        limbs[index].borne = borne;
    }
};

/// In any order.
struct KeepDues {
    Limbs limbs;
    Vec3 found, due;  ///< The velocity of the centre of mass, if it floats.
    float scale;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        const Twist v = spatial(due + scale * (own.velocity.linear - found), scale * own.velocity.angular);
        own.velocity = v;
        for (u32 k = 0; k < link.dof_count; ++k) {
            DofWork& dof = limbs.work.dofs[link.first_dof + k];
            dof.rate = link.kind != LinkJoint::Free ? scale * (dof.rate + dof.change)
                                                    : component(k < 3u ? v.linear : v.angular, k % 3u);
        }
    }
};

CAIRN_INLINE KeepDues settle_accounts(const Limbs& limbs, const Vec3& drift, float max_speed) {
    float mass = 0.0f;
    Tally due = {};
    Tally found = {};
    float mean_work = 0.0f;
    float last_work = 0.0f;
    for (u32 i = 0; i < limbs.skeleton.link_count; ++i) {
        mass += limbs[i].mass;
        due = {due.momentum + limbs[i].due.momentum, due.energy + limbs[i].due.energy};
        found = {found.momentum + limbs[i].found.momentum, found.energy + limbs[i].found.energy};
        mean_work += limbs[i].mean_work;
        last_work += limbs[i].last_work;
    }
    due.energy -= max(min(mean_work, last_work), 0.0f);
    const float per_mass = limbs.skeleton.root_dofs != 0u ? 1.0f / mass : 0.0f;
    const float allowed = min(due.energy - 0.5f * per_mass * dot(due.momentum, due.momentum),
                              0.5f * mass * max_speed * max_speed);
    const float actual = found.energy - 0.5f * per_mass * dot(found.momentum, found.momentum);
    // What rounding alone could cause is left alone, or its bias would add up.
    const bool differs = abs(allowed - actual) > 1e-6f * found.energy;
    const float scale =
        differs ? sqrt(clamp(allowed * inverse_or_zero(actual), 0.0f, max_energy_return)) : 1.0f;
    return {limbs, drift + per_mass * found.momentum,
            limit_length(drift + per_mass * due.momentum, max_speed), scale};
}

}  // namespace cairn::core
