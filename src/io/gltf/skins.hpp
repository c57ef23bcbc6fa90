#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// The scene must have its meshes. A node whose skin has too few joints for its mesh keeps its rest pose.
void read_skins(Reading& in, SceneDesc& scene);

}  // namespace cairn::gltf
