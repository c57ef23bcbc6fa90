/// Scenes as they run.
#include "support.h"

static double number_at(const cairn_scene* scene, const char* pointer) {
    double* value = NULL;
    size_t count = 0;
    OK(cairn_scene_get(scene, pointer, &value, &count));
    const double first = count == 0 ? NAN : value[0];
    cairn_free(value);
    return first;
}

void test_scene_handles(void) {
    cairn_scene_desc* desc = make_pendulum();
    cairn_scene* scene = open_scene(desc);
    cairn_free(desc);

    uint32_t bob = 0;
    cairn_optional_body body, none;
    cairn_collider* colliders = NULL;
    cairn_joint* joints = NULL;
    size_t collider_count = 0, joint_count = 0;
    OK(cairn_scene_find(scene, "rig/bob", &bob));
    OK(cairn_scene_body(scene, bob, &body));
    OK(cairn_scene_body(scene, RIG, &none));
    OK(cairn_scene_colliders(scene, bob, &colliders, &collider_count));
    OK(cairn_scene_joints(scene, RIG, &joints, &joint_count));
    CHECK(bob == BOB && body.set && !none.set && collider_count == 1 && joint_count == 1);
    FAILS(INVALID_ARGUMENT, "9", cairn_scene_body(scene, 9, &none));
    uint32_t* rows = NULL;
    size_t row_count = 1;
    OK(cairn_scene_actuator_rows(scene, &rows, &row_count));
    CHECK(row_count == 0);
    cairn_free(rows);

    cairn_optional_index of_body, of_collider, of_joint, of_stranger;
    const cairn_body stranger = add(cairn_scene_world(scene), CAIRN_MOTION_STATIC, VEC(9, 0, 0), cube(1));
    OK(cairn_scene_node_of_body(scene, body.value, &of_body));
    OK(cairn_scene_node_of_collider(scene, colliders[0], &of_collider));
    OK(cairn_scene_node_of_joint(scene, joints[0], &of_joint));
    OK(cairn_scene_node_of_body(scene, stranger, &of_stranger));
    CHECK(of_body.value == BOB && of_collider.value == BOB && of_joint.set && of_joint.value == RIG);
    CHECK(!of_stranger.set && cairn_scene_world(NULL) == NULL);

    cairn_attachment* attachments = NULL;
    cairn_notice* notices = NULL;
    size_t count = 0, notice_count = 1;
    OK(cairn_scene_attachments(scene, &attachments, &count));
    OK(cairn_scene_notices(scene, &notices, &notice_count));
    CHECK(count == 2 && SAME(attachments[BOB].body.value, body.value) && attachments[RIG].matrix.m[13] == 3);
    CHECK(notice_count == 0 && position_of(cairn_scene_const_world(scene), body.value).y == 2);
    free_all((void*[]){notices, attachments, joints, colliders, scene, NULL});
}

void test_scene_time_and_properties(void) {
    cairn_scene_desc* desc = make_pendulum();
    cairn_scene* scene = open_scene(desc);
    cairn_optional_property_info info, missing;
    const double mass = 5;
    OK(cairn_scene_property(scene, "/nodes/1/motion/mass", &info));
    OK(cairn_scene_property(scene, "/nodes/0/motion/mass", &missing));
    OK(cairn_scene_set(scene, "/nodes/1/motion/mass", &mass, 1));
    FAILS(INVALID_ARGUMENT, "takes 3 numbers", cairn_scene_set(scene, "/nodes/1/scale", &mass, 1));
    CHECK(info.value.type == CAIRN_PROPERTY_TYPE_FLOAT && info.value.writable && !missing.set);
    CHECK(number_at(scene, "/nodes/1/motion/mass") == 5);

    cairn_update update;
    double dt = 0, time = 0;
    OK(cairn_scene_dt(scene, &dt));
    OK(cairn_scene_update(scene, 2.5 * dt, &update));
    OK(cairn_scene_time(scene, &time));
    CHECK(update.steps == 2 && update.dropped == 0 && time == 2 * dt);
    NEAR(update.alpha, 0.5, 1e-6);

    cairn_mat4* matrices = NULL;
    size_t count = 0;
    OK(cairn_scene_world_matrices(scene, 1, &matrices, &count));
    CHECK(count == 2 && matrices[BOB].m[13] < 2);
    NEAR(matrices[BOB].m[13], 3 + translation_of(scene, BOB).y, 1e-6);

    // It falls until its rope of 2 m is taut, and then falls asleep.
    cairn_events* events = NULL;
    run_scene(scene, 240);
    OK(cairn_scene_take_events(scene, &events));
    NEAR(translation_of(scene, BOB).y, -2, 0.01);
    CHECK(events->sleeps.count == 1);
    free_all((void*[]){events, matrices, scene, desc, NULL});
}

