/// Kernels of every form, for the tests of the device contract.
#pragma once

#include "kernel/atomic.hpp"
#include "kernel/group.hpp"
#include "kernel/vector.hpp"

namespace cairn::core {

/// x ← 3 x + i + term. Two of these do not commute, and an item done twice or never shows.
struct Stir {
    Span<u32> words;
    u32 count;
    u32 term;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const { words[i] = 3u * words[i] + i + term; }
};

/// Reads what far-away threads wrote, and so shows a dispatch that starts too soon or meets a stale cache.
struct Mirror {
    Span<u32> from;
    Span<u32> to;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const { to[i] = scramble(from[count - 1u - i] + i) + from[i]; }
};

struct KeepMultiples {
    Span<u32> kept;
    Span<Atomic> kept_count;
    u32 count;
    u32 divisor;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        if (i % divisor == 0u) kept[atomic_add(kept_count[0], 1u)] = i;
    }
};

/// Its size is known only on the device.
struct NegateKept {
    Span<u32> kept;
    Span<Atomic> kept_count;
    Span<u32> words;

    CAIRN_KERNEL u32 size() const { return settled(kept_count[0]); }
    CAIRN_KERNEL void operator()(u32 i) const { words[kept[i]] = ~words[kept[i]]; }
};

/// Folds scrambled item numbers into a sum, a minimum, a maximum, a union and an intersection.
struct Tally {
    Span<Atomic> totals;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 value = scramble(i + 1u);
        atomic_add(totals[0], value);
        atomic_min(totals[1], value);
        atomic_max(totals[2], value);
        atomic_or(totals[3], 1u << (i % 29u));
        atomic_and(totals[4], ~(1u << (i % 23u)));
    }
};

/// Sums each run of words, a group to a run.
struct SumRuns {
    Span<u32> words;
    Span<u32> sums;
    u32 runs;
    u32 run_length;

    struct Shared {
        GroupCounter sum;
    };

    CAIRN_KERNEL u32 size() const { return runs; }
    CAIRN_KERNEL void operator()(Group group, Shared& shared) const {
        if (group.thread == 0u) group_store(shared.sum, 0u);
        group_barrier();
        for (u32 i = group.thread; i < run_length; i += group.threads) {
            group_add(shared.sum, words[group.index * run_length + i]);
        }
        group_barrier();
        // The last thread, which would see the next item's zero but for a barrier between items.
        if (group.thread == group.threads - 1u) sums[group.index] = group_load(shared.sum);
    }
};

/// One group that mirrors words until a counter, which its size depends on, runs out.
struct CountDown {
    Span<u32> rounds;
    Span<u32> words;
    Span<u32> spare;
    u32 count;

    CAIRN_KERNEL u32 size() const { return min(rounds[0], 1u); }
    CAIRN_KERNEL void operator()(Group group) const {
        const u32 total = group_uniform(rounds[0]);
        if (group.thread == 0u) rounds[0] = 0u;
        for (u32 round = 0u; round < total; ++round) {
            for (u32 i = group.thread; i < count; i += group.threads) spare[i] = words[count - 1u - i] + i;
            group_barrier();
            for (u32 i = group.thread; i < count; i += group.threads) words[i] = 3u * spare[count - 1u - i];
            group_barrier();
        }
    }
};

/// Has spans in nested structs and in an array, among padding and words that could pass for addresses.
struct Gather {
    struct Source {
        bool used;
        Span<u32> words;
        u32 decoy[2];
    };

    u32 count;
    Source sources[2];
    Span<u32> absent;
    Span<u32> sums;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        sums[i] = sources[0].words[i] + sources[0].decoy[0] + (sources[1].used ? sources[1].words[i] : 0u);
    }
};

/// Adds its world to a shared list if the world's number is a multiple of the divisor.
struct Enlist {
    Span<u32> number;
    Span<Atomic> list;
    u32 divisor;

    CAIRN_KERNEL u32 size() const { return number[0] % divisor == 0u ? 1u : 0u; }
    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        atomic_store(list[1u + atomic_add(list[0], 1u)], number[0]);
    }
};

/// Results that change with fused or approximate arithmetic, another rounding mode, or flushed denormals.
struct Calculation {
    float a, b;
    float quotient, root, product_sum, denormal, sine, cosine;
};

struct Calculate {
    Span<Calculation> calculations;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        const float a = calculations[i].a;
        const float b = calculations[i].b;
        const SinCos turn = sin_cos(a);
        calculations[i] = {a, b, a / b, sqrt(b), a * b + a, (a * 1e-20f) * (b * 1e-20f), turn.sin, turn.cos};
    }
};

template <class Real>
struct Particle {
    Vector<Real> position;
    Word<Real> pushes;
    Vector<Real> velocity;
    Real inverse_mass;
};

/// Pushes the particles that have an inverse mass, a bundle of lanes at a time.
template <class Real>
struct PushParticles {
    Span<Particle<float>> particles;
    u32 count;

    CAIRN_KERNEL u32 size() const { return divide_up(count, LaneTraits<Real>::count); }
    CAIRN_KERNEL void operator()(u32 bundle) const {
        Word<Real> index = Word<Real>(0u);
        for (u32 i = 0u; i < LaneTraits<Real>::count; ++i)
            set_lane(index, i, bundle * LaneTraits<Real>::count + i);
        const Word<Real> last = Word<Real>(count - 1u);

        Particle<Real> particle = gather(particles, min(index, last));
        particle.velocity += (particle.inverse_mass / length(particle.position)) * particle.position;
        particle.pushes = particle.pushes + Word<Real>(1u);
        scatter(particles, index, both(index <= last, particle.inverse_mass > Real(0.0f)), particle);
    }
};

}  // namespace cairn::core
