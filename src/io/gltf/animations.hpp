#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// The scene must have its meshes. Pointers get the current KHR spelling, whatever the dialect. Each
/// animation plays by itself unless an earlier one that does moves one of the same properties.
void read_animations(Reading& in, SceneDesc& scene);

}  // namespace cairn::gltf
