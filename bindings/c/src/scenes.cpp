/// Scenes as they run.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_scene_create(const cairn_scene_desc* desc, const cairn_scene_options* options,
                                cairn_scene** scene) {
    return guard([&] { OUT(scene).put(Scene(OBJECT(desc), VALUE_OR_DEFAULT(options))); });
}

cairn_world* cairn_scene_world(cairn_scene* scene) {
    return scene ? reinterpret_cast<cairn_world*>(&OBJECT(scene).world()) : nullptr;
}
const cairn_world* cairn_scene_const_world(const cairn_scene* scene) {
    return scene ? reinterpret_cast<const cairn_world*>(&OBJECT(scene).world()) : nullptr;
}
const cairn_scene_desc* cairn_scene_description(const cairn_scene* scene) {
    return scene ? reinterpret_cast<const cairn_scene_desc*>(&OBJECT(scene).description()) : nullptr;
}

cairn_status cairn_scene_current(const cairn_scene* scene, cairn_scene_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(scene).current()); });
}
cairn_status cairn_scene_notices(const cairn_scene* scene, cairn_notice** notices, size_t* count) {
    return guard([&] { OUT_LIST(notices, count).put_each(OBJECT(scene).notices()); });
}
cairn_status cairn_scene_revision(const cairn_scene* scene, uint64_t* revision) {
    return guard([&] { OUT(revision).put(OBJECT(scene).revision()); });
}

cairn_status cairn_scene_find(const cairn_scene* scene, const char* path, uint32_t* node) {
    return guard([&] { OUT(node).put(OBJECT(scene).find(TEXT(path))); });
}
cairn_status cairn_scene_body(const cairn_scene* scene, uint32_t node, cairn_optional_body* body) {
    return guard([&] { OUT(body).put(OBJECT(scene).body(node)); });
}
cairn_status cairn_scene_colliders(const cairn_scene* scene, uint32_t node, cairn_collider** colliders,
                                   size_t* count) {
    return guard([&] { OUT_LIST(colliders, count).put_each(OBJECT(scene).colliders(node)); });
}
cairn_status cairn_scene_joints(const cairn_scene* scene, uint32_t node, cairn_joint** joints,
                                size_t* count) {
    return guard([&] { OUT_LIST(joints, count).put_each(OBJECT(scene).joints(node)); });
}
cairn_status cairn_scene_actuator_rows(const cairn_scene* scene, uint32_t** rows, size_t* count) {
    return guard([&] { OUT_LIST(rows, count).put_each(OBJECT(scene).actuator_rows()); });
}
cairn_status cairn_scene_node_of_body(const cairn_scene* scene, cairn_body body, cairn_optional_index* node) {
    return guard([&] { OUT(node).put(OBJECT(scene).node(VALUE(body))); });
}
cairn_status cairn_scene_node_of_collider(const cairn_scene* scene, cairn_collider collider,
                                          cairn_optional_index* node) {
    return guard([&] { OUT(node).put(OBJECT(scene).node(VALUE(collider))); });
}
cairn_status cairn_scene_node_of_joint(const cairn_scene* scene, cairn_joint joint,
                                       cairn_optional_index* node) {
    return guard([&] { OUT(node).put(OBJECT(scene).node(VALUE(joint))); });
}

cairn_status cairn_scene_step(cairn_scene* scene) {
    return guard([&] { OBJECT(scene).step(); });
}
cairn_status cairn_scene_update(cairn_scene* scene, double elapsed, cairn_update* update) {
    return guard([&] { OUT(update).put(OBJECT(scene).update(elapsed)); });
}
cairn_status cairn_scene_dt(const cairn_scene* scene, double* dt) {
    return guard([&] { OUT(dt).put(OBJECT(scene).dt()); });
}
cairn_status cairn_scene_time(const cairn_scene* scene, double* time) {
    return guard([&] { OUT(time).put(OBJECT(scene).time()); });
}
cairn_status cairn_scene_take_events(cairn_scene* scene, cairn_events** events) {
    return guard([&] { OUT(events).put(OBJECT(scene).take_events()); });
}

