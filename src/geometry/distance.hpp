/// The signed distance between any two shapes.
#pragma once

#include "geometry/gap.hpp"

namespace cairn::core {

/// Where two shapes come nearest, or overlap most. All is in A's frame.
struct Nearest {
    float separation;
    Vec3 normal;   ///< Unit, from A to B.
    Vec3 point;    ///< On A's surface.
    u32 triangle;  ///< Of A, or `none`.
};

/// The nearest pair of pieces so far, in the host's frame.
struct NearestPieces {
    Gap gap;
    u32 guest, host;
};

/// Tries the pairs of pieces that may lie within `radius`. Of equals, the lowest numbers win, and whatever is
/// passed over is clearly farther. So neither the radius nor the order of trial affects the result.
CAIRN_INLINE void try_pieces(NearestPieces& best, const Shape& guest, const Transform& pose,
                             const Aabb& bounds, const Shape& host, float radius, float enough,
                             Geometry geometry) {
    const Vec3 middle = rotate(pose.rotation, middle_of(guest, geometry));
    const float slack = 1e-5f * (guest.reach + radius) + 2e-6f * (largest(abs(pose.position)));
    PieceWalk hosts = start_piece_walk(host, inflate(bounds, radius + slack), geometry);
    while (best.gap.separation > enough && next_piece(hosts, geometry)) {
        const HostPart part = part_near(hosts.piece, pose.position, middle, guest.reach, geometry);
        const float blur = slack + 8.0f * part.precision;
        const float range = clamp(best.gap.separation, 0.0f, radius) + blur;
        if (hosts.piece.is_triangle() &&
            distance_between(triangle_bounds(hosts.piece.triangle), bounds) > range)
            continue;

        Aabb near_host = {};
        if (guest.kind == ShapeKind::Mesh)
            near_host = inflate(hosts.piece.bounds(inverse(pose), geometry), range);
        PieceWalk guests = start_piece_walk(guest, near_host, geometry);
        while (best.gap.separation > enough && next_piece(guests, geometry)) {
            const Gap gap = measure_gap(guests.piece.placed(pose.rotation, geometry), part,
                                        best.gap.separation + blur, geometry);
            const bool lower = hosts.piece.number < best.host ||
                               (hosts.piece.number == best.host && guests.piece.number < best.guest);
            if (gap.separation < best.gap.separation || (gap.separation == best.gap.separation && lower))
                best = {gap, guests.piece.number, hosts.piece.number};
        }
    }
}

constexpr u32 max_widenings = 32;

/// A separation above `limit` is only a lower bound, and comes with no normal or point.
/// The search of a mesh ends at the first triangle that is no farther than `enough`.
CAIRN_KERNEL Nearest nearest_between(const Shape& a, const Shape& b, const Transform& b_in_a, float limit,
                                     float enough, Geometry geometry) {
    const float beyond = limit + 1e-3f * abs(limit) + 1e-20f;
    if (a.kind == ShapeKind::Plane && b.kind == ShapeKind::Plane)
        return {beyond, splat(0.0f), splat(0.0f), none};
    const bool a_is_guest = host_rank(a) < host_rank(b);
    const Shape guest = a_is_guest ? a : b;
    const Shape host = a_is_guest ? b : a;
    const Transform pose = a_is_guest ? inverse(b_in_a) : b_in_a;

    // A mesh is searched in widening boxes, so that a generous limit costs little.
    Aabb bounds = {};
    float least = huge;
    if (host.kind == ShapeKind::Mesh) {
        bounds = shape_bounds(guest, pose, geometry);
        least = distance_between(bounds, rough_extent(host, geometry));
    }
    NearestPieces best = {{splat(0.0f), beyond, splat(0.0f), splat(0.0f)}, none, none};
    float widening = 0.5f * guest.reach + 1e-3f * host.reach;
    for (u32 round = 0u; round < max_widenings; ++round) {
        const float radius = clamp(best.gap.separation, 0.0f, least + widening);
        try_pieces(best, guest, pose, bounds, host, radius, enough, geometry);
        if (best.gap.separation <= max(radius, enough)) break;
        widening *= 2.0f;
    }

    const Gap gap = best.gap;
    if (a_is_guest) {
        return {gap.separation, rotate(b_in_a.rotation, gap.normal), rotate(b_in_a.rotation, gap.point),
                best.guest};
    }
    return {gap.separation, -gap.normal,
            pose.position + (gap.point + gap.separation * gap.normal + gap.aside), best.host};
}

/// The signed distance, with a mesh taken as a surface. Once it is above `limit` it is only a lower
/// bound, and where a mesh is overlapped, only its sign counts. Two planes never meet.
CAIRN_INLINE float separation_between(const Shape& a, const Shape& b, const Transform& b_in_a, float limit,
                                      Geometry geometry) {
    return nearest_between(a, b, b_in_a, limit, 0.0f, geometry).separation;
}

}  // namespace cairn::core
