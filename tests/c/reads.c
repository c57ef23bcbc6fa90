/// What comes back from the library, against mechanics and geometry.
#include "support.h"

static const cairn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

void test_geometry_reads_back(void) {
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const uint8_t kinds[] = {0, 1, 1, 0}, cells[] = {1, CAIRN_HEIGHT_FIELD_HOLE};
    const float heights[] = {0, 1, 2, 3, 4, 5};
    cairn_material materials[] = {cairn_material_default(), cairn_material_default()};
    materials[1].restitution = 0.75f;
    cairn_vec3* vertices = NULL;
    size_t count = 0;

    cairn_hull_options budget = cairn_hull_options_default();
    cairn_hull *hull = NULL, *hull_copy = NULL;
    cairn_hull_face* faces = NULL;
    OK(cairn_hull_create(corners, 4, &budget, &hull));
    budget.max_vertices = 3;
    FAILS(INVALID_ARGUMENT, "max_vertices", cairn_hull_create(corners, 4, &budget, &hull));
    OK(cairn_hull_copy(hull, &hull_copy));
    cairn_free(hull);
    OK(cairn_hull_vertices(hull_copy, &vertices, &count));
    CHECK(count == 4);
    OK(cairn_hull_faces(hull_copy, &faces, &count));
    cairn_free(hull_copy);
    CHECK(count == 4);
    for (size_t i = 0; i < count; ++i) {
        CHECK(faces[i].corners.count == 3);
        const cairn_vec3 n = faces[i].normal, corner = vertices[faces[i].corners.items[2]];
        NEAR(n.x * corner.x + n.y * corner.y + n.z * corner.z, faces[i].offset, 1e-6);
    }
    cairn_free(faces);
    cairn_free(vertices);

    cairn_mesh_options options = cairn_mesh_options_default(), *kept_options = NULL;
    options.materials.items = materials;
    options.materials.count = 2;
    options.triangle_materials.items = kinds;
    options.triangle_materials.count = 4;
    cairn_triangle_mesh *mesh = NULL, *mesh_copy = NULL;
    uint32_t* kept_indices = NULL;
    bool closed = false;
    OK(cairn_triangle_mesh_create(corners, 4, indices, 12, &options, &mesh));
    OK(cairn_triangle_mesh_copy(mesh, &mesh_copy));
    cairn_free(mesh);
    OK(cairn_triangle_mesh_is_closed(mesh_copy, &closed));
    OK(cairn_triangle_mesh_vertices(mesh_copy, &vertices, &count));
    CHECK(closed && count == 4 && SAME(corners, *vertices));
    OK(cairn_triangle_mesh_indices(mesh_copy, &kept_indices, &count));
    CHECK(count == 12 && SAME(indices, *kept_indices));
    OK(cairn_triangle_mesh_options(mesh_copy, &kept_options));
    CHECK(kept_options->materials.items[1].restitution == 0.75f);
    CHECK(SAME(kinds, *kept_options->triangle_materials.items));
    free_all((void*[]){mesh_copy, vertices, kept_indices, kept_options, NULL});

    cairn_height_field_desc grid = cairn_height_field_desc_default(), *kept_grid = NULL;
    grid.columns = 3;
    grid.rows = 2;
    grid.heights.items = heights;
    grid.heights.count = 6;
    grid.materials.items = materials;
    grid.materials.count = 2;
    grid.cells.items = cells;
    grid.cells.count = 2;
    cairn_height_field *field = NULL, *field_copy = NULL;
    OK(cairn_height_field_create(&grid, &field));
    OK(cairn_height_field_copy(field, &field_copy));
    OK(cairn_height_field_description(field_copy, &kept_grid));
    CHECK(kept_grid->columns == 3 && SAME(heights, *kept_grid->heights.items));
    CHECK(SAME(cells, *kept_grid->cells.items));
    free_all((void*[]){field, field_copy, kept_grid, NULL});
}

