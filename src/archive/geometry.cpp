/// Hulls and meshes are stored as they were cooked, since another engine might cook them otherwise. Cooking
/// a height field or voxels only copies and compares, so their descriptions are enough.
#include "archive/descriptions.hpp"
#include "device/late_code.hpp"
#include "geometry/cooking/mesh_parts.hpp"
#include "geometry/cooking/voxel_runs.hpp"
#include "geometry/inside.hpp"

namespace cairn::core {

void describe(Archive& io, HullFace& face) { io.whole(face, face.normal, face.offset, face.corners); }
void describe(Archive& io, GeometryCell& cell) { io.whole(cell, cell.x, cell.y, cell.z, cell.w); }
void describe(Archive& io, MeshOptions& o) {
    io.whole(o, o.materials, o.triangle_materials, o.sdf_resolution);
}
void describe(Archive& io, cooking::LinkedTriangle& t) { io.whole(t, t.corners, t.wings, t.user_index); }

void describe(Archive& io, cooking::MeshParts& m) {
    io.whole(m, m.vertices, m.triangles, m.nodes, m.bounds, m.center, m.reach, m.half_thickness, m.sdf);
}

void describe(Archive& io, HeightFieldDesc& f) {
    io.whole(f, f.columns, f.rows, f.heights, f.materials, f.cells, f.thickness);
}

void describe(Archive& io, VoxelIndex& v) { io.whole(v, v.x, v.y, v.z); }
void describe(Archive& io, VoxelEdit& edit) { io.whole(edit, edit.first, edit.count, edit.value); }
void describe(Archive& io, VoxelRuns& grid) { io.whole(grid, grid.size, grid.runs, grid.materials); }

namespace {

Vec3 to_kernel(const cairn::Vec3& v) { return {v.x, v.y, v.z}; }

void check_hull(std::span<const cairn::Vec3> vertices, std::span<const HullFace> faces) {
    require(vertices.size() >= 4 && vertices.size() <= 255 && faces.size() >= 4 &&
                faces.size() <= 2 * vertices.size(),
            "a hull has too few or too many vertices or faces");
    Aabb box = empty_box();
    for (const cairn::Vec3& vertex : vertices) box = merge(box, {to_kernel(vertex), to_kernel(vertex)});
    // Far more than cooking allows itself.
    const float slack = 1e-2f * largest(box.high - box.low) + 1e-5f * largest(abs(box.high));

    for (const HullFace& face : faces) {
        const Vec3 normal = to_kernel(face.normal);
        const auto height = [&](const cairn::Vec3& point) {
            return dot(normal, to_kernel(point)) - face.offset;
        };
        require(abs(length(normal) - 1) < 1e-3f, "a hull has a normal that is not unit");
        require(face.corners.size() >= 3 && face.corners.size() <= vertices.size(),
                "a hull's face has too few or too many corners");
        for (const cairn::Vec3& vertex : vertices) require(height(vertex) <= slack, "a hull is not convex");
        for (const u32 corner : face.corners) {
            require(corner < vertices.size() && height(vertices[corner]) >= -slack,
                    "a hull's face has a corner that is not on it");
        }
    }
}

void define(Archive& io, Hull& hull) {
    using Polyhedron = std::remove_cvref_t<decltype(*cooked_of(hull))>;
    Polyhedron mesh = io.reading() ? Polyhedron{} : *cooked_of(hull);
    io.whole(mesh, mesh.vertices, mesh.faces);
    if (!io.reading()) return;
    check_hull(mesh.vertices, mesh.faces);
    Inside::cooked(hull) = std::make_shared<const Polyhedron>(std::move(mesh));
}

void define(Archive& io, TriangleMesh& mesh) {
    CookedMesh fresh;
    CookedMesh& m = io.reading() ? fresh : const_cast<CookedMesh&>(*cooked_of(mesh));
    cooking::MeshParts parts = io.reading() ? cooking::MeshParts{} : cooking::parts_of(m);
    // The parts have the rest.
    io.whole(m, m.vertices, m.indices, m.options, parts, unstored(m.bounds), unstored(m.reach),
             unstored(m.half_thickness));
    if (!io.reading()) return;
    Inside::cooked(mesh) = std::make_shared<const CookedMesh>(
        cooking::reassemble(m.vertices, m.indices, std::move(m.options), parts));
}

}  // namespace

void describe(Archive& io, Hull& hull) {
    io.once(hull, hull.vertices().data(), [&] { define(io, hull); });
}

void describe(Archive& io, TriangleMesh& mesh) {
    io.once(mesh, cooked_of(mesh), [&] { define(io, mesh); });
}

void describe(Archive& io, HeightField& field) {
    io.once(field, cooked_of(field), [&] {
        if (!io.reading()) return io.write(field.description());
        field = HeightField(io.read<HeightFieldDesc>());
    });
}

void describe(Archive& io, VoxelGrid& grid) {
    require_late_code();
    io.once(grid, cooked_of(grid), [&] {
        const VoxelRuns stored = io.pass(io.reading() ? VoxelRuns{} : runs_of(grid));
        io.claim(std::uint64_t{stored.size.x} * stored.size.y * stored.size.z);
        if (io.reading()) grid = grid_of(stored);
    });
}

}  // namespace cairn::core
