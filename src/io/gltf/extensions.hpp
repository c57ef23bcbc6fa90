#pragma once

#include <cairn/gltf.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// Lists every extension that the file declares or holds. Each that is not read, but could change the
/// motion, gets a notice.
std::vector<GltfExtension> review_extensions(Reading& in);

/// What the file has of core glTF that only changes the look, and is not read.
std::vector<std::string> features_not_shown(const Document& document);

}  // namespace cairn::gltf
