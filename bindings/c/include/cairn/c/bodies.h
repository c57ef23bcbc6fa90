/// Bodies and colliders, and the calls that add, edit and read them.
#pragma once

#include <cairn/c/shapes.h>

/// A handle of zeros names nothing.
typedef struct cairn_body {
    uint32_t index, generation;
    uint64_t world;
} cairn_body;

typedef struct cairn_collider {
    uint32_t index, generation;
    uint64_t world;
} cairn_collider;

typedef struct cairn_filter {
    uint64_t membership, mask;
} cairn_filter;
CAIRN_HAS_DEFAULT(cairn_filter)

typedef struct cairn_reports {
    bool touch, persist;
    float impact_speed;
} cairn_reports;
CAIRN_HAS_DEFAULT(cairn_reports)

typedef struct cairn_collider_desc {
    size_t struct_size;
    cairn_shape shape;
    cairn_vec3 position;
    cairn_quat rotation;
    float density;
    cairn_material material;
    cairn_filter filter;
    cairn_vec3 surface_velocity;
    cairn_reports reports;
    bool trigger;
    uint32_t trigger_group;
} cairn_collider_desc;
CAIRN_HAS_DEFAULT(cairn_collider_desc)

typedef uint32_t cairn_motion;
enum { CAIRN_MOTION_STATIC, CAIRN_MOTION_KINEMATIC, CAIRN_MOTION_DYNAMIC };

typedef struct cairn_axes {
    bool x, y, z;
} cairn_axes;

typedef struct cairn_body_desc {
    size_t struct_size;
    cairn_motion motion;
    cairn_vec3 position;
    cairn_quat rotation;
    cairn_vec3 linear_velocity, angular_velocity;
    CAIRN_LIST(cairn_collider_desc) colliders;
    CAIRN_OPTIONAL(float) mass;
    CAIRN_OPTIONAL(cairn_vec3) center_of_mass;
    CAIRN_OPTIONAL(cairn_vec3) inertia;
    cairn_quat inertia_rotation;
    float linear_damping, angular_damping, gravity_scale;
    cairn_axes lock_translation, lock_rotation;
    CAIRN_OPTIONAL(float) sleep_threshold;
    bool may_sleep, asleep, enabled, continuous, report_sleep;
} cairn_body_desc;
CAIRN_HAS_DEFAULT(cairn_body_desc)

typedef struct cairn_mass_desc {
    size_t struct_size;
    CAIRN_OPTIONAL(float) mass;
    CAIRN_OPTIONAL(cairn_vec3) center_of_mass;
    CAIRN_OPTIONAL(cairn_vec3) inertia;
    cairn_quat inertia_rotation;
} cairn_mass_desc;
CAIRN_HAS_DEFAULT(cairn_mass_desc)

typedef struct cairn_body_state {
    cairn_pose pose;
    cairn_velocity velocity;
    bool awake, enabled;
} cairn_body_state;

typedef struct cairn_mass_properties {
    float mass;
    cairn_vec3 center_of_mass, inertia;
    cairn_quat inertia_rotation;
} cairn_mass_properties;

CAIRN_API cairn_status cairn_world_add_body(cairn_world* world, const cairn_body_desc* desc,
                                            cairn_body* body);
CAIRN_API cairn_status cairn_world_add_bodies(cairn_world* world, const cairn_body_desc* descs, size_t count,
                                              cairn_body* bodies);
CAIRN_API cairn_status cairn_world_remove_body(cairn_world* world, cairn_body body);
CAIRN_API cairn_status cairn_world_remove_bodies(cairn_world* world, const cairn_body* bodies, size_t count);
CAIRN_API cairn_status cairn_world_contains_body(const cairn_world* world, cairn_body body, bool* contains);
CAIRN_API cairn_status cairn_world_bodies(const cairn_world* world, cairn_body** bodies, size_t* count);

CAIRN_API cairn_status cairn_body_set_motion(cairn_world* world, cairn_body body, cairn_motion motion);
CAIRN_API cairn_status cairn_body_set_mass(cairn_world* world, cairn_body body, const cairn_mass_desc* mass);
CAIRN_API cairn_status cairn_body_set_damping(cairn_world* world, cairn_body body, float linear,
                                              float angular);
CAIRN_API cairn_status cairn_body_set_gravity_scale(cairn_world* world, cairn_body body, float scale);
CAIRN_API cairn_status cairn_body_set_locks(cairn_world* world, cairn_body body, cairn_axes translation,
                                            cairn_axes rotation);
CAIRN_API cairn_status cairn_body_set_continuous(cairn_world* world, cairn_body body, bool continuous);
CAIRN_API cairn_status cairn_body_set_sleep(cairn_world* world, cairn_body body, bool may_sleep,
                                            CAIRN_NULLABLE const float* threshold);
