/// A sweep visits every contact and joint once, colour by colour. The kernels here are the ways to schedule
/// one.
#pragma once

#include "dynamics/belts.hpp"
#include "dynamics/friction.hpp"
#include "dynamics/joint_solver.hpp"
#include "dynamics/mass_splitting.hpp"
#include "dynamics/restitution.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

/// Two bodies' velocities after a bundle has been solved, and where they belong.
template <class Real>
struct Solved {
    BodyPair<Real> v;
    Word<Real> index_a, index_b;
};

/// What a colour of contacts needs comes first and close together, as each cache line of a kernel's arguments
/// delays its start on a GPU.
template <class Real>
struct Sweeper {
    Span<StepParameters> parameters;
    Span<Spatial<float>> motions;
    Rows<Real> rows;
    Belts belts;
    u32 has_restitution;
    u32 at_pace;  ///< That of the colours which it sweeps.
    SolveOrder order;
    SolveOrder joint_order;
    Span<JointRow<Real>> joint_rows;
    MassSplitting splitting;

    /// How many bundles come before a colour.
    template <bool joints>
    CAIRN_INLINE u32 start_of(u32 color) const {
        if constexpr (joints) return order.color_starts[color] + joint_order.color_starts[color];
        return order.color_starts[color];
    }

    /// Solves one of a colour's bundles. Its contacts come first, and then its joints.
    template <Sweep sweep, bool joints>
    CAIRN_INLINE void visit(u32 color, u32 i, bool split) const {
        if constexpr (joints) {
            if (i >= order.bundles_in(color)) {
                const u32 bundle = joint_order.color_starts[color] + (i - order.bundles_in(color));
                store(solve_joints<sweep>(bundle), joint_order, bundle, split);
                return;
            }
        }
        const u32 bundle = order.color_starts[color] + i;
        store(solve_contacts<sweep>(bundle), order, bundle, split);
    }

    template <Sweep sweep>
    CAIRN_INLINE Solved<Real> solve_contacts(u32 bundle) const {
        if constexpr (LaneTraits<Real>::count == 1u && sweep != Sweep::Bounce) {
            return solve_copy_of_contact<sweep>(bundle);
        } else {
            return solve_rows<sweep>(bundle, rows.contacts[bundle], PointsInPlace<Real>{rows, bundle},
                                     rows.friction[bundle]);
        }
    }

    /// A GPU loads nothing past a store that may alias it, so in place it would wait for memory at every
    /// point.
    template <Sweep sweep>
    CAIRN_INLINE Solved<float> solve_copy_of_contact(u32 bundle) const {
        ContactRow<float> row = rows.contacts[bundle];
        FrictionRow<float> friction = {};
        if constexpr (sweep != Sweep::Push) friction = rows.friction[bundle];
        PointRow<float> points[max_manifold_points] = {};
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (k == 0u || k < row.point_count) points[k] = rows.point(bundle, k);
        }

        const Solved<float> solved = solve_rows<sweep>(bundle, row, points, friction);

