#pragma once

#include "scene/stage/rig.hpp"

namespace cairn::core::scene::live {

/// Adds the articulations that nodes ask for, as far as their bodies are in none.
void articulate(Rig& rig, World& world, Notices& notices);

/// Removes those again.
void disarticulate(Rig& rig, World& world);

}  // namespace cairn::core::scene::live
