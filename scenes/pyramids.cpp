#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

/// Unit cubes in one plane, centred on (x, z).
void add_pyramid(Scene& scene, int base, float x, float z) {
    for (int row = 0; row < base; ++row) {
        const float left = x + 0.5f * static_cast<float>(row + 1 - base);
        for (int cube = 0; cube < base - row; ++cube) {
            scene.bodies.push_back(
                {.position = {left + static_cast<float>(cube), static_cast<float>(row) + 0.5f, z},
                 .colliders = {{.shape = Box{}}}});
        }
    }
}

/// How far the worst of the topmost cubes has fallen. One that rose instead is as wrong.
double top_fall(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    float top = 0;
    for (const BodyDesc& body : start) top = std::max(top, body.position.y);
    double fall = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (start[i].position.y == top) fall = worse(fall, std::abs(double{top} - end[i].pose.position.y));
    }
    return fall;
}

double sideways_drift(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double drift = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        const Vec3 from = start[i].position, to = end[i].pose.position;
        drift = worse(drift, length({to.x - from.x, 0, to.z - from.z}));
    }
    return drift;
}

Quality judge_small_pyramids(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double fall = 0;
    for (std::size_t first = 0; first < end.size(); first += start.size())
        fall = worse(fall, top_fall(start, end.subspan(first, start.size())));
    return {{{.name = "top_fall", .value = fall, .unit = "m", .at_most = 0.008}}};
}

}  // namespace

Scene make_pyramid() {
    Scene scene = benchmark_stage(200);
    add_pyramid(scene, 100, 0, 0);
    scene.check = [](auto start, auto end) {
        return Quality{{
            {.name = "sideways_drift", .value = sideways_drift(start, end), .unit = "m", .at_most = 0.5},
            {.name = "top_fall", .value = top_fall(start, end), .unit = "m", .at_most = 0.70},
        }};
    };
    return scene;
}

Scene make_pyramids() { return make_pyramid_grid(14 * 14); }

Scene make_pyramid_grid(std::uint32_t count) {
    const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(count)));
    const float middle = 0.5f * static_cast<float>(side - 1);
    Scene scene = benchmark_stage(200);
    Vec3& ground = std::get<Box>(scene.bodies[0].colliders[0].shape).half_extents;
    ground.x = ground.z = std::max(ground.x, 12 * (middle + 1));
    for (std::uint32_t n = 0; n < count; ++n) {
        const std::uint32_t i = n / side, j = n % side;
        add_pyramid(scene, 10, 12 * (static_cast<float>(i) - middle), 4 * (static_cast<float>(j) - middle));
    }
    scene.check = judge_small_pyramids;
    return scene;
}

Scene make_ensemble(std::uint32_t worlds) {
    Scene scene = make_pyramid_grid(1);
    scene.worlds = worlds;
    return scene;
}

}  // namespace cairn::scenes
