/// Cooks a mesh into the tables of mesh_tables.hpp.
#include <cstring>
#include <numeric>

#include "deformable/cooking/patches.hpp"
#include "device/late_code.hpp"
#include "geometry/inside.hpp"

namespace cairn::core {
namespace {

using cooking::Draft;

/// Adds to `words` the triangles or segments around each vertex, in order. Returns where each ring starts,
/// and the end.
std::vector<u32> add_rings(std::vector<u32>& words, std::span<const GeometryCell> faces,
                           std::size_t vertices) {
    const auto for_each_corner = [&](const auto& visit) {
        for (u32 face = 0; face < faces.size(); ++face) {
            for (const u32 corner : {faces[face].x, faces[face].y, faces[face].z}) {
                if (corner != none) visit(corner, face);
            }
        }
    };
    std::vector<u32> starts(vertices + 1);
    starts[0] = u32(words.size());
    for_each_corner([&](u32 corner, u32) { ++starts[corner + 1]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    words.resize(starts.back());
    std::vector<u32> next = starts;
    for_each_corner([&](u32 corner, u32 face) { words[next[corner]++] = face; });
    return starts;
}

/// Returns the mesh's own number for each particle. A rope is in order already.
std::vector<u32> order_particles(const MeshSource& source) {
    const bool is_rope = source.kind == ElementKind::Segment;
    std::vector<u32> numbers(source.vertices.size() + (is_rope ? source.elements() : 0));
    std::iota(numbers.begin(), numbers.end(), 0);
    if (is_rope) return numbers;
    std::vector<cooking::Vector> places;
    places.reserve(numbers.size());
    for (const cairn::Vec3 vertex : source.vertices) places.push_back(cooking::widen(vertex));
    cooking::order_by_place(numbers, places, block_particles / 4);
    return numbers;
}

Draft make_draft(const MeshSource& source, std::span<const u32> particle_of) {
    Draft draft;
    draft.points.resize(source.vertices.size());
    for (std::size_t i = 0; i < source.vertices.size(); ++i)
        draft.points[particle_of[i]] = cooking::widen(source.vertices[i]);
    draft.indices.reserve(source.indices.size());
    for (const u32 vertex : source.indices) draft.indices.push_back(particle_of[vertex]);

    if (source.kind == ElementKind::Segment) {
        draft_rope(draft);
        skin_with_tube(draft);
    } else if (source.kind == ElementKind::Triangle) {
        draft_cloth(draft, cooking::widen(source.warp));
        skin_with_faces(draft, particle_of, /*tears=*/true);
    } else {
        draft_solid(draft);
        if (source.skin_indices.empty()) {
            skin_with_faces(draft, particle_of, /*tears=*/false);
        } else {
            skin_with_mesh(draft, source.skin_vertices, source.skin_indices);
        }
    }
    return draft;
}

void add_tables(CookedDeformable& mesh, const Draft& draft, std::span<const u32> numbers) {
    std::vector<GeometryCell>& cells = mesh.cells;
    MeshTables& tables = mesh.tables;
    tables.points = u32(draft.points.size());
    tables.particles = u32(numbers.size());
    tables.faces = u32(draft.faces.size());
    tables.skin_vertices = u32(draft.skin_vertices.size());
    tables.skin_triangles = u32(draft.skin_triangles.size());

    std::vector<u32> rings;
    const std::vector<u32> starts = add_rings(rings, draft.faces, tables.particles);
    const std::vector<u32> skin_starts = add_rings(rings, draft.skin_triangles, tables.skin_vertices);

    for (const cooking::Vector p : draft.points) cells.push_back(cooking::float_cell(p.x, p.y, p.z, 0));
    for (const Quat& q : draft.frames) cells.push_back(cell_of({q.x, q.y, q.z}, q.w));
    tables.traits_at = u32(cells.size());
    for (u32 i = 0; i < tables.particles; ++i)
        cells.push_back({bits_of(float(draft.measures[i])), numbers[i], starts[i], starts[i + 1]});
    tables.faces_at = u32(cells.size());
    cells.insert(cells.end(), draft.faces.begin(), draft.faces.end());

    tables.blocks_at = u32(cells.size());
    for (u32 block = 0, end = 0; block < mesh.blocks(); ++block) {
        const u32 first = end;
        while (end < tables.faces && draft.faces[end].x / block_particles == block) ++end;
        cells.push_back({first, end, 0, 0});
    }

    tables.rings_at = u32(cells.size());
    cells.resize(cells.size() + divide_up(u32(rings.size()), 4));
    if (!rings.empty()) std::memcpy(&cells[tables.rings_at], rings.data(), rings.size() * sizeof(u32));

    tables.skin_vertices_at = u32(cells.size());
    for (u32 i = 0; i < tables.skin_vertices; ++i)
        cells.insert(cells.end(), {draft.skin_vertices[i].particles,
                                   draft.skin_vertices[i].weights,
                                   {skin_starts[i], skin_starts[i + 1], 0, 0}});
    tables.skin_triangles_at = u32(cells.size());
    cells.insert(cells.end(), draft.skin_triangles.begin(), draft.skin_triangles.end());
}

}  // namespace

DeformableMesh cook_deformable(MeshSource source) {
    require_late_code();
    cooking::check_source(source);
    const std::vector<u32> numbers = order_particles(source);
    auto mesh = std::make_shared<CookedDeformable>(CookedDeformable{std::move(source)});
    mesh->particle_of.resize(numbers.size());
    for (u32 particle = 0; particle < numbers.size(); ++particle)
        mesh->particle_of[numbers[particle]] = particle;

    const Draft draft = make_draft(mesh->source, mesh->particle_of);
    add_tables(*mesh, draft, numbers);
    add_patches(draft, mesh->cells, mesh->tables);
    return Inside::wrap<DeformableMesh>(std::move(mesh));
}

}  // namespace cairn::core
