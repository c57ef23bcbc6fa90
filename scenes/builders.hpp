/// What the scenes' source files share.
#pragma once

#include <cmath>
#include <cstdint>

#include "scenes/scene.hpp"

namespace cairn::scenes {

Scene make_pyramid();
Scene make_pyramids();
Scene make_pile(std::uint32_t count);
Scene make_spheres(std::uint32_t count);
Scene make_shapes();

/// Gravity 10, no sleep, and a ground box with its top at y = 0.
inline Scene benchmark_stage(std::uint32_t steps) {
    return {.settings = {.gravity = {0, -10, 0}, .sleep = false},
            .bodies = {{.motion = Motion::Static,
                        .position = {0, -1, 0},
                        .colliders = {{.shape = Box{.half_extents = {500, 1, 500}}}}}},
            .steps = steps};
}

inline double length(Vec3 v) { return std::sqrt(double{v.x} * v.x + double{v.y} * v.y + double{v.z} * v.z); }

inline double distance(Vec3 a, Vec3 b) { return length({a.x - b.x, a.y - b.y, a.z - b.z}); }

}  // namespace cairn::scenes
