/// Finds where colliders come between the vertices of a face, at the start of each substep.
#pragma once

#include "deformable/contact/obstacles.hpp"
#include "geometry/placed_shape.hpp"

namespace cairn::core {

/// A face has a contact of its own only where a convex shape comes nearer to it than to its corners by this
/// much. It lets the shape in by as much. What is drawn of a triangle is its middle, so that has more to
/// spare.
CAIRN_INLINE float poke_depth(float radius, bool is_segment) { return (is_segment ? 0.25f : 0.6f) * radius; }

constexpr u32 poke_rounds = 6;
/// The lowest bit of a block's outlook: a shape near it may poke.
constexpr u32 may_poke = 1;

/// Whether a shape is too flat to poke faces up to this wide, which lie in a ball in its frame.
CAIRN_INLINE bool is_too_flat(const Shape& shape, const Vec3& center, float reach, float width, float depth) {
    if (shape.kind == ShapeKind::Mesh) return true;
    if (shape.kind == ShapeKind::Sphere || shape.kind == ShapeKind::Capsule)
        return width * width < 6.0f * shape.size.x * depth;
    return is_block(shape.kind) && median(outside_by(block_extent(shape), center)) < -reach;
}

/// Where a shape pokes between a face's corners.
struct Poke {
    Clearance clearance;
    Vec3 weights;
};

CAIRN_INLINE Poke no_poke() { return {{huge, splat(0.0f)}, splat(0.0f)}; }

/// A face in a shape's frame.
struct Poker {
    Shape shape;
    Geometry geometry;
    Mat3 face;
    bool is_segment;
    float radius;
    float reach;  ///< Nothing farther matters.

    /// Walks down the shape's distance. Steps to the core of a round shape go straight to the answer.
    CAIRN_INLINE Poke descend(const Vec3& from) const {
        const float core = is_flat_sided(shape.kind) || shape.kind == ShapeKind::Cylinder
                               ? radius
                               : min(shape.size.x, shape.size.z);
        Poke best = no_poke();
        Vec3 weights = from;
        for (u32 round = 0; round < poke_rounds; ++round) {
            const Vec3 point = face * weights;
            const Clearance here = convex_clearance(shape, point, geometry);
            if (here.distance > best.clearance.distance - 0.01f * radius) break;
            best = {here, weights};
            weights = nearest_weights(face - (point - (max(here.distance, 0.0f) + core) * here.normal));
            if (is_segment) weights = {weights.x, weights.y + weights.z, 0.0f};
        }
        return best;
    }

    /// Where the shape reaches farthest towards a triangle, if that is over it. This is exact, and still
    /// tells the way out once the shape has come through.
    CAIRN_INLINE Poke tip(const Poke& found) const {
        const PlacedShape placed = place_shape(shape, matrix_of(no_rotation()), splat(0.0f), geometry);
        const Vec3 front = normalize_or(cross(face.y - face.x, face.z - face.x), found.clearance.normal);
        const Vec3 normal = sign_of(dot(front, face.x - inner_point(placed, geometry))) * front;
        const Vec3 point = support(placed, normal, geometry);
        const Poke over = {{dot(normal, face.x - point) - placed.skin, normal},
                           nearest_weights(face - point)};
        const bool is_better = over.clearance.distance < found.clearance.distance - 0.1f * radius &&
                               (over.clearance.distance > 0.0f || found.clearance.distance < 0.5f * radius);
        return is_better && corners_in(over.weights) == 7u ? over : found;
    }
};

struct Pokes {
    Poke of[max_pokes];
    u32 nearest;
};

/// A flat side may lie on the face, so a walk from each corner finds a point of its outline. A round one
/// needs one walk.
CAIRN_INLINE Pokes find_pokes(const Poker& poker) {
    Pokes pokes = {{no_poke(), no_poke(), no_poke()}, 0u};
    const float width = largest(bounds_of(poker.face).high - bounds_of(poker.face).low);
    const float depth = poke_depth(poker.radius, poker.is_segment);
    Vec3 distances = {};
    Mat3 normals = {};
    for (u32 k = 0; k < 3u; ++k) {
        const Clearance corner = convex_clearance(poker.shape, column(poker.face, k), poker.geometry);
        if (corner.distance > poker.reach + 2.0f * width) return pokes;
        distances += along_axis(k, corner.distance);
        normals = {corner.normal, normals.x, normals.y};
    }
    if (0.5f * width * largest(bounds_of(normals).high - bounds_of(normals).low) < depth) return pokes;

    const bool is_round = poker.shape.kind == ShapeKind::Sphere;
    for (u32 k = 0; k < (is_round ? 1u : poker.is_segment ? 2u : 3u); ++k) {
        const Poke found = poker.descend(along_axis(k, 1.0f));
        bool is_new = found.clearance.distance < dot(found.weights, distances) - depth;
        for (u32 before = 0; before < k; ++before) {
            const Vec3 between = poker.face * (found.weights - pokes.of[before].weights);
            is_new =
                is_new && !(pokes.of[before].clearance.distance < huge && length(between) < poker.radius);
        }
        if (!is_new) continue;
        pokes.of[k] = found;
        if (found.clearance.distance < pokes.of[pokes.nearest].clearance.distance) pokes.nearest = k;
    }
    if (!poker.is_segment && poker.shape.kind != ShapeKind::Plane &&
        pokes.of[pokes.nearest].clearance.distance < huge)
        pokes.of[pokes.nearest] = poker.tip(pokes.of[pokes.nearest]);
    return pokes;
}

/// Keeps the pokes of each face's nearest collider, as its first touches.
struct FindPokes {
    Obstacles around;
    Span<ParticleTouch> touches;
    u32 touches_per_face;
    List listed;

