/// The start of an articulation's substep: how it would move if left alone, and how it answers impulses.
///
/// This is the articulated-body algorithm (Featherstone, "Rigid Body Dynamics Algorithms"). From the leaves
/// up, with I and p the inertia of all that hangs on a joint and the impulse on it, each degree of freedom
/// takes
///     D = Sᵀ I S + a,      U = I S / √D,      ν = (Sᵀ p + τ) / √D,
/// and leaves I - U Uᵀ and p - U ν to the next. Here a is armature and implicit damping, and τ the joint's
/// own impulse.
#pragma once

#include "dynamics/articulations/axes.hpp"

namespace cairn::core {

/// In any order. It leaves in `passed` the acceleration that the link's own joint adds at constant rates.
struct BeginJoint {
    Limbs limbs;
    float h;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        const Pivot pivot = pivot_of(own.pose.rotation, own.frames.in_link);
        Vec3 impulses = splat(0.0f);
        if (link.kind != LinkJoint::Free) impulses = own_impulses(link, own.position);
        const float resistance = h * (link.damping + h * link.stiffness);
        for (u32 k = 0; k < link.dof_count; ++k) {
            DofWork& dof = limbs.work.dofs[link.first_dof + k];
            dof.motion = motion_of(link, pivot, k);
            dof.inertia = resistance;
            dof.change = component(impulses, k) - resistance * dof.rate;
        }
        if (link.kind == LinkJoint::Free) {
            own.passed = no_motion();
            return;
        }

        Vec3 parent_spin = splat(0.0f);
        Vec3 offset = splat(0.0f);
        if (link.parent != none) {
            parent_spin = limbs[link.parent].velocity.angular;
            offset = own.pose.position - limbs[link.parent].pose.position;
        }
        const Vec3 spin = own.velocity.angular;
        Vec3 at_pivot = cross(parent_spin, offset - pivot.arm);
        if (link.kind == LinkJoint::Slider)
            at_pivot += 2.0f * motion_at(link, pivot, limbs.rates_of(link)).linear;
        const Vec3 angular = cross(parent_spin, spin);
        own.offset = offset;
        own.passed = spatial(
            cross(parent_spin, at_pivot) + cross(angular, pivot.arm) + cross(spin, cross(spin, pivot.arm)),
            angular);
    }

    CAIRN_INLINE Vec3 own_impulses(const Link& link, const Quat& position) const {
        Vec3 sum = splat(0.0f);
        if (link.stiffness > 0.0f)
            sum = (h * link.stiffness) * (Vec3{link.rest, 0.0f, 0.0f} - coordinates_of(link, position));
        const Vec3 rates = limbs.rates_of(link);
        for (u32 k = 0; k < link.axis_count(); ++k) {
            AxisWork& axis = limbs.work.axes[link.axis_slot(k)];
            const float impulse = begin_axis(axis, rates, h);
            sum += impulse * axis.direction;
            // A bare effort is its dof's τ, though a ball's angles are measured about other axes.
            if (link.kind == LinkJoint::Ball && k < link.dof_count && !has(axis.rules, axis_rule::drive_row))
                sum += axis.drive_impulse * (unit_axis<float>(k) - axis.direction);
        }
        return sum;
    }
};

/// Parents first.
struct AddUpAccelerations {
    Limbs limbs;

    CAIRN_INLINE void operator()(u32 index) const {
        const u32 parent = limbs.link(index).parent;
        LinkWork& own = limbs[index];
        if (parent != none) own.passed = own.passed + carried(limbs[parent].passed, own.offset);
    }
};

/// In any order.
struct ApplyLoads {
    Limbs limbs;
    Vec3 gravity;
    float h;

    CAIRN_INLINE void operator()(u32 index) const {
        LinkWork& own = limbs[index];
        const Symmetric<float> inertia = inertia_along(own.pose.rotation * own.inertia_rotation, own.moments);
        const Twist v = own.velocity;
        const Twist acceleration = own.passed;
        const Vec3 spin_momentum = inertia * v.angular;
        const Wrench bias = h * spatial(own.mass * acceleration.linear,
                                        inertia * acceleration.angular + cross(v.angular, spin_momentum));
        const Wrench drag =
            spatial((own.mass * own.linear_damping / (1.0f + h * own.linear_damping)) * v.linear,
                    (own.angular_damping / (1.0f + h * own.angular_damping)) * spin_momentum);
        const Wrench weight = spatial((own.mass * own.gravity_scale) * gravity, splat(0.0f));
        own.applied = own.applied + (h * (own.load + weight - drag) - bias);
        own.inertia = inertia;
        own.bias = bias;
    }
};

/// Children first.
struct Factor {
    Limbs limbs;
    float h;

