/// Gathers the points at which many triangles touch a shape into a few manifolds, one for each normal.
#pragma once

#include "geometry/manifold.hpp"
#include "geometry/reduction.hpp"

namespace cairn::core {

constexpr u32 max_mesh_manifolds = 8;

/// Normals within about 3.6° share a manifold; on a shape that rolls, within about 1°.
constexpr float flat_merge_cosine = 0.998f;
constexpr float round_merge_cosine = 0.99985f;

struct MeshManifolds {
    u32 count;
    float gap;  ///< With no manifolds: the shapes are at least this far apart.
    Manifold manifolds[max_mesh_manifolds];
    u32 materials[max_mesh_manifolds];  ///< A's, as a cell for `surface_at`; or `none` for its collider's.
};

/// How far a normal can be relied on. One triangle cannot tell whether its neighbours hide a point.
enum class Trust : u32 {
    Guess,  ///< A face's normal, though the shape reaches behind that face's plane.
    Edge,   ///< It parts the shape from an edge or vertex.
    Face,   ///< It parts the shape from a face.
};

/// What the points that one triangle finds have in common.
struct Touch {
    Vec3 normal;
    Trust trust;
    u32 material;
};

/// The rules for one pair. While it gathers, each manifold's `gap` is the separation at which it took its
/// normal.
struct Gathering {
    float margin, tolerance;
    float graze;         ///< See `graze_depth`.
    float radius;        ///< Of a shape that rolls.
    Vec3 axis;           ///< A cylinder's, which rolls only on its side; otherwise zero.
    float merge_cosine;  ///< Normals that agree better than this share a manifold.
    u32 trusts;          ///< Two bits for each manifold.

