#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "io/gltf/implicit_shapes.hpp"
#include "io/gltf/mesh_shapes.hpp"
#include "io/gltf/nodes.hpp"
#include "io/gltf/warnings.hpp"

namespace cairn::gltf {

/// Turns the `geometry` of colliders and triggers into shapes. Equal geometry shares one hull or mesh.
class GeometryReader {
public:
    GeometryReader(const Document& document, Warnings& warnings);

    /// The collider's shape at the node's scale. Empty, with a warning, if the collider is left out.
    std::optional<FittedShape> read(const Value& collider, const Node& node);

private:
    using MeshKey = std::pair<std::size_t, MeshUse>;

    std::optional<FittedShape> fit(const Value& collider, const Node& node);
    const FittedShape& fit_implicit(std::size_t index, const Matrix& stretch);
    const FittedShape& fit_mesh(MeshKey key, const Matrix& map);
    std::nullopt_t leave_out(const Node& node, const std::string& reason);

    Warnings& warnings_;
    Accessors accessors_;
    Value shape_array_, mesh_array_;
    std::vector<std::optional<ImplicitShape>> shapes_;
    std::map<MeshKey, MeshShape> meshes_;
    std::map<std::pair<std::size_t, Matrix>, FittedShape> fitted_shapes_;
    std::map<std::pair<MeshKey, Matrix>, FittedShape> fitted_meshes_;
};

}  // namespace cairn::gltf
