/// The manifold that leads a buried shape out.
#pragma once

#include "geometry/burial.hpp"
#include "geometry/faces.hpp"
#include "geometry/mesh_manifolds.hpp"
#include "geometry/pieces.hpp"

namespace cairn::core {

CAIRN_INLINE Escape escape_from(const PlacedShape& convex, const Vec3& point, float /*radius*/,
                                Geometry geometry) {
    const Face face = outermost_face(convex, point, geometry);
    return {face.distance < convex.skin, face.normal, convex.skin - face.distance, none};
}

struct Unearthing {
    Manifold manifold;  ///< With the host as A, and no points unless the guest is buried.
    u32 material;
};

/// A convex guest goes by its middle, and a distance field by its balls. Any other mesh is never found
/// buried. `pose` is the guest's in the host's frame.
template <class Host>
CAIRN_INLINE Unearthing unearth(const Host& host, const Shape& guest, const Transform& pose,
                                const Gathering& rules, Geometry geometry) {
    const bool as_balls = has_sdf(guest, geometry);
    const u32 balls = select(as_balls, sdf_ball_count, select(guest.kind == ShapeKind::Mesh, 0u, 1u));
    Unearthing found = {no_contact(0.0f), none};
    Vec3 way = splat(0.0f);
    // Balls may disagree on the way out, so a first round takes their vote.
    for (u32 round = 0u; round < 2u && (round == 0u || length_squared(way) > 0.0f); ++round) {
        found.manifold.normal = normalize_or(way, found.manifold.normal);
        for (u32 k = 0u; k < balls; ++k) {
            const InnerBall ball = as_balls ? mesh_layout(guest, geometry).sdf(geometry).ball(k, geometry)
                                            : InnerBall{middle_of(guest, geometry), guest.inner_radius};
            const Vec3 center = pose * ball.center;
            const Escape escape = escape_from(host, center, ball.radius, geometry);
            if (!escape.needed) continue;
            const float overlap = escape.depth + ball.radius;
            found.material = escape.material;
            if (round == 0u) {
                way += overlap * escape.normal;
            } else {
                admit_point(found.manifold, {center + escape.depth * found.manifold.normal, -overlap, ~k},
                            rules);
            }
        }
    }
    return found;
}

}  // namespace cairn::core