void test_descriptions_read_back(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_hull* hull = NULL;
    OK(cairn_hull_create(corners, 4, NULL, &hull));
    const cairn_collider_desc wedge =
        collider_of((cairn_shape){CAIRN_SHAPE_CONVEX, {.convex = {hull, {1, 2, 3}}}});
    const cairn_body body = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 9, 0), cube(1));
    cairn_collider collider = {0};
    OK(cairn_world_add_collider(world, body, &wedge, &collider));
    cairn_free(hull);
    OK(cairn_body_set_continuous(world, body, true));

    cairn_body owner = {0}, copy = {0};
    cairn_collider_desc* part = NULL;
    bool contains = false;
    OK(cairn_collider_get_body(world, collider, &owner));
    OK(cairn_world_contains_collider(world, collider, &contains));
    OK(cairn_collider_get_description(world, collider, &part));
    CHECK(contains && SAME(owner, body));
    CHECK(part->shape.kind == CAIRN_SHAPE_CONVEX && part->shape.as.convex.scale.z == 3);

    // A description holds its hull, and outlives its world.
    cairn_body_desc* desc = NULL;
    OK(cairn_body_get_description(world, body, &desc));
    free_all((void*[]){part, world, NULL});
    CHECK(desc->continuous && !desc->mass.set && desc->position.y == 9 && desc->colliders.count == 2);
    CHECK(CAIRN_ITEM(cairn_collider_desc, desc->colliders.items, 1)->shape.kind == CAIRN_SHAPE_CONVEX);
    world = make_world(on_cpu());
    cairn_mass_properties mass = {0};
    OK(cairn_world_add_body(world, desc, &copy));
    OK(cairn_body_get_mass_properties(world, copy, &mass));
    NEAR(mass.mass, 1000 + 1000 * (1 * 2 * 3) / 6.0, 0.01);

    cairn_velocity velocity = {0};
    cairn_body_state states[2], state;
    cairn_body* bodies = NULL;
    cairn_stats* stats = NULL;
    size_t count = 0;
    OK(cairn_world_set_profiling(world, true));
    run(world, 30);
    OK(cairn_world_bodies(world, &bodies, &count));
    OK(cairn_body_get_states(world, bodies, 2, states));
    OK(cairn_body_get_state(world, copy, &state));
    OK(cairn_body_get_velocity(world, copy, &velocity));
    OK(cairn_world_stats(world, &stats));
    NEAR(velocity.linear.y, -9.81 / 2, 1e-3);
    CHECK(count == 2 && !states[0].awake && states[1].awake && SAME(states[1].pose, state.pose));
    CHECK(stats->steps == 30 && stats->colliders == 3 && strlen(stats->stages.items[0].name) > 0);
    free_all((void*[]){stats, bodies, desc, world, NULL});
}

void test_contacts_and_events(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_collider_desc zone = cube(1);
    zone.trigger = true;
    zone.trigger_group = 7;
    add(world, CAIRN_MOTION_STATIC, VEC(0, 0.6f, 0), zone);
    const cairn_body crate = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 2.5f, 0), cube(1));
    add(world, CAIRN_MOTION_DYNAMIC, VEC(5, 0.5f, 0), ball(0.5f));
    cairn_reports reports = cairn_reports_default();
    reports.touch = true;
    reports.impact_speed = 1;
    OK(cairn_collider_set_reports(world, first_collider(world, crate), reports));
    OK(cairn_body_set_report_sleep(world, crate, true));
    run(world, 120);

    cairn_contact *all = NULL, *own = NULL;
    cairn_overlap* overlaps = NULL;
    cairn_events *events = NULL, *none = NULL;
    size_t count = 0;
    OK(cairn_world_contacts(world, &all, &count));
    CHECK(count == 2);
    OK(cairn_body_get_contacts(world, crate, &own, &count));
    CHECK(count == 1 && own->points.count == 4);
    NEAR(own->normal_force, 9810, 10);
    NEAR(fabs(own->points.items[3].position.x), 0.5, 0.01);
    OK(cairn_world_overlaps(world, &overlaps, &count));
    CHECK(count == 1 && overlaps->trigger_group == 7 && SAME(overlaps->body, crate));

    FAILS(INVALID_ARGUMENT, "events is null", cairn_world_take_events(world, NULL));
    OK(cairn_world_take_events(world, &events));
    OK(cairn_world_take_events(world, &none));
    CHECK(events->contacts.count == 1 && events->contacts.items->phase == CAIRN_PHASE_BEGIN);
    CHECK(events->impacts.count == 1 && events->triggers.count == 1 && !events->lost.set);
    NEAR(events->impacts.items->speed, sqrt(2 * 9.81 * 2), 0.2);
    CHECK(events->sleeps.count == 1 && SAME(events->sleeps.items->body, crate));
    CHECK(none->contacts.count == 0);
    free_all((void*[]){all, own, overlaps, events, none, world, NULL});
}

