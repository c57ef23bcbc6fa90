/// Visits the pairs of a vertex and a face, and of two edges, that one face has with those near it.
#pragma once

#include "deformable/contact/clearance.hpp"
#include "deformable/contact/face_tree.hpp"
#include "kernel/convoy.hpp"

namespace cairn::core {

struct FaceView {
    Whose own;
    Corners corners;
    Mat3 at;  ///< From the first corner of the face that searches.
    Mat3 velocity;
    u32 owned;
};

/// Where a part of face a is nearest to a part of face b.
struct NearParts {
    Vec3 weights_a, weights_b;
    u32 corners_a, corners_b;  ///< A bit for each that the parts have.
    Vec3 normal;               ///< Towards a.
    float distance;
};

/// The shares of two segments at their nearest points, in x and y.
CAIRN_INLINE Vec3 nearest_shares(const Vec3& between, const Vec3& a, const Vec3& b) {
    const Vec3 across = cross(a, b);
    const float area = length_squared(across);
    const float first = area > 1e-9f * length_squared(a) * length_squared(b)
                            ? clamp(dot(cross(b, between), across) / area, 0.0f, 1.0f)
                            : 0.5f;
    const float on_b = clamp(dot(between + first * a, b) * inverse_or_zero(length_squared(b)), 0.0f, 1.0f);
    return {clamp(dot(on_b * b - between, a) * inverse_or_zero(length_squared(a)), 0.0f, 1.0f), on_b, 0.0f};
}

CAIRN_INLINE u32 ends_of_edge(u32 k) { return 1u << k | 1u << next_axis(k); }

/// A bit for each edge of a face that has this particle for an end.
CAIRN_INLINE u32 edges_at_particle(const Corners& face, u32 particle) {
    return select(face.a == particle, 5u, 0u) | select(face.b == particle, 3u, 0u) |
           select(face.c == particle, 6u, 0u);
}

/// Pairs 0 to 2 have a corner of a, and 3 to 5 one of b. The next nine have two edges. None shares a
/// particle.
CAIRN_INLINE u32 pairs_to_test(const Corners& a, u32 owned_a, const Corners& b, u32 owned_b) {
    u32 pairs = 0;
    for (u32 k = 0; k < 3u; ++k) {
        const u32 joined = edges_at_particle(b, a.at(k));
        pairs |= select(joined == 0u, owned_a & 1u << k, 0u) |
                 select(a.holds(b.at(k)), 0u, (owned_b & 1u << k) << 3u);
        const u32 edges = owned_b >> 3u & 7u & ~(joined | edges_at_particle(b, a.at(next_axis(k))));
        pairs |= select(has(owned_a, 8u << k), edges << (6u + 3u * k), 0u);
    }
    return pairs;
}

CAIRN_INLINE NearParts near_parts(const FaceView& a, const FaceView& b, u32 pair) {
    NearParts near = {};
    if (pair < 6u) {
        const bool of_a = pair < 3u;
        const u32 k = of_a ? pair : pair - 3u;
        const bool is_segment = of_a ? b.corners.is_segment() : a.corners.is_segment();
        Vec3 on_face = nearest_weights(of_a ? b.at - column(a.at, k) : a.at - column(b.at, k));
        if (is_segment) on_face = {on_face.x, on_face.y + on_face.z, 0.0f};
        const u32 whole = is_segment ? 3u : 7u;
        near.weights_a = select(of_a, along_axis(k, 1.0f), on_face);
        near.weights_b = select(of_a, on_face, along_axis(k, 1.0f));
        near.corners_a = select(of_a, 1u << k, whole);
        near.corners_b = select(of_a, whole, 1u << k);
    } else {
        const u32 i = (pair - 6u) / 3u;
        const u32 j = (pair - 6u) % 3u;
        const Vec3 shares =
            nearest_shares(column(a.at, i) - column(b.at, j), column(a.at, next_axis(i)) - column(a.at, i),
                           column(b.at, next_axis(j)) - column(b.at, j));
        near.weights_a = along_axis(i, 1.0f - shares.x) + along_axis(next_axis(i), shares.x);
        near.weights_b = along_axis(j, 1.0f - shares.y) + along_axis(next_axis(j), shares.y);
        near.corners_a = ends_of_edge(i);
        near.corners_b = ends_of_edge(j);
    }
    const Vec3 offset = a.at * near.weights_a - b.at * near.weights_b;
    near.distance = length(offset);
    near.normal = inverse_or_zero(near.distance) * offset;
    return near;
}

CAIRN_INLINE FaceView view_of_face(const FaceTree& faces, u32 face, const Corners& corners, const Whose& own,
                                   const Vec3& origin) {
    return {own, corners, positions_of(faces.matter, corners) - origin, velocities_of(faces.matter, corners),
            faces.owned[face]};
}

/// Around a face's corners, in the axes of the face that searches. Named, as a GPU would keep an array in
/// memory.
struct CornerBoxes {
    Aabb x, y, z;
};

CAIRN_INLINE Aabb box_of_corner(const Vec3& at, const Vec3& velocity, const Mat3& axes, float time,
                                float reach) {
    const Vec3 now = transpose_times(axes, at);
    const Vec3 then = now + time * transpose_times(axes, velocity);
    return inflate({min(now, then), max(now, then)}, reach);
}

CAIRN_INLINE CornerBoxes boxes_of_corners(const FaceView& face, const Mat3& axes, float time, float reach) {
    return {box_of_corner(face.at.x, face.velocity.x, axes, time, reach),
            box_of_corner(face.at.y, face.velocity.y, axes, time, reach),
            box_of_corner(face.at.z, face.velocity.z, axes, time, reach)};
}

CAIRN_INLINE u32 overlapped(const CornerBoxes& three, const Aabb& box) {
    return u32(overlaps(three.x, box)) | u32(overlaps(three.y, box)) << 1u |
           u32(overlaps(three.z, box)) << 2u;
}

/// Those of the pairs whose boxes overlap.
CAIRN_INLINE u32 pairs_in_reach(u32 pairs, const CornerBoxes& a, const CornerBoxes& b) {
    const CornerBoxes edges_a = {merge(a.x, a.y), merge(a.y, a.z), merge(a.z, a.x)};
    const CornerBoxes edges_b = {merge(b.x, b.y), merge(b.y, b.z), merge(b.z, b.x)};
    u32 near = 0;
    if ((pairs & 7u) != 0u) near |= overlapped(a, merge(edges_b.x, b.z));
    if ((pairs & 7u << 3u) != 0u) near |= overlapped(b, merge(edges_a.x, a.z)) << 3u;
    if ((pairs & 7u << 6u) != 0u) near |= overlapped(edges_b, edges_a.x) << 6u;
    if ((pairs & 7u << 9u) != 0u) near |= overlapped(edges_b, edges_a.y) << 9u;
    if ((pairs & 7u << 12u) != 0u) near |= overlapped(edges_b, edges_a.z) << 12u;
    return pairs & near;
}

CAIRN_INLINE Mat3 axes_of(const Mat3& at) {
    const Vec3 along = normalize_or(at.y - at.x, {1.0f, 0.0f, 0.0f});
    const Vec3 normal = normalize_or(cross(along, at.z - at.x), perpendicular(along));
    return {along, normal, cross(along, normal)};
}

/// Of two faces that both search, the first visits the pair. Faces come in the order of their blocks.
template <class Visitor>
CAIRN_INLINE void visit_near_parts(const FaceTree& faces, u32 face, Visitor& visitor) {
    const Matter& matter = faces.matter;
    const Whose own = matter.whose_face(face);
    const Vec3 origin = matter.position(corners_of(matter, own).a);
    const FaceView a = view_of_face(faces, face, corners_of(matter, own), own, origin);
    const u32 first = face - own.local;
    const u32 end = first + divide_up(matter.build(own.id).mesh.faces, block_faces) * block_faces;
    const bool meets_itself = may_touch(matter, own.id, own.id);
    const Mat3 axes = axes_of(a.at);
    const CornerBoxes boxes_a = boxes_of_corners(a, axes, faces.horizon(), 0.0f);

    const Tree& tree = faces.tree;
    TreeWalk walk = start_walk(tree, child_box(tree.nodes[tree.ancestor(face, 0u)], face % tree_arity));
    u32 level = tree.height;
    const Convoy convoy = form_convoy();
    FaceView b = a;
    u32 other = face;
    u32 pairs = 0;
    // In each round a thread visits one pair, and first takes the next face if it has none left.
    while (convoy.any(other != none)) {
        const bool moves_on = other != none && pairs == 0u;
        if (moves_on)
            other = faces.next_face(walk, level, meets_itself && faces.part != none ? face : first,
                                    meets_itself ? face : end - 1u);
        convoy.wait();
        if (moves_on && other != none) {
            const Whose its = matter.whose_face(other);
            const Corners corners = corners_of(matter, its);
            if (may_touch(matter, own.id, its.id) &&
                !(other < face && !matter.is_asleep(its.id) && visitor.leaves_to(corners)))
                pairs = pairs_to_test(a.corners, a.owned, corners, faces.owned[other]);
            if (pairs != 0u) {
                b = view_of_face(faces, other, corners, its, origin);
                pairs =
                    pairs_in_reach(pairs, boxes_a,
                                   boxes_of_corners(b, axes, faces.horizon(), visitor.reach(own.id, its.id)));
            }
        }
        convoy.wait();
        if (pairs != 0u) visitor.visit(a, b, near_parts(a, b, lowest_bit(pairs)));
        pairs &= pairs - 1u;
    }
}

}  // namespace cairn::core
