/// Meshes under morph weights and skins, as glTF defines them.
#pragma once

#include <span>
#include <vector>

#include "scene/affine.hpp"

namespace cairn::core::scene {

/// Those that the node gives the mesh that it shows, or else the mesh's own.
std::span<const float> morph_weights(const SceneDesc& desc, const NodeDesc& node);

struct Deformed {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};  ///< Empty if the primitive has none.
};

/// Morphs, and then skins. `palette` has, for each of the skin's joints, its world matrix times its inverse
/// bind. So a skinned result is in world space, whatever its node's transform; any other stays in the mesh's.
Deformed deform(const Primitive& primitive, std::span<const float> weights,
                std::span<const Affine> palette = {});

/// Of the joint at this place in the skin.
Affine inverse_bind(const Skin& skin, std::size_t joint);

}  // namespace cairn::core::scene
