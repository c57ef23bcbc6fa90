#pragma once

#include <cairn/particles.hpp>
#include <span>

#include "device/pass.hpp"
#include "state/state.hpp"

namespace cairn::core {

class Simulation;

ParticleState read_particles(Simulation& world, u32 id);
std::vector<cairn::Vec3> read_wind(Simulation& world, std::span<const cairn::Vec3> points);

/// Adds their part of the world's hash.
void digest_continuum(Pass& pass, const State& state);

}  // namespace cairn::core
