/// A sweep visits every contact once, colour by colour. The kernels here are the ways to schedule one.
#pragma once

#include "dynamics/friction.hpp"
#include "dynamics/mass_splitting.hpp"
#include "dynamics/restitution.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

enum class Sweep : u32 {
    WarmStart,  ///< Once, in the first substep.
    Push,       ///< In each substep, before the bodies move: soft, and undoing overlap.
    Relax,      ///< In each substep, after they move: rigid, and with friction.
    Bounce,     ///< Once, after the last substep.
};

template <class Real>
struct Sweeper {
    Span<StepParameters> parameters;
    Bodies bodies;
    SolveOrder order;
    Rows<Real> rows;
    MassSplitting splitting;
    u32 has_restitution;

    template <Sweep sweep>
    CAIRN_INLINE BodyPair<Real> solve(u32 bundle) const {
        ContactRow<Real>& row = rows.contacts[bundle];
        BodyPair<Real> v = gather_velocities(bodies, row);
        if constexpr (sweep == Sweep::WarmStart) {
            warm_start(v, rows, bundle);
        } else {
            const StepParameters step = parameters[0u];
            const BodyPair<Real> moved = gather_displacements(bodies, row);
            if constexpr (sweep == Sweep::Push) {
                push_points(v, moved, rows, bundle, step);
            } else if constexpr (sweep == Sweep::Relax) {
                relax_points(v, moved, rows, bundle, step);
                solve_friction(v, moved, row, rows.friction[bundle], step.substep);
                if (has_restitution != 0u) note_carried_impulses(row, rows.bounces[bundle]);
            } else {
                solve_bounce(v, moved, rows, bundle, step);
            }
        }
        return v;
    }

    /// A coloured contact has its bodies to itself.
    CAIRN_INLINE void store(u32 bundle, const BodyPair<Real>& v) const {
        const Word<Real> a = rows.contacts[bundle].velocity_a;
        const Word<Real> b = rows.contacts[bundle].velocity_b;
        scatter(bodies.motions, a, a < Word<Real>(read_only), spatial(v.a.linear, v.a.angular));
        scatter(bodies.motions, b, b < Word<Real>(read_only), spatial(v.b.linear, v.b.angular));
    }

    /// A split contact has only changed its copies of them.
    CAIRN_INLINE void store_split(u32 bundle, const BodyPair<Real>& v) const {
        store_copies(bundle, 0u, rows.contacts[bundle].velocity_a, v.a);
        store_copies(bundle, 1u, rows.contacts[bundle].velocity_b, v.b);
    }

    CAIRN_INLINE void store_copies(u32 bundle, u32 side, Word<Real> indices,
                                   const Spatial<Real>& velocity) const {
        for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
            const u32 index = lane(indices, k);
            if (index >= read_only) continue;
            splitting.add_change(index / 2u, splitting.share(bundle * LaneTraits<Real>::count + k, side),
                                 lane(velocity.linear, k) - bodies.motions[index].linear,
                                 lane(velocity.angular, k) - bodies.motions[index].angular);
        }
    }
};

/// One colour over the whole device. `MergeSplitBodies` must follow the split colour.
template <class Real, Sweep sweep, bool split>
struct SweepColor {
    Sweeper<Real> sweeper;
    u32 color;

    CAIRN_KERNEL u32 size() const { return sweeper.order.bundles_in(color); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 bundle = sweeper.order.color_starts[color] + i;
        const BodyPair<Real> v = sweeper.template solve<sweep>(bundle);
        if constexpr (split) {
            sweeper.store_split(bundle, v);
        } else {
            sweeper.store(bundle, v);
        }
    }
};

/// All colours from `first_color` on in one group, where a barrier costs less than a dispatch.
template <Sweep sweep>
struct SweepRemainingColors {
    Sweeper<float> sweeper;
    u32 first_color;
    u32 end_color;

    CAIRN_KERNEL u32 size() const {
        return sweeper.order.color_starts[end_color] != sweeper.order.color_starts[first_color] ? 1u : 0u;
    }

    CAIRN_KERNEL void operator()(Group group) const {
        const u32 last = group_uniform(sweeper.order.color_starts[end_color]);
        u32 start = group_uniform(sweeper.order.color_starts[first_color]);
        for (u32 color = first_color; start != last; ++color) {
            const u32 end = group_uniform(sweeper.order.color_starts[color + 1u]);
            for (u32 bundle = start + group.thread; bundle < end; bundle += group.threads) {
                const BodyPair<float> v = sweeper.template solve<sweep>(bundle);
                if (color == split_color) {
                    sweeper.store_split(bundle, v);
                } else {
                    sweeper.store(bundle, v);
                }
            }
            group_barrier();
            start = end;
        }
        if (end_color <= split_color) return;
        for (u32 i = group.thread; i < sweeper.splitting.bodies.size(); i += group.threads) {
            sweeper.splitting.merge_copies(i, sweeper.bodies);
        }
    }
};

template <class Real>
using WarmStartColor = SweepColor<Real, Sweep::WarmStart, false>;
template <class Real>
using PushColor = SweepColor<Real, Sweep::Push, false>;
template <class Real>
using RelaxColor = SweepColor<Real, Sweep::Relax, false>;
template <class Real>
using BounceColor = SweepColor<Real, Sweep::Bounce, false>;
template <class Real>
using WarmStartSplit = SweepColor<Real, Sweep::WarmStart, true>;
template <class Real>
using PushSplit = SweepColor<Real, Sweep::Push, true>;
template <class Real>
using RelaxSplit = SweepColor<Real, Sweep::Relax, true>;
template <class Real>
using BounceSplit = SweepColor<Real, Sweep::Bounce, true>;

}  // namespace cairn::core
