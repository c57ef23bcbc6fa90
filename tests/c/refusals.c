/// Bad input, which must be refused and change nothing.
#include <stdlib.h>

#include "support.h"

enum { PILE = 20 };

static void misuse(cairn_world* world, cairn_body old, cairn_body live) {
    cairn_pose pose = AT(1, 2, 3);
    bool contains = true;
    OK(cairn_world_contains_body(world, old, &contains));
    FAILS(STALE_HANDLE, "removed", cairn_body_get_pose(world, old, &pose));
    CHECK(!contains && pose.position.z == 3);
    FAILS(STALE_HANDLE, "removed", cairn_body_apply_impulse(world, old, VEC(1e4f, 0, 0)));
    FAILS(STALE_HANDLE, "removed", cairn_world_remove_body(world, old));
    FAILS(STALE_HANDLE, "removed", cairn_world_remove_bodies(world, (cairn_body[]){live, old}, 2));
    FAILS(STALE_HANDLE, "null", cairn_body_wake(world, (cairn_body){0}));
    FAILS(INVALID_ARGUMENT, "velocity",
          cairn_body_set_velocity(world, live, (cairn_velocity){.linear.y = NAN}));
}

/// Queries have no callbacks, so the impulse comes while their answers are being gone through.
static void push_what_a_ray_finds(cairn_world* world) {
    cairn_ray down = cairn_ray_default();
    down.origin = VEC(0, 20, 0);
    down.direction = VEC(0, -1, 0);
    cairn_queries* queries = NULL;
    cairn_hit_list* hits = NULL;
    cairn_velocity before = {0}, after = {0};
    OK(cairn_queries_create(world, &queries));
    OK(cairn_queries_all_rays(queries, &down, 1, NULL, &hits));
    CHECK(hits->count > 1);
    OK(cairn_body_get_velocity(world, hits->items->body, &before));
    OK(cairn_body_apply_impulse(world, hits->items->body, VEC(0, 1000, 0)));
    OK(cairn_body_get_velocity(world, hits->items->body, &after));
    NEAR(after.linear.y - before.linear.y, 1, 1e-4);
    free_all((void*[]){hits, queries, NULL});
}

static uint64_t play_pile(const cairn_device_options* device, bool with_misuse) {
    cairn_world* world = make_world(device);
    cairn_body cubes[PILE];
    for (int i = 0; i < PILE; ++i)
        cubes[i] = add(world, CAIRN_MOTION_DYNAMIC, VEC((float)(i % 5), 0.5f + (float)(i / 5), 0), cube(1));
    run(world, 10);
    OK(cairn_world_remove_body(world, cubes[19]));
    run(world, 1);
    const cairn_body heir = add(world, CAIRN_MOTION_DYNAMIC, VEC(4, 4, 0), cube(1));
    CHECK(heir.index == cubes[19].index);
    if (with_misuse) misuse(world, cubes[19], heir);

    OK(cairn_body_set_enabled(world, cubes[12], false));
    push_what_a_ray_finds(world);
    run(world, 120);
    NEAR(position_of(world, cubes[17]).y, 2.5, 0.02);
    const uint64_t hash = hash_of(world);
    cairn_free(world);
    return hash;
}

void test_stale_handle(cairn_device_kind kind) {
    cairn_device_options device = cairn_device_options_default();
    device.kind = kind;
    CHECK(play_pile(&device, true) == play_pile(&device, false));
}

