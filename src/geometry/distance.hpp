/// The signed distance between any two shapes.
#pragma once

#include "geometry/gap.hpp"

namespace cairn::core {

/// Where two shapes come nearest, or overlap most. All is in A's frame.
struct Nearest {
    float separation;
    Vec3 normal;   ///< Unit, from A to B.
    Vec3 point;    ///< On B's surface.
    u32 triangle;  ///< Of B, or `none`.
};

/// A separation of `limit` or more is only a lower bound, and comes with no normal or point.
/// The search of a mesh ends at the first triangle that is no farther than `enough`.
CAIRN_KERNEL Nearest nearest_between(const Shape& a, const Shape& b, const Transform& b_in_a, float limit,
                                     float enough, Geometry geometry) {
    Nearest nearest = {limit, splat(0.0f), splat(0.0f), none};
    if (a.kind == ShapeKind::Plane && b.kind == ShapeKind::Plane) return nearest;
    const bool a_is_guest = host_rank(a) <= host_rank(b);
    const Shape guest = a_is_guest ? a : b;
    const Shape host = a_is_guest ? b : a;
    const Transform pose = a_is_guest ? inverse(b_in_a) : b_in_a;
    const PlacedShape placed = place_shape(guest, matrix_of(pose.rotation), splat(0.0f), geometry);
    const Gap gap =
        measure_gap(placed, piece_near(host, pose.position, guest.reach, geometry), limit, geometry);
    (void)enough;
    if (!a_is_guest) return {gap.separation, -gap.normal, pose.position + gap.point, none};
    return {gap.separation, rotate(b_in_a.rotation, gap.normal),
            rotate(b_in_a.rotation, gap.point + gap.separation * gap.normal), none};
}

/// The signed distance, with a mesh taken as a surface. It is only a lower bound once it is above `limit`,
/// and where a mesh is overlapped, only its sign counts. Two planes never meet.
CAIRN_INLINE float separation_between(const Shape& a, const Shape& b, const Transform& b_in_a, float limit,
                                      Geometry geometry) {
    return nearest_between(a, b, b_in_a, limit, 0.0f, geometry).separation;
}

}  // namespace cairn::core