    static constexpr u32 cpu_grain = 64;

    CAIRN_KERNEL u32 size() const {
        return around.matter.clock.tallies.get(tally::any_poke) != 0u ? around.matter.awake_faces() : 0u;
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Matter& matter = around.matter;
        const u32 face = matter.awake_face(i);
        const Whose own = matter.whose_face(face);
        if (own.id == none || matter.all.torn[face] != 0u) return;
        const Corners corners = corners_of(matter, own);
        const u32 block = corners.a / block_particles;
        if (!has(around.outlooks[block], may_poke)) return;

        const Aabb box =
            swept_bounds(positions_of(matter, corners), velocities_of(matter, corners), around.foresight());
        TreeWalk walk = around.walk_near(block, box, matter.build(own.id).radius);
        Pokes best = {{no_poke(), no_poke(), no_poke()}, 0u};
        u32 nearest = none;
        while (true) {
            const u32 collider = around.next_solid(walk, own.id);
            if (collider == none) break;
            const Shape shape = around.colliders.records[collider].shape;
            if (shape.kind == ShapeKind::Mesh || is_half_space(shape) ||
                is_held_by(corners, around.colliders.body[collider]))
                continue;
            const Pokes pokes = find_pokes(poker_for(collider, own.id, corners));
            const float distance = pokes.of[pokes.nearest].clearance.distance;
            const float least = best.of[best.nearest].clearance.distance;
            if (distance >= huge || distance > least || (distance == least && collider > nearest)) continue;
            best = pokes;
            nearest = collider;
        }
        for (u32 k = 0; k < (nearest == none ? 0u : max_pokes); ++k)
            keep(face * touches_per_face + k, best.of[k], nearest, own.id, corners);
    }

    CAIRN_INLINE bool is_held_by(const Corners& corners, u32 body) const {
        const u32 mark = hold_in_force | body;
        return around.counts[corners.a] == mark || around.counts[corners.b] == mark ||
               around.counts[corners.c] == mark;
    }

    CAIRN_INLINE Poker poker_for(u32 collider, u32 id, const Corners& corners) const {
        const Matter& matter = around.matter;
        const Transform place = around.place_of(collider);
        const Mat3 at = positions_of(matter, corners) - place.position;
        const float speed = length(
            around.velocity_against(collider, matter.position(corners.a), matter.speed(corners.a).xyz));
        return {
            around.colliders.records[collider].shape,
            matter.geometry,
            {unrotate(place.rotation, at.x), unrotate(place.rotation, at.y), unrotate(place.rotation, at.z)},
            corners.is_segment(),
            matter.build(id).radius,
            matter.build(id).radius + around.margin() + around.foresight() * speed};
    }

    CAIRN_INLINE void keep(u32 slot, const Poke& poke, u32 collider, u32 id, const Corners& corners) const {
        const Matter& matter = around.matter;
        const Vec3 w = poke.weights;
        const Vec3 point = positions_of(matter, corners) * w;
        const Quat rotation = around.place_of(collider).rotation;
        const Vec3 normal = rotate(rotation, poke.clearance.normal);
        const float radius = matter.build(id).radius;
        const float gap = poke.clearance.distance - (radius - poke_depth(radius, corners.is_segment()));
        if (!around.is_near(gap, normal,
                            around.velocity_against(collider, point, velocities_of(matter, corners) * w)))
            return;

        const ContactPlane plane = around.plane_at(collider, rotation, none, id, point, normal, gap);
        touches[slot] = {{corners.a, corners.b, corners.c, corners.c}, {w.x, w.y, w.z, 0.0f}, plane};
        listed.push(slot);
    }
};

}  // namespace cairn::core