CAIRN_API cairn_status cairn_body_set_report_sleep(cairn_world* world, cairn_body body, bool report);

CAIRN_API cairn_status cairn_body_apply_impulse(cairn_world* world, cairn_body body, cairn_vec3 impulse);
CAIRN_API cairn_status cairn_body_apply_impulse_at(cairn_world* world, cairn_body body, cairn_vec3 impulse,
                                                   cairn_vec3 point);
CAIRN_API cairn_status cairn_body_apply_angular_impulse(cairn_world* world, cairn_body body,
                                                        cairn_vec3 impulse);
CAIRN_API cairn_status cairn_body_apply_force(cairn_world* world, cairn_body body, cairn_vec3 force);
CAIRN_API cairn_status cairn_body_apply_force_at(cairn_world* world, cairn_body body, cairn_vec3 force,
                                                 cairn_vec3 point);
CAIRN_API cairn_status cairn_body_apply_torque(cairn_world* world, cairn_body body, cairn_vec3 torque);
CAIRN_API cairn_status cairn_body_set_pose(cairn_world* world, cairn_body body, cairn_pose pose);
CAIRN_API cairn_status cairn_body_set_assembly_pose(cairn_world* world, cairn_body body, cairn_pose pose);
CAIRN_API cairn_status cairn_body_set_velocity(cairn_world* world, cairn_body body, cairn_velocity velocity);
CAIRN_API cairn_status cairn_body_set_enabled(cairn_world* world, cairn_body body, bool enabled);
CAIRN_API cairn_status cairn_body_wake(cairn_world* world, cairn_body body);
CAIRN_API cairn_status cairn_body_move_to(cairn_world* world, cairn_body body, cairn_pose target);
CAIRN_API cairn_status cairn_body_put_to_sleep(cairn_world* world, cairn_body body);

CAIRN_API cairn_status cairn_body_get_description(const cairn_world* world, cairn_body body,
                                                  cairn_body_desc** desc);
CAIRN_API cairn_status cairn_body_get_descriptions(const cairn_world* world, const cairn_body* bodies,
                                                   size_t count, cairn_body_desc** descs);
CAIRN_API cairn_status cairn_body_get_colliders(const cairn_world* world, cairn_body body,
                                                cairn_collider** colliders, size_t* count);
CAIRN_API cairn_status cairn_body_get_pose(const cairn_world* world, cairn_body body, cairn_pose* pose);
CAIRN_API cairn_status cairn_body_get_velocity(const cairn_world* world, cairn_body body,
                                               cairn_velocity* velocity);
CAIRN_API cairn_status cairn_body_get_state(const cairn_world* world, cairn_body body,
                                            cairn_body_state* state);
CAIRN_API cairn_status cairn_body_get_states(const cairn_world* world, const cairn_body* bodies, size_t count,
                                             cairn_body_state* states);
CAIRN_API cairn_status cairn_body_get_mass_properties(const cairn_world* world, cairn_body body,
                                                      cairn_mass_properties* mass);

CAIRN_API cairn_status cairn_world_add_collider(cairn_world* world, cairn_body body,
                                                const cairn_collider_desc* desc, cairn_collider* collider);
CAIRN_API cairn_status cairn_world_remove_collider(cairn_world* world, cairn_collider collider);
CAIRN_API cairn_status cairn_world_contains_collider(const cairn_world* world, cairn_collider collider,
                                                     bool* contains);

CAIRN_API cairn_status cairn_collider_set_shape(cairn_world* world, cairn_collider collider,
                                                const cairn_shape* shape);
CAIRN_API cairn_status cairn_collider_set_local_pose(cairn_world* world, cairn_collider collider,
                                                     cairn_pose in_body);
CAIRN_API cairn_status cairn_collider_set_density(cairn_world* world, cairn_collider collider, float density);
CAIRN_API cairn_status cairn_collider_set_material(cairn_world* world, cairn_collider collider,
                                                   const cairn_material* material);
CAIRN_API cairn_status cairn_collider_set_filter(cairn_world* world, cairn_collider collider,
                                                 cairn_filter filter);
CAIRN_API cairn_status cairn_collider_set_surface_velocity(cairn_world* world, cairn_collider collider,
                                                           cairn_vec3 velocity);
CAIRN_API cairn_status cairn_collider_set_reports(cairn_world* world, cairn_collider collider,
                                                  cairn_reports reports);

CAIRN_API cairn_status cairn_collider_get_body(const cairn_world* world, cairn_collider collider,
                                               cairn_body* body);
CAIRN_API cairn_status cairn_collider_get_description(const cairn_world* world, cairn_collider collider,
                                                      cairn_collider_desc** desc);
