#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// With their names, parents, transforms, meshes and visibility. Fails unless they form a forest.
std::vector<NodeDesc> read_nodes(Reading& in);

/// Makes all but one scene's nodes inactive, and returns its index. With no scenes in the file, all stay.
std::optional<std::uint32_t> choose_scene(Reading& in, std::optional<std::uint32_t> wanted, SceneDesc& scene);

/// Moves the mesh of each node with EXT_mesh_gpu_instancing to a new child for each instance.
void add_instances(Reading& in, SceneDesc& scene);

}  // namespace cairn::gltf
