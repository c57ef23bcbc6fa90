/// The narrow phase: where two shapes touch. docs/shapes.md says how each pair is treated.
#pragma once

#include "geometry/collide_boxes.hpp"
#include "geometry/collide_capsule_box.hpp"
#include "geometry/collide_general.hpp"
#include "geometry/collide_round.hpp"

namespace cairn::core {

/// Pairs that run the same code, and so share a kernel. A plane counts as a box.
enum class PairKind : u32 {
    Round,       ///< Spheres and capsules with each other, and a sphere with a box.
    CapsuleBox,  ///< A capsule with a box.
    Boxes,       ///< A box with a box.
    General,     ///< Anything with a tapered capsule, cylinder or hull; and two planes, which never touch.
};

constexpr u32 pair_kind_count = 4;

CAIRN_INLINE PairKind pair_kind(ShapeKind a, ShapeKind b) {
    constexpr u32 sphere = 1u << u32(ShapeKind::Sphere);
    constexpr u32 capsule = 1u << u32(ShapeKind::Capsule);
    constexpr u32 box = 1u << u32(ShapeKind::Box);
    constexpr u32 plane = 1u << u32(ShapeKind::Plane);
    const u32 present = (1u << u32(a)) | (1u << u32(b));
    if ((present & ~(sphere | capsule | box | plane)) != 0u || present == plane) return PairKind::General;
    if ((present & sphere) != 0u || present == capsule) return PairKind::Round;
    return (present & capsule) != 0u ? PairKind::CapsuleBox : PairKind::Boxes;
}

/// The points at which two shapes are less than `margin` apart. `kind` must be their `pair_kind`, and only
/// `General` reads `geometry`.
template <PairKind kind>
CAIRN_INLINE Manifold collide(const Shape& a, const Shape& b, const Transform& b_in_a, float margin,
                              [[maybe_unused]] Geometry geometry) {
    if constexpr (kind == PairKind::Round) {
        return collide_round(a, b, b_in_a, margin);
    } else if constexpr (kind == PairKind::CapsuleBox) {
        return collide_capsule_box(a, b, b_in_a, margin);
    } else if constexpr (kind == PairKind::Boxes) {
        return collide_boxes(a, b, b_in_a, margin);
    } else {
        return collide_general(a, b, b_in_a, margin, geometry);
    }
}

}  // namespace cairn::core
