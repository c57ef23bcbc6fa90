/// The signed distance from a convex guest to a convex piece of a host, which may be far larger.
///
/// The work is done in the host's axes about the guest's origin, where floats are finest.
#pragma once

#include "geometry/epa.hpp"
#include "geometry/pieces.hpp"

namespace cairn::core {

/// The part of a host that is measured: all of a convex shape, a triangle, or the near part of a box or
/// plane.
struct HostPart {
    PlacedShape placed;
    Vec3 guess;  ///< At the normal from the guest. Exact where the guest faces a flat side.
    /// Per axis, 0 if the piece's low or high side is a cut through the host, and otherwise 1.
    Vec3 real_low, real_high;
    float precision;  ///< A few times the rounding error of a separation.
};

CAIRN_INLINE Vec3 one_where_equal(const Vec3& a, const Vec3& b) {
    return {select(a.x == b.x, 1.0f, 0.0f), select(a.y == b.y, 1.0f, 0.0f), select(a.z == b.z, 1.0f, 0.0f)};
}

/// The part that matters to a guest within `reach` of `position`, which is in the host's frame. The guest's
/// middle lies at `middle` from there.
CAIRN_INLINE HostPart part_near(const Piece& host, const Vec3& position, const Vec3& middle, float reach,
                                Geometry geometry) {
    HostPart part = {place_shape(host.shape, matrix_of(no_rotation()), -position, geometry),
                     normalize_or(-position - middle, {0.0f, -1.0f, 0.0f}), splat(1.0f), splat(1.0f), 0.0f};
    float part_reach = host.shape.reach;
    if (host.is_triangle()) {
        const Triangle near = seen_from(host.triangle, position);
        const Vec3 normal =
            normalize_or(triangle_normal(host.triangle.a, host.triangle.b, host.triangle.c), part.guess);
        part.placed = place_triangle(near);
        part.guess = sign_of(dot(normal, near.a - middle)) * normal;
        part_reach = sqrt(max(length_squared(near.a), max(length_squared(near.b), length_squared(near.c))));
    } else if (is_block(host.shape.kind)) {
        // As `crop_block` does, but about the guest, and noting where the cuts are.
        const Aabb extent = block_extent(host.shape);
        const Aabb whole = {extent.low - position, extent.high - position};
        const Vec3 nearest = nearest_in(whole, splat(0.0f));
        const Vec3 window = splat(3.0f * reach + 1.5f * abs(largest(outside_by(whole, splat(0.0f)))));
        const Vec3 low = max(whole.low, nearest - window);
        const Vec3 high = min(whole.high, nearest + window);
        part.placed.position = 0.5f * (low + high);
        part.placed.size = 0.5f * (high - low);
        part.real_low = one_where_equal(low, whole.low);
        part.real_high = one_where_equal(high, whole.high);
        part.guess = -facing_normal(whole, splat(0.0f));
        part_reach = length(part.placed.size);
    }
    part.precision = 3e-7f * (reach + part_reach + length(part.placed.position));
    return part;
}

/// How two surfaces stand to each other.
struct Gap {
    Vec3 normal;       ///< Unit, from the guest to the host.
    float separation;  ///< Along the normal, from all of the host if the part was cropped from it.
    Vec3 point;        ///< On the guest.
    Vec3 aside;        ///< From the foot of the normal to the host, which a long normal can just miss.
};

/// A lower bound on the gap, from one normal.
CAIRN_INLINE Gap gap_along(const Vec3& normal, const PlacedShape& guest, const PlacedShape& part,
                           Geometry geometry) {
    const Corner corner = corner_against(guest, part, normal, geometry);
    return {normal, dot(normal, corner.difference) - (guest.skin + part.skin),
            corner.on_a + guest.skin * normal, splat(0.0f)};
}

/// Once the separation is known to be at least `limit`, the rest is left rough.
CAIRN_INLINE Gap measure_gap(const PlacedShape& guest, const HostPart& part, float limit, Geometry geometry) {
    const float skins = guest.skin + part.placed.skin;
    const GjkResult distance =
        core_distance(guest, part.placed, part.guess, limit + skins, part.precision, geometry);
    Proximity found = distance.proximity;
    if (distance.overlapping && found.separation < limit + skins)
        found = core_penetration(guest, part.placed, distance, part.precision, geometry);

    // A cut is never the nearest side, so a lean towards one is rounding, which a long host would magnify.
    const Vec3 upright =
        part.real_low * max(found.normal, splat(0.0f)) + part.real_high * min(found.normal, splat(0.0f));
    if (found.separation < limit + skins && length_squared(upright - found.normal) > 0.0f) {
        found.normal = normalize_or(upright, part.guess);
        found.separation =
            dot(found.normal, corner_against(guest, part.placed, found.normal, geometry).difference);
    }
    const Vec3 across = distance.overlapping ? splat(0.0f) : distance.simplex.nearest.difference;
    return {found.normal, found.separation - skins, found.on_a + guest.skin * found.normal,
            across - dot(across, found.normal) * found.normal};
}

/// The larger shape is the host, and a plane counts as larger than any solid.
CAIRN_INLINE float host_rank(const Shape& shape) {
    return select(shape.kind == ShapeKind::Plane, huge, shape.reach);
}

}  // namespace cairn::core
