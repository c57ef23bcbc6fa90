#pragma once

#include "world/simulation.hpp"

namespace cairn::core {

/// An empty world, which keeps its own host alive.
std::shared_ptr<Simulation> make_lone_world(const WorldOptions& options);

}  // namespace cairn::core
