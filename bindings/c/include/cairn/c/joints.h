/// Joints, and the calls that add, edit and read them.
#pragma once

#include <cairn/c/bodies.h>

typedef struct cairn_joint {
    uint32_t index, generation;
    uint64_t world;
} cairn_joint;

typedef struct cairn_limit {
    float low, high, stiffness, damping;
} cairn_limit;
CAIRN_HAS_DEFAULT(cairn_limit)

typedef struct cairn_drive {
    float stiffness, damping, position, velocity, effort, max_force, rated_speed;
    bool per_mass;
} cairn_drive;
CAIRN_HAS_DEFAULT(cairn_drive)

typedef uint32_t cairn_coordinate;
enum {
    CAIRN_COORDINATE_X,
    CAIRN_COORDINATE_Y,
    CAIRN_COORDINATE_Z,
    CAIRN_COORDINATE_AROUND_X,
    CAIRN_COORDINATE_AROUND_Y,
    CAIRN_COORDINATE_AROUND_Z,
    CAIRN_COORDINATE_DISTANCE,
    CAIRN_COORDINATE_CONE
};

typedef struct cairn_freedom {
    cairn_limit limit;
    cairn_drive drive;
} cairn_freedom;

typedef struct cairn_six_axis_joint {
    cairn_freedom linear[3], angular[3], distance;
    cairn_axes distance_axes;
    cairn_freedom cone;
    bool cone_includes_twist;
    CAIRN_OPTIONAL(cairn_coordinate) twist;
} cairn_six_axis_joint;
CAIRN_HAS_DEFAULT(cairn_six_axis_joint)

typedef struct cairn_hinge_joint {
    cairn_limit limit;
    cairn_drive drive;
} cairn_hinge_joint;
CAIRN_HAS_DEFAULT(cairn_hinge_joint)

typedef struct cairn_slider_joint {
    cairn_limit limit;
    cairn_drive drive;
} cairn_slider_joint;
CAIRN_HAS_DEFAULT(cairn_slider_joint)

typedef struct cairn_ball_joint {
    float cone;
    cairn_limit twist;
} cairn_ball_joint;
CAIRN_HAS_DEFAULT(cairn_ball_joint)

typedef struct cairn_distance_joint {
    cairn_limit limit;
    cairn_drive drive;
} cairn_distance_joint;
CAIRN_HAS_DEFAULT(cairn_distance_joint)

typedef struct cairn_rope_joint {
    float length;
} cairn_rope_joint;
CAIRN_HAS_DEFAULT(cairn_rope_joint)

typedef struct cairn_spring_joint {
    float length, stiffness, damping;
} cairn_spring_joint;
CAIRN_HAS_DEFAULT(cairn_spring_joint)

typedef uint32_t cairn_joint_kind;
enum {
    CAIRN_JOINT_FIXED,
    CAIRN_JOINT_HINGE,
    CAIRN_JOINT_SLIDER,
    CAIRN_JOINT_BALL,
    CAIRN_JOINT_DISTANCE,
    CAIRN_JOINT_ROPE,
    CAIRN_JOINT_SPRING,
    CAIRN_JOINT_SIX_AXIS
};

typedef struct cairn_joint_type {
    cairn_joint_kind kind;
    union {
        cairn_hinge_joint hinge;
        cairn_slider_joint slider;
        cairn_ball_joint ball;
        cairn_distance_joint distance;
        cairn_rope_joint rope;
        cairn_spring_joint spring;
        cairn_six_axis_joint six_axis;
    } as;
} cairn_joint_type;

typedef struct cairn_passive {
    float armature, damping, friction, stiffness, rest;
} cairn_passive;
CAIRN_HAS_DEFAULT(cairn_passive)

typedef struct cairn_joint_desc {
    size_t struct_size;
    cairn_joint_type type;
    cairn_body a, b;
    cairn_pose frame_a, frame_b;
    CAIRN_OPTIONAL(cairn_pose) anchor;
    bool collide_connected;
    float break_force, break_torque;
    bool enabled;
    cairn_passive passive;
    bool closes_loop;
} cairn_joint_desc;
CAIRN_HAS_DEFAULT(cairn_joint_desc)

typedef struct cairn_indexed_joint {
    CAIRN_OPTIONAL(uint32_t) a, b;
    CAIRN_NULLABLE const cairn_joint_desc* desc;
} cairn_indexed_joint;

typedef struct cairn_coordinate_state {
    float position, velocity, drive_force;
} cairn_coordinate_state;

typedef struct cairn_joint_state {
    cairn_coordinate_state main;
    cairn_coordinate_state coordinates[8];  ///< By `cairn_coordinate`.
    cairn_vec3 force, torque;
    bool broken;
} cairn_joint_state;

CAIRN_API cairn_status cairn_world_add_joint(cairn_world* world, const cairn_joint_desc* desc,
                                             cairn_joint* joint);
CAIRN_API cairn_status cairn_world_add_joints(cairn_world* world, const cairn_joint_desc* descs, size_t count,
                                              cairn_joint* joints);
CAIRN_API cairn_status cairn_world_add_indexed_joints(cairn_world* world, const cairn_indexed_joint* descs,
                                                      size_t count, const cairn_body* bodies,
                                                      size_t body_count, cairn_joint* joints);
CAIRN_API cairn_status cairn_world_remove_joint(cairn_world* world, cairn_joint joint);
CAIRN_API cairn_status cairn_world_contains_joint(const cairn_world* world, cairn_joint joint,
                                                  bool* contains);
CAIRN_API cairn_status cairn_world_joints(const cairn_world* world, cairn_joint** joints, size_t* count);

/// Of the main coordinate.
CAIRN_API cairn_status cairn_joint_set_drive(cairn_world* world, cairn_joint joint, const cairn_drive* drive);
CAIRN_API cairn_status cairn_joint_set_limit(cairn_world* world, cairn_joint joint, const cairn_limit* limit);
/// Of any coordinate.
CAIRN_API cairn_status cairn_joint_set_drive_of(cairn_world* world, cairn_joint joint,
                                                const cairn_drive* drive, cairn_coordinate coordinate);
CAIRN_API cairn_status cairn_joint_set_limit_of(cairn_world* world, cairn_joint joint,
                                                const cairn_limit* limit, cairn_coordinate coordinate);
CAIRN_API cairn_status cairn_joint_set_collide_connected(cairn_world* world, cairn_joint joint, bool collide);
CAIRN_API cairn_status cairn_joint_set_passive(cairn_world* world, cairn_joint joint,
                                               const cairn_passive* passive);
CAIRN_API cairn_status cairn_joint_set_enabled(cairn_world* world, cairn_joint joint, bool enabled);

CAIRN_API cairn_status cairn_joint_get_description(const cairn_world* world, cairn_joint joint,
                                                   cairn_joint_desc** desc);
CAIRN_API cairn_status cairn_joint_get_state(const cairn_world* world, cairn_joint joint,
                                             cairn_joint_state* state);
CAIRN_API cairn_status cairn_joint_get_states(const cairn_world* world, const cairn_joint* joints,
                                              size_t count, cairn_joint_state* states);