void test_joint_readings(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_joint_desc ropes[2] = {cairn_joint_desc_default(), cairn_joint_desc_default()};
    for (int i = 0; i < 2; ++i) {
        ropes[i].type = (cairn_joint_type){CAIRN_JOINT_ROPE, {.rope = {2}}};
        ropes[i].b = add(world, CAIRN_MOTION_DYNAMIC, VEC(3 * (float)i, 3, 0), cube(1));
        ropes[i].frame_a = AT(3 * (float)i, 5, 0);
    }
    ropes[1].break_force = 100;
    cairn_joint joints[2], *listed = NULL;
    OK(cairn_world_add_joints(world, ropes, 2, joints));
    run(world, 20);

    cairn_joint_state state, states[2];
    cairn_events* events = NULL;
    bool contains = false;
    size_t count = 0;
    OK(cairn_joint_get_state(world, joints[0], &state));
    OK(cairn_joint_get_states(world, joints, 2, states));
    OK(cairn_world_take_events(world, &events));
    OK(cairn_world_contains_joint(world, joints[0], &contains));
    OK(cairn_world_joints(world, &listed, &count));
    NEAR(state.force.y, 9810, 10);
    NEAR(state.coordinates[CAIRN_COORDINATE_DISTANCE].position, 2, 0.002);
    CHECK(!states[0].broken && states[1].broken);
    CHECK(events->breaks.count == 1 && SAME(events->breaks.items->joint, joints[1]));
    CHECK(contains && count == 2 && SAME(joints, *listed));
    free_all((void*[]){events, listed, world, NULL});
}

static void run_in_turn(void* user, uint32_t count, void (*job)(void*), void* context) {
    ++*(int*)user;
    for (uint32_t i = 0; i < count; ++i) job(context);
}

static uint64_t play_a_crowd(const cairn_device_options* device) {
    cairn_world* world = make_world(device);
    for (int i = 0; i < 3000; ++i) add(world, CAIRN_MOTION_DYNAMIC, VEC(2 * (float)i, 0.5f, 0), ball(0.5f));
    run(world, 2);
    const uint64_t hash = hash_of(world);
    cairn_free(world);
    return hash;
}

void test_devices_and_job_system(void) {
    cairn_device_info *devices = NULL, *chosen = NULL;
    size_t count = 0;
    OK(cairn_devices(&devices, &count));
    CHECK(count == 3 && devices[0].available && strcmp(cairn_device_kind_name(devices[1].kind), "cuda") == 0);
    CHECK(strchr(cairn_version(), '.') != NULL);

    int runs = 0;
    const cairn_job_system jobs = {3, run_in_turn, &runs};
    cairn_device_options device = *on_cpu();
    device.jobs = &jobs;
    CHECK(play_a_crowd(&device) == play_a_crowd(on_cpu()));
    CHECK(runs > 0);
    cairn_world *world = make_world(&device), *absent = NULL;
    OK(cairn_world_device(world, &chosen));
    CHECK(chosen->kind == CAIRN_DEVICE_KIND_CPU && strstr(chosen->description, "3 threads") != NULL);

    cairn_world_options desc = cairn_world_options_default();
    desc.device = &device;
    for (size_t i = 0; i < count; ++i) {
        device.kind = devices[i].kind;
        if (!devices[i].available) FAILS(DEVICE_UNAVAILABLE, "", cairn_world_create(&desc, &absent));
    }
    free_all((void*[]){devices, chosen, world, NULL});
}

void test_origin(void) {
    cairn_world* world = make_world(on_cpu());
    cairn_vec3d origin = {0};
    cairn_vec3 translation = {0};
    OK(cairn_world_set_origin(world, (cairn_vec3d){1e12, 0, 0}));
    OK(cairn_world_shift_origin(world, VEC(0.5f, 0, 2)));
    OK(cairn_world_origin(world, &origin));
    OK(cairn_world_translation_from(world, (cairn_vec3d){1e12 + 0.125, 1, 0}, &translation));
    CHECK(origin.x == 1e12 + 0.5 && origin.z == 2);
    CHECK(translation.x == 0.375f && translation.y == -1);
    cairn_free(world);
}
