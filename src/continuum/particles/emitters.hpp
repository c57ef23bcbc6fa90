/// The start of a step: its clock, and what leaves the emitters.
#pragma once

#include "continuum/particles/grid.hpp"

namespace cairn::core {

CAIRN_INLINE Mote new_mote(const Vec3& position, float mass, const Vec3& velocity, u32 substance) {
    return {position, mass, velocity, substance, {}, {}, 0.0f};
}

/// A halted world gets no parts, and so all that follows does nothing.
struct StartClock {
    Counters counters;
    Grid grid;
    Span<StepParameters> parameters;

    CAIRN_KERNEL u32 size() const { return counters.unless_halted(1u); }

    CAIRN_KERNEL void operator()(u32 /*only*/) const {
        grid.clock().start(parameters[0u], rounds_in(parameters[0u].substep, grid.medium().rate));
    }
};

/// Each mote starts as far along as it would have come since its moment, so the stream has no gaps.
struct Emit {
    Grid grid;
    WordRecords<GroupRecord> groups;
    Span<Warmth> warmths;
    u32 group_capacity;

    CAIRN_KERNEL u32 size() const { return grid.clock().in_part(0u, group_capacity); }

    CAIRN_KERNEL void operator()(Group group) const {
        const Nozzle nozzle = groups[group.index].nozzle;
        const NozzleMemory old = groups[group.index].memory;
        const float due = min(old.owed + nozzle.rate * grid.clock().timing().dt, 1e9f);
        const u32 count = min(u32(due), nozzle.recycles != 0u ? nozzle.count : nozzle.count - old.next);
        for (u32 k = group.thread; k < count; k += group.threads) {
            const u32 slot = nozzle.first + (old.next + k) % nozzle.count;
            const float age = (due - float(u32(due) - count + k + 1u)) / nozzle.rate;
            const Vec3 position =
                nozzle.position + place_in_mouth(nozzle, old.serial + k) + age * nozzle.velocity;
            grid.motes[slot] = new_mote(position, nozzle.mass, nozzle.velocity, nozzle.substance);
            warmths[slot] = {nozzle.temperature, 0.0f, 0.0f, group.index};
        }
        group_barrier();
        if (group.thread != 0u || nozzle.count == 0u) return;
        const u32 next = old.next + count;
        groups[group.index].memory = {
            due - float(u32(due)), next > nozzle.count ? next - nozzle.count : next, old.serial + count, {}};
    }

    /// By Roberts's R₂ sequence, which leaves no two that follow closely near each other.
    CAIRN_INLINE Vec3 place_in_mouth(const Nozzle& nozzle, u32 serial) const {
        const float turn = float((serial * 0xc13fa9a9u) >> 8u) * (2.0f * pi / 16777216.0f);
        const float area = float((serial * 0x91e10da5u + 0x80000000u) >> 8u) * (1.0f / 16777216.0f);
        const Vec3 along = normalize_or(nozzle.velocity, {0.0f, 1.0f, 0.0f});
        const Vec3 across = perpendicular(along);
        const SinCos angle = sin_cos(turn);
        return (nozzle.radius * sqrt(area)) * (angle.cos * across + angle.sin * cross(along, across));
    }
};

}  // namespace cairn::core
