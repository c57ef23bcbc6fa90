/// Decomposition, voxels and destruction.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_triangle_mesh_decompose(const cairn_triangle_mesh* mesh,
                                           const cairn_decompose_options* options, cairn_convex** hulls,
                                           size_t* count) {
    return guard([&] {
        const auto out = OUT_LIST(hulls, count);
        std::vector<Convex> shapes;
        for (const Hull& hull : decompose(OBJECT(mesh), VALUE_OR_DEFAULT(options))) shapes.push_back({hull});
        out.put_each(shapes);
    });
}
cairn_status cairn_scene_desc_decompose(cairn_scene_desc* desc, const cairn_decompose_options* options) {
    return guard([&] { decompose(OBJECT(desc), VALUE_OR_DEFAULT(options)); });
}

cairn_status cairn_voxel_grid_create(const cairn_voxel_grid_desc* desc, cairn_voxel_grid** grid) {
    return guard([&] { OUT(grid).put(VoxelGrid(VALUE(desc))); });
}
cairn_status cairn_voxel_grid_copy(const cairn_voxel_grid* grid, cairn_voxel_grid** copy) {
    return guard([&] { OUT(copy).put(OBJECT(grid)); });
}
cairn_status cairn_voxel_grid_edited(const cairn_voxel_grid* grid, const cairn_voxel_edit* edits,
                                     size_t count, cairn_voxel_grid** edited) {
    return guard([&] { OUT(edited).put(OBJECT(grid).edited(VALUES(edits, count))); });
}
cairn_status cairn_voxel_grid_size(const cairn_voxel_grid* grid, cairn_voxel_index* size) {
    return guard([&] { OUT(size).put(OBJECT(grid).size()); });
}
cairn_status cairn_voxel_grid_at(const cairn_voxel_grid* grid, cairn_voxel_index voxel, uint8_t* value) {
    return guard([&] { OUT(value).put(OBJECT(grid).at(VALUE(voxel))); });
}
cairn_status cairn_voxel_grid_voxel_of(const cairn_voxel_grid* grid, uint32_t triangle,
                                       cairn_voxel_index* voxel) {
    return guard([&] { OUT(voxel).put(OBJECT(grid).voxel_of(triangle)); });
}
cairn_status cairn_voxel_grid_description(const cairn_voxel_grid* grid, cairn_voxel_grid_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(grid).description()); });
}
cairn_status cairn_collider_set_voxels(cairn_world* world, cairn_collider collider,
                                       const cairn_voxel_edit* edits, size_t count) {
    return guard([&] { OBJECT(world).set_voxels(VALUE(collider), VALUES(edits, count)); });
}

cairn_status cairn_body_make_breakable(cairn_world* world, cairn_body body, const cairn_breakable_desc* desc,
                                       cairn_fragment** fragments, size_t* count) {
    return guard([&] {
        OUT_LIST(fragments, count)
            .put_each(OBJECT(world).make_breakable(VALUE(body), VALUE_OR_DEFAULT(desc)));
    });
}
cairn_status cairn_body_get_fragments(const cairn_world* world, cairn_body body, cairn_body** fragments,
                                      size_t* count) {
    return guard([&] { OUT_LIST(fragments, count).put_each(OBJECT(world).fragments(VALUE(body))); });
}
cairn_status cairn_body_fracture(cairn_world* world, cairn_body body, cairn_vec3 point,
                                 const cairn_fracture_desc* desc, cairn_fragment** fragments, size_t* count) {
    return guard([&] {
        OUT_LIST(fragments, count)
            .put_each(OBJECT(world).fracture(VALUE(body), VALUE(point), VALUE_OR_DEFAULT(desc)));
    });
}