void test_scene_animations(void) {
    const float times[] = {0, 1}, values[] = {0, -1, 0, 1, -1, 0};
    cairn_track track = cairn_track_default();
    track.pointer = "/nodes/1/translation";
    SET_LIST(track.times, times, 2);
    SET_LIST(track.values, values, 6);
    cairn_animation slide = cairn_animation_default();
    SET_LIST(slide.tracks, &track, 1);

    cairn_scene_desc* desc = make_pendulum();
    cairn_scene_contents* contents = NULL;
    OK(cairn_scene_desc_contents(desc, &contents));
    SET_LIST(contents->animations, &slide, 1);
    OK(cairn_scene_desc_set_contents(desc, contents));
    cairn_scene* scene = open_scene(desc);

    cairn_playback slowly = cairn_playback_default();
    slowly.speed = 0.5;
    cairn_owner owner;
    cairn_animation_state state;
    OK(cairn_scene_play(scene, 0, &slowly));
    run_scene(scene, 30);
    NEAR(translation_of(scene, BOB).x, 0.25, 1e-4);
    OK(cairn_scene_pause(scene, 0, true));
    OK(cairn_scene_seek(scene, 0, 0.75));
    OK(cairn_scene_animation(scene, 0, &state));
    OK(cairn_scene_owner(scene, BOB, &owner));
    CHECK(state.state == CAIRN_PLAY_STATE_PAUSED && state.time == 0.75 && state.duration == 1);
    CHECK(owner == CAIRN_OWNER_ANIMATION);

    OK(cairn_scene_stop(scene, 0));
    OK(cairn_scene_set_owner(scene, BOB, &(cairn_owner){CAIRN_OWNER_SCENE}));
    FAILS(INVALID_ARGUMENT, "no cairn_owner", cairn_scene_set_owner(scene, BOB, &(cairn_owner){7}));
    OK(cairn_scene_set_transform(scene, BOB, moved_to(VEC(0, -0.5f, 0))));
    run_scene(scene, 10);
    NEAR(translation_of(scene, BOB).y, -0.5, 1e-6);
    OK(cairn_scene_set_owner(scene, BOB, NULL));
    OK(cairn_scene_owner(scene, BOB, &owner));
    CHECK(owner == CAIRN_OWNER_PHYSICS);
    free_all((void*[]){scene, contents, desc, NULL});
}

void test_scene_revisions(void) {
    cairn_scene_desc *desc = make_pendulum(), *now = NULL;
    cairn_scene* scene = open_scene(desc);
    uint64_t before = 0, after = 0;
    cairn_capture* capture = NULL;
    cairn_node_desc* bob = NULL;
    run_scene(scene, 10);
    const float height = translation_of(scene, BOB).y;
    OK(cairn_scene_revision(scene, &before));
    OK(cairn_scene_capture(scene, &capture));
    OK(cairn_scene_current(scene, &now));
    OK(cairn_scene_desc_node(now, BOB, &bob));
    NEAR(bob->body->linear_velocity.y, -9.81 * 10 * DT, 1e-3);

    uint32_t copy = 0, found = 0;
    OK(cairn_scene_clone(scene, RIG, &(uint32_t){RIG}, moved_to(VEC(4, 0, 0)), &copy));
    OK(cairn_scene_desc_find(cairn_scene_description(scene), "/rig/rig", &found));
    CHECK(copy == 2 && found == 2);
    OK(cairn_scene_rebuild(scene, desc, true));
    OK(cairn_scene_recook(scene));
    NEAR(translation_of(scene, BOB).y, height, 1e-6);
    OK(cairn_scene_reset(scene));
    CHECK(translation_of(scene, BOB).y == -1);
    OK(cairn_scene_restore(scene, capture));
    OK(cairn_scene_revision(scene, &after));
    CHECK(translation_of(scene, BOB).y == height && after == before + 5);
    free_all((void*[]){bob, now, capture, scene, desc, NULL});
}

