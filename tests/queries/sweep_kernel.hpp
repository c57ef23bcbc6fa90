#pragma once

#include "geometry/distance.hpp"
#include "geometry/sweep.hpp"

namespace cairn::core {

struct alignas(16) SweepTrial {
    Shape a, b;
    Trajectory motion_a, motion_b;
    float target, tolerance;
};

struct SweepOutcome {
    u32 hit, started_within;
    float time, separation;
    Vec3 normal, point;
    u32 triangle;
    float separation_at_start;
};

struct SweepTrials {
    Span<SweepTrial> trials;
    Geometry geometry;
    Span<SweepOutcome> outcomes;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        const SweepTrial trial = trials[i];
        const Impact impact = time_of_impact(trial.a, trial.motion_a, trial.b, trial.motion_b, trial.target,
                                             trial.tolerance, geometry);
        const float at_start = separation_between(
            trial.a, trial.b, inverse(trial.motion_a.start) * trial.motion_b.start, 100.0f, geometry);
        outcomes[i] = {u32(impact.hit), u32(impact.started_within),
                       impact.time,     impact.separation,
                       impact.normal,   impact.point,
                       impact.triangle, at_start};
    }
};

}  // namespace cairn::core
