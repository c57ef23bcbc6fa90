/// A capsule against a box or plane, in closed form. The work is done in the block's frame.
#pragma once

#include "geometry/block.hpp"
#include "geometry/manifold.hpp"

namespace cairn::core {

/// A stretch of a capsule's core, as heights along its axis.
struct Stretch {
    float low, high;
};

/// A capsule's core beside a box that is centred on the origin.
struct CoreAndBox {
    Vec3 center, axis;
    float half_height;
    Vec3 half;

    /// To the core at this height, from the nearest point of the box.
    CAIRN_INLINE Vec3 offset_at(float height) const {
        const Vec3 point = center + height * axis;
        return point - min(max(point, -half), half);
    }

    /// Half the derivative of the squared distance. It rises with height, in straight pieces.
    CAIRN_INLINE float slope_at(float height) const { return dot(axis, offset_at(height)); }
};

/// Heights on either side of the nearest point, and the slopes there.
struct SlopeBracket {
    float low, high, low_slope, high_slope;
};

/// Narrows the bracket at the kink where the core, rising by `rate`, has covered `distance` to a face plane.
CAIRN_INLINE void narrow_at_kink(SlopeBracket& bracket, const CoreAndBox& pair, float distance, float rate) {
    const float height = clamp(distance * sign_of(rate) / max(abs(rate), 1e-12f), bracket.low, bracket.high);
    const float slope = pair.slope_at(height);
    const bool falling = slope < 0.0f;
    bracket = {select(falling, height, bracket.low), select(falling, bracket.high, height),
               select(falling, slope, bracket.low_slope), select(falling, bracket.high_slope, slope)};
}

/// The height at which the core is nearest to the box: the root of the slope, between two kinks.
CAIRN_INLINE float nearest_core_height(const CoreAndBox& pair) {
    SlopeBracket bracket = {-pair.half_height, pair.half_height, pair.slope_at(-pair.half_height),
                            pair.slope_at(pair.half_height)};
    if (bracket.low_slope >= 0.0f) return bracket.low;
    if (bracket.high_slope <= 0.0f) return bracket.high;
    const Vec3 to_low = -pair.half - pair.center;
    const Vec3 to_high = pair.half - pair.center;
    narrow_at_kink(bracket, pair, to_low.x, pair.axis.x);
    narrow_at_kink(bracket, pair, to_high.x, pair.axis.x);
    narrow_at_kink(bracket, pair, to_low.y, pair.axis.y);
    narrow_at_kink(bracket, pair, to_high.y, pair.axis.y);
    narrow_at_kink(bracket, pair, to_low.z, pair.axis.z);
    narrow_at_kink(bracket, pair, to_high.z, pair.axis.z);
    return bracket.low +
           (bracket.high - bracket.low) * (bracket.low_slope / (bracket.low_slope - bracket.high_slope));
}

/// For a core that enters the box, the shortest way out: through a face, or sideways past an edge.
CAIRN_INLINE Vec3 core_exit_normal(const CoreAndBox& pair, const Vec3& face_gaps, float tolerance) {
    const u32 face = leading_axis(face_gaps, tolerance);
    Vec3 normal = along_axis(face, 1.0f);
    float best = component(face_gaps, face) + tolerance;
    for (u32 edge = 0u; edge < 3u; ++edge) {
        const Vec3 across = cross(along_axis(edge, 1.0f), pair.axis);
        if (length_squared(across) < 1e-8f) continue;
        const Vec3 direction = (1.0f / length(across)) * across;
        const float gap = abs(dot(direction, pair.center)) - dot(abs(direction), pair.half);
        if (gap > best) {
            best = gap;
            normal = direction;
        }
    }
    return sign_of(dot(normal, pair.center)) * normal;
}

/// Keeps the part where |start + height × rate| ≤ limit. A stretch that strays by less than `slack` stays
/// whole.
CAIRN_INLINE Stretch clip_stretch(const Stretch& stretch, float start, float rate, float limit, float slack) {
    if (max(abs(start + stretch.low * rate), abs(start + stretch.high * rate)) <= limit + slack)
        return stretch;
    const float inverse = 1.0f / max(abs(rate), 1e-12f);
    const float middle = -start * sign_of(rate);
    return {max(stretch.low, (middle - limit) * inverse), min(stretch.high, (middle + limit) * inverse)};
}

/// Up to two places along the core, and their distances from the box.
struct CoreContact {
    Stretch heights;
    float low_distance, high_distance;
};

/// Finds the stretch of the core that lies over the face towards `normal`, seen along that normal.
/// `nearest` is the nearest height, unless the core is `inside` the box.
CAIRN_INLINE CoreContact core_over_face(const CoreAndBox& pair, const Vec3& normal, float nearest,
                                        bool inside, float radius, float tolerance) {
    const u32 face = leading_axis(abs(normal), 0.01f);
    const Vec3 n = axis_to_z(normal, face);
    const Vec3 half = axis_to_z(pair.half, face);
    const Vec3 center = axis_to_z(pair.center, face);
    const Vec3 axis = axis_to_z(pair.axis, face);
    const float distance = (center.z - sign_of(n.z) * half.z) / n.z;
    const float distance_rate = axis.z / n.z;
    const Vec3 start = center - distance * n;
    const Vec3 rate = axis - distance_rate * n;

    // Lengthwise first. Sideways, a capsule that lies along an edge may stray a little and still rest on it.
    const bool along_x = abs(rate.x) > abs(rate.y);
    Stretch heights = clip_stretch({-pair.half_height, pair.half_height}, select(along_x, start.x, start.y),
                                   select(along_x, rate.x, rate.y), select(along_x, half.x, half.y), 0.0f);
    const float stray = select(inside, tolerance, min(0.05f * radius, 0.05f * (heights.high - heights.low)));
    heights = clip_stretch(heights, select(along_x, start.y, start.x), select(along_x, rate.y, rate.x),
                           select(along_x, half.y, half.x), stray);
    if (heights.low > heights.high) heights = {nearest, nearest};
    if (inside)
        return {heights, distance + heights.low * distance_rate, distance + heights.high * distance_rate};

    // Beside an edge, the face's plane says nothing of the distance.
    heights = {min(heights.low, nearest), max(heights.high, nearest)};
    const Vec3 low_offset = pair.offset_at(heights.low);
    const Vec3 high_offset = pair.offset_at(heights.high);
    const float aside = 4.0f * stray * stray + tolerance * tolerance;
    return {heights,
            select(length_squared(cross(low_offset, normal)) <= aside, length(low_offset),
                   distance + heights.low * distance_rate),
            select(length_squared(cross(high_offset, normal)) <= aside, length(high_offset),
                   distance + heights.high * distance_rate)};
}

/// One of the shapes is a capsule, and the other a box or plane.
CAIRN_INLINE Manifold collide_capsule_box(const Shape& a, const Shape& b, const Transform& b_in_a,
                                          float margin) {
    const bool capsule_first = a.kind == ShapeKind::Capsule;
    const Shape capsule = capsule_first ? a : b;
    const Shape block = capsule_first ? b : a;
    const float radius = capsule.size.x;
    const Mat3 rotation = matrix_of(b_in_a.rotation);
    const Vec3 center = capsule_first ? -transpose_times(rotation, b_in_a.position) : b_in_a.position;
    const Vec3 axis = capsule_first ? Vec3{rotation.x.y, rotation.y.y, rotation.z.y} : rotation.y;
    if (lets_pass(block, center)) return no_contact(-center.y);

    const Vec3 face_gaps = outside_by(block_extent(block), center) - capsule.size.y * abs(axis);
    if (largest(face_gaps) - radius >= margin)
        return no_contact(length(max(face_gaps, splat(0.0f))) - radius);

    Block near = {splat(0.0f), block.size};
    if (block.kind == ShapeKind::Plane) near = crop_block(block, center, capsule.reach);
    const CoreAndBox pair = {center - near.center, axis, capsule.size.y, near.half};
    const float nearest = nearest_core_height(pair);
    const Vec3 offset = pair.offset_at(nearest);
    const float distance = length(offset);
    if (distance - radius >= margin) return no_contact(distance - radius);

    const float tolerance = tie_tolerance(margin, min(a.reach, b.reach));
    const bool inside = distance < 1e-3f * radius + 1e-6f * capsule.reach;
    const Vec3 outward = inside ? core_exit_normal(pair, face_gaps, tolerance) : (1.0f / distance) * offset;
    CoreContact contact = core_over_face(pair, outward, nearest, inside, radius, tolerance);

    // A short stretch is one point. So is one whose ends both miss the nearest place, as across an edge.
    const bool is_short = contact.heights.high - contact.heights.low < 2.0f * tolerance;
    if (!inside && (is_short || min(contact.low_distance, contact.high_distance) > distance + tolerance)) {
        contact = {{nearest, nearest},
                   select(nearest < 0.0f, distance, huge),
                   select(nearest < 0.0f, huge, distance)};
    } else if (is_short) {
        contact.high_distance = huge;
    }

    const Vec3 normal = capsule_first ? -(rotation * outward) : outward;
    Manifold manifold = contact_along(normal, distance - radius);
    for (u32 end = 0u; end < 2u; ++end) {
        const float height = select(end == 0u, contact.heights.low, contact.heights.high);
        const float core_distance = select(end == 0u, contact.low_distance, contact.high_distance);
        if (core_distance - radius >= margin) continue;
        const Vec3 position = capsule_first ? Vec3{0.0f, height, 0.0f} + radius * normal
                                            : center + height * axis - core_distance * normal;
        add_point(manifold, {position, core_distance - radius, end});
    }
    return manifold;
}

}  // namespace cairn::core