cairn_status cairn_scene_attachments(const cairn_scene* scene, cairn_attachment** attachments,
                                     size_t* count) {
    return guard([&] { OUT_LIST(attachments, count).put_each(OBJECT(scene).attachments()); });
}
cairn_status cairn_scene_world_matrices(const cairn_scene* scene, float alpha, cairn_mat4** matrices,
                                        size_t* count) {
    return guard([&] { OUT_LIST(matrices, count).put_each(OBJECT(scene).world_matrices(alpha)); });
}
cairn_status cairn_scene_transform(const cairn_scene* scene, uint32_t node, cairn_transform* transform) {
    return guard([&] { OUT(transform).put(OBJECT(scene).transform(node)); });
}
cairn_status cairn_scene_set_transform(cairn_scene* scene, uint32_t node, cairn_transform transform) {
    return guard([&] { OBJECT(scene).set_transform(node, VALUE(transform)); });
}
cairn_status cairn_scene_owner(const cairn_scene* scene, uint32_t node, cairn_owner* owner) {
    return guard([&] { OUT(owner).put(OBJECT(scene).owner(node)); });
}
cairn_status cairn_scene_set_owner(cairn_scene* scene, uint32_t node, const cairn_owner* owner) {
    return guard([&] { OBJECT(scene).set_owner(node, OPTIONAL(Owner, owner)); });
}

cairn_status cairn_scene_play(cairn_scene* scene, uint32_t animation, const cairn_playback* playback) {
    return guard([&] { OBJECT(scene).play(animation, VALUE_OR_DEFAULT(playback)); });
}
cairn_status cairn_scene_pause(cairn_scene* scene, uint32_t animation, bool paused) {
    return guard([&] { OBJECT(scene).pause(animation, paused); });
}
cairn_status cairn_scene_seek(cairn_scene* scene, uint32_t animation, double time) {
    return guard([&] { OBJECT(scene).seek(animation, time); });
}
cairn_status cairn_scene_stop(cairn_scene* scene, uint32_t animation) {
    return guard([&] { OBJECT(scene).stop(animation); });
}
cairn_status cairn_scene_animation(const cairn_scene* scene, uint32_t animation,
                                   cairn_animation_state* state) {
    return guard([&] { OUT(state).put(OBJECT(scene).animation(animation)); });
}

cairn_status cairn_scene_property(const cairn_scene* scene, const char* pointer,
                                  cairn_optional_property_info* info) {
    return guard([&] { OUT(info).put(OBJECT(scene).property(TEXT(pointer))); });
}
cairn_status cairn_scene_get(const cairn_scene* scene, const char* pointer, double** value, size_t* count) {
    return guard([&] { OUT_LIST(value, count).put_each(OBJECT(scene).get(TEXT(pointer))); });
}
cairn_status cairn_scene_set(cairn_scene* scene, const char* pointer, const double* value, size_t count) {
    return guard([&] { OBJECT(scene).set(TEXT(pointer), SPAN(value, count)); });
}

cairn_status cairn_scene_clone(cairn_scene* scene, uint32_t root, const uint32_t* parent,
                               cairn_transform transform, uint32_t* copy) {
    return guard(
        [&] { OUT(copy).put(OBJECT(scene).clone(root, OPTIONAL(NodeIndex, parent), VALUE(transform))); });
}
cairn_status cairn_scene_reset(cairn_scene* scene) {
    return guard([&] { OBJECT(scene).reset(); });
}
cairn_status cairn_scene_rebuild(cairn_scene* scene, const cairn_scene_desc* desc, bool keep_state) {
    return guard([&] { OBJECT(scene).rebuild(OBJECT(desc), keep_state); });
}
cairn_status cairn_scene_recook(cairn_scene* scene) {
    return guard([&] { OBJECT(scene).recook(); });
}
cairn_status cairn_scene_capture(const cairn_scene* scene, cairn_capture** capture) {
    return guard([&] { OUT(capture).put(OBJECT(scene).capture()); });
}
cairn_status cairn_scene_restore(cairn_scene* scene, const cairn_capture* capture) {
    return guard([&] { OBJECT(scene).restore(OBJECT(capture)); });
}

cairn_status cairn_bake(cairn_scene* scene, const cairn_bake_options* options, cairn_scene_desc** baked) {
    return guard([&] { OUT(baked).put(bake(OBJECT(scene), VALUE_OR_DEFAULT(options))); });
}
