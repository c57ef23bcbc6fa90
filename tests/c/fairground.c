/// c_test.cpp plays the same in C++. Each edit has a body or joint to itself, and changes its motion.
#include "support.h"

enum { CRATES = 28, BOBS = 8 };

static void add_shapes(cairn_world* world) {
    const cairn_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const float heights[] = {0.1f, 0.2f, 0.3f, 0.6f};
    cairn_height_field_desc grid = cairn_height_field_desc_default();
    grid.columns = grid.rows = 2;
    grid.heights.items = heights;
    grid.heights.count = 4;
    cairn_hull* hull = NULL;
    cairn_triangle_mesh* mesh = NULL;
    cairn_height_field* field = NULL;
    OK(cairn_hull_create(corners, 4, NULL, &hull));
    OK(cairn_triangle_mesh_create(corners, 4, indices, 12, NULL, &mesh));
    OK(cairn_height_field_create(&grid, &field));

    cairn_shape shapes[] = {{CAIRN_SHAPE_SPHERE, {.sphere = cairn_sphere_default()}},
                            {CAIRN_SHAPE_BOX, {.box = cairn_box_default()}},
                            {CAIRN_SHAPE_CAPSULE, {.capsule = cairn_capsule_default()}},
                            {CAIRN_SHAPE_CYLINDER, {.cylinder = cairn_cylinder_default()}},
                            {CAIRN_SHAPE_CONVEX, {.convex = cairn_convex_default()}},
                            {CAIRN_SHAPE_MESH, {.mesh = cairn_mesh_default()}},
                            {CAIRN_SHAPE_TERRAIN, {.terrain = cairn_terrain_default()}}};
    shapes[3].as.cylinder.top_radius.set = true;
    shapes[3].as.cylinder.top_radius.value = 0.2f;
    shapes[4].as.convex.hull = hull;
    shapes[5].as.mesh.mesh = mesh;
    shapes[6].as.terrain.field = field;
    shapes[6].as.terrain.scale = VEC(30, 1, 4);
    for (int i = 0; i < 6; ++i)
        add(world, CAIRN_MOTION_DYNAMIC, VEC(2 * (float)i, 1.25f, -10), collider_of(shapes[i]));
    add(world, CAIRN_MOTION_STATIC, VEC(0, 0, -10), collider_of(shapes[6]));
    cairn_free(hull);
    cairn_free(mesh);
    cairn_free(field);
}

static void add_joints(cairn_world* world, cairn_body bobs[BOBS], cairn_joint joints[BOBS]) {
    cairn_joint_type types[BOBS] = {{.kind = CAIRN_JOINT_FIXED},
                                    {CAIRN_JOINT_HINGE, {.hinge = cairn_hinge_joint_default()}},
                                    {CAIRN_JOINT_SLIDER, {.slider = cairn_slider_joint_default()}},
                                    {CAIRN_JOINT_BALL, {.ball = cairn_ball_joint_default()}},
                                    {CAIRN_JOINT_DISTANCE, {.distance = cairn_distance_joint_default()}},
                                    {CAIRN_JOINT_ROPE, {.rope = cairn_rope_joint_default()}},
                                    {CAIRN_JOINT_SPRING, {.spring = cairn_spring_joint_default()}},
                                    {CAIRN_JOINT_SIX_AXIS, {.six_axis = cairn_six_axis_joint_default()}}};
    types[7].as.six_axis.linear[1].limit.low = -1.25f;
    cairn_joint_desc descs[BOBS];
    for (int i = 0; i < BOBS; ++i) {
        bobs[i] = add(world, CAIRN_MOTION_DYNAMIC, VEC(3 * (float)i, 5, 11), ball(0.25f));
        descs[i] = cairn_joint_desc_default();
        descs[i].type = types[i];
        descs[i].b = bobs[i];
        descs[i].frame_a = AT(3 * (float)i, 5, 10);
        if (i < 4) descs[i].frame_b = AT(0, 0, -1);
    }
    OK(cairn_world_add_joints(world, descs, BOBS, joints));
}

static void push(cairn_world* world, const cairn_body* crates) {
    OK(cairn_body_apply_impulse(world, crates[0], VEC(100, 4000, 0)));
    OK(cairn_body_apply_impulse_at(world, crates[1], VEC(0, 4000, 0), VEC(3.25f, 0, 0)));
    OK(cairn_body_apply_angular_impulse(world, crates[2], VEC(0, 900, 0)));
    OK(cairn_body_apply_force(world, crates[3], VEC(2e5f, 0, 0)));
    OK(cairn_body_apply_force_at(world, crates[4], VEC(0, 2e5f, 0), VEC(12.25f, 0, 0)));
    OK(cairn_body_apply_torque(world, crates[5], VEC(0, 1e5f, 0)));
    OK(cairn_body_set_pose(world, crates[6], AT(18, 3, 0)));
    OK(cairn_body_set_velocity(world, crates[7], (cairn_velocity){{0, 5, 0}, {1, 0, 0}}));
    OK(cairn_body_set_enabled(world, crates[8], false));
    OK(cairn_body_put_to_sleep(world, crates[9]));
    OK(cairn_body_set_motion(world, crates[10], CAIRN_MOTION_KINEMATIC));
    OK(cairn_body_move_to(world, crates[10], AT(30, 0.75f, 0)));
    OK(cairn_world_remove_body(world, crates[11]));
    OK(cairn_world_remove_bodies(world, crates + 12, 2));
}

