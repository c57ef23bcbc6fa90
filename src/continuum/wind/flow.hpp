/// A tick: each cell pulls its populations from its neighbours, and they collide.
///
/// The collision keeps the share 1 - 1 / τ of the stress Π. Eddies that are smaller than a cell add to the
/// viscosity by Smagorinsky's model, τ = (τ₀ + √(τ₀² + 18 √2 C² |Π| / ρ)) / 2. Where a body covers the share
/// ε of a cell, the air goes the share ε (τ - ½) / (1 - ε + τ - ½) of the way to its velocity (Noble and
/// Torczynski, "A lattice-Boltzmann method for partially saturated computational cells"). Air stays inside
/// bodies, so no cell has to be filled as they move.
#pragma once

#include "continuum/scratch.hpp"
#include "continuum/wind/lattice.hpp"
#include "dynamics/integration.hpp"
#include "kernel/word_vectors.hpp"

namespace cairn::core {

/// `Wind::max_speed`, in cells a tick.
constexpr float top_lattice_speed = 0.2f;

/// A cell's cover is its body, and above this bit how much of it that fills.
constexpr u32 cover_shift = 27;
constexpr float cover_steps = 31.0f;

CAIRN_INLINE u32 body_in(u32 cover) { return cover & ((1u << cover_shift) - 1u); }

template <class Real>
struct Collision {
    Moments<Real> moments;
    Real slack;  ///< τ - ½
};

struct Flowing {
    Counters counters;
    Lattice lattice;
    WindScratch scratch;
    Bodies bodies;
    u32 tick;

    CAIRN_INLINE u32 in_tick(u32 size) const {
        return counters.unless_halted(tick < lattice.clock().ticks ? size : 0u);
    }
    /// The clock is already at the end of the step.
    CAIRN_INLINE u32 source() const {
        return lattice.start_of(lattice.clock().buffer + lattice.clock().ticks + tick);
    }

    template <class Real>
    CAIRN_INLINE Collision<Real> collide(const Populations<Real>& arrived) const {
        const WindRecord& wind = lattice.wind();
        Moments<Real> m = moments_of(arrived);
        const Real strain = sqrt(norm_squared(m.stress));
        const Real time = 0.5f * (wind.relaxation_time + sqrt(wind.relaxation_time * wind.relaxation_time +
                                                              wind.eddies * strain / (1.0f + m.excess)));
        m.stress =
            ((1.0f - 1.0f / time) * (max_lattice_stress / max(strain, Real(max_lattice_stress)))) * m.stress;
        m.velocity +=
            Vector<Real>{Real(wind.acceleration.x), Real(wind.acceleration.y), Real(wind.acceleration.z)};
        m.velocity = (max_lattice_speed / max(length(m.velocity), Real(max_lattice_speed))) * m.velocity;
        return {m, time - 0.5f};
    }

    /// In one lane, whose cell is covered.
    template <class Real>
    CAIRN_INLINE void follow_body(Collision<Real>& outcome, u32 k, u32 cell) const {
        const u32 cover = scratch.covers[cell];
        const u32 body = body_in(cover);
        const float filled = float(cover >> cover_shift) * (1.0f / cover_steps);
        const float slack = lane(outcome.slack, k) + 1e-6f;
        const float share = filled * slack / (max(1.0f - filled, 0.0f) + slack);
        const Vec3 moving =
            carried(bodies.velocity(body), lattice.center_of(cell) - bodies.poses[body].center).linear;
        const Vec3 velocity = lane(outcome.moments.velocity, k);
        const Vec3 change =
            share * (limit_length((1.0f / lattice.unit_speed()) * moving, top_lattice_speed) - velocity);
        if (bodies.is_dynamic(body))
            store_vector(
                scratch.pushes, 3u * cell,
                load_vector(scratch.pushes, 3u * cell) - (1.0f + lane(outcome.moments.excess, k)) * change);
        set_lane(outcome.moments.velocity.x, k, velocity.x + change.x);
        set_lane(outcome.moments.velocity.y, k, velocity.y + change.y);
        set_lane(outcome.moments.velocity.z, k, velocity.z + change.z);
    }

    template <class Real>
    CAIRN_INLINE void store(u32 cell, const Collision<Real>& outcome) const {
        lattice.store(lattice_directions * lattice.wind().stride - source() + cell,
                      populations_of(outcome.moments));
    }
};

/// The cells of all layers but the first and the last, in runs. What it makes of those at the sides of the
/// box is overwritten.
template <class Real>
struct FlowInside {
    Flowing all;

    static constexpr u32 lanes = LaneTraits<Real>::count;
    static constexpr u32 cpu_grain = 2048 / lanes;

    CAIRN_INLINE u32 layer() const { return all.lattice.wind().columns * all.lattice.wind().rows; }
    /// On a boundary of 128 bytes.
    CAIRN_INLINE u32 first_cell() const { return layer() & ~31u; }

    CAIRN_KERNEL u32 size() const {
        const WindRecord& wind = all.lattice.wind();
        return all.in_tick(wind.layers < 3u ? 0u : divide_up(wind.cells - layer() - first_cell(), lanes));
    }

    CAIRN_INLINE void operator()(u32 run) const {
        const u32 cell = first_cell() + run * lanes;
        const u32 own = all.source() + cell;
        const u32 row = all.lattice.wind().columns;
        Populations<Real> f = {};
        load_run(f.of[0u], all.lattice.words, own);
        pull_plane(f, 1u, own, 1u, row);
        pull_plane(f, 7u, own, row, layer());
        pull_plane(f, 13u, own, layer(), 1u);
        Collision<Real> outcome = all.collide(f);

        Word<Real> covers = Word<Real>(0u);
        load_run(covers, all.scratch.covers, cell);
        if (any(covers != Word<Real>(0u))) {
            for (u32 k = 0; k < lanes; ++k) {
                if (lane(covers, k) != 0u && all.lattice.is_inside(cell + k))
                    all.follow_body(outcome, k, cell + k);
            }
        }
        all.store(cell, outcome);
    }

    CAIRN_INLINE void pull_plane(Populations<Real>& f, u32 first, u32 own, u32 a, u32 b) const {
        pull_pair(f, first, own, a);
        pull_pair(f, first + 2u, own, a + b);
        pull_pair(f, first + 4u, own, a - b);
    }

    CAIRN_INLINE void pull_pair(Populations<Real>& f, u32 first, u32 own, u32 step) const {
        const u32 stride = all.lattice.wind().stride;
        load_run(f.of[first], all.lattice.words, own + first * stride - step);
        load_run(f.of[first + 1u], all.lattice.words, own + (first + 1u) * stride + step);
    }
};

struct CountTicks {
    Counters counters;
    Lattice lattice;

    CAIRN_KERNEL u32 size() const { return counters.unless_halted(min(lattice.wind().cells, 1u)); }

    CAIRN_KERNEL void operator()(u32 /*only*/) const {
        const WindClock old = lattice.clock();
        const float dt = counters.step_length();
        const float due = old.owed + dt * lattice.wind().rate;
        const u32 ticks = min(u32(due), rounds_in(dt, lattice.wind().rate));
        lattice.clock() = {min(due - float(ticks), 1.0f), (old.buffer + ticks) & 1u, ticks, {}};
    }
};

}  // namespace cairn::core