    CAIRN_INLINE void operator()(u32 index) const {
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        SpatialMatrix inertia = {diagonal(own.mass), {}, own.inertia};
        Wrench impulse = own.applied + own.received;
        for (u32 child = link.first_child; child < link.end_child; ++child) {
            inertia = inertia + limbs[child].articulated;
            impulse = impulse + limbs[child].passed;
        }
        const float mass = trace(inertia.linear);
        const float moment = trace(inertia.angular);

        for (u32 k = link.dof_count; k > 0u; --k) {
            const u32 slot = link.first_dof + (k - 1u);
            DofWork& dof = limbs.work.dofs[slot];
            const Twist s = dof.motion;
            const Wrench momentum = inertia * s;
            // Rounding is all that is left where massless links line two axes up.
            const float least = 1e-7f * (mass * dot(s.linear, s.linear) + moment * dot(s.angular, s.angular));
            float d = max(dot(s, momentum) + link.armature, least);
            const float damping = tension_damping(own.borne.linear, s, d);
            float own_impulse = dof.change - damping * dof.rate;
            d += dof.inertia + damping;
            if (link.dof_count == 1u && has(limbs.work.axes[slot].rules, axis_rule::drive_row)) {
                AxisWork& axis = limbs.work.axes[slot];
                const float counted = axis.drive_impulse;
                make_implicit(axis, d, h);
                own_impulse += axis.drive_impulse - counted;
                d += axis.implicit;
            }

            const float scale = 1.0f / sqrt(max(d, 1e-30f));
            const Wrench u = scale * momentum;
            const float change = scale * (dot(s, impulse) + own_impulse);
            inertia = inertia + outer(-1.0f * u, u);
            impulse = impulse - change * u;
            dof.momentum = u;
            dof.scale = scale;
            limbs.work.changes[slot] = bits_of(change);
        }
        if (link.parent == none) return;
        own.articulated = taken_back(inertia, own.offset);
        own.passed = taken_back(impulse, own.offset);
    }

    /// A light link under a tension T, of length l, hums like a string, at a pitch that substeps cannot
    /// follow once x = h² T l / D nears 1. From there on it is damped (Andrews, Teichmann and Kry, "Geometric
    /// stiffness for real-time constrained multibody dynamics"). The polynomial bounds what a chain's
    /// linearised step needs.
    CAIRN_INLINE float tension_damping(const Vec3& borne, const Twist& s, float d) const {
        const float x = min(2.0f * h * dot(borne, cross(s.angular, s.linear)) * inverse_or_zero(d), 1e3f);
        return x > 0.5f ? 0.125f * d * (x - 0.5f) * (x + 1.0f) : 0.0f;
    }
};

/// Works out a row's reach, as the ν of a unit impulse. That is `impulse` on the link, and `direction` on its
/// joint. Returns y · y.
CAIRN_INLINE float find_reach(const Limbs& limbs, u32 index, Wrench impulse, Vec3 direction, u32 first,
                              u32 stride) {
    float sum = 0.0f;
    for (u32 i = index; i != none;) {
        const Link link = limbs.link(i);
        for (u32 k = link.dof_count; k > 0u; --k) {
            const DofWork& dof = limbs.work.dofs[link.first_dof + (k - 1u)];
            const float y = dof.scale * (dot(dof.motion, impulse) + component(direction, k - 1u));
            impulse = impulse - y * dof.momentum;
            limbs.work.reaches[first + stride * (link.depth - link.dof_count + (k - 1u))] = bits_of(y);
            sum += y * y;
        }
        impulse = taken_back(impulse, limbs[i].offset);
        direction = splat(0.0f);
        i = link.parent;
    }
    return sum;
}

/// An item is an axis, or after those one of the six rows of a link that something touches.
struct FindReaches {
    Limbs limbs;

    CAIRN_INLINE void operator()(u32 item) const {
        const Skeleton& skeleton = limbs.skeleton;
        const u32 slot = skeleton.first_dof + item;
        const bool of_axis = item < skeleton.axis_count;
        if (of_axis && (limbs.work.axes[slot].rules & axis_rule::swept) == 0u) return;

        // Both kinds share one call, so that a GPU's threads walk the tree together.
        const u32 row = of_axis ? 6u : (item - skeleton.axis_count) % 6u;
        const u32 index = of_axis
                              ? limbs.work.skeletons.table[skeleton.dof_links + item]
                              : limbs.work.touched[skeleton.first_slot + (item - skeleton.axis_count) / 6u];
        const Vec3 direction = of_axis ? limbs.work.axes[slot].direction : splat(0.0f);
        const u32 first = of_axis ? limbs.work.axes[slot].reach.first : limbs.link(index).reaches + row;
        const float compliance =
            find_reach(limbs, index, spatial(unit_axis<float>(row), unit_axis<float>(row - 3u)), direction,
                       first, of_axis ? 1u : 6u);
        if (of_axis) limbs.work.axes[slot].mass = inverse_or_zero(compliance);
    }
};

}  // namespace cairn::core
