/// The signed distance from a convex guest to a convex piece of a host, which may be far larger.
///
/// The work is done in the host's axes about the guest's origin, where floats are finest.
#pragma once

#include "geometry/epa.hpp"

namespace cairn::core {

/// The part of a host that is measured: all of a convex shape, or the near part of a box or plane.
struct HostPiece {
    PlacedShape placed;
    Vec3 guess;  ///< At the normal from the guest. Exact where the guest faces a flat side.
    /// Per axis, 0 if the piece's low or high side is a cut through the host, and otherwise 1.
    Vec3 real_low, real_high;
    float precision;  ///< A few times the rounding error of a separation.
};

CAIRN_INLINE Vec3 one_where_equal(const Vec3& a, const Vec3& b) {
    return {select(a.x == b.x, 1.0f, 0.0f), select(a.y == b.y, 1.0f, 0.0f), select(a.z == b.z, 1.0f, 0.0f)};
}

/// The piece that matters to a guest within `reach` of `position`, which is in the host's frame.
CAIRN_INLINE HostPiece piece_near(const Shape& host, const Vec3& position, float reach, Geometry geometry) {
    HostPiece piece = {place_shape(host, matrix_of(no_rotation()), -position, geometry),
                       normalize_or(-position, {0.0f, -1.0f, 0.0f}), splat(1.0f), splat(1.0f), 0.0f};
    float piece_reach = host.reach;
    if (is_block(host.kind)) {
        // As `crop_block` does, but about the guest, and noting where the cuts are.
        const Aabb extent = block_extent(host);
        const Aabb whole = {extent.low - position, extent.high - position};
        const Vec3 nearest = nearest_in(whole, splat(0.0f));
        const Vec3 window = splat(3.0f * reach + abs(largest(outside_by(whole, splat(0.0f)))));
        const Vec3 low = max(whole.low, nearest - window);
        const Vec3 high = min(whole.high, nearest + window);
        piece.placed.position = 0.5f * (low + high);
        piece.placed.size = 0.5f * (high - low);
        piece.guess = -facing_normal(whole, splat(0.0f));
        piece.real_low = one_where_equal(low, whole.low);
        piece.real_high = one_where_equal(high, whole.high);
        piece_reach = length(piece.placed.size);
    }
    piece.precision = 3e-7f * (reach + piece_reach + length(piece.placed.position));
    return piece;
}

/// How two surfaces stand to each other.
struct Gap {
    Vec3 normal;       ///< Unit, from the guest to the host.
    float separation;  ///< Along the normal, from all of the host if the piece was cropped from it.
    Vec3 point;        ///< On the guest.
};

/// A lower bound on the gap, from one normal.
CAIRN_INLINE Gap gap_along(const Vec3& normal, const PlacedShape& guest, const PlacedShape& piece,
                           Geometry geometry) {
    const Corner corner = corner_against(guest, piece, normal, geometry);
    return {normal, dot(normal, corner.difference) - (guest.skin + piece.skin),
            corner.on_a + guest.skin * normal};
}

/// Once the separation is known to be at least `limit`, the rest is left rough.
CAIRN_INLINE Gap measure_gap(const PlacedShape& guest, const HostPiece& piece, float limit,
                             Geometry geometry) {
    const float skins = guest.skin + piece.placed.skin;
    const GjkResult distance =
        core_distance(guest, piece.placed, piece.guess, limit + skins, piece.precision, geometry);
    Proximity found = distance.proximity;
    if (distance.overlapping && found.separation < limit + skins)
        found = core_penetration(guest, piece.placed, distance, piece.precision, geometry);

    // A cut is never the nearest side, so a lean towards one is rounding, which a long host would magnify.
    const Vec3 upright =
        piece.real_low * max(found.normal, splat(0.0f)) + piece.real_high * min(found.normal, splat(0.0f));
    if (found.separation < limit + skins && length_squared(upright - found.normal) > 0.0f) {
        found.normal = normalize_or(upright, piece.guess);
        found.separation =
            dot(found.normal, corner_against(guest, piece.placed, found.normal, geometry).difference);
    }
    return {found.normal, found.separation - skins, found.on_a + guest.skin * found.normal};
}

/// The larger shape is the host, and a plane counts as larger than any solid.
CAIRN_INLINE float host_rank(const Shape& shape) {
    return select(shape.kind == ShapeKind::Plane, huge, shape.reach);
}

}  // namespace cairn::core
