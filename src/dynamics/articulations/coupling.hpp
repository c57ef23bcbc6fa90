/// Lets the solver of contacts and joints act on links.
///
/// A constraint needs to know only how the relative motion of its two sides answers an impulse between them.
/// That is a symmetric 6 × 6 matrix W = Σ y yᵀ, over the columns y of the two sides' reaches, less each other
/// where they share a degree of freedom. The solver works on copies of the two velocities, and the links are
/// then given the sum.
#pragma once

#include "dynamics/articulations/scratch.hpp"
#include "dynamics/jacobian.hpp"
#include "dynamics/mass_splitting.hpp"

namespace cairn::core {

/// A `Yield`, as `Responses` is. The whole change of relative motion goes to the copy of one side, a link.
struct Coupling {
    SpatialMatrix compliance;  ///< About the point that `arm` leads to.
    Vec3 arm;                  ///< From that link's centre.
    u32 on_b;
    Jacobian<float> given;  ///< All impulses since it was cleared.

    /// The impulse on b, about the point.
    CAIRN_INLINE Wrench wrench(const Vec3& impulse, const Vec3& moment_a, const Vec3& moment_b) const {
        return spatial(impulse, (on_b != 0u ? moment_b : moment_a) - cross(arm, impulse));
    }

    /// What the relative velocity gains, seen at the link's centre.
    CAIRN_INLINE Twist answer(const Vec3& impulse, const Vec3& moment_a, const Vec3& moment_b) const {
        return carried(compliance * wrench(impulse, moment_a, moment_b), -arm);
    }

    /// Rounding and near-singular poses leave compliances that are small beside this.
    CAIRN_INLINE float scale(float least_length) const {
        return trace(compliance.linear) +
               (dot(arm, arm) + least_length * least_length) * trace(compliance.angular);
    }
};

CAIRN_INLINE void exchange(BodyPair<float>& v, Coupling& yield, const Vec3& impulse, const Vec3& moment_a,
                           const Vec3& moment_b) {
    const Twist gain = yield.answer(impulse, moment_a, moment_b);
    if (yield.on_b != 0u) {
        v.b = v.b + gain;
    } else {
        v.a = v.a - gain;
    }
    yield.given = {yield.given.normal + impulse, yield.given.lever_a + moment_a,
                   yield.given.lever_b + moment_b};
}

CAIRN_INLINE void exchange_moment(BodyPair<float>& v, Coupling& yield, const Vec3& moment) {
    exchange(v, yield, splat(0.0f), moment, moment);
}

CAIRN_INLINE float compliance(const Coupling& yield, const Vec3& arm_a, const Vec3& arm_b, const Vec3& p,
                              const Vec3& q) {
    const Vec3 lever = (yield.on_b != 0u ? arm_b : arm_a) - yield.arm;
    return dot(spatial(p, cross(lever, p)), yield.compliance * spatial(q, cross(lever, q)));
}

CAIRN_INLINE float spin_compliance(const Coupling& yield, const Vec3& axis) {
    return dot(axis, yield.compliance.angular * axis);
}

CAIRN_INLINE Jacobian<float> weigh(const Coupling& yield, const Jacobian<float>& j) {
    const Twist gain = yield.answer(j.normal, j.lever_a, j.lever_b);
    if (yield.on_b != 0u) return {gain.linear, splat(0.0f), gain.angular};
    return {gain.linear, gain.angular, splat(0.0f)};
}

/// One of a constraint's two bodies.
struct Side {
    u32 body;
    u32 slot;  ///< `none` unless it is a link.
    Reach reach;
    float share;  ///< Of its mass, in the split colour. Otherwise 1.
};

/// A constraint's bodies, one or both of which are links.
struct Partners {
    Side a, b;
    Response<float> loose;  ///< Of the one that is not.
    float mass_share;       ///< As `attach_bodies` returns.
    u32 split;
    u32 internal;
};

/// Makes a constraint's partners, and tells their articulations.
struct Matchmaker {
    Bodies bodies;
    Workspace work;
    MassSplitting splitting;

    CAIRN_INLINE Partners operator()(const ConstraintEnds& ends, u32 status) const {
        const bool split = color_in(status) == split_color;
        const bool internal = color_in(status) == constraint_status::internal;
        const u32 other = bodies.is_link(ends.a) ? ends.b : ends.a;
        Partners partners = {side_of(ends.a, ends.b, split, internal),
                             side_of(ends.b, ends.a, split, internal),
                             {},
                             has(bodies.flags(other), body_flag::braced) ? 0.5f : 1.0f,
                             u32(split),
                             u32(internal)};
        if (bodies.is_loose(other)) partners.loose = response_of(bodies, other);
        return partners;
    }

    CAIRN_INLINE Side side_of(u32 body, u32 other, bool split, bool internal) const {
        const float share = split ? splitting.share_of(bodies, body, other) : 1.0f;
        if (!bodies.is_link(body)) return {body, none, {}, share};
        const Skeleton skeleton = work.skeletons.at(bodies.links.skeleton(body));
        const u32 index = bodies.links.index(body);
        work.touch(skeleton, index);
        if (!internal) atomic_store(work.tally(skeleton.id, tally_word::shared), 1u);
        return {body, skeleton.first_slot + index, reach_of(work.skeletons.link(skeleton.address, index)),
                share};
    }

