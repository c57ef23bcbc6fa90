/// Bodies and colliders.
#include "call.hpp"

using namespace cairn;
using namespace cairn::c;

cairn_status cairn_world_add_body(cairn_world* world, const cairn_body_desc* desc, cairn_body* body) {
    return guard([&] { OUT(body).put(OBJECT(world).add_body(VALUE(desc))); });
}
cairn_status cairn_world_add_bodies(cairn_world* world, const cairn_body_desc* descs, size_t count,
                                    cairn_body* bodies) {
    return guard([&] { OUT_ARRAY(bodies, count).put_each(OBJECT(world).add_bodies(VALUES(descs, count))); });
}
cairn_status cairn_world_remove_body(cairn_world* world, cairn_body body) {
    return guard([&] { OBJECT(world).remove_body(VALUE(body)); });
}
cairn_status cairn_world_remove_bodies(cairn_world* world, const cairn_body* bodies, size_t count) {
    return guard([&] { OBJECT(world).remove_bodies(VALUES(bodies, count)); });
}
cairn_status cairn_world_contains_body(const cairn_world* world, cairn_body body, bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(body))); });
}
cairn_status cairn_world_bodies(const cairn_world* world, cairn_body** bodies, size_t* count) {
    return guard([&] { OUT_LIST(bodies, count).put_each(OBJECT(world).bodies()); });
}

cairn_status cairn_body_set_motion(cairn_world* world, cairn_body body, cairn_motion motion) {
    return guard([&] { OBJECT(world).set_motion(VALUE(body), ENUM(Motion, motion)); });
}
cairn_status cairn_body_set_mass(cairn_world* world, cairn_body body, const cairn_mass_desc* mass) {
    return guard([&] { OBJECT(world).set_mass(VALUE(body), VALUE(mass)); });
}
cairn_status cairn_body_set_damping(cairn_world* world, cairn_body body, float linear, float angular) {
    return guard([&] { OBJECT(world).set_damping(VALUE(body), linear, angular); });
}
cairn_status cairn_body_set_gravity_scale(cairn_world* world, cairn_body body, float scale) {
    return guard([&] { OBJECT(world).set_gravity_scale(VALUE(body), scale); });
}
cairn_status cairn_body_set_locks(cairn_world* world, cairn_body body, cairn_axes translation,
                                  cairn_axes rotation) {
    return guard([&] { OBJECT(world).set_locks(VALUE(body), VALUE(translation), VALUE(rotation)); });
}
cairn_status cairn_body_set_continuous(cairn_world* world, cairn_body body, bool continuous) {
    return guard([&] { OBJECT(world).set_continuous(VALUE(body), continuous); });
}
cairn_status cairn_body_set_sleep(cairn_world* world, cairn_body body, bool may_sleep,
                                  const float* threshold) {
    return guard([&] {
        OBJECT(world).set_sleep(VALUE(body), may_sleep, threshold ? std::optional(*threshold) : std::nullopt);
    });
}
cairn_status cairn_body_set_report_sleep(cairn_world* world, cairn_body body, bool report) {
    return guard([&] { OBJECT(world).set_report_sleep(VALUE(body), report); });
}

cairn_status cairn_body_apply_impulse(cairn_world* world, cairn_body body, cairn_vec3 impulse) {
    return guard([&] { OBJECT(world).apply_impulse(VALUE(body), VALUE(impulse)); });
}
cairn_status cairn_body_apply_impulse_at(cairn_world* world, cairn_body body, cairn_vec3 impulse,
                                         cairn_vec3 point) {
    return guard([&] { OBJECT(world).apply_impulse(VALUE(body), VALUE(impulse), VALUE(point)); });
}
cairn_status cairn_body_apply_angular_impulse(cairn_world* world, cairn_body body, cairn_vec3 impulse) {
    return guard([&] { OBJECT(world).apply_angular_impulse(VALUE(body), VALUE(impulse)); });
}
cairn_status cairn_body_apply_force(cairn_world* world, cairn_body body, cairn_vec3 force) {
    return guard([&] { OBJECT(world).apply_force(VALUE(body), VALUE(force)); });
}
cairn_status cairn_body_apply_force_at(cairn_world* world, cairn_body body, cairn_vec3 force,
                                       cairn_vec3 point) {
    return guard([&] { OBJECT(world).apply_force(VALUE(body), VALUE(force), VALUE(point)); });
}
cairn_status cairn_body_apply_torque(cairn_world* world, cairn_body body, cairn_vec3 torque) {
    return guard([&] { OBJECT(world).apply_torque(VALUE(body), VALUE(torque)); });
}
cairn_status cairn_body_set_pose(cairn_world* world, cairn_body body, cairn_pose pose) {
    return guard([&] { OBJECT(world).set_pose(VALUE(body), VALUE(pose)); });
}
cairn_status cairn_body_set_assembly_pose(cairn_world* world, cairn_body body, cairn_pose pose) {
    return guard([&] { OBJECT(world).set_assembly_pose(VALUE(body), VALUE(pose)); });
}
cairn_status cairn_body_set_velocity(cairn_world* world, cairn_body body, cairn_velocity velocity) {
    return guard([&] { OBJECT(world).set_velocity(VALUE(body), VALUE(velocity)); });
}
cairn_status cairn_body_set_enabled(cairn_world* world, cairn_body body, bool enabled) {
    return guard([&] { OBJECT(world).set_enabled(VALUE(body), enabled); });
}
cairn_status cairn_body_wake(cairn_world* world, cairn_body body) {
    return guard([&] { OBJECT(world).wake(VALUE(body)); });
}
cairn_status cairn_body_move_to(cairn_world* world, cairn_body body, cairn_pose target) {
    return guard([&] { OBJECT(world).move_to(VALUE(body), VALUE(target)); });
}
cairn_status cairn_body_put_to_sleep(cairn_world* world, cairn_body body) {
    return guard([&] { OBJECT(world).put_to_sleep(VALUE(body)); });
}

