#pragma once

#include "io/gltf/hulls.hpp"
#include "io/gltf/meshes.hpp"

namespace cairn::gltf {

/// The convex stand-in for a collision mesh. It is built once, and shared by all nodes that scale it plainly.
class MeshShape {
public:
    MeshShape(const Mesh& mesh, MeshUse use);

    /// Under any linear map, be it mirrored, sheared or flattening.
    [[nodiscard]] FittedShape mapped(const Matrix& map) const;

private:
    Vector front_;  ///< The sum of the triangles' normals.
    Wrapping wrapping_;
    std::vector<std::string> warnings_;
};

}  // namespace cairn::gltf