    /// How a point moves when its normal turns. It stays in line with the core, or it would brake the
    /// rolling.
    CAIRN_INLINE Vec3 shift(const Vec3& from, const Vec3& to) const {
        return select(abs(dot(from, axis)) < 0.1f, radius, 0.0f) * (from - to);
    }
    CAIRN_INLINE Trust trust(u32 slot) const { return Trust((trusts >> (2u * slot)) & 3u); }
    CAIRN_INLINE void set_trust(u32 slot, Trust value) {
        trusts = (trusts & ~(3u << (2u * slot))) | (u32(value) << (2u * slot));
    }
};

CAIRN_INLINE void turn_manifold(Manifold& manifold, const Vec3& normal, const Gathering& rules) {
    const Vec3 shift = rules.shift(manifold.normal, normal);
    for (u32 k = 0u; k < max_manifold_points; ++k) manifold.points[k].position += shift;
    manifold.normal = normal;
}

struct FlatPoint {
    float x, y, separation;
};

/// Of a full manifold's points and one more, leaves out the one that matters least.
CAIRN_KERNEL void exchange_point(Manifold& manifold, const ManifoldPoint& point, const Gathering& rules) {
    const Vec3 x = perpendicular(manifold.normal);
    const Vec3 y = cross(manifold.normal, x);
    Patch<FlatPoint, max_manifold_points + 1u> patch = {};
    for (u32 k = 0u; k < max_manifold_points; ++k) {
        const Vec3 offset = manifold.points[k].position - point.position;
        patch.points[k] = {dot(offset, x), dot(offset, y), manifold.points[k].separation};
    }
    patch.points[max_manifold_points] = {0.0f, 0.0f, point.separation};
    patch.count = max_manifold_points + 1u;
    const u32 kept = reduce_patch(patch, rules.margin, rules.tolerance);
    if ((kept >> max_manifold_points) != 0u) manifold.points[lowest_bit(~kept)] = point;
}

CAIRN_INLINE void admit_point(Manifold& manifold, const ManifoldPoint& point, const Gathering& rules) {
    if (manifold.count < max_manifold_points) {
        add_point(manifold, point);
    } else {
        exchange_point(manifold, point, rules);
    }
}

/// The deepest point gives a manifold its normal; of points equally deep, the most trusted.
CAIRN_INLINE void join_manifold(MeshManifolds& out, Gathering& rules, u32 slot, const Touch& touch,
                                ManifoldPoint point) {
    Manifold& manifold = out.manifolds[slot];
    const Trust held = rules.trust(slot);
    const float lead = select(touch.trust == held, 0.0f, select(u32(touch.trust) > u32(held), -1.0f, 1.0f));
    if (point.separation < manifold.gap - lead * rules.tolerance) {
        turn_manifold(manifold, touch.normal, rules);
        manifold.gap = point.separation;
        out.materials[slot] = touch.material;
        rules.set_trust(slot, touch.trust);
    }
    point.position += rules.shift(touch.normal, manifold.normal);

    for (u32 k = 0u; k < max_manifold_points; ++k) {
        if (k >= manifold.count) continue;
        const Vec3 aside = cross(manifold.points[k].position - point.position, manifold.normal);
        if (length_squared(aside) > 9.0f * rules.tolerance * rules.tolerance) continue;
        if (point.separation < manifold.points[k].separation) manifold.points[k] = point;
        return;
    }
    admit_point(manifold, point, rules);
}

struct Likeness {
    u32 slot, other;
    float cosine;
};

CAIRN_INLINE Likeness most_alike_pair(const MeshManifolds& out) {
    Likeness best = {0u, 0u, -2.0f};
    for (u32 slot = 1u; slot < out.count; ++slot) {
        for (u32 other = 0u; other < slot; ++other) {
            const float cosine = dot(out.manifolds[slot].normal, out.manifolds[other].normal);
            if (cosine > best.cosine) best = {slot, other, cosine};
        }
    }
    return best;
}

/// Adds a point that is within the margin. If it needs a manifold and none is free, the two most alike merge.
CAIRN_KERNEL void gather_point(MeshManifolds& out, Gathering& rules, const Touch& touch,
                               const ManifoldPoint& point) {
    Likeness nearest = {0u, 0u, -2.0f};
    u32 slot = none;
    for (u32 k = 0u; k < out.count && slot == none; ++k) {
        const float cosine = dot(out.manifolds[k].normal, touch.normal);
        if (cosine > nearest.cosine) nearest = {k, k, cosine};
        if (cosine > rules.merge_cosine && out.materials[k] == touch.material) slot = k;
    }

    Likeness pair = {};
    u32 moving = 0u;
    if (slot == none && out.count == max_mesh_manifolds) {
        pair = most_alike_pair(out);
        slot = select(pair.cosine > nearest.cosine, none, nearest.slot);
        moving = select(slot == none, out.manifolds[pair.slot].count, 0u);
    }
    // One call serves both cases, since a GPU inlines it.
    for (u32 k = 0u; k < select(slot == none, moving, 1u); ++k) {
        const Touch evicted = {out.manifolds[pair.slot].normal, rules.trust(pair.slot),
                               out.materials[pair.slot]};
        join_manifold(out, rules, select(slot == none, pair.other, slot), slot == none ? evicted : touch,
                      slot == none ? out.manifolds[pair.slot].points[k] : point);
    }
    if (slot != none) return;

    slot = select(moving != 0u, pair.slot, out.count);
    out.count = max(out.count, slot + 1u);
    out.manifolds[slot] = {touch.normal, 1u, point.separation, {point, point, point, point}};
    out.materials[slot] = touch.material;
    rules.set_trust(slot, touch.trust);
}

CAIRN_INLINE void remove_manifold(MeshManifolds& out, Gathering& rules, u32 slot) {
    --out.count;
    out.manifolds[slot] = out.manifolds[out.count];
    out.materials[slot] = out.materials[out.count];
    rules.set_trust(slot, rules.trust(out.count));
}

/// Whether all of one manifold's points lie on or behind the plane of another.
CAIRN_INLINE bool lies_behind(const Manifold& manifold, const Manifold& front, float tolerance) {
    float plane = 0.0f;
    float deepest = huge;
    float top = -huge;
    for (u32 k = 0u; k < max_manifold_points; ++k) {
        if (k < front.count && front.points[k].separation < deepest) {
            deepest = front.points[k].separation;
            plane = dot(front.normal, front.points[k].position);
        }
        if (k < manifold.count) top = max(top, dot(front.normal, manifold.points[k].position));
    }
    return top <= plane + tolerance;
}

/// The most trusted manifold that hides this one, or `none`.
CAIRN_INLINE u32 hidden_by(const MeshManifolds& out, const Gathering& rules, u32 slot) {
    const Trust trust = rules.trust(slot);
    u32 front = none;
    for (u32 other = 0u; other < out.count && trust != Trust::Face; ++other) {
        if (rules.trust(other) == Trust::Guess) continue;
        const bool is_face = rules.trust(other) == Trust::Face;
        // A ghost of an edge is never the deeper of the two.
        const float allowance = select(trust == Trust::Guess, huge, select(is_face, rules.graze, 0.0f));
        if (out.manifolds[other].gap >= out.manifolds[slot].gap + allowance ||
            !lies_behind(out.manifolds[slot], out.manifolds[other], 0.5f * rules.tolerance))
            continue;
        if (is_face) return other;
        front = min(front, other);
    }
    return front;
}

/// A convex shape that is held in front of a plane cannot reach what lies on or behind it. This removes the
/// ghosts that adjacency cannot: at T-junctions, slivers, overlapping triangles and the far side of a vertex.
/// A hidden manifold with much the same normal may soon bear weight, so it is only turned, except on a ball.
CAIRN_INLINE void remove_hidden(MeshManifolds& out, Gathering& rules, bool is_ball) {
    for (u32 rest = out.count; rest > 0u; --rest) {
        const u32 slot = rest - 1u;
        const u32 front = hidden_by(out, rules, slot);
        if (front == none) continue;
        const Vec3 normal = out.manifolds[front].normal;
        if (!is_ball && dot(normal, out.manifolds[slot].normal) > 0.995f) {
            turn_manifold(out.manifolds[slot], normal, rules);
        } else {
            remove_manifold(out, rules, slot);
        }
    }
}

/// For a shape that is not convex: guesses give way to a trusted manifold that is about as deep.
CAIRN_INLINE void remove_guesses(MeshManifolds& out, Gathering& rules) {
    float trusted = huge;
    for (u32 slot = 0u; slot < out.count; ++slot) {
        if (rules.trust(slot) != Trust::Guess) trusted = min(trusted, out.manifolds[slot].gap);
    }
    for (u32 rest = out.count; rest > 0u; --rest) {
        const float gap = out.manifolds[rest - 1u].gap;
        if (rules.trust(rest - 1u) == Trust::Guess && trusted < gap + max(rules.graze, -0.5f * gap))
            remove_manifold(out, rules, rest - 1u);
    }
}

}  // namespace cairn::core
