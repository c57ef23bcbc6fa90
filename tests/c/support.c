#include "support.h"

void check_status(const char* file, int line, const char* call, cairn_status actual, cairn_status expected,
                  const char* cause) {
    if (actual != expected || strstr(cairn_last_error(), cause) == NULL)
        report_failure(file, line, call, actual == CAIRN_OK ? "it succeeded" : cairn_last_error());
}

const cairn_device_options* on_cpu(void) {
    static cairn_device_options options;
    options = cairn_device_options_default();
    options.kind = CAIRN_DEVICE_KIND_CPU;
    return &options;
}

cairn_world* make_world(const cairn_device_options* device) {
    cairn_world_options desc = cairn_world_options_default();
    desc.device = device;
    cairn_world* world = NULL;
    OK(cairn_world_create(&desc, &world));
    const cairn_shape plane = {CAIRN_SHAPE_PLANE, {.plane = cairn_plane_default()}};
    add(world, CAIRN_MOTION_STATIC, VEC(0, 0, 0), collider_of(plane));
    return world;
}

cairn_collider_desc collider_of(cairn_shape shape) {
    cairn_collider_desc desc = cairn_collider_desc_default();
    desc.shape = shape;
    return desc;
}

cairn_collider_desc cube(float size) {
    return collider_of((cairn_shape){CAIRN_SHAPE_BOX, {.box = {{size / 2, size / 2, size / 2}}}});
}

cairn_collider_desc ball(float radius) {
    return collider_of((cairn_shape){CAIRN_SHAPE_SPHERE, {.sphere = {radius}}});
}

cairn_body add(cairn_world* world, cairn_motion motion, cairn_vec3 position, cairn_collider_desc collider) {
    cairn_body_desc desc = cairn_body_desc_default();
    desc.motion = motion;
    desc.position = position;
    desc.colliders.items = &collider;
    desc.colliders.count = 1;
    cairn_body body = {0};
    OK(cairn_world_add_body(world, &desc, &body));
    return body;
}

cairn_collider first_collider(const cairn_world* world, cairn_body body) {
    cairn_collider* colliders = NULL;
    size_t count = 0;
    OK(cairn_body_get_colliders(world, body, &colliders, &count));
    const cairn_collider first = count == 0 ? (cairn_collider){0} : colliders[0];
    cairn_free(colliders);
    return first;
}

void run(cairn_world* world, int steps) {
    for (int i = 0; i < steps; ++i) OK(cairn_world_step(world, DT));
}

uint64_t hash_of(const cairn_world* world) {
    uint64_t hash = 0;
    OK(cairn_world_hash(world, &hash));
    return hash;
}

cairn_vec3 position_of(const cairn_world* world, cairn_body body) {
    cairn_pose pose = cairn_pose_default();
    OK(cairn_body_get_pose(world, body, &pose));
    return pose.position;
}

cairn_scene_desc* make_pendulum(void) {
    cairn_mass_desc mass = cairn_mass_desc_default();
    mass.mass.set = true;
    mass.mass.value = 2;
    cairn_node_body body = cairn_node_body_default();
    body.mass = &mass;
    body.report_sleep = true;

    cairn_node_desc rig = cairn_node_desc_default(), bob = rig;
    rig.name = "rig";
    rig.transform.translation.y = 3;
    bob.name = "bob";
    bob.parent = (cairn_optional_index){true, RIG};
    bob.transform.translation.y = -1;
    bob.body = &body;

    cairn_scene_desc* desc = NULL;
    uint32_t index = 0;
    const cairn_collider_desc sphere = ball(0.25f);
    OK(cairn_scene_desc_create(NULL, &desc));
    OK(cairn_scene_desc_add_node(desc, &rig, &index));
    OK(cairn_scene_desc_add_node(desc, &bob, &index));
    OK(cairn_scene_desc_add_collider(desc, index, &sphere));
    OK(cairn_scene_desc_add_joint(desc, RIG, BOB, &(cairn_joint_type){CAIRN_JOINT_ROPE, {.rope = {2}}}));
    return desc;
}

cairn_transform moved_to(cairn_vec3 translation) {
    cairn_transform transform = cairn_transform_default();
    transform.translation = translation;
    return transform;
}

cairn_scene* open_scene(const cairn_scene_desc* desc) {
    cairn_scene_options options = cairn_scene_options_default();
    options.device = on_cpu();
    cairn_scene* scene = NULL;
    OK(cairn_scene_create(desc, &options, &scene));
    return scene;
}

void run_scene(cairn_scene* scene, int steps) {
    for (int i = 0; i < steps; ++i) OK(cairn_scene_step(scene));
}

cairn_vec3 translation_of(const cairn_scene* scene, uint32_t node) {
    cairn_transform transform = cairn_transform_default();
    OK(cairn_scene_transform(scene, node, &transform));
    return transform.translation;
}

void free_all(void* const* made) {
    while (*made != NULL) cairn_free(*made++);
}
