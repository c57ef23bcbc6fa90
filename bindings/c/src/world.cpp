/// Worlds, their joints and their events.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_world_create(const cairn_world_options* options, cairn_world** world) {
    return guard([&] { OUT(world).put(World(VALUE_OR_DEFAULT(options))); });
}
cairn_status cairn_world_device(const cairn_world* world, cairn_device_info** device) {
    return guard([&] { OUT(device).put(OBJECT(world).device()); });
}
cairn_status cairn_world_settings(const cairn_world* world, cairn_settings* settings) {
    return guard([&] {
        check_struct_size("cairn_settings", not_null(settings, "settings")->struct_size, sizeof *settings);
        to_callers_struct(OBJECT(world).settings(), settings, settings->struct_size);
    });
}
cairn_status cairn_world_set_settings(cairn_world* world, const cairn_settings* settings) {
    return guard([&] { OBJECT(world).set_settings(VALUE(settings)); });
}

cairn_status cairn_world_step(cairn_world* world, float dt) {
    return guard([&] { OBJECT(world).step(dt); });
}
cairn_status cairn_world_step_with(cairn_world* world, float dt, uint32_t substeps) {
    return guard([&] { OBJECT(world).step(dt, substeps); });
}
cairn_status cairn_world_wait(cairn_world* world) {
    return guard([&] { OBJECT(world).wait(); });
}

cairn_status cairn_world_origin(const cairn_world* world, cairn_vec3d* origin) {
    return guard([&] { OUT(origin).put(OBJECT(world).origin()); });
}
cairn_status cairn_world_set_origin(cairn_world* world, cairn_vec3d origin) {
    return guard([&] { OBJECT(world).set_origin(VALUE(origin)); });
}
cairn_status cairn_world_shift_origin(cairn_world* world, cairn_vec3 new_origin) {
    return guard([&] { OBJECT(world).shift_origin(VALUE(new_origin)); });
}
cairn_status cairn_world_translation_from(const cairn_world* world, cairn_vec3d camera,
                                          cairn_vec3* translation) {
    return guard([&] { OUT(translation).put(OBJECT(world).translation_from(VALUE(camera))); });
}

cairn_status cairn_world_hash(const cairn_world* world, uint64_t* hash) {
    return guard([&] { OUT(hash).put(OBJECT(world).hash()); });
}
cairn_status cairn_world_stats(const cairn_world* world, cairn_stats** stats) {
    return guard([&] { OUT(stats).put(OBJECT(world).stats()); });
}
cairn_status cairn_world_set_profiling(cairn_world* world, bool on) {
    return guard([&] { OBJECT(world).set_profiling(on); });
}
cairn_status cairn_world_validate(const cairn_world* world, const char*** faults, size_t* count) {
    return guard([&] { OUT_LIST(faults, count).put_each(OBJECT(world).validate()); });
}

cairn_status cairn_world_add_joint(cairn_world* world, const cairn_joint_desc* desc, cairn_joint* joint) {
    return guard([&] { OUT(joint).put(OBJECT(world).add_joint(VALUE(desc))); });
}
cairn_status cairn_world_add_joints(cairn_world* world, const cairn_joint_desc* descs, size_t count,
                                    cairn_joint* joints) {
    return guard([&] { OUT_ARRAY(joints, count).put_each(OBJECT(world).add_joints(VALUES(descs, count))); });
}
cairn_status cairn_world_add_indexed_joints(cairn_world* world, const cairn_indexed_joint* descs,
                                            size_t count, const cairn_body* bodies, size_t body_count,
                                            cairn_joint* joints) {
    return guard([&] {
        OUT_ARRAY(joints, count)
            .put_each(OBJECT(world).add_joints(VALUES(descs, count), VALUES(bodies, body_count)));
    });
}
cairn_status cairn_world_remove_joint(cairn_world* world, cairn_joint joint) {
    return guard([&] { OBJECT(world).remove_joint(VALUE(joint)); });
}
cairn_status cairn_world_contains_joint(const cairn_world* world, cairn_joint joint, bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(joint))); });
}
cairn_status cairn_world_joints(const cairn_world* world, cairn_joint** joints, size_t* count) {
    return guard([&] { OUT_LIST(joints, count).put_each(OBJECT(world).joints()); });
}

cairn_status cairn_joint_set_drive(cairn_world* world, cairn_joint joint, const cairn_drive* drive) {
    return guard([&] { OBJECT(world).set_drive(VALUE(joint), VALUE(drive)); });
}
cairn_status cairn_joint_set_limit(cairn_world* world, cairn_joint joint, const cairn_limit* limit) {
    return guard([&] { OBJECT(world).set_limit(VALUE(joint), VALUE(limit)); });
}
cairn_status cairn_joint_set_drive_of(cairn_world* world, cairn_joint joint, const cairn_drive* drive,
                                      cairn_coordinate coordinate) {
    return guard([&] { OBJECT(world).set_drive(VALUE(joint), VALUE(drive), ENUM(Coordinate, coordinate)); });
}
cairn_status cairn_joint_set_limit_of(cairn_world* world, cairn_joint joint, const cairn_limit* limit,
                                      cairn_coordinate coordinate) {
    return guard([&] { OBJECT(world).set_limit(VALUE(joint), VALUE(limit), ENUM(Coordinate, coordinate)); });
}
cairn_status cairn_joint_set_collide_connected(cairn_world* world, cairn_joint joint, bool collide) {
    return guard([&] { OBJECT(world).set_collide_connected(VALUE(joint), collide); });
}
cairn_status cairn_joint_set_passive(cairn_world* world, cairn_joint joint, const cairn_passive* passive) {
    return guard([&] { OBJECT(world).set_passive(VALUE(joint), VALUE(passive)); });
}
cairn_status cairn_joint_set_enabled(cairn_world* world, cairn_joint joint, bool enabled) {
    return guard([&] { OBJECT(world).set_enabled(VALUE(joint), enabled); });
}

cairn_status cairn_joint_get_description(const cairn_world* world, cairn_joint joint,
                                         cairn_joint_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(world).description(VALUE(joint))); });
}
cairn_status cairn_joint_get_state(const cairn_world* world, cairn_joint joint, cairn_joint_state* state) {
    return guard([&] { OUT(state).put(OBJECT(world).state(VALUE(joint))); });
}
cairn_status cairn_joint_get_states(const cairn_world* world, const cairn_joint* joints, size_t count,
                                    cairn_joint_state* states) {
    return guard([&] { OUT_ARRAY(states, count).put_each(OBJECT(world).states(VALUES(joints, count))); });
}

cairn_status cairn_world_contacts(const cairn_world* world, cairn_contact** contacts, size_t* count) {
    return guard([&] { OUT_LIST(contacts, count).put_each(OBJECT(world).contacts()); });
}
cairn_status cairn_body_get_contacts(const cairn_world* world, cairn_body body, cairn_contact** contacts,
                                     size_t* count) {
    return guard([&] { OUT_LIST(contacts, count).put_each(OBJECT(world).contacts(VALUE(body))); });
}
cairn_status cairn_world_overlaps(const cairn_world* world, cairn_overlap** overlaps, size_t* count) {
    return guard([&] { OUT_LIST(overlaps, count).put_each(OBJECT(world).overlaps()); });
}
cairn_status cairn_world_take_events(cairn_world* world, cairn_events** events) {
    return guard([&] { OUT(events).put(OBJECT(world).take_events()); });
}
