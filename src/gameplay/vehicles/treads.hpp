/// Lowers a wheel's cylinder onto a mesh, in closed form.
///
/// A cylinder that moves across its axis is a circle in the view along that axis, and meets only the part of
/// a triangle between its two sides. So it meets one of five segments first: the three edges as far as they
/// lie between the sides, or the two lines in which the sides cut the triangle.
#pragma once

#include "gameplay/surroundings.hpp"
#include "gameplay/vehicles/geometry.hpp"

namespace cairn::core {

/// In the tread's frame: x is along the axle, y up and z ahead, from where the hub starts.
struct TreadTouch {
    float drop;
    Vec3 point;
};

struct TreadCast {
    Strut start;
    float half_width;
    float way;

    CAIRN_INLINE Vec3 ahead() const { return cross(start.axle, start.up); }
    CAIRN_INLINE Vec3 to_world(const Vec3& v) const {
        return v.x * start.axle + v.y * start.up + v.z * ahead();
    }
    CAIRN_INLINE Vec3 from_world(const Vec3& v) const {
        return {dot(v, start.axle), dot(v, start.up), dot(v, ahead())};
    }

    /// The drop is convex along the segment, so it is least at the nearest point to where the circle touches
    /// the segment's line.
    CAIRN_INLINE TreadTouch or_on_segment(const TreadTouch& best, const Vec3& p, const Vec3& q) const {
        const float r = start.radius;
        const Vec3 run = q.z < p.z ? p - q : q - p;
        const float tangent = r * run.y * inverse_or_zero(length(Vec3{0.0f, run.y, run.z}));
        const float share = q.z == p.z ? float(q.y > p.y) : clamp((tangent - p.z) / (q.z - p.z), 0.0f, 1.0f);
        const Vec3 point = p + share * (q - p);
        const float room = r * r - point.z * point.z;
        const float drop = -point.y - sqrt(max(room, 0.0f));
        return room > 0.0f && drop < best.drop ? TreadTouch{drop, point} : best;
    }

    CAIRN_INLINE TreadTouch touch(const Triangle& triangle) const {
        TreadTouch best = {2.0f * way, splat(0.0f)};
        Triangle t = triangle;
        for (u32 k = 0; k < 3u; ++k) {
            const Vec3 p = t.a.x < t.b.x ? t.a : t.b;
            const Vec3 q = t.a.x < t.b.x ? t.b : t.a;
            if (p.x <= half_width && q.x >= -half_width)
                best = or_on_segment(best, p.x < -half_width ? where_x(p, q, -half_width) : p,
                                     q.x > half_width ? where_x(p, q, half_width) : q);
            // A side that has this corner alone on its one hand cuts the corner's two edges.
            for (u32 side = 0; side < 2u; ++side) {
                const float x = side == 0u ? -half_width : half_width;
                if ((t.a.x < x) != (t.b.x < x) && (t.a.x < x) != (t.c.x < x))
                    best = or_on_segment(best, where_x(t.a, t.b, x), where_x(t.a, t.c, x));
            }
            t = {t.b, t.c, t.a};
        }
        return best;
    }

    CAIRN_INLINE static Vec3 where_x(const Vec3& p, const Vec3& q, float x) {
        const Vec3 point = p + ((x - p.x) / (q.x - p.x)) * (q - p);
        return {x, point.y, point.z};
    }

    /// Towards the axle. Where the tread's rim rests on a face, it also has that one's bank.
    CAIRN_INLINE Vec3 normal_at(const TreadTouch& found, const Triangle& t) const {
        const Vec3 face = normalize_or(triangle_normal(t.a, t.b, t.c), splat(0.0f));
        const bool banks = abs(found.point.x) == half_width && abs(face.y) > 0.5f;
        const float bank = banks ? sign_of(face.y) * face.x / length(Vec3{0.0f, face.y, face.z}) : 0.0f;
        return normalize_or({bank * start.radius, -found.drop - found.point.y, -found.point.z},
                            {0.0f, 1.0f, 0.0f});
    }

    /// Of all its way, in a frame.
    CAIRN_INLINE Aabb bounds_in(const Transform& frame) const {
        const Vec3 middle = unrotate(frame.rotation, start.hub - (0.5f * way) * start.up - frame.position);
        const Vec3 extent = half_width * abs(unrotate(frame.rotation, start.axle)) +
                            (start.radius + 0.5f * way) * abs(unrotate(frame.rotation, start.up)) +
                            start.radius * abs(unrotate(frame.rotation, ahead()));
        return {middle - extent, middle + extent};
    }

    /// It passes the triangles that it starts in or below.
    CAIRN_INLINE Encounter first_on_mesh(const Surroundings& around, const Seeker& seeker,
                                         u32 collider) const {
        const Geometry geometry = around.colliders.geometry;
        const Transform place = around.place_of(collider, seeker);
        const Vec3 offset = place.position - start.hub;
        TriangleWalk walk =
            start_triangle_walk(around.colliders.records[collider].shape, bounds_in(place), geometry);
        Encounter first = no_encounter();
        while (next_triangle(walk, geometry)) {
            const Triangle t = {from_world(offset + rotate(place.rotation, walk.triangle.a)),
                                from_world(offset + rotate(place.rotation, walk.triangle.b)),
                                from_world(offset + rotate(place.rotation, walk.triangle.c))};
            const TreadTouch found = touch(t);
            if (found.drop < 0.0f || found.drop >= first.time * way) continue;
            first = {collider,
                     found.drop / way,
                     0.0f,
                     start.hub + to_world(found.point),
                     to_world(normal_at(found, t)),
                     triangle_material(walk.mesh, walk.index, geometry)};
        }
        return first;
    }
};

}  // namespace cairn::core
