/// The structs and enums of worlds. Each has a class of the same name and members in the package.
#pragma once

#include <cairn/cairn.hpp>

#include "reflect.hpp"

namespace cairn::python {

/// Python's floats are doubles, so its `Vec3` serves for this too.
struct Vec3dFields : Vec3d {
    static constexpr auto class_name = const_name("Vec3");
    auto members() { return std::tie(x, y, z); }
};
template <>
struct Convert<Vec3d> : Tuple<Vec3d, Vec3dFields> {};

CAIRN_STRUCT(Tuple, Vec3, x, y, z);
CAIRN_STRUCT(Tuple, Quat, x, y, z, w);
CAIRN_STRUCT(Tuple, Axes, x, y, z);
CAIRN_STRUCT(Record, Pose, position, rotation);
CAIRN_STRUCT(Record, Velocity, linear, angular);

CAIRN_ENUM(ErrorCode, str);
CAIRN_ENUM(DeviceKind, str);
CAIRN_STRUCT(Abbreviated, DeviceOptions, kind, threads, lanes, expected_bodies);
CAIRN_STRUCT(Record, DeviceInfo, kind, available, software, description);
CAIRN_STRUCT(Record, Settings, gravity, substeps, sleep, contact_hertz, contact_damping_ratio, joint_hertz,
             joint_damping_ratio, push_out_speed, max_speed, restitution_threshold, brace_ratio,
             shock_propagation, length_scale);
CAIRN_STRUCT(Record, MemoryOptions, pairs, contacts, grow, max_bytes, events);
CAIRN_STRUCT(Record, StageTime, name, milliseconds);
CAIRN_STRUCT(Record, Stats, steps, bodies, awake_bodies, colliders, joints, pairs, contacts, colors,
             split_contacts, braced, repeated_steps, memory_bytes, stages, diverged);

template <>
struct Convert<Hull> : Wrapped<Hull> {};
template <>
struct Convert<TriangleMesh> : Wrapped<TriangleMesh> {};
template <>
struct Convert<HeightField> : Wrapped<HeightField> {};
template <>
struct Convert<VoxelGrid> : Wrapped<VoxelGrid> {};

CAIRN_STRUCT(Record, HullFace, normal, offset, corners);
CAIRN_STRUCT(Record, Sphere, radius);
CAIRN_STRUCT(Record, Box, half_extents);
CAIRN_STRUCT(Record, Capsule, radius, height, top_radius);
CAIRN_STRUCT(Record, Cylinder, radius, height, top_radius);
CAIRN_STRUCT(Record, Plane, half_x, half_z, two_sided);
CAIRN_STRUCT(Record, Convex, hull, scale);
CAIRN_STRUCT(Record, Mesh, mesh, scale);
CAIRN_STRUCT(Record, Terrain, field, scale);
CAIRN_STRUCT(Tuple, VoxelIndex, x, y, z);
CAIRN_STRUCT(Record, VoxelEdit, first, count, value);
CAIRN_STRUCT(Record, Voxels, grid, scale);
CAIRN_ENUM(Combine, str);
CAIRN_STRUCT(Record, Material, friction, static_friction, restitution, rolling_resistance, friction_combine,
             restitution_combine);

CAIRN_ENUM(Motion, str);
CAIRN_STRUCT(Handle, Body, index, generation, world);
CAIRN_STRUCT(Handle, Collider, index, generation, world);
CAIRN_STRUCT(Record, Filter, membership, mask);
CAIRN_STRUCT(Record, Reports, touch, persist, impact_speed);
CAIRN_STRUCT(Abbreviated, ColliderDesc, shape, position, rotation, density, material, filter,
             surface_velocity, reports, trigger, trigger_group);
CAIRN_STRUCT(Record, BodyDesc, motion, position, rotation, linear_velocity, angular_velocity, colliders, mass,
             center_of_mass, inertia, inertia_rotation, linear_damping, angular_damping, gravity_scale,
             lock_translation, lock_rotation, sleep_threshold, may_sleep, asleep, enabled, continuous,
             report_sleep);
CAIRN_STRUCT(Record, MassDesc, mass, center_of_mass, inertia, inertia_rotation);
CAIRN_STRUCT(Record, BodyState, pose, velocity, awake, enabled);
CAIRN_STRUCT(Record, MassProperties, mass, center_of_mass, inertia, inertia_rotation);

CAIRN_ENUM(Coordinate, int);
CAIRN_STRUCT(Handle, Joint, index, generation, world);
CAIRN_STRUCT(Record, Limit, low, high, stiffness, damping);
CAIRN_STRUCT(Record, Drive, stiffness, damping, position, velocity, effort, max_force, rated_speed, per_mass);
CAIRN_STRUCT(Record, Freedom, limit, drive);
CAIRN_STRUCT(Record, SixAxisJoint, linear, angular, distance, distance_axes, cone, cone_includes_twist,
             twist);
CAIRN_STRUCT(Record, FixedJoint, );
CAIRN_STRUCT(Record, HingeJoint, limit, drive);
CAIRN_STRUCT(Record, SliderJoint, limit, drive);
CAIRN_STRUCT(Record, BallJoint, cone, twist);
CAIRN_STRUCT(Record, DistanceJoint, limit, drive);
CAIRN_STRUCT(Record, RopeJoint, length);
CAIRN_STRUCT(Record, SpringJoint, length, stiffness, damping);
CAIRN_STRUCT(Record, Passive, armature, damping, friction, stiffness, rest);
CAIRN_STRUCT(Record, JointDesc, type, a, b, frame_a, frame_b, anchor, collide_connected, break_force,
             break_torque, enabled, passive, closes_loop);
CAIRN_STRUCT(Record, IndexedJoint, a, b, desc);
CAIRN_STRUCT(Record, CoordinateState, position, velocity, drive_force);
CAIRN_STRUCT(Record, JointState, main, coordinates, force, torque, broken);

CAIRN_STRUCT(Handle, Articulation, index, generation, world);
CAIRN_STRUCT(Record, LinkPair, a, b);
CAIRN_STRUCT(Record, ArticulationDesc, root, self_collision, ignored_pairs);
CAIRN_STRUCT(Record, IndexPair, a, b);
CAIRN_STRUCT(Record, IndexedArticulation, roots, self_collision, ignored_pairs);
CAIRN_STRUCT(Record, Dof, joint, coordinate);
CAIRN_STRUCT(Record, ArticulationLayout, floating, links, joints, dofs, first_row, first_column);
CAIRN_ENUM(Control, str);

CAIRN_STRUCT(Record, TireCurve, stiffness, shape, peak, curvature);
CAIRN_STRUCT(Record, Tire, along, across, rolling_resistance);
CAIRN_STRUCT(Record, Suspension, stiffness, damping, preload, bump, droop);
CAIRN_STRUCT(Record, WheelDesc, position, radius, width, inertia, suspension, tire, steering, brake,
             handbrake, drive);
CAIRN_STRUCT(Record, Axle, left, right, anti_roll, locking);
CAIRN_STRUCT(Record, TorquePoint, speed, torque);
CAIRN_STRUCT(Record, EngineDesc, curve, inertia, braking, clutch_speed);
CAIRN_STRUCT(Record, GearboxDesc, ratios, reverse, final_drive, efficiency, shift_time, automatic, shift_up,
             shift_down);
CAIRN_ENUM(WheelCast, str);
CAIRN_STRUCT(Record, VehicleDesc, wheels, axles, engine, gearbox, center_locking, forward, up, ackermann,
             steering_time, drag, downforce, cast, filter);
CAIRN_STRUCT(Record, VehicleControls, throttle, brake, handbrake, steering, gear);
CAIRN_STRUCT(Handle, Vehicle, index, generation, world);
CAIRN_STRUCT(Record, WheelState, pose, spin, steering, compression, ground, point, normal, force, load,
             slip_ratio, slip_angle);
CAIRN_STRUCT(Record, VehicleState, controls, speed, engine_speed, gear, wheels);
CAIRN_ENUM(VehiclePreset, str);
CAIRN_STRUCT(Record, VehicleKit, chassis, desc, wheels);
CAIRN_STRUCT(Record, CharacterDesc, up, skin, step_height, slope_limit, snap_distance, gravity_scale, mass,
             strength);
CAIRN_STRUCT(Handle, Character, index, generation, world);
CAIRN_ENUM(Footing, str);
CAIRN_STRUCT(Record, CharacterState, pose, velocity, footing, ground, ground_normal, obstacle,
             obstacle_normal);

CAIRN_ENUM(Phase, str);
CAIRN_STRUCT(Record, ContactPoint, position, separation);
CAIRN_STRUCT(Record, Contact, body_a, body_b, collider_a, collider_b, normal, normal_force, friction_force,
             points);
CAIRN_STRUCT(Record, ContactEvent, step, phase, body_a, body_b, collider_a, collider_b, point, normal,
             impulse, speed);
CAIRN_STRUCT(Record, Overlap, trigger_body, trigger_group, body, trigger, collider);
CAIRN_STRUCT(Record, TriggerEvent, step, phase, overlap);
CAIRN_STRUCT(Record, SleepEvent, step, body, awake);
CAIRN_STRUCT(Record, BreakEvent, step, joint, force, torque);
CAIRN_STRUCT(Record, FractureEvent, step, body, point, impulse);
CAIRN_STRUCT(Record, StepRange, first, last);
CAIRN_STRUCT(Record, Events, contacts, body_contacts, impacts, triggers, body_triggers, sleeps, breaks,
             fractures, lost);

CAIRN_STRUCT(Record, Ray, origin, direction, max_distance, ignore);
CAIRN_STRUCT(Record, ShapeCast, shape, start, direction, max_distance, ignore);
CAIRN_STRUCT(Record, ShapeQuery, shape, pose, max_distance, ignore);
CAIRN_STRUCT(Record, PointQuery, point, max_distance, ignore);
CAIRN_STRUCT(Record, QueryFilter, collides_like, mask, include, exclude, triggers);
CAIRN_STRUCT(Record, Hit, body, collider, triangle, distance, point, normal, inside);

}  // namespace cairn::python
