/// Distance fields, decomposition, voxels and destruction.
#include "support.h"

static cairn_triangle_mesh* make_tetrahedron(uint32_t sdf_resolution) {
    const cairn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    cairn_mesh_options options = cairn_mesh_options_default();
    options.sdf_resolution = sdf_resolution;
    cairn_triangle_mesh* mesh = NULL;
    FAILS(INVALID_ARGUMENT, "closed", cairn_triangle_mesh_create(corners, 4, indices, 9, &options, &mesh));
    OK(cairn_triangle_mesh_create(corners, 4, indices, 12, &options, &mesh));
    return mesh;
}

void test_decomposition(void) {
    cairn_triangle_mesh* mesh = make_tetrahedron(16);
    cairn_scene_desc* pendulum = make_pendulum();
    cairn_decompose_options options = cairn_decompose_options_default();
    cairn_convex* hulls = NULL;
    size_t count = 0;
    OK(cairn_triangle_mesh_decompose(mesh, NULL, &hulls, &count));
    CHECK(count == 1);
    cairn_world* world = make_world(on_cpu());
    const cairn_body body = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 1, 0),
                                collider_of((cairn_shape){CAIRN_SHAPE_CONVEX, {.convex = hulls[0]}}));
    cairn_mass_properties mass;
    OK(cairn_body_get_mass_properties(world, body, &mass));
    NEAR(mass.mass, 1000.0 / 6, 1);

    OK(cairn_scene_desc_decompose(pendulum, &options));
    options.concavity = 2;
    FAILS(INVALID_ARGUMENT, "concavity", cairn_scene_desc_decompose(pendulum, &options));
    free_all((void*[]){mesh, pendulum, hulls, world, NULL});
}

void test_voxels(void) {
    const uint8_t column[] = {1, 7, 1};
    cairn_voxel_grid_desc desc = cairn_voxel_grid_desc_default();
    desc.size = (cairn_voxel_index){1, 3, 1};
    cairn_voxel_grid *grid = NULL, *copy = NULL, *edited = NULL;
    SET_LIST(desc.voxels, column, 2);
    FAILS(INVALID_ARGUMENT, "voxels", cairn_voxel_grid_create(&desc, &grid));
    SET_LIST(desc.voxels, column, 3);
    OK(cairn_voxel_grid_create(&desc, &grid));
    OK(cairn_voxel_grid_copy(grid, &copy));

    cairn_voxel_edit dig = cairn_voxel_edit_default();
    dig.first.y = 2;
    cairn_voxel_grid_desc* left = NULL;
    cairn_voxel_index size;
    uint8_t value = 0;
    OK(cairn_voxel_grid_edited(copy, &dig, 1, &edited));
    OK(cairn_voxel_grid_description(edited, &left));
    OK(cairn_voxel_grid_size(edited, &size));
    OK(cairn_voxel_grid_at(grid, dig.first, &value));
    CHECK(SAME(size, desc.size) && value == 1 && left->voxels.items[1] == 7 && left->voxels.items[2] == 0);

    cairn_world* world = make_world(on_cpu());
    const cairn_shape shape = {CAIRN_SHAPE_VOXELS, {.voxels = {grid, {2, 1, 2}}}};
    const cairn_body tower = add(world, CAIRN_MOTION_STATIC, VEC(-1, 0, -1), collider_of(shape));
    const cairn_body crate = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 3.5f, 0), cube(1));
    run(world, 60);
    NEAR(position_of(world, crate).y, 3.5, 0.01);
    OK(cairn_collider_set_voxels(world, first_collider(world, tower), &dig, 1));
    run(world, 60);
    NEAR(position_of(world, crate).y, 2.5, 0.01);

    cairn_queries* queries = NULL;
    cairn_ray ray = cairn_ray_default();
    ray.origin = VEC(5, 1.5f, 0);
    ray.direction = VEC(-1, 0, 0);
    cairn_optional_hit hit;
    cairn_voxel_index struck;
    OK(cairn_queries_create(world, &queries));
    OK(cairn_queries_closest_rays(queries, &ray, 1, NULL, &hit));
    OK(cairn_voxel_grid_voxel_of(grid, hit.value.triangle.value, &struck));
    CHECK(struck.x == 0 && struck.y == 1 && struck.z == 0);
    free_all((void*[]){grid, copy, edited, left, queries, world, NULL});
}

void test_destruction(void) {
    cairn_world* world = make_world(on_cpu());
    const cairn_body dropped = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 5, 0), cube(1));
    const cairn_body struck = add(world, CAIRN_MOTION_DYNAMIC, VEC(20, 0.5f, 0), cube(1));
    cairn_breakable_desc brittle = cairn_breakable_desc_default();
    cairn_fragment *waiting = NULL, *chips = NULL;
    cairn_body* listed = NULL;
    size_t count = 0, listed_count = 0;
    brittle.pieces = 1;
    FAILS(INVALID_ARGUMENT, "pieces", cairn_body_make_breakable(world, dropped, &brittle, &waiting, &count));
    brittle.pieces = 5;
    OK(cairn_body_make_breakable(world, dropped, &brittle, &waiting, &count));
    OK(cairn_body_get_fragments(world, dropped, &listed, &listed_count));
    CHECK(count == 5 && listed_count == 5 && SAME(listed[4], waiting[4].body));
    CHECK(waiting[0].inner_indices.count >= 3 && waiting[0].normals.count == waiting[0].positions.count);

    run(world, 70);
    cairn_events* events = NULL;
    cairn_body_state whole, part;
    OK(cairn_world_take_events(world, &events));
    CHECK(events->fractures.count == 1 && SAME(events->fractures.items[0].body, dropped));
    OK(cairn_body_get_state(world, dropped, &whole));
    OK(cairn_body_get_state(world, listed[0], &part));
    CHECK(!whole.enabled && part.enabled);

    OK(cairn_body_fracture(world, struck, VEC(20, 1, 0), NULL, &chips, &count));
    double total = 0;
    for (size_t i = 0; i < count; ++i) {
        cairn_mass_properties mass;
        OK(cairn_body_get_mass_properties(world, chips[i].body, &mass));
        total += mass.mass;
    }
    NEAR(total, 1000, 1);
    free_all((void*[]){waiting, chips, listed, events, world, NULL});
}