static void edit(cairn_world* world, const cairn_body* crates) {
    cairn_mass_desc mass = cairn_mass_desc_default();
    mass.mass.set = true;
    mass.mass.value = 3;
    cairn_material ice = cairn_material_default();
    ice.friction = 0;
    ice.friction_combine = CAIRN_COMBINE_MINIMUM;
    const cairn_collider_desc knob = ball(0.75f);
    const float threshold = 50;
    cairn_collider added;

    OK(cairn_body_wake(world, crates[9]));
    OK(cairn_body_set_mass(world, crates[14], &mass));
    OK(cairn_body_set_damping(world, crates[15], 1, 7));
    OK(cairn_body_set_gravity_scale(world, crates[16], -1));
    OK(cairn_body_set_locks(world, crates[17], (cairn_axes){.z = true}, (cairn_axes){.y = true}));
    OK(cairn_body_set_sleep(world, crates[18], true, &threshold));
    OK(cairn_body_set_sleep(world, crates[19], false, NULL));
    OK(cairn_world_add_collider(world, crates[20], &knob, &added));
    OK(cairn_world_remove_collider(world, first_collider(world, crates[21])));
    OK(cairn_collider_set_shape(world, first_collider(world, crates[22]), &knob.shape));
    OK(cairn_collider_set_local_pose(world, first_collider(world, crates[23]), AT(0, 1, 0)));
    OK(cairn_collider_set_density(world, first_collider(world, crates[24]), 10));
    OK(cairn_collider_set_material(world, first_collider(world, crates[25]), &ice));
    OK(cairn_collider_set_filter(world, first_collider(world, crates[26]), (cairn_filter){1, 2}));
    OK(cairn_collider_set_surface_velocity(world, first_collider(world, crates[27]), VEC(0, 0, 1)));
    for (int i = 14; i < CRATES; ++i)
        OK(cairn_body_set_velocity(world, crates[i], (cairn_velocity){{0, 0, 3}, {0, 2, 0}}));
}

static void edit_joints(cairn_world* world, const cairn_body* bobs, const cairn_joint* joints) {
    cairn_drive drive = cairn_drive_default();
    drive.damping = 500;
    drive.velocity = 1;
    cairn_limit limit = cairn_limit_default();
    limit.high = 0.5f;
    OK(cairn_world_remove_joint(world, joints[0]));
    OK(cairn_joint_set_drive(world, joints[2], &drive));
    OK(cairn_joint_set_limit(world, joints[4], &limit));
    OK(cairn_joint_set_drive_of(world, joints[7], &drive, CAIRN_COORDINATE_AROUND_Y));
    OK(cairn_joint_set_limit_of(world, joints[7], &limit, CAIRN_COORDINATE_Z));
    OK(cairn_joint_set_enabled(world, joints[5], false));

    // Two balls that overlap push each other apart once their joint lets them collide.
    cairn_joint_desc tether = cairn_joint_desc_default();
    tether.type = (cairn_joint_type){CAIRN_JOINT_ROPE, {.rope = {2}}};
    tether.a = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 0.5f, 20), ball(0.5f));
    tether.b = add(world, CAIRN_MOTION_DYNAMIC, VEC(0.5f, 0.5f, 20), ball(0.5f));
    cairn_joint joint = {0};
    OK(cairn_world_add_joint(world, &tether, &joint));
    OK(cairn_joint_set_collide_connected(world, joint, true));
    OK(cairn_body_set_assembly_pose(world, tether.a, AT(0, 2, 20)));
    OK(cairn_body_apply_impulse(world, bobs[3], VEC(50, 0, 0)));
}

void play_fairground(const cairn_device_options* device, uint64_t hashes[FAIRGROUND_ACTS]) {
    cairn_world* world = make_world(device);
    cairn_settings settings = cairn_settings_default();
    settings.gravity = VEC(0.125f, -9, 0);
    settings.substeps = 3;
    OK(cairn_world_set_settings(world, &settings));

    const cairn_collider_desc crate = cube(1);
    cairn_body_desc descs[CRATES];
    for (int i = 0; i < CRATES; ++i) {
        descs[i] = cairn_body_desc_default();
        descs[i].position = VEC(3 * (float)i, 0.5f, 0);
        descs[i].colliders.items = &crate;
        descs[i].colliders.count = 1;
    }
    cairn_body crates[CRATES], bobs[BOBS];
    cairn_joint joints[BOBS];
    OK(cairn_world_add_bodies(world, descs, CRATES, crates));
    add_shapes(world);
    add_joints(world, bobs, joints);
    run(world, 20);
    hashes[0] = hash_of(world);

    push(world, crates);
    run(world, 20);
    hashes[1] = hash_of(world);

    edit(world, crates);
    run(world, 20);
    hashes[2] = hash_of(world);

    edit_joints(world, bobs, joints);
    OK(cairn_world_shift_origin(world, VEC(4, 0, 0)));
    for (int i = 0; i < 20; ++i) OK(cairn_world_step_with(world, DT, 5));
    OK(cairn_world_wait(world));
    hashes[3] = hash_of(world);

    const char** faults = NULL;
    size_t count = 1;
    OK(cairn_world_validate(world, &faults, &count));
    CHECK(count == 0);
    cairn_free(faults);
    cairn_free(world);
}