void test_null_pointers(void) {
    cairn_world* world = make_world(on_cpu());
    const uint64_t hash = hash_of(world);
    cairn_body_desc desc = cairn_body_desc_default();
    cairn_body body, *bodies = NULL;
    FAILS(INVALID_ARGUMENT, "world is null", cairn_world_add_body(NULL, &desc, &body));
    FAILS(INVALID_ARGUMENT, "desc is null", cairn_world_add_body(world, NULL, &body));
    FAILS(INVALID_ARGUMENT, "body is null", cairn_world_add_body(world, &desc, NULL));
    FAILS(INVALID_ARGUMENT, "descs is null", cairn_world_add_bodies(world, NULL, 1, &body));
    FAILS(INVALID_ARGUMENT, "bodies is null", cairn_world_add_bodies(world, &desc, 1, NULL));
    FAILS(INVALID_ARGUMENT, "count is null", cairn_world_bodies(world, &bodies, NULL));
    FAILS(INVALID_ARGUMENT, "path is null", cairn_snapshot_recognizes(NULL, &(bool){false}));
    OK(cairn_world_add_bodies(world, NULL, 0, NULL));

    desc.colliders.count = 1;
    FAILS(INVALID_ARGUMENT, "colliders is null", cairn_world_add_body(world, &desc, &body));
    const cairn_collider_desc hollow =
        collider_of((cairn_shape){CAIRN_SHAPE_CONVEX, {.convex = cairn_convex_default()}});
    desc.colliders.items = &hollow;
    FAILS(INVALID_ARGUMENT, "hull is null", cairn_world_add_body(world, &desc, &body));

    cairn_device_options device = *on_cpu();
    device.jobs = &(cairn_job_system){.concurrency = 2};
    cairn_world_options world_desc = cairn_world_options_default();
    world_desc.device = &device;
    FAILS(INVALID_ARGUMENT, "run is null", cairn_world_create(&world_desc, &world));

    cairn_settings_init(NULL, sizeof(cairn_settings));
    cairn_free(NULL);
    CHECK(bodies == NULL && hash_of(world) == hash);
    cairn_free(world);
}

void test_bad_enums(void) {
    cairn_world* world = make_world(on_cpu());
    const cairn_body body = add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 1, 0), cube(1));
    const uint64_t hash = hash_of(world);
    FAILS(INVALID_ARGUMENT, "no cairn_motion has the number 3", cairn_body_set_motion(world, body, 3));

    cairn_collider_desc desc = cube(1);
    cairn_collider collider;
    desc.material.restitution_combine = UINT32_MAX;
    FAILS(INVALID_ARGUMENT, "restitution_combine", cairn_world_add_collider(world, body, &desc, &collider));
    desc.shape.kind = CAIRN_SHAPE_VOXELS + 1;
    FAILS(INVALID_ARGUMENT, "shape: no kind", cairn_world_add_collider(world, body, &desc, &collider));

    cairn_joint_desc joint_desc = cairn_joint_desc_default();
    cairn_joint joint;
    joint_desc.b = body;
    joint_desc.type.kind = CAIRN_JOINT_SIX_AXIS + 1;
    FAILS(INVALID_ARGUMENT, "type: no kind", cairn_world_add_joint(world, &joint_desc, &joint));
    CHECK(strcmp(cairn_device_kind_name(99), "unknown") == 0 && hash_of(world) == hash);
    cairn_free(world);
}

/// Stands for a program built when descriptions ended before `colliders`.
typedef struct older_body_desc {
    size_t struct_size;
    cairn_motion motion;
    cairn_vec3 position;
    cairn_quat rotation;
    cairn_vec3 linear_velocity, angular_velocity;
} older_body_desc;

void test_struct_sizes(void) {
    cairn_world* world = make_world(on_cpu());
    older_body_desc* older = calloc(3, sizeof *older);
    for (int i = 0; i < 2; ++i) {
        cairn_body_desc_init((cairn_body_desc*)&older[i], sizeof *older);
        older[i].position.y = 10 + (float)i;
    }
    CHECK(older[1].struct_size == sizeof *older && older[2].position.y == 0 && older[2].rotation.w == 0);
    const cairn_body_desc* descs = (const cairn_body_desc*)older;
    cairn_body bodies[3];
    OK(cairn_world_add_bodies(world, descs, 2, bodies));
    run(world, 60);
    // They are enabled and feel gravity, as by default.
    NEAR(position_of(world, bodies[1]).y, 11 - 9.81 / 2, 0.05);
    FAILS(INVALID_ARGUMENT, "differ in struct_size", cairn_world_add_bodies(world, descs, 3, bodies));
    free(older);

    cairn_body_desc desc = {0};
    FAILS(INVALID_ARGUMENT, "cairn_body_desc_default()", cairn_world_add_body(world, &desc, bodies));
    desc.struct_size = sizeof desc + 8;
    FAILS(INVALID_ARGUMENT, "newer than the library", cairn_world_add_body(world, &desc, bodies));

    cairn_settings settings = {.struct_size = offsetof(cairn_settings, sleep), .length_scale = -1};
    OK(cairn_world_settings(world, &settings));
    CHECK(settings.substeps == 4 && settings.length_scale == -1);
    cairn_free(world);
}
