/// The public `DeformableMesh`, and the presets of materials.
#include <string>

#include "deformable/cooking/fill.hpp"
#include "geometry/inside.hpp"
#include "geometry/refusal.hpp"

namespace cairn {
namespace {

using core::u32;

constexpr double max_lattice_cells = 3e6;

void check_cells(std::initializer_list<u32> cells) {
    double all = 1;
    for (const u32 count : cells) all *= count;
    if (all == 0 || all > max_lattice_cells)
        core::refuse("a mesh needs at least one cell or segment each way, and at most 3 million in all");
}

float check_side(float size) { return core::check_range("size", size, 1e-5f, 1e6f); }

const core::MeshSource& source_of(const DeformableMesh& mesh) {
    static const core::MeshSource nothing;
    return mesh.empty() ? nothing : core::cooked_of(mesh)->source;
}

template <class T>
std::vector<T> copy_of(std::span<const T> items) {
    return {items.begin(), items.end()};
}

}  // namespace

DeformableMesh DeformableMesh::solid(std::span<const Vec3> vertices, std::span<const u32> indices,
                                     std::span<const Vec3> skin_vertices, std::span<const u32> skin_indices) {
    return core::cook_deformable({ElementKind::Tetrahedron,
                                  copy_of(vertices),
                                  copy_of(indices),
                                  {},
                                  copy_of(skin_vertices),
                                  copy_of(skin_indices)});
}

DeformableMesh DeformableMesh::filled(std::span<const Vec3> vertices, std::span<const u32> indices,
                                      u32 resolution) {
    return core::cook_deformable(core::cooking::fill_mesh(vertices, indices, resolution));
}

DeformableMesh DeformableMesh::block(Vec3 size, u32 cells_x, u32 cells_y, u32 cells_z) {
    check_cells({cells_x, cells_y, cells_z});
    const core::cooking::Vector whole = {check_side(size.x), check_side(size.y), check_side(size.z)};
    return core::cook_deformable(
        core::cooking::lattice_in({-0.5 * whole, 0.5 * whole}, {cells_x, cells_y, cells_z}));
}

DeformableMesh DeformableMesh::cloth(std::span<const Vec3> vertices, std::span<const u32> indices,
                                     Vec3 warp) {
    return core::cook_deformable({ElementKind::Triangle, copy_of(vertices), copy_of(indices), warp});
}

DeformableMesh DeformableMesh::sheet(float size_x, float size_z, u32 cells_x, u32 cells_z) {
    check_cells({cells_x, cells_z});
    check_side(size_x);
    check_side(size_z);
    core::MeshSource mesh = {.kind = ElementKind::Triangle, .warp = {1, 0, 0}};
    const u32 row = cells_x + 1;
    for (u32 a = 0; a < row * (cells_z + 1); ++a) {
        const u32 x = a % row, z = a / row, b = a + 1, c = a + row, d = c + 1;
        mesh.vertices.push_back(
            {size_x * (float(x) / float(cells_x) - 0.5f), 0, size_z * (float(z) / float(cells_z) - 0.5f)});
        if (x == cells_x || z == cells_z) continue;
        // The diagonals alternate, so that it folds alike both ways.
        const std::array corners =
            (x + z) % 2 == 0 ? std::array{a, c, d, a, d, b} : std::array{a, c, b, b, c, d};
        mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
    }
    return core::cook_deformable(std::move(mesh));
}

DeformableMesh DeformableMesh::rope(std::span<const Vec3> points) {
    core::MeshSource mesh = {ElementKind::Segment, copy_of(points)};
    for (u32 i = 1; i < points.size(); ++i) mesh.indices.insert(mesh.indices.end(), {i - 1, i});
    return core::cook_deformable(std::move(mesh));
}

DeformableMesh DeformableMesh::line(Vec3 from, Vec3 to, u32 segments) {
    using core::cooking::widen;
    check_cells({segments});
    std::vector<Vec3> points;
    points.reserve(segments + 1);
    for (u32 i = 0; i <= segments; ++i)
        points.push_back(narrow(widen(from) + (double(i) / segments) * (widen(to) - widen(from))));
    return rope(points);
}

ElementKind DeformableMesh::kind() const { return source_of(*this).kind; }
std::span<const Vec3> DeformableMesh::vertices() const { return source_of(*this).vertices; }
std::span<const u32> DeformableMesh::indices() const { return source_of(*this).indices; }

SoftMaterial soft_material(SoftPreset preset) {
    switch (preset) {
        case SoftPreset::Rubber:
            return {1.5e6f, 0.47f, 1100, 0.002f};
        case SoftPreset::Jelly:
            return {1.5e4f, 0.45f, 1030, 0.015f};
        case SoftPreset::Flesh:
            return {5e4f, 0.45f, 1060, 0.03f};
        case SoftPreset::Foam:
            return {2.5e4f, 0.1f, 50, 0.02f};
        case SoftPreset::Silicone:
            return {3e5f, 0.47f, 1080, 0.005f};
        case SoftPreset::Stiff:
            return {5e7f, 0.35f, 1200, 0.001f};
    }
    core::refuse("preset is not a SoftPreset");
}

}  // namespace cairn
