/// What a renderer gets, and the descriptions that an exporter reads.
#include "support.h"

static cairn_visual twice_the_size_of(cairn_body body) {
    cairn_visual visual = cairn_visual_default();
    visual.body = body;
    visual.local.m[0] = visual.local.m[5] = visual.local.m[10] = 2;
    visual.high = VEC(1, 1, 1);
    return visual;
}

void test_publishing(void) {
    cairn_world* world = make_world(on_cpu());
    const cairn_body crate = add(world, CAIRN_MOTION_DYNAMIC, VEC(3, 9, 0), cube(1));
    const cairn_visual visual = twice_the_size_of(crate);
    cairn_render_poses *first = NULL, *poses = NULL;
    OK(cairn_world_set_visuals(world, &visual, 1));
    OK(cairn_world_set_visual(world, 2, &visual));
    OK(cairn_world_publish(world, NULL, &first));
    OK(cairn_world_begin_encoding(world, NULL));
    run(world, 1);
    OK(cairn_world_end_encoding(world));

    cairn_render_pose own[3];
    cairn_publish_options options = cairn_publish_options_default();
    options.matrices = options.bounds = true;
    options.current_into = (cairn_render_buffer){.data = own, .size = sizeof own};
    OK(cairn_world_publish(world, &options, &poses));
    options.alpha = 2;
    FAILS(INVALID_ARGUMENT, "alpha", cairn_world_publish(world, &options, &poses));
    if (poses == NULL) return;

    cairn_transfers transfers = {.uploads = 1};
    cairn_webgpu* gpu = (cairn_webgpu*)world;
    OK(cairn_world_transfers(world, &transfers));
    OK(cairn_world_webgpu(world, &gpu));
    CHECK(transfers.uploads == 0 && gpu == NULL && poses->epoch != first->epoch);
    const float height = position_of(world, crate).y;
    free_all((void*[]){first, world, NULL});

    const cairn_render_pose* previous = poses->previous.data;
    const uint32_t* bodies = poses->visual_bodies.data;
    const cairn_mat4* matrices = poses->matrices.data;
    const cairn_render_bounds* bounds = poses->bounds.data;
    CHECK(previous[crate.index].position.y == 9 && height < 9 && own[crate.index].position.y == height);
    CHECK(own[crate.index].flags ==
          (CAIRN_POSE_FLAG_EXISTS | CAIRN_POSE_FLAG_ENABLED | CAIRN_POSE_FLAG_DYNAMIC));
    CHECK(poses->visuals_per_world == 3 && bodies[1] == CAIRN_NO_BODY && bodies[2] == crate.index);
    CHECK(matrices[2].m[0] == 2 && matrices[2].m[12] == 3 && bounds[0].high.x == 5);
    cairn_free(poses);
}

void test_publishing_an_ensemble(void) {
    cairn_world* world = make_world(on_cpu());
    const cairn_visual visual = twice_the_size_of(add(world, CAIRN_MOTION_DYNAMIC, VEC(3, 9, 0), cube(1)));
    cairn_ensemble_options room = cairn_ensemble_options_default();
    room.device = on_cpu();
    cairn_ensemble* ensemble = NULL;
    OK(cairn_ensemble_create(world, 3, &room, &ensemble));

    cairn_render_poses *plain = NULL, *poses = NULL;
    cairn_publish_options options = cairn_publish_options_default();
    options.matrices = true;
    OK(cairn_ensemble_set_visuals(ensemble, &visual, 1));
    OK(cairn_ensemble_set_visual(ensemble, 1, &visual));
    OK(cairn_ensemble_publish(ensemble, NULL, &plain));
    OK(cairn_ensemble_begin_encoding(ensemble, NULL));
    OK(cairn_ensemble_publish(ensemble, &options, &poses));
    OK(cairn_ensemble_end_encoding(ensemble));
    if (poses == NULL) return;
    CHECK(plain->matrices.size == 0 && poses->worlds == 3 && poses->matrices.size == 6 * sizeof(cairn_mat4));
    CHECK(((const uint32_t*)poses->visual_bodies.data)[5] == 2 * poses->poses_per_world + visual.body.index);

    cairn_transfers transfers = {.readbacks = 1};
    cairn_webgpu* gpu = (cairn_webgpu*)world;
    OK(cairn_ensemble_transfers(ensemble, &transfers));
    OK(cairn_ensemble_webgpu(ensemble, &gpu));
    CHECK(transfers.readbacks == 0 && gpu == NULL);
    free_all((void*[]){ensemble, world, plain, poses, NULL});
}

