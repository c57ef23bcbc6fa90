#pragma once

#include "geometry/shape.hpp"

namespace cairn::core {

/// Pairs that run the same code, and so share a kernel. A plane counts as a box.
enum class PairKind : u32 {
    Round,       ///< Spheres and capsules with each other, and a sphere with a box.
    CapsuleBox,  ///< A capsule with a box.
    Boxes,       ///< A box with a box.
    General,     ///< Anything with a tapered capsule, cylinder or hull; and two planes, which never touch.
    Mesh,        ///< Anything with a mesh or height field: see collide_mesh.hpp.
};

constexpr u32 pair_kind_count = 5;

CAIRN_INLINE PairKind pair_kind(ShapeKind a, ShapeKind b) {
    constexpr u32 sphere = 1u << u32(ShapeKind::Sphere);
    constexpr u32 capsule = 1u << u32(ShapeKind::Capsule);
    constexpr u32 box = 1u << u32(ShapeKind::Box);
    constexpr u32 plane = 1u << u32(ShapeKind::Plane);
    const u32 present = (1u << u32(a)) | (1u << u32(b));
    if ((present & (1u << u32(ShapeKind::Mesh))) != 0u) return PairKind::Mesh;
    if ((present & ~(sphere | capsule | box | plane)) != 0u || present == plane) return PairKind::General;
    if ((present & sphere) != 0u || present == capsule) return PairKind::Round;
    return (present & capsule) != 0u ? PairKind::CapsuleBox : PairKind::Boxes;
}

}  // namespace cairn::core
