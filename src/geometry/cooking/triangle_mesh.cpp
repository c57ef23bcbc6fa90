/// Checks a triangle mesh, and lays it out as geometry/mesh_layout.hpp says.
#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "device/late_code.hpp"
#include "geometry/cooking/material_table.hpp"
#include "geometry/cooking/mesh_parts.hpp"
#include "geometry/cooking/mesh_tree.hpp"
#include "geometry/cooking/precise.hpp"
#include "geometry/cooking/sdf.hpp"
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
    if (options.sdf_resolution != 0) {
        require_late_code();
        check_sdf_options(options);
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

MeshParts find_parts(std::span<const cairn::Vec3> vertices, std::span<const u32> indices) {
    Topology mesh = link_triangles(vertices, indices);
    if (mesh.triangles.empty()) refuse("no triangle of the mesh has an area");
    const Measures all = measure(mesh);
    MeshTree tree = build_tree(mesh, all.bounds);

    // Volume over area is half the thickness of a plate, and a third of the radius of a ball. A sheet that is
    // covered on both sides is watertight too, but holds nothing.
    const float half_thickness = float(std::abs(all.volume) / all.area);
    const bool closed = mesh.watertight && half_thickness > 1e-6f * largest(all.bounds.high - all.bounds.low);

    std::vector<LinkedTriangle> triangles;
    triangles.reserve(tree.order.size());
    for (const u32 i : tree.order) {
        LinkedTriangle& triangle = triangles.emplace_back(mesh.triangles[i]);
        if (!closed || all.volume >= 0) continue;
        std::swap(triangle.corners[1], triangle.corners[2]);
        std::swap(triangle.wings[0], triangle.wings[2]);
    }
    return {.vertices = std::move(mesh.vertices),
            .triangles = std::move(triangles),
            .nodes = std::move(tree.nodes),
            .bounds = all.bounds,
            .center = {float(all.center.x), float(all.center.y), float(all.center.z)},
            .reach = all.reach,
            .half_thickness = closed ? half_thickness : 0};
}

void check_parts(const MeshParts& parts, std::size_t user_triangles) {
    const auto is_in_range = [](const Vec3& v) { return length(v) <= 2 * max_coordinate; };
    const auto is_vertex = [&](u32 i) { return i < parts.vertices.size(); };
    bool sound = std::ranges::all_of(parts.vertices, is_in_range) && is_in_range(parts.center) &&
                 is_in_range(parts.bounds.low) && is_in_range(parts.bounds.high) &&
                 is_in_range({parts.reach, 0, 0}) && is_in_range({parts.half_thickness, 0, 0});
    for (const LinkedTriangle& triangle : parts.triangles) {
        sound = sound && triangle.user_index < user_triangles &&
                std::ranges::all_of(triangle.corners, is_vertex) &&
                std::ranges::all_of(triangle.wings, [&](u32 i) { return i == none || is_vertex(i); });
    }
    if (!sound) refuse("a cooked mesh has a coordinate or an index that is out of range");

    const std::size_t first_leaf = parts.nodes.size() / 2;
    std::size_t triangles = 0;
    sound = first_leaf != 0 && std::has_single_bit(parts.nodes.size());
    for (std::size_t node = 1; node < parts.nodes.size(); ++node) {
        const u32 link = parts.nodes[node].w;
        sound = sound && (node < first_leaf ? link < 3 : link / 8 == triangles);
        if (node >= first_leaf) triangles += link % 8;
    }
    if (!sound || triangles != parts.triangles.size()) refuse("a cooked mesh has a broken search tree");
}

CookedMesh assemble(std::span<const cairn::Vec3> vertices, std::span<const u32> indices, MeshOptions options,
                    const MeshParts& parts) {
    std::vector<GeometryCell> cells(mesh_header_cells);
    const u32 materials = append_materials(cells, options.materials);
    cells.reserve(cells.size() + parts.vertices.size() + 2 * parts.triangles.size() + parts.nodes.size());
    const u32 first_vertex = u32(cells.size());
    for (const Vec3& vertex : parts.vertices) cells.push_back(cell_of(vertex, 0));
    const MeshForm form = parts.half_thickness > 0 ? MeshForm::Closed : MeshForm::Open;
    cells[0] = {u32(form), materials, first_vertex, u32(cells.size())};
    for (const auto& [corners, user_index, wings] : parts.triangles) {
        const u32 material = options.materials.empty() ? 0 : options.triangle_materials[user_index];
        cells.push_back({corners[0], corners[1], corners[2], user_index});
        cells.push_back({wings[0], wings[1], wings[2], material});
    }
    cells[1] = {u32(cells.size()), u32(parts.nodes.size() / 2), 0, 0};
    cells.insert(cells.end(), parts.nodes.begin(), parts.nodes.end());
    if (!parts.sdf.empty()) cells[1].z = u32(cells.size());
    cells.insert(cells.end(), parts.sdf.begin(), parts.sdf.end());
    cells[2] = cell_of(parts.bounds.low, 0);
    cells[3] = cell_of(parts.bounds.high, 0);
    cells[4] = cell_of(parts.center, 0);
    return {.vertices = {vertices.begin(), vertices.end()},
            .indices = {indices.begin(), indices.end()},
            .options = std::move(options),
            .cells = std::move(cells),
            .bounds = parts.bounds,
            .reach = parts.reach,
            .half_thickness = parts.half_thickness};
}

CookedMesh cook(std::span<const cairn::Vec3> vertices, std::span<const u32> indices, MeshOptions options) {
    check(vertices, indices, options);
    MeshParts parts = find_parts(vertices, indices);
    if (options.sdf_resolution != 0) parts.sdf = cook_sdf(parts, options.sdf_resolution);
    return assemble(vertices, indices, std::move(options), parts);
}

const CookedMesh& or_nothing(const CookedMesh* mesh) {
    static const CookedMesh nothing;
    return mesh != nullptr ? *mesh : nothing;
}

}  // namespace

