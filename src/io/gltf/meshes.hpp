#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/appearances.hpp"

namespace cairn::gltf {

/// The scene must have its colliders. If the file has physics, a faulty mesh that none of them uses is left
/// empty, with a notice. `mappings` follows /materials.
void read_meshes(Reading& in, const std::vector<TextureMapping>& mappings, SceneDesc& scene);

}  // namespace cairn::gltf
