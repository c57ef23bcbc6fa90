/// Rays against any shape, in its frame. Convex ones are met in closed form.
#pragma once

#include "geometry/mesh_ray.hpp"
#include "geometry/placed_shape.hpp"

namespace cairn::core {

/// The stretch of a line that lies in a convex shape, and the outward normals at its ends, of any length.
struct Chord {
    float entry, exit;
    Vec3 entry_normal, exit_normal;

    CAIRN_INLINE bool is_empty() const { return entry > exit; }

    CAIRN_INLINE void enter_at(float t, const Vec3& normal) {
        entry_normal = select(t > entry, normal, entry_normal);
        entry = max(t, entry);
    }

    CAIRN_INLINE void exit_at(float t, const Vec3& normal) {
        exit_normal = select(t < exit, normal, exit_normal);
        exit = min(t, exit);
    }
};

CAIRN_INLINE Chord whole_line() { return {-huge, huge, splat(0.0f), splat(0.0f)}; }
CAIRN_INLINE Chord no_chord() { return {huge, -huge, splat(0.0f), splat(0.0f)}; }

/// For parts of one convex shape.
CAIRN_INLINE Chord join(const Chord& a, const Chord& b) {
    if (b.is_empty()) return a;
    return {min(a.entry, b.entry), max(a.exit, b.exit),
            select(b.entry < a.entry, b.entry_normal, a.entry_normal),
            select(b.exit > a.exit, b.exit_normal, a.exit_normal)};
}

/// A quotient that ends at ±`huge`.
CAIRN_INLINE float bounded_ratio(float above, float below) {
    const bool bounded = abs(above) < huge * abs(below);
    return select(bounded, above, sign_of(above) * huge) / select(bounded, below, sign_of(below));
}

/// Keeps what lies behind a plane, which the line starts `height` above and leaves at `rate`.
CAIRN_INLINE void clip_to_plane(Chord& chord, const Vec3& normal, float height, float rate) {
    // A line in the plane itself stays.
    const float t = select(height == 0.0f && rate == 0.0f, huge, bounded_ratio(-height, rate));
    chord.enter_at(select(rate < 0.0f, t, -huge), normal);
    chord.exit_at(select(rate < 0.0f, huge, t), normal);
}

/// Keeps what lies from `low` to `high` along a unit axis. The line starts at `start` on it.
CAIRN_INLINE void clip_to_slab(Chord& chord, const Vec3& axis, float low, float high, float start,
                               float rate) {
    if (abs(rate) < 1e-18f) {
        if (start < low || start > high) chord = no_chord();
        return;
    }
    const float inverse = 1.0f / rate;
    chord.enter_at((select(rate < 0.0f, high, low) - start) * inverse, -sign_of(rate) * axis);
    chord.exit_at((select(rate < 0.0f, low, high) - start) * inverse, sign_of(rate) * axis);
}

/// From the line's nearest point to the centre, which keeps its precision however far off the origin is.
CAIRN_INLINE Chord sphere_chord(float radius, const Vec3& origin, const Vec3& direction) {
    const float middle = -dot(origin, direction);
    const Vec3 nearest = origin + middle * direction;
    const float squared = radius * radius - length_squared(nearest);
    if (!(squared > 0.0f)) return no_chord();
    const float half = sqrt(squared);
    return {middle - half, middle + half, nearest - half * direction, nearest + half * direction};
}

/// A cone about the Y axis with the radius `radius` + `slope` × y, which is not negative from `low` to
/// `high`. With p + t d the line seen from above, and r + t s the radius along it, its side is met where
///     (d² - s²) t² + 2 (p·d - r s) t + (p² - r²) = 0
/// The discriminant is taken as (r d - s p)² - (p × d)², in which the largest terms have cancelled.
CAIRN_INLINE Chord cone_chord(float radius, float slope, float low, float high, const Vec3& origin,
                              const Vec3& direction) {
    const Vec3 p = {origin.x, 0.0f, origin.z};
    const Vec3 d = {direction.x, 0.0f, direction.z};
    const float r = radius + slope * origin.y;
    const float s = slope * direction.y;
    const float a = length_squared(d) - s * s;
    const float b = dot(p, d) - r * s;
    const float c = length_squared(p) - r * r;
    const float across = p.x * d.z - p.z * d.x;
    const float discriminant = length_squared(r * d - s * p) - across * across;
    if (discriminant < 0.0f && a >= 0.0f) return no_chord();

    Chord chord = whole_line();
    clip_to_slab(chord, {0.0f, 1.0f, 0.0f}, low, high, origin.y, direction.y);
    const float q = -(b + sign_of(b) * sqrt(max(discriminant, 0.0f)));
    if (q == 0.0f && a == 0.0f) return c > 0.0f ? no_chord() : chord;

    const float one_root = bounded_ratio(q, a);
    const float other_root = select(q == 0.0f && c == 0.0f, 0.0f, bounded_ratio(c, q));
    const float first = min(one_root, other_root);
    const float second = max(one_root, other_root);
    // A line that is steeper than the side meets the cone once, and its mirror image beyond the tip once.
    const float entry = select(a >= 0.0f, first, select(s > 0.0f, second, -huge));
    const float exit = select(a >= 0.0f, second, select(s > 0.0f, huge, first));
    const Vec3 lean = {0.0f, -slope, 0.0f};
    chord.enter_at(entry, normalize_or(p + entry * d, splat(0.0f)) + lean);
    chord.exit_at(exit, normalize_or(p + exit * d, splat(0.0f)) + lean);
    return chord;
}

/// A cylinder; or the two spheres of a capsule and the cone that touches both; or one sphere.
CAIRN_INLINE Chord axial_chord(const Shape& shape, const Vec3& origin, const Vec3& direction) {
    const float half = shape.size.y;
    const Vec3 end = {0.0f, half, 0.0f};
    const bool capped = shape.kind != ShapeKind::Cylinder;
    Chord chord = no_chord();
    if (capped) chord = sphere_chord(shape.size.x, origin + end, direction);
    if (shape.kind == ShapeKind::Sphere) return chord;
    if (capped) chord = join(chord, sphere_chord(shape.size.z, origin - end, direction));

    const float slope = 0.5f * (shape.size.z - shape.size.x) / half;
    const float sine = select(capped, slope, 0.0f);
    if (abs(sine) >= 1.0f) return chord;
    const float secant = 1.0f / sqrt(1.0f - sine * sine);
    return join(chord,
                cone_chord(0.5f * (shape.size.x + shape.size.z) * secant, slope * secant,
                           -half - sine * shape.size.x, half - sine * shape.size.z, origin, direction));
}

CAIRN_INLINE Chord box_chord(const Aabb& box, const Vec3& origin, const Vec3& direction) {
    Chord chord = whole_line();
    clip_to_slab(chord, {0.0f, 1.0f, 0.0f}, box.low.y, box.high.y, origin.y, direction.y);
    clip_to_slab(chord, {1.0f, 0.0f, 0.0f}, box.low.x, box.high.x, origin.x, direction.x);
    clip_to_slab(chord, {0.0f, 0.0f, 1.0f}, box.low.z, box.high.z, origin.z, direction.z);
    return chord;
}

/// A ray passes a sheet that it sees edge on, and a one-sided one from behind.
CAIRN_INLINE Chord block_chord(const Shape& shape, const Vec3& origin, const Vec3& direction) {
    const bool sheet = shape.kind == ShapeKind::Plane && !is_half_space(shape);
    if (sheet && (abs(direction.y) < 1e-18f || (direction.y > 0.0f && is_one_sided(shape))))
        return no_chord();
    return box_chord(block_extent(shape), origin, direction);
}

CAIRN_INLINE Chord hull_chord(const Shape& shape, const Vec3& origin, const Vec3& direction,
                              Geometry geometry) {
    const HullLayout hull = hull_layout(shape.data, geometry);
    const Vec3 shrink = {1.0f / shape.size.x, 1.0f / shape.size.y, 1.0f / shape.size.z};
    Chord chord = whole_line();
    for (u32 i = 0u; i < hull.face_count && !chord.is_empty(); ++i) {
        const GeometryCell plane = geometry[hull.face_cell(i)];
        const Vec3 normal = shrink * cell_vector(plane);
        clip_to_plane(chord, normal, dot(normal, origin) - float_of(plane.w), dot(normal, direction));
    }
    return chord;
}

/// Where a ray meets a surface.
struct RayCrossing {
    float distance;  ///< `huge` if it does not.
    Vec3 normal;     ///< Outward, of any length.
    bool leaving;
    u32 triangle;
    u32 material;  ///< As from `triangle_material`.
};

/// The direction is a unit vector. From inside, the ray meets the surface where it leaves.
CAIRN_INLINE RayCrossing cast_ray_convex(const Shape& shape, const Vec3& origin, const Vec3& direction,
                                         Geometry geometry) {
    Chord chord = {};
    if (is_block(shape.kind)) {
        chord = block_chord(shape, origin, direction);
    } else if (shape.kind == ShapeKind::Hull) {
        chord = hull_chord(shape, origin, direction, geometry);
    } else {
        chord = axial_chord(shape, origin, direction);
    }
    const bool leaving = chord.entry < 0.0f;
    const float distance = select(leaving, chord.exit, chord.entry);
    const bool missed = chord.is_empty() || (leaving && chord.exit <= 0.0f);
    return {select(missed, huge, distance), select(leaving, chord.exit_normal, chord.entry_normal), leaving,
            none, none};
}

/// A crossing beyond `limit` may be left out, and with `any` it need not be the first.
CAIRN_INLINE RayCrossing cast_ray(const Shape& shape, const Vec3& origin, const Vec3& direction, float limit,
                                  bool any, Geometry geometry) {
    if (shape.kind != ShapeKind::Mesh) return cast_ray_convex(shape, origin, direction, geometry);
    const MeshRayHit hit = cast_ray_mesh(shape, origin, direction, limit, any, geometry);
    // An open mesh has no inside, and both of its sides are outer ones.
    const bool leaving = hit.back && mesh_layout(shape, geometry).form != MeshForm::Open;
    return {select(hit.triangle == none, huge, hit.distance), select(leaving, -hit.normal, hit.normal),
            leaving, hit.triangle, hit.material};
}

}  // namespace cairn::core