void test_sharing_webgpu(void) {
    cairn_webgpu *own = NULL, *adopted = NULL, *found = NULL;
    cairn_webgpu_handles handles = {0}, same = {0};
    cairn_device_info* info = NULL;
    OK(cairn_webgpu_open(&own));
    OK(cairn_webgpu_get_handles(own, &handles));
    OK(cairn_webgpu_adopt(handles.adapter, handles.device, &adopted));
    OK(cairn_webgpu_info(adopted, &info));
    CHECK(info != NULL && info->kind == CAIRN_DEVICE_KIND_WEBGPU);

    cairn_device_options device = cairn_device_options_default();
    device.webgpu = adopted;
    cairn_world *on_gpu = make_world(&device), *drawn = make_world(on_cpu());
    OK(cairn_world_webgpu(on_gpu, &found));
    OK(cairn_webgpu_get_handles(found, &same));
    CHECK(same.device == handles.device && same.instance == NULL);

    cairn_publish_options options = cairn_publish_options_default();
    cairn_render_poses* poses = NULL;
    options.renderer = adopted;
    OK(cairn_world_publish(drawn, &options, &poses));
    CHECK(poses != NULL && poses->current.webgpu != NULL && poses->current.data == NULL);

    OK(cairn_webgpu_check(adopted));
    OK(cairn_webgpu_report_loss(adopted, "unplugged"));
    FAILS(DEVICE_LOST, "unplugged", cairn_webgpu_check(found));
    FAILS(DEVICE_LOST, "unplugged", cairn_world_step(on_gpu, DT));
    FAILS(DEVICE_LOST, "unplugged", cairn_world_publish(drawn, &options, &poses));
    run(drawn, 1);
    free_all((void*[]){own, adopted, found, info, on_gpu, drawn, poses, NULL});
}

void test_describing_many_bodies_and_a_joint(void) {
    cairn_world* world = make_world(on_cpu());
    const cairn_body bodies[] = {add(world, CAIRN_MOTION_DYNAMIC, VEC(0, 3, 0), cube(1)),
                                 add(world, CAIRN_MOTION_KINEMATIC, VEC(0, 7, 0), ball(1))};
    cairn_joint_desc rope = cairn_joint_desc_default(), *kept = NULL;
    rope.type = (cairn_joint_type){CAIRN_JOINT_ROPE, {.rope = {5}}};
    rope.a = bodies[1];
    rope.b = bodies[0];
    cairn_joint joint = {0};
    cairn_body_desc* descs = NULL;
    OK(cairn_world_add_joint(world, &rope, &joint));
    OK(cairn_joint_get_description(world, joint, &kept));
    OK(cairn_body_get_descriptions(world, bodies, 2, &descs));
    if (descs == NULL || kept == NULL) return;
    CHECK(kept->type.kind == CAIRN_JOINT_SIX_AXIS && kept->type.as.six_axis.distance.limit.high == 5);
    CHECK(SAME(kept->a, bodies[1]) && descs->position.y == 3);
    CHECK(CAIRN_ITEM(cairn_body_desc, descs, 1)->motion == CAIRN_MOTION_KINEMATIC);
    free_all((void*[]){kept, descs, world, NULL});
}
