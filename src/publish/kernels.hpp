/// Packs what a renderer binds into one buffer, laid out as in cairn/render.hpp.
#pragma once

#include "world/pose_history.hpp"

namespace cairn::core {

/// As in `cairn::pose_flag`.
namespace shown {
constexpr u32 exists = 1u;
constexpr u32 enabled = 2u;
constexpr u32 dynamic = 4u;
constexpr u32 kinematic = 8u;
constexpr u32 asleep = 16u;
}  // namespace shown

/// Floats travel as their bits, since flags that passed for denormal floats could be flushed to zero.
/// It is not `alignas(16)`, which would make it a vector in WGSL, whose words threads cannot write apart.
struct Quad {
    u32 words[4];
};

CAIRN_INLINE Quad quad_of(const Vec3& v, u32 w) { return {{bits_of(v.x), bits_of(v.y), bits_of(v.z), w}}; }

CAIRN_INLINE Vec3 vector_in(const Quad& q) {
    return {float_of(q.words[0u]), float_of(q.words[1u]), float_of(q.words[2u])};
}

/// Each array starts at so many quads into the buffer. One that is not wanted starts at `none`.
struct Packing {
    Span<Quad> quads;
    Span<u32> world;
    u32 rows;   ///< Of poses, in each world.
    u32 slots;  ///< Of visuals, in each world.
    u32 previous, current, visual_bodies, bounds, matrices;

    CAIRN_INLINE u32 row_of(u32 body) const { return world[0u] * rows + body; }

    CAIRN_INLINE void set_pose(u32 array, u32 row, const Transform& pose, u32 flags) const {
        const Quat q = pose.rotation;
        quads[array + 2u * row] = quad_of(pose.position, flags);
        quads[array + 2u * row + 1u] = quad_of({q.x, q.y, q.z}, bits_of(q.w));
    }

    CAIRN_INLINE Transform pose(u32 array, u32 row) const {
        const Quad rotation = quads[array + 2u * row + 1u];
        const Vec3 axis = vector_in(rotation);
        return {{axis.x, axis.y, axis.z, float_of(rotation.words[3u])}, vector_in(quads[array + 2u * row])};
    }

    CAIRN_INLINE u32 flags(u32 row) const { return quads[current + 2u * row].words[3u]; }

    CAIRN_INLINE void set_visual_body(u32 place, u32 row) const {
        quads[visual_bodies + place / 4u].words[place % 4u] = row;
    }
};

CAIRN_INLINE u32 shown_flags(u32 flags) {
    return shown::exists | select(has(flags, body_flag::enabled), shown::enabled, 0u) |
           select(has(flags, body_flag::dynamic), shown::dynamic, 0u) |
           select(has(flags, body_flag::kinematic), shown::kinematic, 0u) |
           select(is_asleep(flags), shown::asleep, 0u);
}

/// It runs in a halted world too, and shows the last good step.
struct PublishPoses {
    Bodies bodies;
    PoseHistory history;
    Packing out;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return out.rows; }

    CAIRN_KERNEL void operator()(u32 body) const {
        Transform before = {no_rotation(), splat(0.0f)};
        Transform now = before;
        u32 flags = 0u;
        if (body != world_body && has(bodies.flags(body), body_flag::exists)) {
            const Vec3 center = bodies.properties[body].local_center;
            const BodyPose pose = bodies.poses[body];
            now = {pose.rotation, origin_of(pose, center)};
            before = now;
            if (history.has_moved(body, bodies.generations[body], pose)) {
                const BodyPose start = history.steps[body].start;
                before = {start.rotation, origin_of(start, center)};
            }
            flags = shown_flags(bodies.flags(body));
        }
        out.set_pose(out.previous, out.row_of(body), before, flags);
        out.set_pose(out.current, out.row_of(body), now, flags);
    }
};

struct alignas(16) VisualRecord {
    Mat3 axes;  ///< With `origin`, from its own frame to the body's.
    Vec3 origin;
    Vec3 box_center;  ///< In the body's frame.
    u32 body;
    Vec3 half_extents;  ///< Along `axes`.
    u32 generation;
};

