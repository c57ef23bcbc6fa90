/// The parts of a scene's description: nodes, their physics, and animations.
#pragma once

#include <cairn/c/articulations.h>

typedef struct cairn_transform {
    cairn_vec3 translation;
    cairn_quat rotation;
    cairn_vec3 scale;
} cairn_transform;
CAIRN_HAS_DEFAULT(cairn_transform)

typedef CAIRN_OPTIONAL(uint32_t) cairn_optional_index;

typedef uint32_t cairn_fit;
enum { CAIRN_FIT_AUTO, CAIRN_FIT_BOX, CAIRN_FIT_SPHERE, CAIRN_FIT_HULL, CAIRN_FIT_TRIANGLES };

typedef struct cairn_from_node {
    cairn_optional_index node;
    cairn_fit fit;
    bool merge;
} cairn_from_node;
CAIRN_HAS_DEFAULT(cairn_from_node)

typedef struct cairn_shared_shape {
    uint32_t shape;
} cairn_shared_shape;

typedef struct cairn_from_mesh {
    uint32_t mesh;
    cairn_fit fit;
} cairn_from_mesh;
CAIRN_HAS_DEFAULT(cairn_from_mesh)

typedef uint32_t cairn_collider_geometry_kind;
enum {
    CAIRN_COLLIDER_GEOMETRY_FROM_NODE,
    CAIRN_COLLIDER_GEOMETRY_SHARED_SHAPE,
    CAIRN_COLLIDER_GEOMETRY_FROM_MESH
};

typedef struct cairn_collider_geometry {
    cairn_collider_geometry_kind kind;
    union {
        cairn_from_node from_node;
        cairn_shared_shape shared_shape;
        cairn_from_mesh from_mesh;
        uint64_t room_for_later_kinds[4];
    } as;
} cairn_collider_geometry;

typedef struct cairn_node_collider {
    size_t struct_size;
    cairn_collider_geometry geometry;
    cairn_pose pose;
    cairn_optional_index material, filter;
    float density;
    cairn_vec3 surface_velocity;
    cairn_reports reports;
    bool trigger;
} cairn_node_collider;
CAIRN_HAS_DEFAULT(cairn_node_collider)

typedef struct cairn_node_body {
    size_t struct_size;
    cairn_motion motion;
    cairn_vec3 linear_velocity, angular_velocity;
    CAIRN_NULLABLE const cairn_mass_desc* mass;
    float linear_damping, angular_damping, gravity_scale;
    cairn_axes lock_translation, lock_rotation;
    CAIRN_OPTIONAL(float) sleep_threshold;
    bool may_sleep, asleep, enabled, continuous, report_sleep;
} cairn_node_body;
CAIRN_HAS_DEFAULT(cairn_node_body)

typedef struct cairn_axis_limit {
    cairn_axes axes;
    bool angular;
    cairn_limit limit;
} cairn_axis_limit;
CAIRN_HAS_DEFAULT(cairn_axis_limit)

typedef struct cairn_axis_drive {
    cairn_coordinate coordinate;
    cairn_drive drive;
} cairn_axis_drive;
CAIRN_HAS_DEFAULT(cairn_axis_drive)

typedef struct cairn_composed_joint {
    CAIRN_LIST(cairn_axis_limit) limits;
    CAIRN_LIST(cairn_axis_drive) drives;
} cairn_composed_joint;

typedef uint32_t cairn_joint_rules_kind;
enum { CAIRN_JOINT_RULES_COMPOSED, CAIRN_JOINT_RULES_JOINT_TYPE };

typedef struct cairn_joint_rules {
    cairn_joint_rules_kind kind;
    union {
        cairn_composed_joint composed;
        cairn_joint_type joint_type;
    } as;
} cairn_joint_rules;

typedef struct cairn_node_joint {
    size_t struct_size;
    uint32_t connected, rules;
    bool collide_connected;
    float break_force, break_torque;
    bool enabled;
    cairn_passive passive;
    bool closes_loop;
} cairn_node_joint;
CAIRN_HAS_DEFAULT(cairn_node_joint)

typedef struct cairn_node_pair {
    uint32_t a, b;
} cairn_node_pair;

typedef struct cairn_node_articulation {
    size_t struct_size;
    bool self_collision;
    CAIRN_LIST(cairn_node_pair) ignored_pairs;
} cairn_node_articulation;
CAIRN_HAS_DEFAULT(cairn_node_articulation)

typedef struct cairn_actuator {
    size_t struct_size;
    CAIRN_NULLABLE const char* name;
    uint32_t joint;
    cairn_coordinate coordinate;
    cairn_control control;
    float gain, low, high;
} cairn_actuator;
CAIRN_HAS_DEFAULT(cairn_actuator)

typedef struct cairn_compound_trigger {
    CAIRN_LIST(uint32_t) parts;
    cairn_optional_index filter;
} cairn_compound_trigger;

typedef struct cairn_node_desc {
    size_t struct_size;
    CAIRN_NULLABLE const char* name;
    cairn_optional_index parent;
    cairn_transform transform;
    bool active, visible;
    cairn_optional_index mesh, skin;
    CAIRN_LIST(float) weights;
    CAIRN_NULLABLE const cairn_node_body* body;  ///< Null if it has none.
    CAIRN_LIST(cairn_node_collider) colliders;
    CAIRN_OPTIONAL(cairn_compound_trigger) compound_trigger;
    CAIRN_LIST(cairn_node_joint) joints;
    CAIRN_NULLABLE const cairn_node_articulation* articulation;  ///< Null if it has none.
} cairn_node_desc;
CAIRN_HAS_DEFAULT(cairn_node_desc)

typedef uint32_t cairn_interpolation;
enum { CAIRN_INTERPOLATION_STEP, CAIRN_INTERPOLATION_LINEAR, CAIRN_INTERPOLATION_CUBIC_SPLINE };

typedef struct cairn_track {
    const char* pointer;
    cairn_interpolation interpolation;
    CAIRN_LIST(float) times, values;
} cairn_track;
CAIRN_HAS_DEFAULT(cairn_track)

typedef struct cairn_playback {
    double start;
    CAIRN_OPTIONAL(double) end;
    double speed;
    bool loop;
    CAIRN_OPTIONAL(double) time;
} cairn_playback;
CAIRN_HAS_DEFAULT(cairn_playback)

typedef struct cairn_animation {
    size_t struct_size;
    CAIRN_NULLABLE const char* name;
    CAIRN_LIST(cairn_track) tracks;
    bool autoplay;
    cairn_playback playback;
} cairn_animation;
CAIRN_HAS_DEFAULT(cairn_animation)