cairn_status cairn_body_get_description(const cairn_world* world, cairn_body body, cairn_body_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(world).description(VALUE(body))); });
}
cairn_status cairn_body_get_descriptions(const cairn_world* world, const cairn_body* bodies, size_t count,
                                         cairn_body_desc** descs) {
    return guard([&] { OUT(descs).put_each(OBJECT(world).descriptions(VALUES(bodies, count))); });
}
cairn_status cairn_body_get_colliders(const cairn_world* world, cairn_body body, cairn_collider** colliders,
                                      size_t* count) {
    return guard([&] { OUT_LIST(colliders, count).put_each(OBJECT(world).colliders(VALUE(body))); });
}
cairn_status cairn_body_get_pose(const cairn_world* world, cairn_body body, cairn_pose* pose) {
    return guard([&] { OUT(pose).put(OBJECT(world).pose(VALUE(body))); });
}
cairn_status cairn_body_get_velocity(const cairn_world* world, cairn_body body, cairn_velocity* velocity) {
    return guard([&] { OUT(velocity).put(OBJECT(world).velocity(VALUE(body))); });
}
cairn_status cairn_body_get_state(const cairn_world* world, cairn_body body, cairn_body_state* state) {
    return guard([&] { OUT(state).put(OBJECT(world).state(VALUE(body))); });
}
cairn_status cairn_body_get_states(const cairn_world* world, const cairn_body* bodies, size_t count,
                                   cairn_body_state* states) {
    return guard([&] { OUT_ARRAY(states, count).put_each(OBJECT(world).states(VALUES(bodies, count))); });
}
cairn_status cairn_body_get_mass_properties(const cairn_world* world, cairn_body body,
                                            cairn_mass_properties* mass) {
    return guard([&] { OUT(mass).put(OBJECT(world).mass_properties(VALUE(body))); });
}

cairn_status cairn_world_add_collider(cairn_world* world, cairn_body body, const cairn_collider_desc* desc,
                                      cairn_collider* collider) {
    return guard([&] { OUT(collider).put(OBJECT(world).add_collider(VALUE(body), VALUE(desc))); });
}
cairn_status cairn_world_remove_collider(cairn_world* world, cairn_collider collider) {
    return guard([&] { OBJECT(world).remove_collider(VALUE(collider)); });
}
cairn_status cairn_world_contains_collider(const cairn_world* world, cairn_collider collider,
                                           bool* contains) {
    return guard([&] { OUT(contains).put(OBJECT(world).contains(VALUE(collider))); });
}

cairn_status cairn_collider_set_shape(cairn_world* world, cairn_collider collider, const cairn_shape* shape) {
    return guard([&] { OBJECT(world).set_shape(VALUE(collider), VALUE(shape)); });
}
cairn_status cairn_collider_set_local_pose(cairn_world* world, cairn_collider collider, cairn_pose in_body) {
    return guard([&] { OBJECT(world).set_local_pose(VALUE(collider), VALUE(in_body)); });
}
cairn_status cairn_collider_set_density(cairn_world* world, cairn_collider collider, float density) {
    return guard([&] { OBJECT(world).set_density(VALUE(collider), density); });
}
cairn_status cairn_collider_set_material(cairn_world* world, cairn_collider collider,
                                         const cairn_material* material) {
    return guard([&] { OBJECT(world).set_material(VALUE(collider), VALUE(material)); });
}
cairn_status cairn_collider_set_filter(cairn_world* world, cairn_collider collider, cairn_filter filter) {
    return guard([&] { OBJECT(world).set_filter(VALUE(collider), VALUE(filter)); });
}
cairn_status cairn_collider_set_surface_velocity(cairn_world* world, cairn_collider collider,
                                                 cairn_vec3 velocity) {
    return guard([&] { OBJECT(world).set_surface_velocity(VALUE(collider), VALUE(velocity)); });
}
cairn_status cairn_collider_set_reports(cairn_world* world, cairn_collider collider, cairn_reports reports) {
    return guard([&] { OBJECT(world).set_reports(VALUE(collider), VALUE(reports)); });
}

cairn_status cairn_collider_get_body(const cairn_world* world, cairn_collider collider, cairn_body* body) {
    return guard([&] { OUT(body).put(OBJECT(world).body_of(VALUE(collider))); });
}
cairn_status cairn_collider_get_description(const cairn_world* world, cairn_collider collider,
                                            cairn_collider_desc** desc) {
    return guard([&] { OUT(desc).put(OBJECT(world).description(VALUE(collider))); });
}