    CAIRN_INLINE u32 velocity_of(u32 body) const {
        return velocity_index<float>(body, u32(bodies.is_dynamic(body)));
    }
};

/// Links that are welded together would otherwise seem to yield a little, and to have a vast mass.
CAIRN_INLINE Twist difference_beyond_rounding(const Twist& b, const Twist& a, const Vec3& arm) {
    constexpr float noise = 1e-10f;
    const Twist d = b - a;
    const float spin = dot(b.angular, b.angular);
    const bool alike = dot(d.angular, d.angular) <= noise * spin &&
                       dot(d.linear, d.linear) <= noise * (dot(b.linear, b.linear) + dot(arm, arm) * spin);
    return alike ? no_motion() : d;
}

/// For the point at these arms, as the articulations stand in this substep.
CAIRN_INLINE Coupling couple(const Workspace& work, const Partners& p, const Vec3& arm_a, const Vec3& arm_b) {
    const float of_a = 1.0f / p.a.share;
    const float of_b = 1.0f / p.b.share;
    SpatialMatrix sum = {};
    for (u32 k = 0; k < max(p.a.reach.depth, p.b.reach.depth); ++k) {
        const bool moves_a = k < p.a.reach.depth;
        const bool moves_b = k < p.b.reach.depth;
        Twist a = no_motion();
        if (moves_a) a = carried(work.column(p.a.reach, k), arm_a);
        const bool shared = moves_a && moves_b && work.dof_on(p.a.reach, k) == work.dof_on(p.b.reach, k);
        if (moves_a && !shared) sum = sum + outer(of_a * a, a);
        if (!moves_b) continue;
        Twist b = carried(work.column(p.b.reach, k), arm_b);
        if (shared) b = difference_beyond_rounding(b, a, arm_b);
        sum = sum + outer(of_b * b, b);
    }

    const bool on_b = p.b.slot != none;
    if (p.internal == 0u && (p.a.slot == none || !on_b)) {
        // Its compliance is that of an inertia with the roles of the halves swapped.
        const float factor = on_b ? of_a : of_b;
        const Vec3 m = factor * p.loose.inverse_mass;
        const SpatialMatrix w =
            taken_back(SpatialMatrix{factor * p.loose.inverse_inertia, {}, {m.x, m.y, m.z, 0.0f, 0.0f, 0.0f}},
                       on_b ? -arm_a : -arm_b);
        const Mat3 c = w.coupling;
        sum = sum + SpatialMatrix{w.angular,
                                  {{c.x.x, c.y.x, c.z.x}, {c.x.y, c.y.y, c.z.y}, {c.x.z, c.y.z, c.z.z}},
                                  w.linear};
    }
    return {sum, on_b ? arm_b : arm_a, u32(on_b), {}};
}

/// How the constraints that one articulation solves reach their bodies. Any that is no link stands still.
struct InternalAccess {
    Workspace work;

    CAIRN_INLINE Twist velocity(const Side& side) const {
        if (side.slot == none) return no_motion();
        return work.velocity_of(side.slot, side.reach);
    }

    CAIRN_INLINE Twist displacement(const Side& side) const {
        if (side.slot == none) return no_motion();
        return work.links[side.slot].moved;
    }

    CAIRN_INLINE void give(const Partners& /*partners*/, const Side& side, const Wrench& impulse) const {
        if (side.slot != none) work.give(side.slot, side.reach, impulse);
    }
};

/// The same for those with colours.
struct SharedAccess {
    Workspace work;
    Bodies bodies;
    MassSplitting splitting;

    CAIRN_INLINE Twist velocity(const Side& side) const {
        if (side.slot == none) return bodies.velocity(side.body);
        return work.velocity_of(side.slot, side.reach);
    }

    CAIRN_INLINE Twist displacement(const Side& side) const {
        if (side.slot == none) return bodies.displacement(side.body);
        return work.links[side.slot].moved;
    }

    CAIRN_INLINE Quat rotation(const Side& side) const {
        if (side.slot == none) return bodies.poses[side.body].rotation;
        return work.links[side.slot].pose.rotation;
    }

    /// In the split colour, a link's sums are of impulses.
    CAIRN_INLINE void give(const Partners& partners, const Side& side, const Wrench& impulse) const {
        if (!bodies.is_dynamic(side.body)) return;
        Twist gain = impulse;
        if (side.slot == none)
            gain = spatial(partners.loose.inverse_mass * impulse.linear,
                           partners.loose.inverse_inertia * impulse.angular);
        if (partners.split != 0u) {
            splitting.add_change(side.body, 1.0f, gain.linear, gain.angular);
        } else if (side.slot == none) {
            bodies.velocity(side.body) = bodies.velocity(side.body) + gain;
        } else {
            work.give(side.slot, side.reach, impulse);
        }
    }

    /// For the i-th of the bodies and leaders that were split.
    CAIRN_INLINE void merge_copies(u32 i) const {
        const u32 body = splitting.bodies.at(i);
        if (!bodies.is_link(body)) {
            splitting.merge_copies(i, bodies.motions);
            return;
        }
        const Skeleton skeleton = work.skeletons.at(bodies.links.skeleton(body));
        for (u32 index = 0; index < skeleton.link_count; ++index) {
            const Link link = work.skeletons.link(skeleton.address, index);
            const Vec3 linear = splitting.sums.take_vector(link.body * words_per_split_body);
            const Vec3 angular = splitting.sums.take_vector(link.body * words_per_split_body + 6u);
            work.give(skeleton.first_slot + index, reach_of(link), spatial(linear, angular));
        }
    }
};

template <class Access>
CAIRN_INLINE void hand_over(const Access& access, const Partners& partners, const Jacobian<float>& given) {
    access.give(partners, partners.a, spatial(-given.normal, -given.lever_a));
    access.give(partners, partners.b, spatial(given.normal, given.lever_b));
}

}  // namespace cairn::core
