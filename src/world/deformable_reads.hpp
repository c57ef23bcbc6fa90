#pragma once

#include <cairn/deformable.hpp>

#include "device/pass.hpp"
#include "state/state.hpp"

namespace cairn::core {

class Simulation;

DeformableState read_deformable(Simulation& world, u32 id);

/// Adds their part of the world's hash.
void digest_deformables(Pass& pass, const State& state);

}  // namespace cairn::core
