/// Mixed bodies that rain on a hilly valley, with arches of triangle mesh in it.
#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr std::uint32_t samples = 128;
constexpr float half_width = 0.5f * (samples - 1);
constexpr float ball_radius = 0.45f;

float hills(float x, float z) {
    const float rim = (x * x + z * z) / (half_width * half_width);
    return 6 * rim * rim + wave(x / 4) * wave(z / 5) + 0.15f * wave(0.7f * x + 0.4f * z);
}

HeightField valley() {
    HeightFieldDesc desc{.columns = samples, .rows = samples};
    for (std::uint32_t row = 0; row < samples; ++row) {
        for (std::uint32_t column = 0; column < samples; ++column) {
            desc.heights.push_back(
                hills(static_cast<float>(column) - half_width, static_cast<float>(row) - half_width));
        }
    }
    return HeightField(desc);
}

/// How far a point within the field's outline is above it, straight up.
double clearance(const HeightField& field, Vec3 point) {
    const float x = point.x + half_width, z = point.z + half_width;
    const float u = x - std::floor(x), v = z - std::floor(z);
    const float* cell =
        &field.description().heights.at(static_cast<std::size_t>(z) * samples + static_cast<std::size_t>(x));
    const float slope_x = u > v ? cell[1] - cell[0] : cell[samples + 1] - cell[samples];
    const float slope_z = u > v ? cell[samples + 1] - cell[1] : cell[samples] - cell[0];
    return point.y - (cell[0] + u * slope_x + v * slope_z);
}

/// A parabolic vault, open at both ends.
TriangleMesh arch() {
    constexpr std::uint32_t ribs = 17, points = 7;
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t rib = 0; rib < ribs; ++rib) {
        const float across = static_cast<float>(rib) / 8 - 1;
        for (std::uint32_t point = 0; point < points; ++point) {
            vertices.push_back({3 * across, 2.5f - 4 * across * across, static_cast<float>(point) - 3});
            if (rib == 0 || point == 0) continue;
            const std::uint32_t here = rib * points + point, before = here - points;
            indices.insert(indices.end(), {before - 1, before, here, before - 1, here, here - 1});
        }
    }
    return {vertices, indices};
}

Hull boulder(Scatter& scatter) {
    std::vector<Vec3> points(16);
    for (Vec3& point : points) point = 0.55f * unit(scatter.vector(1));
    return Hull(points);
}

Quality judge_terrain(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    const HeightField& field = std::get<Terrain>(start[0].colliders[0].shape).field;
    double lost = 0, sunk = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (start[i].motion == Motion::Static) continue;
        const Vec3 p = end[i].pose.position;
        if (!(std::abs(p.x) < half_width && std::abs(p.z) < half_width && clearance(field, p) > 0)) {
            ++lost;
        } else if (std::holds_alternative<Sphere>(start[i].colliders[0].shape)) {
            sunk = worse(sunk, ball_radius - clearance(field, p));
        }
    }
    return {{
        {.name = "bodies_lost", .value = lost, .at_most = 0},
        {.name = "deepest_ball", .value = sunk, .unit = "m", .at_most = 0.02},
        {.name = "mean_speed", .value = mean_speed(start, end), .unit = "m/s"},
    }};
}

}  // namespace

Scene make_terrain() {
    constexpr int side = 50, tiers = 2;
    Scene scene = benchmark_stage(400);
    scene.bodies = {{.motion = Motion::Static, .colliders = {{.shape = Terrain{valley()}}}}};

    Scatter scatter;
    const TriangleMesh vault = arch();
    for (const float x : {-27.0f, -9.0f, 9.0f, 27.0f}) {
        for (const float z : {-27.0f, -9.0f, 9.0f, 27.0f}) {
            scene.bodies.push_back({.motion = Motion::Static,
                                    .position = {x, 0, z},
                                    .rotation = rotation_between({1, 0, 0}, {1, 0, scatter.within(3)}),
                                    .colliders = {{.shape = Mesh{vault}}}});
        }
    }

    const Shape shapes[] = {Box{{0.4f, 0.3f, 0.5f}}, Sphere{ball_radius}, Capsule{0.3f, 0.6f},
                            Cylinder{0.4f, 0.7f}, Convex{boulder(scatter)}};
    for (int i = 0; i < side * side * tiers; ++i) {
        const int layer = i / (side * side), row = i / side % side, column = i % side;
        const Vec3 place{0.8f * static_cast<float>(2 * column + 1 - side),
                         5.5f + 1.8f * static_cast<float>(layer),
                         0.8f * static_cast<float>(2 * row + 1 - side)};
        scene.bodies.push_back({.position = place + scatter.vector(0.05f),
                                .rotation = scatter.rotation(),
                                .colliders = {{.shape = shapes[(column + 2 * row + layer) % 5]}}});
    }
    scene.check = judge_terrain;
    return scene;
}

}  // namespace cairn::scenes
