/// What the tests of particles, wind and heat share.
#pragma once

#include <functional>
#include <vector>

#include "world/fixture.hpp"

namespace cairn::test {

using enum SubstancePreset;

constexpr Material rough{.friction = 1};

/// Particles that fill a box of this size.
ParticleGroup add_block(World& world, Vec3 center, Vec3 size, std::uint32_t substance = 0, Vec3 velocity = {},
                        std::optional<float> temperature = {});

/// A floor at y = 0 and four walls, with this much room inside.
std::vector<ColliderDesc> tank(Vec3 size, float thickness);

/// Over the particles.
float extreme(const ParticleState& state, const std::function<float(Vec3)>& measure);
float mean_speed(const ParticleState& state);
float mean_of(const std::vector<float>& values);
/// The share of the particles that are of it.
float share_of(const ParticleState& state, std::uint32_t substance);

Vec3 wind_at(const World& world, Vec3 point);

}  // namespace cairn::test
