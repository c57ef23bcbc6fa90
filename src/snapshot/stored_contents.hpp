#pragma once

#include "archive/archive.hpp"
#include "world/contents.hpp"

namespace cairn::core {

/// Reading rebuilds the links between entries, and refuses what no calls could have made.
void describe(Archive& io, Contents& contents);
void describe(Archive& io, Registry& registry);
void describe(Archive& io, JointRegistry& joints);
void describe(Archive& io, ArticulationRegistry& registry);
void describe(Archive& io, ControllerRegistry& registry);
void describe(Archive& io, DeformableModel& model);
void describe(Archive& io, ContinuumRegistry& registry);

/// These throw `InvalidFile` unless those fit the bodies and joints.
void check_articulations(const Contents& contents);
void check_controllers(const Contents& contents);

}  // namespace cairn::core
