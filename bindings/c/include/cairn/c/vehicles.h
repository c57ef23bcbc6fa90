/// Wheeled vehicles.
#pragma once

#include <cairn/c/bodies.h>

typedef struct cairn_tire_curve {
    float stiffness, shape, peak, curvature;
} cairn_tire_curve;
CAIRN_HAS_DEFAULT(cairn_tire_curve)

typedef struct cairn_tire {
    cairn_tire_curve along, across;
    float rolling_resistance;
} cairn_tire;
CAIRN_HAS_DEFAULT(cairn_tire)

typedef struct cairn_suspension {
    float stiffness, damping, preload, bump, droop;
} cairn_suspension;
CAIRN_HAS_DEFAULT(cairn_suspension)

typedef struct cairn_wheel_desc {
    size_t struct_size;
    cairn_vec3 position;
    float radius, width, inertia;
    cairn_suspension suspension;
    cairn_tire tire;
    float steering, brake, handbrake, drive;
} cairn_wheel_desc;
CAIRN_HAS_DEFAULT(cairn_wheel_desc)

typedef struct cairn_axle {
    size_t struct_size;
    uint32_t left, right;
    float anti_roll, locking;
} cairn_axle;
CAIRN_HAS_DEFAULT(cairn_axle)

typedef struct cairn_torque_point {
    float speed, torque;
} cairn_torque_point;

typedef struct cairn_engine_desc {
    CAIRN_LIST(cairn_torque_point) curve;
    float inertia, braking, clutch_speed;
} cairn_engine_desc;
CAIRN_HAS_DEFAULT(cairn_engine_desc)

typedef struct cairn_gearbox_desc {
    CAIRN_LIST(float) ratios;
    float reverse, final_drive, efficiency, shift_time;
    bool automatic;
    float shift_up, shift_down;
} cairn_gearbox_desc;
CAIRN_HAS_DEFAULT(cairn_gearbox_desc)

typedef uint32_t cairn_wheel_cast;
enum { CAIRN_WHEEL_CAST_RAY, CAIRN_WHEEL_CAST_CYLINDER };

typedef struct cairn_vehicle_desc {
    size_t struct_size;
    CAIRN_LIST(cairn_wheel_desc) wheels;
    CAIRN_LIST(cairn_axle) axles;
    cairn_engine_desc engine;
    cairn_gearbox_desc gearbox;
    float center_locking;
    cairn_vec3 forward, up;
    float ackermann, steering_time, drag, downforce;
    cairn_wheel_cast cast;
    cairn_filter filter;
} cairn_vehicle_desc;
CAIRN_HAS_DEFAULT(cairn_vehicle_desc)

typedef struct cairn_vehicle_controls {
    float throttle, brake, handbrake, steering;
    int32_t gear;
} cairn_vehicle_controls;
CAIRN_HAS_DEFAULT(cairn_vehicle_controls)

typedef struct cairn_vehicle {
    uint32_t index, generation;
    uint64_t world;
} cairn_vehicle;

typedef struct cairn_wheel_state {
    size_t struct_size;
    cairn_pose pose;
    float spin, steering, compression;
    cairn_collider ground;
    cairn_vec3 point, normal, force;
    float load, slip_ratio, slip_angle;
} cairn_wheel_state;

typedef struct cairn_vehicle_state {
    size_t struct_size;
    cairn_vehicle_controls controls;
    float speed, engine_speed;
    int32_t gear;
    CAIRN_LIST(cairn_wheel_state) wheels;
} cairn_vehicle_state;

typedef uint32_t cairn_vehicle_preset;
enum {
    CAIRN_VEHICLE_PRESET_SEDAN,
    CAIRN_VEHICLE_PRESET_SPORTS_CAR,
    CAIRN_VEHICLE_PRESET_TRUCK,
    CAIRN_VEHICLE_PRESET_OFF_ROADER
};

typedef struct cairn_vehicle_kit {
    size_t struct_size;
    const cairn_body_desc* chassis;
    const cairn_vehicle_desc* desc;
    CAIRN_LIST(cairn_body_desc) wheels;
} cairn_vehicle_kit;

CAIRN_API cairn_status cairn_get_vehicle_kit(cairn_vehicle_preset preset, cairn_vehicle_kit** kit);

CAIRN_API cairn_status cairn_world_add_vehicle(cairn_world* world, cairn_body chassis,
                                               const cairn_vehicle_desc* desc, const cairn_body* wheels,
                                               size_t wheel_count, cairn_vehicle* vehicle);
CAIRN_API cairn_status cairn_world_remove_vehicle(cairn_world* world, cairn_vehicle vehicle);
CAIRN_API cairn_status cairn_world_contains_vehicle(const cairn_world* world, cairn_vehicle vehicle,
                                                    bool* contains);
CAIRN_API cairn_status cairn_world_vehicles(const cairn_world* world, cairn_vehicle** vehicles,
                                            size_t* count);
CAIRN_API cairn_status cairn_vehicle_get_states(const cairn_world* world, const cairn_vehicle* vehicles,
                                                size_t count, cairn_vehicle_state** states);

CAIRN_API cairn_status cairn_vehicle_get_body(const cairn_world* world, cairn_vehicle vehicle,
                                              cairn_body* body);
CAIRN_API cairn_status cairn_vehicle_get_wheel_bodies(const cairn_world* world, cairn_vehicle vehicle,
                                                      cairn_body** bodies, size_t* count);
CAIRN_API cairn_status cairn_vehicle_get_description(const cairn_world* world, cairn_vehicle vehicle,
                                                     cairn_vehicle_desc** desc);
CAIRN_API cairn_status cairn_vehicle_set_description(cairn_world* world, cairn_vehicle vehicle,
                                                     const cairn_vehicle_desc* desc);
CAIRN_API cairn_status cairn_vehicle_drive(cairn_world* world, cairn_vehicle vehicle,
                                           const cairn_vehicle_controls* controls);
CAIRN_API cairn_status cairn_vehicle_get_state(const cairn_world* world, cairn_vehicle vehicle,
                                               cairn_vehicle_state** state);
