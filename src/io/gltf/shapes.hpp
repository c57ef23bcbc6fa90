#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// Fills the scene's shapes, and returns what a collider that names each one gets: nothing if its type is
/// unknown.
std::vector<std::optional<ColliderGeometry>> read_shapes(Reading& in, SceneDesc& scene);

}  // namespace cairn::gltf
