/// What the scenes' source files share.
#pragma once

#include <cmath>
#include <cstdint>
#include <random>

#include "scenes/scene.hpp"
#include "scenes/vectors.hpp"

namespace cairn::scenes {

Scene make_pyramid();
Scene make_pyramids();
Scene make_ensemble(std::uint32_t worlds);
Scene make_pile(std::uint32_t count);
Scene make_spheres(std::uint32_t count);
Scene make_shapes();
Scene make_net();
Scene make_ragdolls();
Scene make_rovers();
Scene make_cradle();
Scene make_pool();
Scene make_terrain();
Scene make_bullets();
Scene make_loads();
Scene make_vehicles(std::uint32_t count);
Scene make_crowd(std::uint32_t count);
Scene make_concave();
Scene make_fracture();
Scene make_soft();
Scene make_cloth();
Scene make_rope();
Scene make_drapes(std::uint32_t vertices);
Scene make_laundry(std::uint32_t vertices);
Scene make_jellies(std::uint32_t tetrahedra);
Scene make_sand();
Scene make_wind();
Scene make_melt();
Scene make_dunes(std::uint32_t particles);
Scene make_tunnel(std::uint32_t cells);

/// Gravity 10, no sleep, and a ground box with its top at y = 0.
inline Scene benchmark_stage(std::uint32_t steps) {
    return {.settings = {.gravity = {0, -10, 0}, .sleep = false},
            .bodies = {{.motion = Motion::Static,
                        .position = {0, -1, 0},
                        .colliders = {{.shape = Box{.half_extents = {500, 1, 500}}}}}},
            .steps = steps};
}

/// Like a sine of period 4, and made of parabolas.
inline float wave(float x) {
    const float phase = x - 4 * std::floor(x / 4) - 2;
    return phase * (std::abs(phase) - 2);
}

/// Of the bodies that are not static.
inline double mean_speed(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double sum = 0, count = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (start[i].motion == Motion::Static) continue;
        sum += length(end[i].velocity.linear);
        ++count;
    }
    return sum / count;
}

/// Numbers that look random, and are the same everywhere. The standard's distributions are not.
class Scatter {
public:
    float within(float reach) { return reach * (static_cast<float>(engine_() % 2001) / 1000 - 1); }
    Vec3 vector(float reach) { return {within(reach), within(reach), within(reach)}; }

    Quat rotation() {
        const Vec3 axis = vector(1);
        const float w = within(1), scale = 1 / std::sqrt(dot(axis, axis) + w * w);
        return {scale * axis.x, scale * axis.y, scale * axis.z, scale * w};
    }

private:
    std::minstd_rand engine_;
};

}  // namespace cairn::scenes