        ContactRow<float>& kept = rows.contacts[bundle];
        if constexpr (sweep != Sweep::WarmStart) {
            for (u32 k = 0; k < max_manifold_points; ++k) kept.impulses[k] = row.impulses[k];
        }
        if constexpr (sweep == Sweep::Relax) {
            kept.slide_impulse_u = row.slide_impulse_u;
            kept.slide_impulse_v = row.slide_impulse_v;
            kept.twist_impulse = row.twist_impulse;
            kept.total_impulse = row.total_impulse;
            if (friction.rolling_arm > 0.0f) rows.friction[bundle].rolling_impulse = friction.rolling_impulse;
        }
        return solved;
    }

    template <Sweep sweep, class Points>
    CAIRN_INLINE Solved<Real> solve_rows(u32 bundle, ContactRow<Real>& row, const Points& points,
                                         FrictionRow<Real>& friction) const {
        BodyPair<Real> v = gather_velocities<Real>(motions, row);
        if constexpr (sweep == Sweep::WarmStart) {
            warm_start(v, row, points, friction);
        } else {
            StepParameters step = parameters[at_pace];
            BodyPair<Real> moved = gather_displacements<Real>(motions, row);
            if constexpr (sweep == Sweep::Push) {
                push_points(v, moved, row, points, step);
            } else if constexpr (sweep == Sweep::Relax) {
                relax_points(v, moved, row, points, step);
                solve_friction(v, moved, row, friction, belts.template slip_of<Real>(bundle), step.substep);
                if (has_restitution != 0u) note_carried_impulses(row, rows.bounces[bundle]);
            } else {
                solve_bounce(v, moved, row, points, rows.bounces[bundle], step);
            }
        }
        return {v, row.velocity_a, row.velocity_b};
    }

    template <Sweep sweep>
    CAIRN_INLINE Solved<Real> solve_joints(u32 bundle) const {
        JointRow<Real>& row = joint_rows[bundle];
        BodyPair<Real> v = gather_velocities<Real>(motions, row);
        if constexpr (sweep != Sweep::Relax) apply_wrench(v, row, row.pending);
        if constexpr (sweep == Sweep::WarmStart) {
            row.pending = {};
        } else {
            solve_joint<sweep == Sweep::Push>(v, row, parameters[at_pace]);
        }
        return {v, row.velocity_a, row.velocity_b};
    }

    /// A coloured constraint has its bodies to itself. A split one has only changed its copies of them.
    CAIRN_INLINE void store(const Solved<Real>& solved, const SolveOrder& lanes, u32 bundle,
                            bool split) const {
        if (split) {
            store_copies(lanes, bundle, 0u, solved.index_a, solved.v.a);
            store_copies(lanes, bundle, 1u, solved.index_b, solved.v.b);
            return;
        }
        const Word<Real> limit = Word<Real>(read_only);
        scatter(motions, solved.index_a, solved.index_a < limit,
                spatial(solved.v.a.linear, solved.v.a.angular));
        scatter(motions, solved.index_b, solved.index_b < limit,
                spatial(solved.v.b.linear, solved.v.b.angular));
    }

    CAIRN_INLINE void store_copies(const SolveOrder& lanes, u32 bundle, u32 side, Word<Real> indices,
                                   const Spatial<Real>& velocity) const {
        for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
            const u32 index = lane(indices, k);
            if (index >= read_only) continue;
            splitting.add_change(index / 2u, lanes.share(bundle * LaneTraits<Real>::count + k, side),
                                 lane(velocity.linear, k) - motions[index].linear,
                                 lane(velocity.angular, k) - motions[index].angular);
        }
    }
};

/// One colour over the whole device. `MergeSplitBodies` must follow the split colour. The forms without
/// `joints` are smaller, and so quicker to start on a GPU.
template <class Real, Sweep sweep, bool joints, bool split>
struct SweepColor {
    u32 color;
    Sweeper<Real> sweeper;

    CAIRN_KERNEL u32 size() const {
        return sweeper.template start_of<joints>(color + 1u) - sweeper.template start_of<joints>(color);
    }
    CAIRN_KERNEL void operator()(u32 i) const { sweeper.template visit<sweep, joints>(color, i, split); }
};

/// The colours from `first_color` up to `end_color` in one group, where a barrier costs less than a dispatch.
template <Sweep sweep, bool joints>
struct SweepRemainingColors {
    Sweeper<float> sweeper;
    u32 first_color;
    u32 end_color;

    CAIRN_INLINE u32 start_of(u32 color) const { return sweeper.template start_of<joints>(color); }
    CAIRN_KERNEL u32 size() const { return start_of(end_color) != start_of(first_color) ? 1u : 0u; }

    CAIRN_INLINE void operator()(Group group) const {
        const u32 last = group_settled(start_of(end_color));
        u32 start = group_settled(start_of(first_color));
        for (u32 color = first_color; start != last; ++color) {
            const u32 end = group_settled(start_of(color + 1u));
            for (u32 i = group.thread; i < end - start; i += group.threads)
                sweeper.template visit<sweep, joints>(color, i, color == split_color);
            group_barrier();
            start = end;
        }
        if (end_color != split_color + 1u) return;
        for (u32 i = group.thread; i < sweeper.splitting.bodies.size(); i += group.threads) {
            sweeper.splitting.merge_copies(i, sweeper.motions);
        }
    }
};

template <class Real>
using WarmStartContacts = SweepColor<Real, Sweep::WarmStart, false, false>;
template <class Real>
using WarmStartColor = SweepColor<Real, Sweep::WarmStart, true, false>;
template <class Real>
using WarmStartSplit = SweepColor<Real, Sweep::WarmStart, true, true>;

template <class Real>
using PushContacts = SweepColor<Real, Sweep::Push, false, false>;
template <class Real>
using PushColor = SweepColor<Real, Sweep::Push, true, false>;
template <class Real>
using PushSplit = SweepColor<Real, Sweep::Push, true, true>;

template <class Real>
using RelaxContacts = SweepColor<Real, Sweep::Relax, false, false>;
template <class Real>
using RelaxColor = SweepColor<Real, Sweep::Relax, true, false>;
template <class Real>
using RelaxSplit = SweepColor<Real, Sweep::Relax, true, true>;

template <class Real>
using BounceContacts = SweepColor<Real, Sweep::Bounce, false, false>;
template <class Real>
using BounceSplit = SweepColor<Real, Sweep::Bounce, false, true>;

}  // namespace cairn::core
