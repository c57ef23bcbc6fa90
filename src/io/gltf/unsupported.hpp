#pragma once

#include "io/gltf/nodes.hpp"
#include "io/gltf/warnings.hpp"

namespace cairn::gltf {

/// Warns of all that could change the motion but is not simulated. What only changes the look is passed over.
void warn_of_unsupported(const Document& document, const NodeTree& tree, Warnings& warnings);

}  // namespace cairn::gltf
