// The C API: a ball on a rope swings into a crate, and a snapshot plays that again.
#include <cairn.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cairn_status status) {
    if (status == CAIRN_OK) return;
    fprintf(stderr, "%s\n", cairn_last_error());
    exit(1);
}

static cairn_body add(cairn_world* world, cairn_motion motion, cairn_vec3 position, cairn_shape shape) {
    cairn_collider_desc collider = cairn_collider_desc_default();
    collider.shape = shape;
    collider.reports.impact_speed = 1;

    cairn_body_desc desc = cairn_body_desc_default();
    desc.motion = motion;
    desc.position = position;
    desc.colliders.items = &collider;
    desc.colliders.count = 1;

    cairn_body body;
    check(cairn_world_add_body(world, &desc, &body));
    return body;
}

static uint64_t play(cairn_world* world) {
    for (int i = 0; i < 60; ++i) check(cairn_world_step(world, 1.0f / 60));
    uint64_t hash;
    check(cairn_world_hash(world, &hash));
    return hash;
}

int main(void) {
    cairn_world* world;
    check(cairn_world_create(NULL, &world));  // on the best device here

    const cairn_shape plane = {CAIRN_SHAPE_PLANE, {.plane = cairn_plane_default()}};
    const cairn_shape crate = {CAIRN_SHAPE_BOX, {.box = cairn_box_default()}};
    const cairn_shape ball = {CAIRN_SHAPE_SPHERE, {.sphere = {.radius = 0.25f}}};
    add(world, CAIRN_MOTION_STATIC, (cairn_vec3){0, 0, 0}, plane);
    add(world, CAIRN_MOTION_DYNAMIC, (cairn_vec3){0.75f, 0.5f, 0}, crate);

    cairn_joint_desc rope = cairn_joint_desc_default();
    rope.type = (cairn_joint_type){CAIRN_JOINT_ROPE, {.rope = {.length = 1}}};
    rope.frame_a.position.y = 1.5f;
    rope.b = add(world, CAIRN_MOTION_DYNAMIC, (cairn_vec3){-1, 1.5f, 0}, ball);
    cairn_joint joint;
    check(cairn_world_add_joint(world, &rope, &joint));

    cairn_snapshot* start;
    check(cairn_world_snapshot(world, &start));
    const uint64_t hash = play(world);

    cairn_events* events;
    check(cairn_world_take_events(world, &events));
    for (size_t i = 0; i < events->impacts.count; ++i)
        printf("The ball strikes the crate at %.1f m/s\n", events->impacts.items[i].speed);
    cairn_free(events);

    check(cairn_world_restore_snapshot(world, start));
    printf("The same again: %s\n", play(world) == hash ? "yes" : "no");
    cairn_free(start);
    cairn_free(world);
    return 0;
}