static void count_step(void* steps, cairn_scene* scene) {
    FAILS(INVALID_ARGUMENT, "within its own step", cairn_scene_step(scene));
    ++*(int*)steps;
}

static void count_sleeps(void* sleeps, cairn_scene* scene, const cairn_events* events) {
    CHECK(scene != NULL);
    *(int*)sleeps += (int)events->sleeps.count;
}

static int state_of_behavior(cairn_scene* scene) {
    void** states = NULL;
    size_t count = 0;
    OK(cairn_scene_behaviors(scene, &states, &count));
    const int state = count == 1 ? *(int*)states[0] : -1;
    cairn_free(states);
    return state;
}

void test_callbacks_and_behaviors(void) {
    cairn_scene_desc* desc = make_pendulum();
    cairn_behavior* counter = NULL;
    OK(cairn_behavior_create(count_step, NULL, &(int){100}, sizeof(int), &counter));
    OK(cairn_scene_desc_add_behavior(desc, counter));
    cairn_scene* scene = open_scene(desc);
    free_all((void*[]){counter, desc, NULL});

    int steps = 0, sleeps = 0;
    uint32_t first = 0, second = 0;
    cairn_capture* capture = NULL;
    FAILS(INVALID_ARGUMENT, "callback is null", cairn_scene_before_step(scene, NULL, NULL, &first));
    OK(cairn_scene_before_step(scene, count_step, &steps, &first));
    OK(cairn_scene_after_step(scene, count_sleeps, &sleeps, &second));
    run_scene(scene, 3);
    OK(cairn_scene_capture(scene, &capture));
    OK(cairn_scene_remove_callback(scene, first));
    run_scene(scene, 237);
    CHECK(steps == 3 && sleeps == 1 && state_of_behavior(scene) == 340);
    OK(cairn_scene_restore(scene, capture));
    CHECK(state_of_behavior(scene) == 103);
    OK(cairn_scene_reset(scene));
    CHECK(state_of_behavior(scene) == 100);

    bool has_graph = true;
    cairn_graph_output* output = NULL;
    OK(cairn_scene_has_graph(scene, &has_graph));
    FAILS(INVALID_ARGUMENT, "no behaviour graph", cairn_graph_take_output(scene, &output));
    CHECK(!has_graph);
    free_all((void*[]){capture, scene, NULL});
}

void test_graph(const char* json) {
    cairn_scene_desc* desc = NULL;
    OK(cairn_load_gltf_from_bytes(json, strlen(json), NULL, ".", &desc));
    cairn_scene* scene = open_scene(desc);
    const double place[] = {3, 4};
    const cairn_graph_value values[] = {{"at", {place, 2}}, {"at", {place, 2}}};
    FAILS(INVALID_ARGUMENT, "twice", cairn_graph_send(scene, &(cairn_graph_event){"ping", {values, 2}}));
    OK(cairn_graph_send(scene, &(cairn_graph_event){"ping", {values, 1}}));
    run_scene(scene, 1);

    cairn_graph_output* output = NULL;
    double* kept = NULL;
    size_t count = 0;
    OK(cairn_graph_take_output(scene, &output));
    OK(cairn_graph_variable(scene, 0, &kept, &count));
    CHECK(count == 2 && kept[1] == 4 && output->log.count == 1 && output->events.count == 1);
    CHECK(strcmp(output->log.items->text, "(3, 4)") == 0 && strcmp(output->events.items->id, "pong") == 0);
    CHECK(output->events.items->values.items->numbers.items[0] == 3);
    free_all((void*[]){kept, output, scene, desc, NULL});
}
