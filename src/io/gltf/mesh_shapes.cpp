#include "io/gltf/mesh_shapes.hpp"

namespace cairn::gltf {
namespace {

/// Deviations below this share of a hull's size go unmentioned.
constexpr double negligible = 1e-3;

/// How far points stick out of a hull, as a share of its size.
double shortfall(const Hull& hull, const std::vector<Vector>& points) {
    Vector center;
    for (const Vec3 vertex : hull.vertices())
        center = center + (1 / static_cast<double>(hull.vertices().size())) * widen(vertex);
    double size = 0, worst = 0;
    for (const Vec3 vertex : hull.vertices()) size = std::max(size, 2 * length(widen(vertex) - center));
    for (const Vector point : points) {
        for (const HullFace& face : hull.faces())
            worst = std::max(worst, dot(widen(face.normal), point) - face.offset);
    }
    return worst / size;
}

std::vector<std::string> differences(const MeshData& mesh, const Wrapping& wrapping) {
    if (mesh.compressed)
        return {"Draco and meshopt meshes cannot be decoded yet, so the bounding box stands in"};
    if (wrapping.flat) return {};
    const double share = shortfall(std::get<Convex>(wrapping.fitted.shape).hull, mesh.vertices);
    if (share <= negligible) return {};
    return {"the hull is cut down to 255 vertices, which moves its surface by less than " +
            std::to_string(std::lround(std::ceil(100 * share))) + "% of its size"};
}

/// A mirror reverses the winding, which is turned back.
TriangleMesh mapped_copy(const TriangleMesh& mesh, const Matrix& map) {
    std::vector<Vec3> vertices;
    for (const Vec3 vertex : mesh.vertices()) vertices.push_back(narrow(map * widen(vertex)));
    std::vector<std::uint32_t> indices(mesh.indices().begin(), mesh.indices().end());
    if (determinant(map) < 0) {
        for (std::size_t i = 0; i < indices.size(); i += 3) std::swap(indices[i + 1], indices[i + 2]);
    }
    return {vertices, indices};
}

}  // namespace

MeshShape::MeshShape(const MeshData& mesh, MeshUse use) {
    if (use == MeshUse::Surface && !mesh.compressed) {
        surface_ = TriangleMesh(narrow(mesh.vertices), mesh.indices);
    } else {
        wrapping_ = wrap(mesh.vertices);
        warnings_ = differences(mesh, wrapping_);
    }
}

FittedShape MeshShape::mapped(const Matrix& map) const {
    if (!surface_.empty()) {
        return {.shape = is_plain_scale(map) ? Mesh{surface_, narrow(diagonal(map))}
                                             : Mesh{mapped_copy(surface_, map)}};
    }
    FittedShape fitted = wrapping_.fitted;
    if (!wrapping_.flat && is_plain_scale(map)) {
        std::get<Convex>(fitted.shape).scale = narrow(diagonal(map));
    } else {
        fitted = wrap(transformed(map, wrapping_.corners)).fitted;
    }
    fitted.warnings.insert(fitted.warnings.end(), warnings_.begin(), warnings_.end());
    return fitted;
}

}  // namespace cairn::gltf
