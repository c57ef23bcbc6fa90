/// Nodes for any affine map, although one node cannot shear.
#pragma once

#include <optional>

#include "scene/affine.hpp"

namespace cairn::core::scene {

inline Affine affine_of(const Pose& pose) { return to_affine(Transform{pose.position, pose.rotation}); }

/// Whether a map is the identity but for rounding.
bool moves_nothing(const Affine& map);

/// Adds a node below `parent`, with one more between them if the map shears. Returns the lower.
NodeIndex add_frame(SceneDesc& desc, std::optional<NodeIndex> parent, const Affine& map);

}  // namespace cairn::core::scene
