/// Closed forms for spheres and capsules against each other, and for a sphere against a box or plane.
#pragma once

#include "geometry/block.hpp"
#include "geometry/manifold.hpp"

namespace cairn::core {

/// One of the shapes is a sphere, and the other a box or plane.
CAIRN_INLINE Manifold collide_sphere_block(const Shape& a, const Shape& b, const Transform& b_in_a,
                                           float margin) {
    const bool sphere_first = a.kind == ShapeKind::Sphere;
    const Shape block = sphere_first ? b : a;
    const float radius = select(sphere_first, a.size.x, b.size.x);
    const Vec3 center = sphere_first ? -unrotate(b_in_a.rotation, b_in_a.position) : b_in_a.position;
    if (lets_pass(block, center)) return no_contact(-center.y);

    const Aabb extent = block_extent(block);
    const Vec3 offset = center - nearest_in(extent, center);
    float distance = length(offset);
    if (distance - radius >= margin) return no_contact(distance - radius);

    Vec3 outward = {};
    if (distance > 1e-6f * radius) {
        outward = (1.0f / distance) * offset;
    } else {
        outward = facing_normal(extent, center);
        distance = largest(outside_by(extent, center));
    }
    const Vec3 normal = sphere_first ? -rotate(b_in_a.rotation, outward) : outward;
    Manifold manifold = contact_along(normal, distance - radius);
    add_point(manifold, {sphere_first ? radius * normal : center - distance * normal, distance - radius, 0u});
    return manifold;
}

/// The cores of two capsules: A's runs along Y through the origin.
struct CorePair {
    float half_a, half_b;
    Vec3 center_b, axis_b;

    /// From A's core at height y to the nearest point of B's.
    CAIRN_INLINE Vec3 offset_at(float y) const {
        const Vec3 to_center = {center_b.x, center_b.y - y, center_b.z};
        return to_center + clamp(-dot(to_center, axis_b), -half_b, half_b) * axis_b;
    }

    /// The height on A's core that is nearest to B's.
    CAIRN_INLINE float nearest_height() const {
        const float sine_squared = axis_b.x * axis_b.x + axis_b.z * axis_b.z;
        const float crossing = -(center_b.x * axis_b.x + center_b.z * axis_b.z) / max(sine_squared, 1e-20f);
        return clamp(center_b.y + clamp(crossing, -half_b, half_b) * axis_b.y, -half_a, half_a);
    }
};

/// Both shapes are spheres or capsules.
CAIRN_INLINE Manifold collide_capsules(const Shape& a, const Shape& b, const Transform& b_in_a,
                                       float margin) {
    const CorePair cores = {a.size.y, b.size.y, b_in_a.position, matrix_of(b_in_a.rotation).y};
    const float radii = a.size.x + b.size.x;
    float height = clamp(cores.center_b.y, -cores.half_a, cores.half_a);
    Vec3 offset = {cores.center_b.x, cores.center_b.y - height, cores.center_b.z};
    if (b.kind == ShapeKind::Capsule) {
        height = cores.nearest_height();
        offset = cores.offset_at(height);
    }
    const float distance = length(offset);
    const float separation = distance - radii;
    if (separation >= margin) return no_contact(separation);

    // Cores that meet part soonest at right angles to both.
    const Vec3 normal = distance > 1e-5f * (a.reach + b.reach)
                            ? (1.0f / distance) * offset
                            : normalize_or({cores.axis_b.z, 0.0f, -cores.axis_b.x}, {1.0f, 0.0f, 0.0f});
    const Vec3 arm = a.size.x * normal;
    Manifold manifold = contact_along(normal, separation);

    // Capsules that lie along each other are held at both ends of the stretch that they share.
    const float span_b = cores.half_b * abs(cores.axis_b.y);
    const float low = max(-cores.half_a, cores.center_b.y - span_b);
    const float high = min(cores.half_a, cores.center_b.y + span_b);
    if (abs(cores.axis_b.y) > 0.98f && high - low > 0.05f * radii) {
        const Vec3 low_offset = cores.offset_at(low);
        const Vec3 high_offset = cores.offset_at(high);
        const float low_distance = length(low_offset);
        const float high_distance = length(high_offset);
        if (max(low_distance, high_distance) - radii < margin &&
            dot(low_offset, normal) >= 0.995f * low_distance &&
            dot(high_offset, normal) >= 0.995f * high_distance) {
            add_point(manifold, {{arm.x, arm.y + low, arm.z}, low_distance - radii, 1u});
            add_point(manifold, {{arm.x, arm.y + high, arm.z}, high_distance - radii, 2u});
            if (min(low_distance, high_distance) < distance + tie_tolerance(margin, min(a.reach, b.reach)))
                return manifold;
        }
    }
    add_point(manifold, {{arm.x, arm.y + height, arm.z}, separation, 0u});
    return manifold;
}

CAIRN_INLINE Manifold collide_round(const Shape& a, const Shape& b, const Transform& b_in_a, float margin) {
    if (is_block(a.kind) || is_block(b.kind)) return collide_sphere_block(a, b, b_in_a, margin);
    return collide_capsules(a, b, b_in_a, margin);
}

}  // namespace cairn::core
