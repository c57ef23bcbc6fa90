/// What the scenes of deformables and of particles are furnished with.
#pragma once

#include "scenes/builders.hpp"

namespace cairn::scenes {

using Vertices = std::vector<std::uint32_t>;

constexpr Quat about_x = {0.70710678f, 0, 0, 0.70710678f};

inline std::uint32_t add_solid(Scene& scene, BodyDesc body, const Shape& shape) {
    body.colliders = {{.shape = shape, .material = {.rolling_resistance = 0.05f}}};
    scene.bodies.push_back(std::move(body));
    return static_cast<std::uint32_t>(scene.bodies.size() - 1);
}

inline std::uint32_t add_fixture(Scene& scene, const Shape& shape, Vec3 position, Quat rotation = {}) {
    return add_solid(scene, {.motion = Motion::Static, .position = position, .rotation = rotation}, shape);
}

inline void add_post(Scene& scene, Vec3 top) {
    add_fixture(scene, Cylinder{0.03f, top.y}, {top.x, top.y / 2, top.z});
}

inline Vertices vertices_where(const DeformableMesh& mesh, bool (*chosen)(Vec3)) {
    Vertices found;
    for (std::uint32_t i = 0; i < mesh.vertices().size(); ++i) {
        if (chosen(mesh.vertices()[i])) found.push_back(i);
    }
    return found;
}

}  // namespace cairn::scenes
