/// Soft bodies, cloth and rope.
#include "support.h"

/// Checks the mesh, and frees it.
static void expect_mesh(cairn_deformable_mesh* mesh, cairn_element_kind kind, size_t vertices,
                        size_t indices) {
    cairn_element_kind found = 99;
    cairn_vec3* points = NULL;
    uint32_t* corners = NULL;
    size_t point_count = 0, corner_count = 0;
    OK(cairn_deformable_mesh_kind(mesh, &found));
    OK(cairn_deformable_mesh_vertices(mesh, &points, &point_count));
    OK(cairn_deformable_mesh_indices(mesh, &corners, &corner_count));
    CHECK(found == kind && point_count == vertices && corner_count == indices);
    free_all((void*[]){mesh, points, corners, NULL});
}

void test_deformable_meshes(void) {
    const cairn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}, whole[] = {0, 1, 2, 3}, flat[] = {0, 1, 1};
    cairn_deformable_mesh *mesh = NULL, *copy = NULL;
    OK(cairn_deformable_mesh_solid(corners, 4, whole, 4, NULL, 0, NULL, 0, &mesh));
    OK(cairn_deformable_mesh_copy(mesh, &copy));
    cairn_free(mesh);
    expect_mesh(copy, CAIRN_ELEMENT_KIND_TETRAHEDRON, 4, 4);
    OK(cairn_deformable_mesh_block(VEC(2, 1, 1), 2, 1, 1, &mesh));
    expect_mesh(mesh, CAIRN_ELEMENT_KIND_TETRAHEDRON, 12, 40);
    OK(cairn_deformable_mesh_cloth(corners, 4, faces, 6, VEC(1, 0, 0), &mesh));
    expect_mesh(mesh, CAIRN_ELEMENT_KIND_TRIANGLE, 4, 6);
    OK(cairn_deformable_mesh_sheet(2, 1, 2, 1, &mesh));
    expect_mesh(mesh, CAIRN_ELEMENT_KIND_TRIANGLE, 6, 12);
    OK(cairn_deformable_mesh_rope(corners, 4, &mesh));
    expect_mesh(mesh, CAIRN_ELEMENT_KIND_SEGMENT, 4, 6);
    FAILS(INVALID_ARGUMENT, "0", cairn_deformable_mesh_cloth(corners, 3, flat, 3, VEC(1, 0, 0), &mesh));

    cairn_world* world = make_world(on_cpu());
    cairn_deformable_desc desc = cairn_deformable_desc_default();
    cairn_deformable jelly;
    cairn_deformable_surface* skin = NULL;
    OK(cairn_deformable_mesh_filled(corners, 4, faces, 12, 4, &mesh));
    desc.form.as.soft_body.mesh = mesh;
    OK(cairn_get_soft_material(CAIRN_SOFT_PRESET_JELLY, &desc.form.as.soft_body.material));
    OK(cairn_world_add_deformable(world, &desc, NULL, NULL, &jelly));
    OK(cairn_deformable_get_surface(world, jelly, &skin));
    CHECK(skin->positions.count == 4 && skin->indices.count == 12);
    NEAR(skin->positions.items[2].y, 1, 1e-5);
    desc.form.as.soft_body.material.poisson_ratio = 0.5f;
    FAILS(INVALID_ARGUMENT, "poisson_ratio", cairn_deformable_set_description(world, jelly, &desc));
    free_all((void*[]){mesh, skin, world, NULL});
}

void test_deformables(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_deformable_mesh* mesh = NULL;
    OK(cairn_deformable_mesh_line(VEC(0, 0, 0), VEC(0, -1, 0), 4, &mesh));
    cairn_deformable_desc desc = cairn_deformable_desc_default();
    desc.form = (cairn_deformable_form){CAIRN_DEFORMABLE_FORM_ROPE, {.rope = cairn_rope_default()}};
    desc.form.as.rope.mesh = mesh;
    const cairn_pose pose = {{0, 3, 0}, {0, 0, 0, 1}};
    const cairn_body weight = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 1.9f, 0), cube(0.1f));
    const cairn_body pin = {0};
    const uint32_t top = 0, bottom = 4;
    cairn_deformable rope;
    OK(cairn_world_add_deformable(world, &desc, &pose, NULL, &rope));
    OK(cairn_deformable_attach(world, rope, &top, 1, pin));
    OK(cairn_deformable_attach(world, rope, &bottom, 1, weight));
    run(world, 30);
    NEAR(position_of(world, weight).y, 1.9, 0.01);

    const cairn_vec3 higher = {0, 3.001f, 0}, aside = {1, 0, 0};
    cairn_deformable_state* state = NULL;
    OK(cairn_deformable_detach(world, rope, &bottom, 1));
    OK(cairn_deformable_set_vertex_positions(world, rope, &higher, 1, &top));
    OK(cairn_deformable_set_vertex_velocities(world, rope, &aside, 1, &bottom));
    FAILS(INVALID_ARGUMENT, "5", cairn_deformable_set_vertex_velocities(world, rope, &aside, 1, NULL));
    OK(cairn_deformable_wake(world, rope));
    OK(cairn_deformable_get_state(world, rope, &state));
    CHECK(state->held.count == 1 && state->rotations.count == 4 && state->awake);
    CHECK(SAME(state->positions.items[0], higher) && SAME(state->velocities.items[4], aside));
    NEAR(state->mass, 0.6, 1e-5);

    cairn_render_poses* poses = NULL;
    cairn_surface_range range;
    OK(cairn_deformable_get_surface_range(world, rope, &range));
    OK(cairn_world_publish(world, NULL, &poses));
    const cairn_render_vertex* first = (const cairn_render_vertex*)poses->vertices.data + range.first_vertex;
    CHECK(first->deformable == rope.index && range.index_count <= poses->indices_per_world);
    NEAR(first->position.y, 3, 0.02);

    cairn_deformable_desc* given = NULL;
    cairn_deformable* all = NULL;
    size_t count = 0;
    bool contains = true;
    OK(cairn_deformable_get_description(world, rope, &given));
    CHECK(given->form.kind == CAIRN_DEFORMABLE_FORM_ROPE && given->form.as.rope.radius == 0.015f);
    OK(cairn_deformable_set_description(world, rope, given));
    OK(cairn_world_deformables(world, &all, &count));
    CHECK(count == 1 && SAME(all[0], rope));
    OK(cairn_world_remove_deformable(world, rope));
    OK(cairn_world_contains_deformable(world, rope, &contains));
    CHECK(!contains);
    free_all((void*[]){mesh, state, poses, given, all, world, NULL});
}
