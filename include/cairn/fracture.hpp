/// Bodies that break. See docs/destruction.md.
#pragma once

#include <cairn/body.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace cairn {

/// How a body is cut into the cells of a Voronoi diagram.
struct FractureDesc {
    /// From 2 to 1024. A cell that holds separate parts of a concave body gives a fragment for each.
    std::uint32_t pieces = 16;
    std::uint32_t seed = 0;
    /// Above 0, fixed joints hold neighbours together until the stress between them exceeds this, in pascals.
    float bond_strength = 0;
};

struct BreakableDesc {
    /// These three are those of `FractureDesc`.
    std::uint32_t pieces = 16;
    std::uint32_t seed = 0;
    float bond_strength = 0;
    /// It breaks when its contacts give it more than this in one step, in N·s. By default, that is what would
    /// change its speed by 5 m/s × length scale.
    std::optional<float> impulse{};
    /// In the body's frame. The fragments are smallest around it.
    std::optional<Vec3> focus{};
};

/// A body, and triangles to draw it with. Its frame is that of the whole.
struct Fragment {
    Body body{};
    std::vector<Vec3> positions{}, normals{};
    std::vector<std::uint32_t> outer_indices{};  ///< Of the triangles that were the whole's surface.
    std::vector<std::uint32_t> inner_indices{};  ///< Of those that breaking lays bare.
};

}  // namespace cairn