MeshParts parts_of(const CookedMesh& mesh) {
    const std::vector<GeometryCell>& cells = mesh.cells;
    const u32 first_vertex = cells[0].z, first_triangle = cells[0].w, first_node = cells[1].x;
    const auto sdf = cells[1].z != 0 ? cells.begin() + cells[1].z : cells.end();
    MeshParts parts = {.vertices = {},
                       .triangles = {},
                       .nodes = {cells.begin() + first_node, sdf},
                       .bounds = mesh.bounds,
                       .center = cell_vector(cells[4]),
                       .reach = mesh.reach,
                       .half_thickness = mesh.half_thickness,
                       .sdf = {sdf, cells.end()}};
    for (u32 i = first_vertex; i < first_triangle; ++i) parts.vertices.push_back(cell_vector(cells[i]));
    for (u32 i = first_triangle; i < first_node; i += 2) {
        const GeometryCell corners = cells[i], wings = cells[i + 1];
        parts.triangles.push_back(
            {{corners.x, corners.y, corners.z}, corners.w, {wings.x, wings.y, wings.z}});
    }
    return parts;
}

CookedMesh reassemble(std::span<const cairn::Vec3> vertices, std::span<const u32> indices,
                      MeshOptions options, const MeshParts& parts) {
    check(vertices, indices, options);
    check_parts(parts, indices.size() / 3);
    if (parts.sdf.empty() != (options.sdf_resolution == 0)) refuse("a cooked mesh contradicts its options");
    if (!parts.sdf.empty()) check_sdf(parts);
    return assemble(vertices, indices, std::move(options), parts);
}

}  // namespace cairn::core::cooking

namespace cairn {

using core::cooking::or_nothing;

TriangleMesh::TriangleMesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                           MeshOptions options)
    : cooked_(std::make_shared<const core::CookedMesh>(
          core::cooking::cook(vertices, indices, std::move(options)))) {}

std::span<const Vec3> TriangleMesh::vertices() const { return or_nothing(cooked_.get()).vertices; }
std::span<const std::uint32_t> TriangleMesh::indices() const { return or_nothing(cooked_.get()).indices; }
const MeshOptions& TriangleMesh::options() const { return or_nothing(cooked_.get()).options; }
bool TriangleMesh::is_closed() const { return or_nothing(cooked_.get()).half_thickness > 0; }

}  // namespace cairn
