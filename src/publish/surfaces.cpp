#include "publish/surfaces.hpp"

#include <cairn/render.hpp>

#include "deformable/cooking/cooked.hpp"
#include "geometry/inside.hpp"
#include "publish/particle_kernels.hpp"
#include "publish/surface_kernels.hpp"
#include "world/device_array.hpp"
#include "world/simulation.hpp"

namespace cairn::core {
namespace {

Matter matter_to_draw(const Arrays& arrays) {
    return {arrays.state.deformables, arrays.state.colliders.geometry, {}, {}};
}

void draw(Pass& pass, const Canvas& canvas) {
    pass.for_each(canvas.blocks * block_particles, DrawPositions{canvas});
    pass.for_each(canvas.blocks * block_particles, DrawTriangles{canvas});
}

}  // namespace

void publish_surfaces(Pass& pass, const Arrays& arrays, const RenderLayout& layout, Span<Quad> buffer) {
    draw(pass, {matter_to_draw(arrays), buffer, arrays.number, 0, layout.skin_blocks, layout.skin_blocks,
                u32(layout.vertices.offset / sizeof(Quad)), u32(layout.indices.offset / sizeof(Quad))});
}

void publish_motes(Pass& pass, const Arrays& arrays, const RenderLayout& layout, Span<Quad> buffer) {
    pass.for_each(layout.motes, DrawMotes{arrays.state.continuum, buffer, arrays.number,
                                          u32(layout.particles.offset / sizeof(Quad))});
}

DeformableSurface read_surface(Simulation& world, u32 id) {
    const Arrays& arrays = world.settle();
    const DeformableModel& model = world.deformables()[id];
    const CookedDeformable& mesh = *cooked_of(mesh_of(model.desc));
    const u32 vertex_quads = 2 * block_particles * mesh.skin_blocks();
    const u32 index_quads = 3 * block_faces / 4 * mesh.skin_blocks();

    DeviceArray<Quad> buffer(world.device(), "a surface");
    Pass pass;
    pass.stage("publish");
    draw(pass, {matter_to_draw(arrays), buffer.reserve(vertex_quads + index_quads), arrays.number,
                model.first_skin_block, mesh.skin_blocks(), 0, 0, vertex_quads});
    world.device().run(pass);
    const auto vertices = buffer.request(0, 2 * std::size_t{mesh.tables.skin_vertices});
    const auto indices = buffer.request(vertex_quads, index_quads);

    DeformableSurface surface = {.indices = items_of<u32>(*indices)};
    surface.indices.resize(3 * std::size_t{mesh.tables.skin_triangles});
    for (const RenderVertex& vertex : items_of<RenderVertex>(*vertices)) {
        surface.positions.push_back(vertex.position);
        surface.normals.push_back(vertex.normal);
    }
    return surface;
}

SurfaceRange surface_range(const Simulation& world, u32 id) {
    const DeformableModel& model = world.deformables()[id];
    const MeshTables& mesh = cooked_of(mesh_of(model.desc))->tables;
    return {model.first_skin_block * block_particles, mesh.skin_vertices,
            3 * model.first_skin_block * block_faces, 3 * mesh.skin_triangles};
}

}  // namespace cairn::core
