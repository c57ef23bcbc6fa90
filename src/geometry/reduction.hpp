/// Chooses the four points of a contact patch that hold a body best.
#pragma once

#include "kernel/vector.hpp"

namespace cairn::core {

/// `Point` has coordinates `x` and `y` across the normal, and a `separation`.
template <class Point, u32 capacity>
struct Patch {
    Point points[capacity];
    u32 count;
};

/// Twice the signed area of a triangle.
template <class Point>
CAIRN_INLINE float patch_area(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

template <class Point>
CAIRN_INLINE float patch_distance_squared(const Point& a, const Point& b) {
    return (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
}

/// Returns a bit for each point to keep, of those within the margin: the deepest, the farthest from it, and
/// the two that add most area. Points that hover count for less than points that touch, and a later point
/// must win clearly, so that the choice does not flicker.
template <class Point, u32 capacity>
CAIRN_KERNEL u32 reduce_patch(const Patch<Point, capacity>& patch, float margin, float tolerance) {
    u32 candidates = 0u;
    u32 candidate_count = 0u;
    u32 deepest = 0u;
    float depth = huge;
    for (u32 i = 0u; i < patch.count; ++i) {
        const float separation = patch.points[i].separation;
        if (separation >= margin) continue;
        candidates |= 1u << i;
        ++candidate_count;
        if (separation < depth - tolerance) {
            deepest = i;
            depth = separation;
        }
    }
    if (candidate_count <= 4u) return candidates;

    const float fade = max(0.25f * margin, tolerance) + max(-depth, 0.0f);
    const Point first = patch.points[deepest];
    Point second = first;
    Point third = first;
    u32 kept = 1u << deepest;
    for (u32 round = 0u; round < 3u; ++round) {
        const float winding = sign_of(patch_area(first, second, third));
        u32 best = none;
        float best_score = tolerance * tolerance;
        for (u32 rest = candidates & ~kept; rest != 0u; rest &= rest - 1u) {
            const u32 i = lowest_bit(rest);
            const Point point = patch.points[i];
            float score = patch_distance_squared(first, point);
            if (round == 1u) score = abs(patch_area(first, second, point));
            if (round == 2u) {
                score = max(winding * patch_area(second, first, point),
                            max(winding * patch_area(third, second, point),
                                winding * patch_area(first, third, point)));
            }
            score *= fade / (fade + max(point.separation - depth - tolerance, 0.0f));
            if (score > 1.02f * best_score) {
                best = i;
                best_score = score;
            }
        }
        if (best == none) break;
        kept |= 1u << best;
        if (round == 0u) second = patch.points[best];
        third = patch.points[best];
    }
    return kept;
}

}  // namespace cairn::core
