#pragma once

#include <cairn/deformable.hpp>
#include <span>

namespace cairn::test {

/// Counts the pairs of an edge and a triangle without a common vertex that meet. A pair is let off only if
/// the signs of determinants, beyond their bounds of rounding, prove it apart. So zero is exact.
int count_crossings(std::span<const DeformableSurface> surfaces);

}  // namespace cairn::test
