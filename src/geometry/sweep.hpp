/// When two moving shapes of any kinds first come within a given distance.
///
/// One of them, usually the smaller, is the guest, and is followed in the frame of the other, the host.
#pragma once

#include "geometry/advancement.hpp"

namespace cairn::core {

/// A path over a mesh is cut into at most so many slices, each with its own box of triangles.
constexpr u32 max_slices = 64;

CAIRN_INLINE Aabb swept_bounds(const Shape& guest, const GuestPath& path, float from, float to,
                               Geometry geometry) {
    Aabb box = empty_box();
    for (u32 end = 0u; end < 2u; ++end)
        box = merge(box, shape_bounds(guest, path.at(select(end == 0u, from, to)), geometry));
    const Vec3 bow = path.bow(to - from);
    return {box.low - bow, box.high + bow};
}

/// The region of the guest's frame whose points can come to lie in a piece of the host.
CAIRN_INLINE Aabb region_swept_by(const Piece& host, const GuestPath& path, Geometry geometry) {
    const Transform start = path.guest.start;
    const Aabb box = host.bounds(inverse(start), geometry);
    const Vec3 shift = unrotate(start.rotation, start.position - path.at(1.0f).position);
    const float swing = min(length(path.guest.turn - path.host_turn), 2.0f) * path.core_reach;
    return inflate(merge(box, {box.low + shift, box.high + shift}), swing + length(path.bow(1.0f)));
}

/// The earliest impact of any pair of pieces, in the host's frame. It names the triangle of the host or else
/// that of the guest.
CAIRN_INLINE Impact sweep_pieces(const Shape& guest, const GuestPath& path, const Shape& host,
                                 const Approach& wanted, bool name_host, Geometry geometry) {
    const Vec3 middle = middle_of(guest, geometry);
    const bool over_mesh = host.kind == ShapeKind::Mesh;
    const float travel = length(path.at(1.0f).position - path.guest.start.position);
    const u32 slices =
        select(over_mesh, u32(min(1.0f + 0.25f * travel / guest.reach, float(max_slices))), 1u);
    // A convex guest cannot overlap anything by more than its bounds do.
    const float near =
        wanted.tolerance + 1e-6f * (guest.reach + largest(abs(path.guest.start.position)) + travel) +
        max(wanted.target, select(guest.kind == ShapeKind::Mesh, 0.0f, -0.5f * guest.inner_radius));

    Impact best = no_impact();
    Approach approach = wanted;
    Aabb done = empty_box();
    u32 pairs = 0u;
    for (u32 slice = 0u; slice < slices && float(slice) <= approach.until * float(slices); ++slice) {
        Aabb box = {};
        if (over_mesh) {
            const float from = float(slice) / float(slices);
            box = inflate(swept_bounds(guest, path, from, float(slice + 1u) / float(slices), geometry), near);
        }
        PieceWalk hosts = start_piece_walk(host, box, geometry);
        while (next_piece(hosts, geometry)) {
            // Each piece is swept from the start, and so only once.
            if (over_mesh && overlaps(triangle_bounds(hosts.piece.triangle), done)) continue;
            Aabb region = {};
            if (guest.kind == ShapeKind::Mesh)
                region = inflate(region_swept_by(hosts.piece, path, geometry), near);
            PieceWalk guests = start_piece_walk(guest, region, geometry);
            while (next_piece(guests, geometry)) {
                Impact impact =
                    advance_to_impact(guests.piece, middle, path, hosts.piece, approach, geometry);
                ++pairs;
                if (wanted.most_pairs != none && (impact.hit || pairs > wanted.most_pairs)) {
                    impact.hit = true;
                    return impact;
                }
                if (!best.hit) best.started_within = best.started_within || impact.started_within;
                if (!impact.hit || impact.time > best.time ||
                    (impact.time == best.time && impact.separation >= best.separation))
                    continue;
                best = impact;
                best.triangle = select(name_host, hosts.piece.number, guests.piece.number);
                approach.until = impact.time;
            }
        }
        done = box;
    }
    return best;
}

/// A host is best still, as its turning moves all of the guest. Only the host may be cropped, though.
CAIRN_INLINE bool is_guest(const Shape& a, const Vec3& turn_a, const Shape& b, const Vec3& turn_b) {
    if (host_rank(a) <= host_rank(b))
        return !(is_axial(b.kind) && length_squared(turn_b) > length_squared(turn_a));
    return is_axial(a.kind) && length_squared(turn_a) > length_squared(turn_b);
}

/// As `time_of_impact`, with more choices.
CAIRN_KERNEL Impact find_impact(const Shape& a, const Trajectory& motion_a, const Shape& b,
                                const Trajectory& motion_b, const Approach& wanted, Geometry geometry) {
    if (a.kind == ShapeKind::Plane && b.kind == ShapeKind::Plane) return no_impact();
    Approach approach = wanted;
    approach.tolerance = min(wanted.tolerance, 0.1f * min(a.inner_radius, b.inner_radius));
    if (wanted.target < 0.0f) approach.tolerance = min(approach.tolerance, -0.5f * wanted.target);

    const Trajectory simple_a = simplify(a, motion_a, 0.05f * approach.tolerance);
    const Trajectory simple_b = simplify(b, motion_b, 0.05f * approach.tolerance);
    const bool a_is_guest = is_guest(a, simple_a.turn, b, simple_b.turn);
    const Shape guest = a_is_guest ? a : b;
    const Shape host = a_is_guest ? b : a;
    const Trajectory guest_motion = a_is_guest ? simple_a : simple_b;
    const Trajectory host_motion = a_is_guest ? simple_b : simple_a;

    Impact impact =
        sweep_pieces(guest, path_of(guest, guest_motion, host_motion), host, approach, a_is_guest, geometry);
    if (!impact.hit) return impact;

    if (!a_is_guest) {
        impact.point -= impact.separation * impact.normal;
        impact.normal = -impact.normal;
    }
    const Transform host_pose = pose_along(host_motion, impact.time);
    impact.normal = rotate(host_pose.rotation, impact.normal);
    impact.point = host_pose * impact.point;
    return impact;
}

/// The first time at which the shapes' signed distance is no more than `target` + `tolerance`. It is never
/// below `target` before that: if the rounds run out, the hit is early, and `separation` shows it.
/// A negative target asks for an overlap of that depth, which is cut to what the shapes are sure to reach as
/// they pass through each other: half the larger inner radius, but between two meshes an eighth of the
/// narrower triangle's width.
///
/// Shapes that start so close hit only once they are closer than they began, by one to two tolerances. So do
/// those that slide level with a side of a box or with a triangle. Two planes never hit. The tolerance is cut
/// to a tenth of the smaller inner radius and to half of a depth, and raised to what floats can resolve.
CAIRN_INLINE Impact time_of_impact(const Shape& a, const Trajectory& motion_a, const Shape& b,
                                   const Trajectory& motion_b, float target, float tolerance,
                                   Geometry geometry) {
    return find_impact(a, motion_a, b, motion_b, {target, tolerance, 1.0f, false}, geometry);
}

}  // namespace cairn::core
