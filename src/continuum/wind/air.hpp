/// The air's velocity anywhere.
#pragma once

#include "continuum/wind/lattice.hpp"
#include "kernel/word_vectors.hpp"

namespace cairn::core {

/// Where there is no `Wind`.
constexpr float still_air_density = 1.2f;

struct Air {
    Lattice lattice;
    Span<u32> velocities;

    CAIRN_INLINE bool blows() const { return lattice.wind().cells != 0u; }
    CAIRN_INLINE float density() const { return blows() ? lattice.wind().density : still_air_density; }

    CAIRN_INLINE Vec3 in_cells(const Vec3& point) const {
        return (1.0f / lattice.wind().cell) * (point - lattice.wind().low);
    }

    CAIRN_INLINE bool reaches(const Vec3& point) const {
        if (!blows()) return false;
        const Vec3 at = in_cells(point);
        const Vec3 beyond = at - lattice.extent();
        return at.x >= 0.0f && at.y >= 0.0f && at.z >= 0.0f && largest(beyond) <= 0.0f;
    }

    /// Linear between the cells' centres.
    CAIRN_INLINE Vec3 velocity_at(const Vec3& point) const {
        if (!reaches(point)) return splat(0.0f);
        const Vec3 last = lattice.extent() - splat(1.0f);
        const Vec3 at = min(max(in_cells(point) - splat(0.5f), splat(0.0f)), last);
        const Vec3 low = {float(u32(at.x)), float(u32(at.y)), float(u32(at.z))};
        Vec3 sum = splat(0.0f);
        for (u32 k = 0; k < 8u; ++k) {
            const Vec3 corner = low + Vec3{float(k & 1u), float(k >> 1u & 1u), float(k >> 2u)};
            const Vec3 w = splat(1.0f) - abs(at - corner);
            const Vec3 cell = min(corner, last);
            sum += (w.x * w.y * w.z) *
                   load_vector(velocities, 3u * lattice.cell_at({u32(cell.x), u32(cell.y), u32(cell.z)}));
        }
        return sum;
    }
};

/// Fills in `Air::velocities`.
struct MeasureAir {
    Air air;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const { return air.lattice.wind().cells; }

    CAIRN_KERNEL void operator()(u32 cell) const {
        const Lattice& lattice = air.lattice;
        // A collision adds a whole tick's acceleration, and the flow is that of its middle.
        const Vec3 velocity =
            moments_of(lattice.load(lattice.present() + cell)).velocity - 0.5f * lattice.wind().acceleration;
        store_vector(air.velocities, 3u * cell, lattice.unit_speed() * velocity);
    }
};

/// Replaces each point with the velocity there.
struct SampleAir {
    Air air;
    Span<u32> points;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        store_vector(points, 3u * i, air.velocity_at(load_vector(points, 3u * i)));
    }
};

}  // namespace cairn::core
