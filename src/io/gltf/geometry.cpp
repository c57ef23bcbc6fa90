#include "io/gltf/geometry.hpp"

#include <cairn/error.hpp>

namespace cairn::gltf {
namespace {

template <class Map, class Make>
const typename Map::mapped_type& cached(Map& map, const typename Map::key_type& key, const Make& make) {
    const auto found = map.find(key);
    return (found != map.end() ? found : map.emplace(key, make()).first)->second;
}

/// Drops the rounding noise of a node's rotation, so that turned copies of a shape are found in the cache.
Matrix snapped(const Matrix& m) {
    const auto snap = [](Vector v) {
        const auto part = [&](double x) { return std::abs(x) < 1e-9 * length(v) ? 0 : x; };
        return widen(narrow(Vector{part(v.x), part(v.y), part(v.z)}));
    };
    return {snap(m.x), snap(m.y), snap(m.z)};
}

}  // namespace

GeometryReader::GeometryReader(const Document& document, Warnings& warnings)
    : warnings_(warnings),
      accessors_(document),
      shape_array_(document["extensions"]["KHR_implicit_shapes"]["shapes"]),
      mesh_array_(document["meshes"]) {
    for (const Value& shape : shape_array_.elements()) shapes_.push_back(read_implicit_shape(shape));
}

std::optional<FittedShape> GeometryReader::read(const Value& collider, const Node& node) {
    try {
        std::optional<FittedShape> fitted = fit(collider, node);
        if (!fitted) return {};
        for (const std::string& warning : fitted->warnings) warnings_.add(node.label(), warning);
        return fitted;
    } catch (const Error& error) {
        if (error.code() == ErrorCode::InvalidFile) throw;
        collider.fail(std::string("has no usable shape: ") + error.what());
    }
}

std::optional<FittedShape> GeometryReader::fit(const Value& collider, const Node& node) {
    const Value geometry = collider["geometry"];
    if (geometry["node"] || (!geometry && collider["shape"] && !shape_array_)) {
        return leave_out(node, "colliders in an older draft's form are not read yet");
    }
    // The extension's own first example puts `shape` straight on the collider.
    const Value shape = geometry ? geometry["shape"] : collider["shape"], mesh = geometry["mesh"];
    if (!shape == !mesh) geometry.fail("must have either a shape or a mesh");
    const std::size_t index = shape ? shape.index_into(shape_array_) : mesh.index_into(mesh_array_);

    const Matrix stretch = snapped(node.world.stretch);
    if (stretch == scaling({})) return leave_out(node, "the scale is zero");
    if (shape) {
        if (!shapes_[index]) {
            const std::string type = gltf::quoted(shape_array_.element(index)["type"].text());
            return leave_out(node, "the shape type " + type + " is unknown");
        }
        // Implicit shapes take the scale's absolute value.
        return fit_implicit(index, stretch);
    }
    if (node.json["skin"])
        warnings_.add(node.label(), "skins are not applied; the collider has the rest pose");
    const MeshUse use = geometry["convexHull"].boolean(false) ? MeshUse::Hull : MeshUse::Surface;
    return fit_mesh({index, use}, stretch * scaling(node.world.mirror));
}

const FittedShape& GeometryReader::fit_implicit(std::size_t index, const Matrix& stretch) {
    return cached(fitted_shapes_, {index, stretch},
                  [&] { return stretch_shape(shapes_[index].value(), stretch); });
}

const FittedShape& GeometryReader::fit_mesh(MeshKey key, const Matrix& map) {
    const MeshShape& shape = cached(meshes_, key, [&] {
        return MeshShape(read_mesh(mesh_array_.element(key.first), key.second, accessors_), key.second);
    });
    return cached(fitted_meshes_, {key, map}, [&] { return shape.mapped(map); });
}

std::nullopt_t GeometryReader::leave_out(const Node& node, const std::string& reason) {
    warnings_.add(node.label(), reason + ", so the collider is left out");
    return std::nullopt;
}

}  // namespace cairn::gltf
