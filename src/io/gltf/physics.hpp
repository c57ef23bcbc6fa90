#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// Gives a scene's nodes their bodies, colliders, triggers and joints, and fills the lists that those name.
void read_physics(Reading& in, SceneDesc& scene);

}  // namespace cairn::gltf
