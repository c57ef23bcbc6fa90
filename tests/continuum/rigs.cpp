#include "rigs.hpp"

#include <algorithm>
#include <numeric>

namespace cairn::test {

ParticleGroup add_block(World& world, Vec3 center, Vec3 size, std::uint32_t substance, Vec3 velocity,
                        std::optional<float> temperature) {
    return world.add_particles({.substance = substance,
                                .shape = Box{0.5f * size},
                                .pose = {center},
                                .velocity = {velocity},
                                .temperature = temperature});
}

std::vector<ColliderDesc> tank(Vec3 size, float thickness) {
    const Vec3 outer = size + 2 * Vec3{thickness, 0, thickness};
    std::vector<ColliderDesc> walls = {moved(box({outer.x, thickness, outer.z}), {0, -thickness / 2, 0})};
    for (const float side : {-0.5f, 0.5f}) {
        walls.push_back(
            moved(box({thickness, size.y, outer.z}), {side * (size.x + thickness), size.y / 2, 0}));
        walls.push_back(
            moved(box({outer.x, size.y, thickness}), {0, size.y / 2, side * (size.z + thickness)}));
    }
    return walls;
}

float extreme(const ParticleState& state, const std::function<float(Vec3)>& measure) {
    float most = -infinity;
    for (const Vec3 position : state.positions) most = std::max(most, measure(position));
    return most;
}

float mean_speed(const ParticleState& state) {
    float sum = 0;
    for (const Vec3 velocity : state.velocities) sum += length(velocity);
    return sum / float(state.velocities.size());
}

float mean_of(const std::vector<float>& values) {
    return float(std::accumulate(values.begin(), values.end(), 0.0) / double(values.size()));
}

float share_of(const ParticleState& state, std::uint32_t substance) {
    return float(std::ranges::count(state.substances, substance)) / float(state.substances.size());
}

Vec3 wind_at(const World& world, Vec3 point) { return world.sample_wind(std::array{point})[0]; }

}  // namespace cairn::test
