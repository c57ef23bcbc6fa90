/// Checks a triangle mesh, and lays it out as geometry/mesh_layout.hpp says.
#include <string>
#include <utility>

#include "geometry/cooked.hpp"
#include "geometry/cooking/material_table.hpp"
#include "geometry/cooking/mesh_tree.hpp"
#include "geometry/cooking/precise.hpp"
#include "geometry/mesh_layout.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core::cooking {
namespace {

/// Such a mesh's cells still fit one buffer.
constexpr std::size_t max_triangles = 1u << 24u;
constexpr float max_coordinate = 1e9f;

void check(std::span<const cairn::Vec3> vertices, std::span<const u32> indices, const MeshOptions& options) {
    using std::to_string;
    const std::size_t count = indices.size() / 3;
    if (indices.size() % 3 != 0)
        refuse("a mesh needs three indices for each triangle, got " + to_string(indices.size()));
    if (count == 0 || count > max_triangles)
        refuse("a mesh needs from 1 to 16777216 triangles, got " + to_string(count));
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= vertices.size())
            refuse("triangle " + to_string(i / 3) + " has vertex " + to_string(indices[i]) +
                   ", but there are " + to_string(vertices.size()));
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        for (const float value : {vertices[i].x, vertices[i].y, vertices[i].z}) {
            if (!(abs(value) <= max_coordinate))
                refuse("vertex " + to_string(i) + " must be finite and within 1e9, got " + text_of(value));
        }
    }
    if (options.materials.empty() && options.triangle_materials.empty()) return;
    if (options.triangle_materials.size() != count)
        refuse("the mesh needs " + to_string(count) + " triangle_materials, got " +
               to_string(options.triangle_materials.size()));
    for (std::size_t i = 0; i < count; ++i) {
        const u32 material = options.triangle_materials[i];
        if (material >= options.materials.size())
            refuse("triangle " + to_string(i) + " has material " + to_string(material) + ", but there are " +
                   to_string(options.materials.size()));
    }
}

struct Measures {
    Aabb bounds = empty_box();
    float reach = 0;
    double area = 0;
    double volume = 0;  ///< Negative if the triangles face inwards.
    Vector center;
};

Measures measure(const Topology& mesh) {
    const auto vertex = [&](u32 i) {
        return Vector{mesh.vertices[i].x, mesh.vertices[i].y, mesh.vertices[i].z};
    };
    const Vector origin = vertex(mesh.triangles[0].corners[0]);
    Measures all;
    for (const LinkedTriangle& triangle : mesh.triangles) {
        for (const u32 corner : triangle.corners) {
            all.bounds = merge(all.bounds, {mesh.vertices[corner], mesh.vertices[corner]});
            all.reach = max(all.reach, length(mesh.vertices[corner]));
        }
        const Vector a = vertex(triangle.corners[0]), b = vertex(triangle.corners[1]),
                     c = vertex(triangle.corners[2]);
        const Vector normal = cross(b - a, c - a);
        const double area = length(normal) / 2;
        all.area += area;
        all.volume += dot(normal, a - origin) / 6;
        all.center = all.center + (area / 3) * (a + b + c);
    }
    all.center = all.center / all.area;
    return all;
}

void append_triangle(std::vector<GeometryCell>& cells, LinkedTriangle triangle, bool flip,
                     const MeshOptions& options) {
    if (flip) {
        std::swap(triangle.corners[1], triangle.corners[2]);
        std::swap(triangle.wings[0], triangle.wings[2]);
    }
    const u32 material = options.materials.empty() ? 0 : options.triangle_materials[triangle.user_index];
    cells.push_back({triangle.corners[0], triangle.corners[1], triangle.corners[2], triangle.user_index});
    cells.push_back({triangle.wings[0], triangle.wings[1], triangle.wings[2], material});
}

CookedMesh cook(std::span<const cairn::Vec3> vertices, std::span<const u32> indices, MeshOptions options) {
    check(vertices, indices, options);
    std::vector<GeometryCell> cells(mesh_header_cells);
    const u32 materials = append_materials(cells, options.materials);
    const Topology mesh = link_triangles(vertices, indices);
    if (mesh.triangles.empty()) refuse("no triangle of the mesh has an area");
    const Measures all = measure(mesh);
    const MeshTree tree = build_tree(mesh, all.bounds);

    // Volume over area is half the thickness of a plate, and a third of the radius of a ball. A sheet that is
    // covered on both sides is watertight too, but holds nothing.
    const float half_thickness = float(std::abs(all.volume) / all.area);
    const bool closed = mesh.watertight && half_thickness > 1e-6f * largest(all.bounds.high - all.bounds.low);

    cells.reserve(cells.size() + mesh.vertices.size() + 2 * mesh.triangles.size() + tree.nodes.size());
    const u32 first_vertex = u32(cells.size());
    for (const Vec3& vertex : mesh.vertices) cells.push_back(cell_of(vertex, 0));
    cells[0] = {u32(closed ? MeshForm::Closed : MeshForm::Open), materials, first_vertex, u32(cells.size())};
    for (const u32 i : tree.order)
        append_triangle(cells, mesh.triangles[i], closed && all.volume < 0, options);
    cells[1] = {u32(cells.size()), u32(tree.nodes.size() / 2), 0, 0};
    cells.insert(cells.end(), tree.nodes.begin(), tree.nodes.end());
    cells[2] = cell_of(all.bounds.low, 0);
    cells[3] = cell_of(all.bounds.high, 0);
    cells[4] = cell_of({float(all.center.x), float(all.center.y), float(all.center.z)}, 0);
    return {.vertices = {vertices.begin(), vertices.end()},
            .indices = {indices.begin(), indices.end()},
            .options = std::move(options),
            .cells = std::move(cells),
            .bounds = all.bounds,
            .reach = all.reach,
            .half_thickness = closed ? half_thickness : 0};
}

const CookedMesh& or_nothing(const CookedMesh* mesh) {
    static const CookedMesh nothing;
    return mesh != nullptr ? *mesh : nothing;
}

}  // namespace
}  // namespace cairn::core::cooking

namespace cairn {

using core::cooking::or_nothing;

TriangleMesh::TriangleMesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                           MeshOptions options)
    : cooked_(std::make_shared<const core::CookedMesh>(
          core::cooking::cook(vertices, indices, std::move(options)))) {}

std::span<const Vec3> TriangleMesh::vertices() const { return or_nothing(cooked()).vertices; }
std::span<const std::uint32_t> TriangleMesh::indices() const { return or_nothing(cooked()).indices; }
const MeshOptions& TriangleMesh::options() const { return or_nothing(cooked()).options; }
bool TriangleMesh::closed() const { return or_nothing(cooked()).half_thickness > 0; }

}  // namespace cairn
