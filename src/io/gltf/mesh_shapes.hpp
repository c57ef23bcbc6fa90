#pragma once

#include "io/gltf/hulls.hpp"
#include "io/gltf/meshes.hpp"

namespace cairn::gltf {

/// A collision mesh's triangles or hull. It is built once, and shared by all nodes that scale it plainly.
class MeshShape {
public:
    MeshShape(const MeshData& mesh, MeshUse use);

    /// Under any linear map, be it mirrored, sheared or flattening.
    [[nodiscard]] FittedShape mapped(const Matrix& map) const;

private:
    TriangleMesh surface_;  ///< Empty for a hull.
    Wrapping wrapping_;
    std::vector<std::string> warnings_;
};

}  // namespace cairn::gltf
