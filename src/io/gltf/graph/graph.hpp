#pragma once

#include <cairn/scene_desc.hpp>
#include <memory>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// Adds the file's behaviour graph, if it has one, to a scene that is otherwise complete. No animation then
/// plays by itself. The graph keeps the document, for the properties that a scene does not hold.
void read_graph(const std::shared_ptr<const Json>& document, SceneDesc& scene);

}  // namespace cairn::gltf
