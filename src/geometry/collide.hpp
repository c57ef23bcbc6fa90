/// The narrow phase: where two shapes touch. docs/shapes.md says how each pair is treated.
#pragma once

#include "geometry/collide_boxes.hpp"
#include "geometry/collide_capsule_box.hpp"
#include "geometry/collide_general.hpp"
#include "geometry/collide_round.hpp"
#include "geometry/gentle_curves.hpp"
#include "geometry/pair_kind.hpp"

namespace cairn::core {

/// The points at which two shapes are less than `margin` apart. `kind` must be their `pair_kind`, and only
/// `General` reads `geometry`.
template <PairKind kind>
CAIRN_INLINE Manifold collide(const Shape& a, const Shape& b, const Transform& b_in_a, float margin,
                              [[maybe_unused]] Geometry geometry) {
    if constexpr (kind == PairKind::General) {
        return collide_general(a, b, b_in_a, margin, geometry);
    } else if constexpr (kind == PairKind::Boxes) {
        return collide_boxes(a, b, b_in_a, margin);
    } else {
        Manifold manifold = kind == PairKind::Round ? collide_round(a, b, b_in_a, margin)
                                                    : collide_capsule_box(a, b, b_in_a, margin);
        if (manifold.count != 0u) spread_if_gentle(manifold, a, b, b_in_a, margin);
        return manifold;
    }
}

}  // namespace cairn::core
