#pragma once

#include "geometry/bounds.hpp"
#include "geometry/collide.hpp"

namespace cairn::core {

struct alignas(16) PosedPair {
    Shape a, b;
    Transform b_in_a;
    float margin;
};

CAIRN_INLINE Manifold collide_any(const Shape& a, const Shape& b, const Transform& b_in_a, float margin,
                                  Geometry geometry) {
    const PairKind kind = pair_kind(a.kind, b.kind);
    if (kind == PairKind::Round) return collide<PairKind::Round>(a, b, b_in_a, margin, geometry);
    if (kind == PairKind::CapsuleBox) return collide<PairKind::CapsuleBox>(a, b, b_in_a, margin, geometry);
    if (kind == PairKind::Boxes) return collide<PairKind::Boxes>(a, b, b_in_a, margin, geometry);
    return collide<PairKind::General>(a, b, b_in_a, margin, geometry);
}

struct CollideTrials {
    Span<PosedPair> pairs;
    Geometry geometry;
    Span<Manifold> manifolds;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        const PosedPair pair = pairs[i];
        manifolds[i] = collide_any(pair.a, pair.b, pair.b_in_a, pair.margin, geometry);
    }
};

struct BoundTrials {
    Span<PosedPair> pairs;
    Geometry geometry;
    Span<Aabb> bounds;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const {
        bounds[i] = shape_bounds(pairs[i].b, pairs[i].b_in_a, geometry);
    }
};

}  // namespace cairn::core
