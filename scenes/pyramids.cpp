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

Scene make_pyramids() {
    constexpr int side = 14;
    constexpr float middle = 0.5f * (side - 1);
    Scene scene = benchmark_stage(200);
    for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
            add_pyramid(scene, 10, 12 * (static_cast<float>(i) - middle),
                        4 * (static_cast<float>(j) - middle));
        }
    }
    scene.check = [](auto start, auto end) {
        return Quality{{{.name = "top_fall", .value = top_fall(start, end), .unit = "m", .at_most = 0.008}}};
    };
    return scene;
}

}  // namespace cairn::scenes
