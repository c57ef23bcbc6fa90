#include "rigs.hpp"

#include <algorithm>

namespace cairn::test {
namespace {

float six_volumes(std::span<const Vec3> p, const std::uint32_t* t) {
    return dot(p[t[1]] - p[t[0]], cross(p[t[2]] - p[t[0]], p[t[3]] - p[t[0]]));
}

}  // namespace

Vertices vertices_where(const DeformableMesh& mesh, const std::function<bool(Vec3)>& chosen) {
    Vertices found;
    for (std::uint32_t i = 0; i < mesh.vertices().size(); ++i) {
        if (chosen(mesh.vertices()[i])) found.push_back(i);
    }
    return found;
}

Vec3 mean_position(const DeformableState& state, const Vertices& vertices) {
    Vec3 sum;
    for (const std::uint32_t vertex : vertices) sum = sum + state.positions[vertex];
    return (1 / float(vertices.size())) * sum;
}

float lowest(const DeformableState& state) { return std::ranges::min(state.positions, {}, &Vec3::y).y; }
float top_speed(const DeformableState& state) {
    return length(std::ranges::max(state.velocities, {}, length));
}

float volume_of(const DeformableMesh& mesh, std::span<const Vec3> positions) {
    float sum = 0;
    for (std::size_t i = 0; i < mesh.indices().size(); i += 4) {
        const std::uint32_t* corners = &mesh.indices()[i];
        sum += six_volumes(positions, corners) * (six_volumes(mesh.vertices(), corners) < 0 ? -1.0f : 1.0f);
    }
    return sum / 6;
}

Vec3 angular_momentum(const DeformableMesh& mesh, const DeformableState& state) {
    const float per_volume = state.mass / volume_of(mesh, mesh.vertices()) / 24;
    Vec3 sum;
    for (std::size_t i = 0; i < mesh.indices().size(); ++i) {
        const std::uint32_t vertex = mesh.indices()[i];
        const float mass = per_volume * std::abs(six_volumes(mesh.vertices(), &mesh.indices()[i / 4 * 4]));
        sum = sum + mass * cross(state.positions[vertex], state.velocities[vertex]);
    }
    return sum;
}

void run_braked(World& world, Body body, float rate, float seconds, Vec3 force, Vec3 torque) {
    run(world, seconds, [&](float /*time*/) {
        world.apply_force(body,
                          force - rate * world.mass_properties(body).mass * world.velocity(body).linear);
        world.apply_torque(body, torque - rate * spin_momentum(world, body));
    });
}

DeformableDesc in_vacuum(DeformableDesc desc) {
    desc.air_density = 0;
    desc.linear_damping = 0;
    return desc;
}

}  // namespace cairn::test
