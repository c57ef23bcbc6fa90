/// Soft bodies, cloth and rope.
#include "bindings/web/native/calls.hpp"

namespace cairn::web {
namespace {

using Points = std::span<const Vec3>;
using Numbers = std::span<const std::uint32_t>;
using SomeNumbers = std::optional<std::vector<std::uint32_t>>;

template <class T>
std::span<const T> or_none(const std::optional<std::vector<T>>& items) {
    return items ? *items : std::span<const T>();
}

template <class Binder>
void bind_deformable_meshes(Binder& calls) {
    calls.add(
        "Cairn.createSolidMesh(vertices, indices, skinVertices?, skinIndices?)",
        [](Points vertices, Numbers indices, const std::optional<std::vector<Vec3>>& skin_vertices,
           const SomeNumbers& skin_indices) {
            return DeformableMesh::solid(vertices, indices, or_none(skin_vertices), or_none(skin_indices));
        },
        "Four indices make a tetrahedron. What is drawn is their boundary, or else the skin of triangles.");
    calls.add(
        "Cairn.createFilledMesh(vertices, indices, resolution?)",
        [](Points vertices, Numbers indices, std::optional<std::uint32_t> resolution) {
            return DeformableMesh::filled(vertices, indices, resolution.value_or(8));
        },
        "Fills a closed mesh with tetrahedra, 8 cells along its longest side by default, and makes it their "
        "skin.");
    calls.add("Cairn.createBlockMesh(size, cellsX, cellsY, cellsZ)", &DeformableMesh::block,
              "A solid box about the origin. The vertices run along x, then y, then z.");
    calls.add(
        "Cairn.createClothMesh(vertices, indices, warp?)",
        [](Points vertices, Numbers indices, std::optional<Vec3> warp) {
            return DeformableMesh::cloth(vertices, indices, warp.value_or(Vec3{1, 0, 0}));
        },
        "Three indices make a triangle. The threads run along `warp`, by default x, and across it.");
    calls.add("Cairn.createSheetMesh(sizeX, sizeZ, cellsX, cellsZ)", &DeformableMesh::sheet,
              "A level rectangle of cloth about the origin. The vertices run along x, then z.");
    calls.add("Cairn.createRopeMesh(points)", &DeformableMesh::rope,
              "A segment joins each point to the next.");
    calls.add("Cairn.createLineMesh(start, end, segments)", &DeformableMesh::line, "A straight rope.");
    calls.add("DeformableMesh.kind", &DeformableMesh::kind);
    calls.add("DeformableMesh.vertices", &DeformableMesh::vertices);
    calls.add("DeformableMesh.indices", &DeformableMesh::indices);
    calls.add("Cairn.softMaterial(preset)", &soft_material);
}

template <auto set>
void set_vertex_values(World& world, Deformable deformable, Points values, const SomeNumbers& vertices) {
    // To the engine, an empty list means all.
    if (!vertices || !vertices->empty()) return (world.*set)(deformable, values, or_none(vertices));
    if (!values.empty()) throw Error(ErrorCode::InvalidArgument, "there are values, but `vertices` is empty");
}

}  // namespace

template <class Binder>
void bind_deformables(Binder& calls) {
    bind_deformable_meshes(calls);
    calls.add("World.addDeformable(desc, pose?, velocity?)", &World::add_deformable);
    calls.add("World.removeDeformable(deformable)", &World::remove_deformable);
    calls.add("World.hasDeformable(deformable)", overload<Deformable>(&World::contains));
    calls.add("World.deformables()", &World::deformables);
    calls.add("World.deformableDescription(deformable)", overload<Deformable>(&World::description));
    calls.add("World.setDeformableDescription(deformable, desc)",
              overload<Deformable, const DeformableDesc&>(&World::set_description), "It keeps its mesh.");
    calls.add("World.attach(deformable, vertices, body?)",
              [](World& world, Deformable deformable, Numbers vertices, std::optional<Body> body) {
                  world.attach(deformable, vertices, body.value_or(Body{}));
              });
    calls.add("World.detach(deformable, vertices)", &World::detach);
    calls.add("World.setVertexPositions(deformable, positions, vertices?)",
              &set_vertex_values<&World::set_vertex_positions>);
    calls.add("World.setVertexVelocities(deformable, velocities, vertices?)",
              &set_vertex_values<&World::set_vertex_velocities>);
    calls.add("World.wakeDeformable(deformable)", overload<Deformable>(&World::wake));
    calls.add("World.deformableState(deformable, into?)", overload<Deformable>(&World::state), always);
    calls.add("World.surface(deformable, into?)", &World::surface, always);
    calls.add("World.surfaceRange(deformable)", &World::surface_range);
}

CAIRN_FOR_BOTH_BINDERS(bind_deformables);

}  // namespace cairn::web
