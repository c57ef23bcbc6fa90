/// Contact between deformables, and of one with itself, after Chen and others, "Offset geometric contact".
///
/// A face is offset by its radius only along its normal, and an edge or a vertex only in the directions in
/// which it stands out from its neighbours. So forces are normal to the surface, and a cloth may be thicker
/// than its triangles are wide.
#pragma once

#include "deformable/contact/guard.hpp"

namespace cairn::core {

/// The sines of the angles by which a neighbour may stand out farther.
constexpr float corner_slack = 0.1f;
constexpr float crossing_slack = 0.5f;

/// Parts outside each other's blocks still keep this share of their thickness apart, clear of the guard.
constexpr float core_share = 0.25f;

/// Keeps a face's nearest touches.
struct TouchKeeper {
    Matter matter;
    Bounds bounds;
    Span<ParticleTouch> touches;
    u32 first_slot;
    float horizon;
    u32 count;
    float ranks[max_mutual_touches];

    CAIRN_INLINE bool leaves_to(const Corners& /*other*/) const { return true; }

    /// Parts that stay this far apart do not matter.
    CAIRN_INLINE float reach(u32 a, u32 b) const {
        return (1.0f + touch_slack) * (matter.build(a).radius + matter.build(b).radius);
    }

    CAIRN_INLINE void visit(const FaceView& a, const FaceView& b, const NearParts& near) {
        const float thickness = matter.build(a.own.id).radius + matter.build(b.own.id).radius;
        const float speed = dot(near.normal, a.velocity * near.weights_a - b.velocity * near.weights_b);
        const float coming = near.distance + horizon * min(speed, 0.0f);
        if (is_guarded(matter, a.own.id, b.own.id) && near.distance < (1.0f + touch_slack) * thickness)
            bounds.tighten(a, b, near, 0.5f * (near.distance - guard_share * thickness));
        if (coming > (1.0f + touch_slack) * thickness || near.distance < 1e-4f * thickness) return;
        const float offset = share_kept(a, b, near) * thickness;
        if (offset == 0.0f || coming > (1.0f + touch_slack) * offset) return;
        const float rank = coming / offset;

        u32 place = count;
        if (count == max_mutual_touches) {
            place = 0u;
            for (u32 k = 1; k < max_mutual_touches; ++k) place = ranks[k] > ranks[place] ? k : place;
            if (rank >= ranks[place]) return;
        }
        count = max(count, place + 1u);
        ranks[place] = rank;
        keep(first_slot + place, a, b, near, offset);
    }

    /// Of their thickness. It is 0 if another pair stands for this one.
    CAIRN_INLINE float share_kept(const FaceView& a, const FaceView& b, const NearParts& near) const {
        const bool from_a = (near.corners_a & (near.corners_a - 1u)) == 0u;
        const bool from_b = (near.corners_b & (near.corners_b - 1u)) == 0u;
        const u32 at_a = corners_in(near.weights_a);
        const u32 at_b = corners_in(near.weights_b);
        // The ends of edges are the vertices' business.
        if (!from_a && !from_b && (at_a != near.corners_a || at_b != near.corners_b)) return 0.0f;
        const float slack = from_a || from_b ? corner_slack : crossing_slack;
        for (u32 side = from_a ? 1u : 0u; side < (from_b ? 1u : 2u); ++side) {
            const FaceView face = side == 0u ? a : b;
            const u32 corners = side == 0u ? at_a : at_b;
            if (corners == 7u) continue;
            const u32 k = corners == 5u ? 2u : lowest_bit(corners);
            const bool is_edge = corners != 1u << k;
            if (!has(face.owned, (is_edge ? 8u : 1u) << k)) return 0.0f;
            if (!stands_out(face, k, is_edge, side == 0u ? -near.normal : near.normal, slack))
                return core_share;
        }
        return 1.0f;
    }

    /// Whether the direction is in the block of corner k, or of the edge that starts there.
    CAIRN_INLINE bool stands_out(const FaceView& face, u32 k, bool is_edge, const Vec3& direction,
                                 float slack) const {
        const MeshView mesh = matter.mesh(face.own.id);
        const u32 first = matter.first_particle(face.own.id);
        const Vec3 origin = matter.position(face.corners.at(k));
        const Ring ring = mesh.ring(face.corners.at(k) - first);
        for (u32 place = ring.begin; place < ring.end; ++place) {
            const u32 local = mesh.in_ring(place);
            const Corners other = corners_of(matter, {face.own.id, local});
            if ((is_edge && !other.holds(face.corners.at(next_axis(k)))) ||
                matter.all.torn[matter.first_face(face.own.id) + local] != 0u)
                continue;
            const Mat3 at = positions_of(matter, other) - origin;
            if (largest(transpose_times(at, direction) - slack * lengths_of(at)) > 0.0f) return false;
        }
        return true;
    }

    /// The two parts have at most four corners between them.
    CAIRN_INLINE void keep(u32 slot, const FaceView& a, const FaceView& b, const NearParts& near,
                           float offset) const {
        ParticleTouch touch = {};
        u32 rest = near.corners_a | near.corners_b << 3u;
        for (u32 k = 0; k < 4u; ++k) {
            const u32 corner = lowest_bit(rest);
            rest &= rest - 1u;
            touch.particles[k] = corner < 3u ? a.corners.at(corner) : b.corners.at(corner - 3u);
            touch.weights[k] = corner < 3u   ? component(near.weights_a, corner)
                               : corner < 6u ? -component(near.weights_b, corner - 3u)
                                             : 0.0f;
        }
        touch.plane = {
            near.normal, offset,
            splat(0.0f), none,
            splat(0.0f), 0.5f * (matter.build(a.own.id).friction + matter.build(b.own.id).friction)};
        touches[slot] = touch;
    }
};

struct FindTouches {
    FaceTree faces;
    Bounds bounds;
    Span<ParticleTouch> touches;
    u32 touches_per_face;
    List listed;

    static constexpr u32 cpu_grain = 32;

    CAIRN_KERNEL u32 size() const { return faces.matter.awake_faces(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 face = faces.matter.awake_face(i);
        if (faces.owned[face] == 0u) return;
        TouchKeeper keeper = {faces.matter,    bounds, touches, face * touches_per_face + max_pokes,
                              faces.horizon(), 0u,     {}};
        visit_near_parts(faces, face, keeper);
        for (u32 k = 0; k < keeper.count; ++k) listed.push(keeper.first_slot + k);
    }
};

}  // namespace cairn::core
