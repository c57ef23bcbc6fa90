#include "io/gltf/meshes.hpp"

#include <numeric>

namespace cairn::gltf {
namespace {

enum Mode : std::uint64_t { Triangles = 4, TriangleStrip = 5, TriangleFan = 6 };

bool is_compressed(const Value& primitive, const Accessors& accessors) {
    const Value position = primitive["attributes"]["POSITION"], indices = primitive["indices"];
    const bool draco = primitive["extensions"]["KHR_draco_mesh_compression"] && !accessors.has_view(position);
    return draco || accessors.is_compressed(position) || (indices && accessors.is_compressed(indices));
}

std::vector<Vector> morphed_positions(const Value& primitive, const Value& weights, Accessors& accessors) {
    std::vector<Vector> positions = accessors.vectors(primitive["attributes"]["POSITION"]);
    const Value targets = primitive["targets"];
    for (std::size_t target = 0; target < targets.size(); ++target) {
        const double weight = weights.element(target).number(0);
        const Value reference = targets.element(target)["POSITION"];
        if (weight == 0 || !reference) continue;
        const std::vector<Vector> shifts = accessors.vectors(reference);
        if (shifts.size() != positions.size())
            reference.fail("has another count than the primitive's POSITION");
        for (std::size_t i = 0; i < shifts.size(); ++i) {
            positions[i] = positions[i] + weight * shifts[i];
            if (!fits_floats(positions[i])) weights.fail("moves a vertex too far");
        }
    }
    return positions;
}

/// Adds the vertices that the primitive's indices name, and returns those indices within the mesh.
std::vector<std::uint32_t> add_corners(MeshData& mesh, const Value& primitive,
                                       const std::vector<Vector>& positions, Accessors& accessors) {
    std::vector<std::uint32_t> corners(positions.size());
    std::iota(corners.begin(), corners.end(), 0u);
    if (primitive["indices"]) corners = accessors.indices(primitive["indices"]);

    constexpr std::uint32_t unused = ~0u;
    std::vector<std::uint32_t> places(positions.size(), unused);
    for (std::uint32_t& corner : corners) {
        if (corner >= positions.size()) {
            primitive["indices"].fail("names vertex " + std::to_string(corner) + " of " +
                                      std::to_string(positions.size()));
        }
        if (places[corner] == unused) {
            places[corner] = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(positions[corner]);
        }
        corner = places[corner];
    }
    return corners;
}

void add_triangles(MeshData& mesh, std::uint64_t mode, const std::vector<std::uint32_t>& corners) {
    for (std::size_t i = 0; i + 2 < corners.size(); i += mode == Triangles ? 3 : 1) {
        const std::size_t flip = mode == TriangleStrip ? i % 2 : 0;
        mesh.indices.insert(mesh.indices.end(), {corners[mode == TriangleFan ? 0 : i], corners[i + 1 + flip],
                                                 corners[i + 2 - flip]});
    }
}

}  // namespace

MeshData read_mesh(const Value& json, MeshUse use, Accessors& accessors) {
    MeshData mesh;
    const auto add_vertices = [&](const std::vector<Vector>& points) {
        mesh.vertices.insert(mesh.vertices.end(), points.begin(), points.end());
    };
    for (const Value& primitive : json["primitives"].elements()) {
        const std::uint64_t mode = primitive["mode"].whole(Triangles);
        if (mode > TriangleFan) primitive["mode"].fail("must be from 0 to 6");
        const Value position = primitive["attributes"]["POSITION"];
        if (!position || (use == MeshUse::Surface && mode < Triangles)) continue;

        if (is_compressed(primitive, accessors)) {
            mesh.compressed = true;
            add_vertices(accessors.bounds(position));
            continue;
        }
        const std::vector<Vector> positions = morphed_positions(primitive, json["weights"], accessors);
        if (use == MeshUse::Hull) {
            add_vertices(positions);
        } else {
            add_triangles(mesh, mode, add_corners(mesh, primitive, positions, accessors));
        }
    }
    if (mesh.vertices.empty()) json.fail(use == MeshUse::Hull ? "has no vertices" : "has no triangles");
    return mesh;
}

}  // namespace cairn::gltf
