#pragma once

#include <vector>

#include "io/gltf/accessors.hpp"

namespace cairn::gltf {

/// All of a mesh's primitives together, with its morph weights applied.
struct MeshData {
    std::vector<Vector> vertices{};
    std::vector<std::uint32_t> indices{};  ///< Three per triangle, anticlockwise from the front.
    bool compressed = false;  ///< Some primitive cannot be decoded; its bounding box stands in `vertices`.
};

enum class MeshUse {
    Hull,     ///< Every vertex counts, even those of points and lines.
    Surface,  ///< Only the triangles count, and the vertices that they use.
};

MeshData read_mesh(const Value& json, MeshUse use, Accessors& accessors);

}  // namespace cairn::gltf