CAIRN_INLINE float cosine_between(const Quat& a, const Quat& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// The rotation takes the shorter way.
CAIRN_INLINE Transform blend(const Transform& a, const Transform& b, float alpha) {
    const Quat p = a.rotation;
    const Quat q = b.rotation;
    const float s = (1.0f - alpha) * sign_of(cosine_between(p, q));
    return {normalize(
                {s * p.x + alpha * q.x, s * p.y + alpha * q.y, s * p.z + alpha * q.z, s * p.w + alpha * q.w}),
            b.position + (1.0f - alpha) * (a.position - b.position)};
}

CAIRN_INLINE Aabb box_at(const Transform& pose, const VisualRecord& visual) {
    const Mat3 turn = matrix_of(pose.rotation);
    const Vec3 half = visual.half_extents.x * abs(turn * visual.axes.x) +
                      visual.half_extents.y * abs(turn * visual.axes.y) +
                      visual.half_extents.z * abs(turn * visual.axes.z);
    const Vec3 center = pose * visual.box_center;
    return {center - half, center + half};
}

/// A point at r from the body's origin that turns by θ leaves its chord by at most r (1 - cos(θ / 2)).
CAIRN_INLINE Aabb swept_box(const Transform& from, const Transform& to, const VisualRecord& visual) {
    const float radius = length(visual.box_center) + visual.half_extents.x * length(visual.axes.x) +
                         visual.half_extents.y * length(visual.axes.y) +
                         visual.half_extents.z * length(visual.axes.z);
    const float bulge = radius * max(1.0f - abs(cosine_between(from.rotation, to.rotation)), 0.0f);
    return inflate(merge(box_at(from, visual), box_at(to, visual)), bulge);
}

/// Follows `PublishPoses`.
struct PublishVisuals {
    Bodies bodies;
    Span<VisualRecord> chosen;
    Packing out;
    float alpha;
    bool are_chosen;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return out.slots; }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const VisualRecord visual = visual_in(slot);
        const u32 place = out.world[0u] * out.slots + slot;
        const u32 row = row_of(visual);
        out.set_visual_body(place, row);
        if (out.matrices != none) set_matrix(out.matrices + 4u * place, visual, row);
        if (out.bounds != none) set_bounds(out.bounds + 2u * place, visual, row);
    }

    /// Unless others were chosen, each body is a visual, in a cube around its colliders.
    CAIRN_INLINE VisualRecord visual_in(u32 slot) const {
        if (are_chosen) return chosen[slot];
        return {matrix_of(no_rotation()),
                splat(0.0f),
                bodies.properties[slot].local_center,
                slot,
                splat(bodies.properties[slot].reach),
                bodies.generations[slot]};
    }

    CAIRN_INLINE u32 row_of(const VisualRecord& visual) const {
        if (visual.body >= out.rows || bodies.generations[visual.body] != visual.generation) return none;
        const u32 row = out.row_of(visual.body);
        return out.flags(row) != 0u ? row : none;
    }

    /// An empty slot gets zeros, which draw nothing.
    CAIRN_INLINE void set_matrix(u32 first, const VisualRecord& visual, u32 row) const {
        if (row == none) {
            for (u32 k = 0; k < 4u; ++k) out.quads[first + k] = quad_of(splat(0.0f), 0u);
            return;
        }
        const Transform pose = blend(out.pose(out.previous, row), out.pose(out.current, row), alpha);
        const Mat3 turn = matrix_of(pose.rotation);
        out.quads[first] = quad_of(turn * visual.axes.x, 0u);
        out.quads[first + 1u] = quad_of(turn * visual.axes.y, 0u);
        out.quads[first + 2u] = quad_of(turn * visual.axes.z, 0u);
        out.quads[first + 3u] = quad_of(pose * visual.origin, bits_of(1.0f));
    }

    CAIRN_INLINE void set_bounds(u32 first, const VisualRecord& visual, u32 row) const {
        Aabb box = {splat(0.0f), splat(0.0f)};
        u32 flags = 0u;
        if (row != none) {
            box = swept_box(out.pose(out.previous, row), out.pose(out.current, row), visual);
            flags = out.flags(row);
        }
        out.quads[first] = quad_of(box.low, flags);
        out.quads[first + 1u] = quad_of(box.high, 0u);
    }
};

}  // namespace cairn::core
