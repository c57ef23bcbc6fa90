/// A small yard: a cairn, a ring of loose shapes, a laid table, a slide and some bouncing balls.
/// It is built without sin or cos, whose last bits differ between platforms.
#include <numbers>

#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr float yard_radius = 15;

constexpr Material stone{.friction = 0.8f, .static_friction = 0.9f};
constexpr Material wood{.friction = 0.5f, .restitution = 0.2f, .rolling_resistance = 0.05f};
constexpr Material ice{.friction = 0.1f, .friction_combine = Combine::Minimum};
constexpr Material rubber{.friction = 0.9f,
                          .restitution = 0.7f,
                          .rolling_resistance = 0.05f,
                          .restitution_combine = Combine::Maximum};

/// Twelve vertices, one unit from the centre.
Hull icosahedron() {
    const float a = 1 / std::sqrt(2 + std::numbers::phi_v<float>), b = a * std::numbers::phi_v<float>;
    std::vector<Vec3> points;
    for (const float u : {-a, a}) {
        for (const float v : {-b, b}) points.insert(points.end(), {{0, u, v}, {u, v, 0}, {v, 0, u}});
    }
    return Hull(points);
}

/// An octagonal stone with a flat top and bottom, from -1 to 1 on each axis.
Hull pebble() {
    std::vector<Vec3> points;
    for (const float y : {-1.0f, 0.0f, 1.0f}) {
        const float radius = y == 0 ? 1 : 0.75f;
        for (const float u : {-radius, radius}) {
            for (const float v : {-0.4f * radius, 0.4f * radius}) {
                points.insert(points.end(), {{u, y, v}, {v, y, u}});
            }
        }
    }
    return Hull(points);
}

void add_cairn(Scene& scene) {
    const Hull hull = pebble();
    float top = 0, radius = 1.2f;
    for (int level = 0; level < 6; ++level, radius *= 0.78f) {
        const float half_height = 0.3f * radius;
        const Convex shape{.hull = hull, .scale = {radius, half_height, 0.8f * radius}};
        scene.bodies.push_back({.position = {level % 2 ? 0.04f : -0.04f, top + half_height, 0},
                                .rotation = {0, 0.3f * static_cast<float>(level), 0, 1},
                                .colliders = {{.shape = shape, .density = 2600, .material = stone}}});
        top += 2 * half_height + 0.05f;
    }
}

std::vector<ColliderDesc> dumbbell() {
    return {{.shape = Capsule{.radius = 0.08f, .height = 0.9f}, .material = wood},
            {.shape = Sphere{0.25f}, .position = {0, 0.45f, 0}, .material = wood},
            {.shape = Sphere{0.25f}, .position = {0, -0.45f, 0}, .material = wood}};
}

void add_ring(Scene& scene) {
    const auto wooden = [](const Shape& shape) {
        return std::vector<ColliderDesc>{{.shape = shape, .density = 600, .material = wood}};
    };
    const std::vector<ColliderDesc> pieces[] = {
        wooden(Sphere{0.4f}),
        wooden(Box{{0.45f, 0.3f, 0.35f}}),
        wooden(Capsule{.radius = 0.25f, .height = 0.7f}),
        wooden(Cylinder{.radius = 0.45f, .height = 0.9f, .top_radius = 0}),
        wooden(Convex{.hull = icosahedron(), .scale = {0.5f, 0.5f, 0.5f}}),
        wooden(Cylinder{.radius = 0.35f, .height = 0.7f}),
        wooden(Capsule{.radius = 0.35f, .height = 0.6f, .top_radius = 0.15f}),
        wooden(Cylinder{.radius = 0.45f, .height = 0.5f, .top_radius = 0.3f}),
        dumbbell(),
    };
    constexpr float cos_40_degrees = 0.76604444f, sin_40_degrees = 0.64278761f;
    Vec3 place{4, 1.2f, 0};
    for (const std::vector<ColliderDesc>& colliders : pieces) {
        scene.bodies.push_back(
            {.position = place, .rotation = {0.3f, 0.2f, 0.4f, 1}, .colliders = colliders});
        place = {cos_40_degrees * place.x - sin_40_degrees * place.z, place.y + 0.2f,
                 sin_40_degrees * place.x + cos_40_degrees * place.z};
    }
}

void add_table(Scene& scene) {
    BodyDesc table{.position = {-7, 1, 0},
                   .colliders = {{.shape = Box{{0.7f, 0.05f, 1.1f}}, .density = 600, .material = wood}}};
    for (const float x : {-0.55f, 0.55f}) {
        for (const float z : {-0.95f, 0.95f}) {
            table.colliders.push_back(
                {.shape = Cylinder{.radius = 0.04f, .height = 0.8f, .top_radius = 0.07f},
                 .position = {x, -0.45f, z},
                 .density = 600,
                 .material = wood});
        }
    }
    scene.bodies.push_back(table);
    for (const float z : {-0.6f, 0.0f, 0.6f}) {
        const Cylinder cup{.radius = 0.12f, .height = 0.24f, .top_radius = 0.16f};
        scene.bodies.push_back({.position = {-7, 1.3f, z}, .colliders = {{.shape = cup, .material = wood}}});
    }
}

/// The block of ice slides off; the stone stays.
void add_slide(Scene& scene) {
    constexpr Quat slope{0, 0, 0.15f, 1};
    scene.bodies.push_back({.motion = Motion::Static,
                            .position = {0, 0.6f, -7.5f},
                            .rotation = slope,
                            .colliders = {{.shape = Plane{.half_x = 2, .half_z = 1.2f, .two_sided = true}}}});
    const auto add_block = [&](float z, const Material& material) {
        scene.bodies.push_back({.position = {1, 1.2f, z},
                                .rotation = slope,
                                .colliders = {{.shape = Box{{0.3f, 0.2f, 0.3f}}, .material = material}}});
    };
    add_block(-7, ice);
    add_block(-8, stone);
}

void add_balls(Scene& scene) {
    for (const float z : {-1.0f, 0.0f, 1.0f}) {
        scene.bodies.push_back({.position = {7, 3 + z, z},
                                .colliders = {{.shape = Sphere{0.3f}, .density = 300, .material = rubber}}});
    }
}

Quality check_at_rest(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double lost = 0, top_speed = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (start[i].motion == Motion::Static) continue;
        const Vec3 position = end[i].pose.position;
        if (!(position.y > 0 && length(position) < yard_radius)) ++lost;
        top_speed = worse(top_speed, length(end[i].velocity.linear));
    }
    return {{{.name = "bodies_outside", .value = lost, .at_most = 0},
             {.name = "top_speed", .value = top_speed, .unit = "m/s", .at_most = 0.05}}};
}

}  // namespace

Scene make_shapes() {
    Scene scene{.bodies = {{.motion = Motion::Static, .colliders = {{.shape = Plane{}}}}},
                .steps = 600,
                .check = check_at_rest};
    add_cairn(scene);
    add_ring(scene);
    add_table(scene);
    add_slide(scene);
    add_balls(scene);
    return scene;
}

}  // namespace cairn::scenes
