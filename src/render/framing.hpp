/// Finds where the action is in a scene, and lays the worlds of an ensemble side by side.
#pragma once

#include <vector>

#include "render/math.hpp"

namespace cairn::render {

/// The boxes of all that is drawn, in world space with Y up.
struct Extents {
    std::vector<Bounds> moving{}, fixed{};
};

/// The boxes worth a look. It leaves out bodies that strayed far, and all of a vast ground but its nearest
/// point.
std::vector<Bounds> action_in(Extents extents);

Bounds around(const std::vector<Bounds>& boxes);
/// 1 if there are none.
float median_radius(const std::vector<Bounds>& boxes);

/// Each world of an ensemble gets a cell in a grid, and its static bodies are cut to that.
struct Tiling {
    u32 worlds = 1, columns = 1;
    Bounds cell{};    ///< Of the first world.
    vec2 pitch{0};    ///< Along X and Z.
    mat3 upright{1};  ///< Turns each world so that Y is up, before all the above.

    Tiling() = default;
    Tiling(u32 count, const Bounds& action, const mat3& turn = mat3(1));

    [[nodiscard]] vec3 offset(u32 world) const;
};

}  // namespace cairn::render
