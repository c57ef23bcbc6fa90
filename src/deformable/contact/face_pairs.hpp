/// Visits the pairs of a vertex and a face, and of two edges, that one face has with those near it.
#pragma once

#include "deformable/contact/clearance.hpp"
#include "deformable/contact/face_tree.hpp"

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

/// Around a face's corners, its edges and all of it, in the axes of the face that searches.
struct PartBoxes {
    Aabb of[7];
};

CAIRN_INLINE PartBoxes boxes_of_parts(const FaceView& face, const Mat3& axes, float time, float reach) {
    PartBoxes boxes;
    for (u32 k = 0; k < 3u; ++k) {
        const Vec3 now = transpose_times(axes, column(face.at, k));
        const Vec3 then = now + time * transpose_times(axes, column(face.velocity, k));
        boxes.of[k] = inflate({min(now, then), max(now, then)}, reach);
    }
    for (u32 k = 0; k < 3u; ++k) boxes.of[3u + k] = merge(boxes.of[k], boxes.of[next_axis(k)]);
    boxes.of[6] = merge(boxes.of[3], boxes.of[2]);
    return boxes;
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
    const PartBoxes boxes_a = boxes_of_parts(a, axes, faces.horizon(), 0.0f);

    const Tree& tree = faces.tree;
    TreeWalk walk = start_walk(tree, child_box(tree.nodes[tree.ancestor(face, 0u)], face % tree_arity));
    u32 level = tree.height;
    while (true) {
        const u32 other = faces.next_face(walk, level, meets_itself && faces.part != none ? face : first,
                                          meets_itself ? face : end - 1u);
        if (other == none) return;
        const Whose its = matter.whose_face(other);
        if (!may_touch(matter, own.id, its.id)) continue;
        const Corners corners = corners_of(matter, its);
        u32 pairs = pairs_to_test(a.corners, a.owned, corners, faces.owned[other]);
        if (pairs == 0u || (other < face && !matter.is_asleep(its.id) && visitor.leaves_to(corners)))
            continue;

        const FaceView b = view_of_face(faces, other, corners, its, origin);
        const float reach = visitor.reach(own.id, its.id);
        const PartBoxes boxes_b = boxes_of_parts(b, axes, faces.horizon(), reach);
        for (; pairs != 0u; pairs &= pairs - 1u) {
            const u32 pair = lowest_bit(pairs);
            const u32 part_a = pair < 3u ? pair : pair < 6u ? 6u : 1u + pair / 3u;
            const u32 part_b = pair < 3u ? 6u : pair < 6u ? pair - 3u : 3u + pair % 3u;
            if (overlaps(boxes_a.of[part_a], boxes_b.of[part_b])) visitor.visit(a, b, near_parts(a, b, pair));
        }
    }
}

}  // namespace cairn::core
