/// Soft bodies, cloth and rope.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_deformable_mesh_solid(const cairn_vec3* vertices, size_t vertex_count,
                                         const uint32_t* indices, size_t index_count,
                                         const cairn_vec3* skin_vertices, size_t skin_vertex_count,
                                         const uint32_t* skin_indices, size_t skin_index_count,
                                         cairn_deformable_mesh** mesh) {
    return guard([&] {
        OUT(mesh).put(DeformableMesh::solid(VALUES(vertices, vertex_count), SPAN(indices, index_count),
                                            VALUES(skin_vertices, skin_vertex_count),
                                            SPAN(skin_indices, skin_index_count)));
    });
}
cairn_status cairn_deformable_mesh_filled(const cairn_vec3* vertices, size_t vertex_count,
                                          const uint32_t* indices, size_t index_count, uint32_t resolution,
                                          cairn_deformable_mesh** mesh) {
    return guard([&] {
        OUT(mesh).put(
            DeformableMesh::filled(VALUES(vertices, vertex_count), SPAN(indices, index_count), resolution));
    });
}
cairn_status cairn_deformable_mesh_block(cairn_vec3 size, uint32_t cells_x, uint32_t cells_y,
                                         uint32_t cells_z, cairn_deformable_mesh** mesh) {
    return guard([&] { OUT(mesh).put(DeformableMesh::block(VALUE(size), cells_x, cells_y, cells_z)); });
}
cairn_status cairn_deformable_mesh_cloth(const cairn_vec3* vertices, size_t vertex_count,
                                         const uint32_t* indices, size_t index_count, cairn_vec3 warp,
                                         cairn_deformable_mesh** mesh) {
    return guard([&] {
        OUT(mesh).put(
            DeformableMesh::cloth(VALUES(vertices, vertex_count), SPAN(indices, index_count), VALUE(warp)));
    });
}
cairn_status cairn_deformable_mesh_sheet(float size_x, float size_z, uint32_t cells_x, uint32_t cells_z,
                                         cairn_deformable_mesh** mesh) {
    return guard([&] { OUT(mesh).put(DeformableMesh::sheet(size_x, size_z, cells_x, cells_z)); });
}
cairn_status cairn_deformable_mesh_rope(const cairn_vec3* points, size_t count,
                                        cairn_deformable_mesh** mesh) {
    return guard([&] { OUT(mesh).put(DeformableMesh::rope(VALUES(points, count))); });
}
cairn_status cairn_deformable_mesh_line(cairn_vec3 from, cairn_vec3 to, uint32_t segments,
                                        cairn_deformable_mesh** mesh) {
    return guard([&] { OUT(mesh).put(DeformableMesh::line(VALUE(from), VALUE(to), segments)); });
}
cairn_status cairn_deformable_mesh_copy(const cairn_deformable_mesh* mesh, cairn_deformable_mesh** copy) {
    return guard([&] { OUT(copy).put(OBJECT(mesh)); });
}
cairn_status cairn_deformable_mesh_kind(const cairn_deformable_mesh* mesh, cairn_element_kind* kind) {
    return guard([&] { OUT(kind).put(OBJECT(mesh).kind()); });
}
cairn_status cairn_deformable_mesh_vertices(const cairn_deformable_mesh* mesh, cairn_vec3** vertices,
                                            size_t* count) {
    return guard([&] { OUT_LIST(vertices, count).put_each(OBJECT(mesh).vertices()); });
}
cairn_status cairn_deformable_mesh_indices(const cairn_deformable_mesh* mesh, uint32_t** indices,
                                           size_t* count) {
    return guard([&] { OUT_LIST(indices, count).put_each(OBJECT(mesh).indices()); });
}

cairn_status cairn_get_soft_material(cairn_soft_preset preset, cairn_soft_material* material) {
    return guard([&] { OUT(material).put(soft_material(ENUM(SoftPreset, preset))); });
}

cairn_status cairn_world_add_deformable(cairn_world* world, const cairn_deformable_desc* desc,
                                        const cairn_pose* pose, const cairn_velocity* velocity,
                                        cairn_deformable* deformable) {
    return guard([&] {
        OUT(deformable)
            .put(OBJECT(world).add_deformable(VALUE(desc), VALUE_OR_DEFAULT(pose),
                                              VALUE_OR_DEFAULT(velocity)));
    });
}
cairn_status cairn_world_remove_deformable(cairn_world* world, cairn_deformable deformable) {
    return guard([&] { OBJECT(world).remove_deformable(VALUE(deformable)); });
}
cairn_status cairn_world_contains_deformable(const cairn_world* world, cairn_deformable deformable,
                                             bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(deformable))); });
}
cairn_status cairn_world_deformables(const cairn_world* world, cairn_deformable** deformables,
                                     size_t* count) {
    return guard([&] { OUT_LIST(deformables, count).put_each(OBJECT(world).deformables()); });
}

cairn_status cairn_deformable_get_description(const cairn_world* world, cairn_deformable deformable,
                                              cairn_deformable_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(world).description(VALUE(deformable))); });
}
cairn_status cairn_deformable_set_description(cairn_world* world, cairn_deformable deformable,
                                              const cairn_deformable_desc* desc) {
    return guard([&] { OBJECT(world).set_description(VALUE(deformable), VALUE(desc)); });
}
cairn_status cairn_deformable_attach(cairn_world* world, cairn_deformable deformable,
                                     const uint32_t* vertices, size_t count, cairn_body body) {
    return guard([&] { OBJECT(world).attach(VALUE(deformable), SPAN(vertices, count), VALUE(body)); });
}
cairn_status cairn_deformable_detach(cairn_world* world, cairn_deformable deformable,
                                     const uint32_t* vertices, size_t count) {
    return guard([&] { OBJECT(world).detach(VALUE(deformable), SPAN(vertices, count)); });
}
cairn_status cairn_deformable_set_vertex_positions(cairn_world* world, cairn_deformable deformable,
                                                   const cairn_vec3* positions, size_t count,
                                                   const uint32_t* vertices) {
    return guard([&] {
        OBJECT(world).set_vertex_positions(VALUE(deformable), VALUES(positions, count),
                                           {vertices, vertices == nullptr ? 0 : count});
    });
}
cairn_status cairn_deformable_set_vertex_velocities(cairn_world* world, cairn_deformable deformable,
                                                    const cairn_vec3* velocities, size_t count,
                                                    const uint32_t* vertices) {
    return guard([&] {
        OBJECT(world).set_vertex_velocities(VALUE(deformable), VALUES(velocities, count),
                                            {vertices, vertices == nullptr ? 0 : count});
    });
}
cairn_status cairn_deformable_wake(cairn_world* world, cairn_deformable deformable) {
    return guard([&] { OBJECT(world).wake(VALUE(deformable)); });
}
cairn_status cairn_deformable_get_state(const cairn_world* world, cairn_deformable deformable,
                                        cairn_deformable_state** state) {
    return guard([&] { OUT(state).put(OBJECT(world).state(VALUE(deformable))); });
}
cairn_status cairn_deformable_get_surface(const cairn_world* world, cairn_deformable deformable,
                                          cairn_deformable_surface** surface) {
    return guard([&] { OUT(surface).put(OBJECT(world).surface(VALUE(deformable))); });
}
cairn_status cairn_deformable_get_surface_range(const cairn_world* world, cairn_deformable deformable,
                                                cairn_surface_range* range) {
    return guard([&] { OUT(range).put(OBJECT(world).surface_range(VALUE(deformable))); });
}
