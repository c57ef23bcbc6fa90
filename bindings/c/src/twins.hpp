/// The engine's types that cross the C API, with their fields. Conversions both ways follow from this list.
#pragma once

#include <cairn.h>

#include <cairn/cairn.hpp>

#include "twin.hpp"

namespace cairn::c {

CAIRN_TWIN_STRUCT(Vec3, cairn_vec3, x, y, z);
CAIRN_TWIN_STRUCT(Vec3d, cairn_vec3d, x, y, z);
CAIRN_TWIN_STRUCT(Quat, cairn_quat, x, y, z, w);
CAIRN_TWIN_STRUCT(Pose, cairn_pose, position, rotation);
CAIRN_TWIN_STRUCT(Velocity, cairn_velocity, linear, angular);

CAIRN_TWIN_ENUM(DeviceKind, cairn_device_kind, CAIRN_DEVICE_KIND_WEBGPU);
CAIRN_TWIN_OBJECT(std::shared_ptr<WebGpu>, cairn_webgpu);
CAIRN_TWIN_STRUCT(DeviceOptions, cairn_device_options, kind, threads, lanes, jobs, webgpu, expected_bodies);
CAIRN_TWIN_STRUCT(DeviceInfo, cairn_device_info, kind, available, software, description);

// Shapes
CAIRN_TWIN_ENUM(Combine, cairn_combine, CAIRN_COMBINE_ANY);
CAIRN_TWIN_STRUCT(Material, cairn_material, friction, static_friction, restitution, rolling_resistance,
                  friction_combine, restitution_combine);
CAIRN_TWIN_OBJECT(Hull, cairn_hull);
CAIRN_TWIN_OBJECT(TriangleMesh, cairn_triangle_mesh);
CAIRN_TWIN_OBJECT(HeightField, cairn_height_field);
CAIRN_TWIN_STRUCT(HullOptions, cairn_hull_options, max_vertices);
CAIRN_TWIN_STRUCT(HullFace, cairn_hull_face, normal, offset, corners);
CAIRN_TWIN_STRUCT(MeshOptions, cairn_mesh_options, materials, triangle_materials, sdf_resolution);
CAIRN_TWIN_STRUCT(HeightFieldDesc, cairn_height_field_desc, columns, rows, heights, materials, cells,
                  thickness);
CAIRN_TWIN_OBJECT(VoxelGrid, cairn_voxel_grid);
CAIRN_TWIN_STRUCT(VoxelIndex, cairn_voxel_index, x, y, z);
CAIRN_TWIN_STRUCT(VoxelGridDesc, cairn_voxel_grid_desc, size, voxels, materials);
CAIRN_TWIN_STRUCT(VoxelEdit, cairn_voxel_edit, first, count, value);
CAIRN_TWIN_STRUCT(DecomposeOptions, cairn_decompose_options, concavity, max_hulls, max_vertices);
CAIRN_TWIN_STRUCT(Sphere, cairn_sphere, radius);
CAIRN_TWIN_STRUCT(Box, cairn_box, half_extents);
CAIRN_TWIN_STRUCT(Capsule, cairn_capsule, radius, height, top_radius);
CAIRN_TWIN_STRUCT(Cylinder, cairn_cylinder, radius, height, top_radius);
CAIRN_TWIN_STRUCT(Plane, cairn_plane, half_x, half_z, two_sided);
CAIRN_TWIN_STRUCT(Convex, cairn_convex, hull, scale);
CAIRN_TWIN_STRUCT(Mesh, cairn_mesh, mesh, scale);
CAIRN_TWIN_STRUCT(Terrain, cairn_terrain, field, scale);
CAIRN_TWIN_STRUCT(Voxels, cairn_voxels, grid, scale);
CAIRN_TWIN_BACK(Shape, cairn_shape);

// Bodies
CAIRN_TWIN_STRUCT(Body, cairn_body, index, generation, world);
CAIRN_TWIN_STRUCT(Collider, cairn_collider, index, generation, world);
CAIRN_TWIN_STRUCT(Filter, cairn_filter, membership, mask);
CAIRN_TWIN_STRUCT(Reports, cairn_reports, touch, persist, impact_speed);
CAIRN_TWIN_STRUCT(ColliderDesc, cairn_collider_desc, shape, position, rotation, density, material, filter,
                  surface_velocity, reports, trigger, trigger_group);
CAIRN_TWIN_ENUM(Motion, cairn_motion, CAIRN_MOTION_DYNAMIC);
CAIRN_TWIN_STRUCT(Axes, cairn_axes, x, y, z);
CAIRN_TWIN_STRUCT(BodyDesc, cairn_body_desc, motion, position, rotation, linear_velocity, angular_velocity,
                  colliders, mass, center_of_mass, inertia, inertia_rotation, linear_damping, angular_damping,
                  gravity_scale, lock_translation, lock_rotation, sleep_threshold, may_sleep, asleep, enabled,
                  continuous, report_sleep);
CAIRN_TWIN_STRUCT(MassDesc, cairn_mass_desc, mass, center_of_mass, inertia, inertia_rotation);
CAIRN_TWIN_STRUCT(BodyState, cairn_body_state, pose, velocity, awake, enabled);
CAIRN_TWIN_STRUCT(MassProperties, cairn_mass_properties, mass, center_of_mass, inertia, inertia_rotation);
CAIRN_TWIN_STRUCT(FractureDesc, cairn_fracture_desc, pieces, seed, bond_strength);
CAIRN_TWIN_STRUCT(BreakableDesc, cairn_breakable_desc, pieces, seed, bond_strength, impulse, focus);
CAIRN_TWIN_STRUCT(Fragment, cairn_fragment, body, positions, normals, outer_indices, inner_indices);

// Joints
CAIRN_TWIN_STRUCT(Joint, cairn_joint, index, generation, world);
CAIRN_TWIN_STRUCT(Limit, cairn_limit, low, high, stiffness, damping);
CAIRN_TWIN_STRUCT(Drive, cairn_drive, stiffness, damping, position, velocity, effort, max_force, rated_speed,
                  per_mass);
CAIRN_TWIN_ENUM(Coordinate, cairn_coordinate, CAIRN_COORDINATE_CONE);
CAIRN_TWIN_STRUCT(Freedom, cairn_freedom, limit, drive);
CAIRN_TWIN_STRUCT(SixAxisJoint, cairn_six_axis_joint, linear, angular, distance, distance_axes, cone,
                  cone_includes_twist, twist);
CAIRN_TWIN_STRUCT(HingeJoint, cairn_hinge_joint, limit, drive);
CAIRN_TWIN_STRUCT(SliderJoint, cairn_slider_joint, limit, drive);
CAIRN_TWIN_STRUCT(BallJoint, cairn_ball_joint, cone, twist);
CAIRN_TWIN_STRUCT(DistanceJoint, cairn_distance_joint, limit, drive);
CAIRN_TWIN_STRUCT(RopeJoint, cairn_rope_joint, length);
CAIRN_TWIN_STRUCT(SpringJoint, cairn_spring_joint, length, stiffness, damping);
CAIRN_TWIN_STRUCT(Passive, cairn_passive, armature, damping, friction, stiffness, rest);
CAIRN_TWIN_STRUCT(JointDesc, cairn_joint_desc, type, a, b, frame_a, frame_b, anchor, collide_connected,
                  break_force, break_torque, enabled, passive, closes_loop);
CAIRN_TWIN_STRUCT(IndexedJoint, cairn_indexed_joint, a, b, desc);
CAIRN_TWIN_STRUCT(CoordinateState, cairn_coordinate_state, position, velocity, drive_force);
CAIRN_TWIN_STRUCT(JointState, cairn_joint_state, main, coordinates, force, torque, broken);

// Articulations
CAIRN_TWIN_STRUCT(Articulation, cairn_articulation, index, generation, world);
CAIRN_TWIN_STRUCT(LinkPair, cairn_link_pair, a, b);
CAIRN_TWIN_STRUCT(ArticulationDesc, cairn_articulation_desc, root, self_collision, ignored_pairs);
CAIRN_TWIN_STRUCT(IndexPair, cairn_index_pair, a, b);
CAIRN_TWIN_STRUCT(IndexedArticulation, cairn_indexed_articulation, roots, self_collision, ignored_pairs);
CAIRN_TWIN_STRUCT(Dof, cairn_dof, joint, coordinate);
CAIRN_TWIN_STRUCT(ArticulationLayout, cairn_articulation_layout, floating, links, joints, dofs, first_row,
                  first_column);
CAIRN_TWIN_ENUM(Control, cairn_control, CAIRN_CONTROL_EFFORT);

// Vehicles and characters
CAIRN_TWIN_STRUCT(TireCurve, cairn_tire_curve, stiffness, shape, peak, curvature);
CAIRN_TWIN_STRUCT(Tire, cairn_tire, along, across, rolling_resistance);
CAIRN_TWIN_STRUCT(Suspension, cairn_suspension, stiffness, damping, preload, bump, droop);
CAIRN_TWIN_STRUCT(WheelDesc, cairn_wheel_desc, position, radius, width, inertia, suspension, tire, steering,
                  brake, handbrake, drive);
CAIRN_TWIN_STRUCT(Axle, cairn_axle, left, right, anti_roll, locking);
CAIRN_TWIN_STRUCT(TorquePoint, cairn_torque_point, speed, torque);
CAIRN_TWIN_STRUCT(EngineDesc, cairn_engine_desc, curve, inertia, braking, clutch_speed);
CAIRN_TWIN_STRUCT(GearboxDesc, cairn_gearbox_desc, ratios, reverse, final_drive, efficiency, shift_time,
                  automatic, shift_up, shift_down);
CAIRN_TWIN_ENUM(WheelCast, cairn_wheel_cast, CAIRN_WHEEL_CAST_CYLINDER);
CAIRN_TWIN_STRUCT(VehicleDesc, cairn_vehicle_desc, wheels, axles, engine, gearbox, center_locking, forward,
                  up, ackermann, steering_time, drag, downforce, cast, filter);
CAIRN_TWIN_STRUCT(VehicleControls, cairn_vehicle_controls, throttle, brake, handbrake, steering, gear);
CAIRN_TWIN_STRUCT(Vehicle, cairn_vehicle, index, generation, world);
CAIRN_TWIN_STRUCT(WheelState, cairn_wheel_state, pose, spin, steering, compression, ground, point, normal,
                  force, load, slip_ratio, slip_angle);
CAIRN_TWIN_STRUCT(VehicleState, cairn_vehicle_state, controls, speed, engine_speed, gear, wheels);
CAIRN_TWIN_ENUM(VehiclePreset, cairn_vehicle_preset, CAIRN_VEHICLE_PRESET_OFF_ROADER);
CAIRN_TWIN_STRUCT(VehicleKit, cairn_vehicle_kit, chassis, desc, wheels);
CAIRN_TWIN_STRUCT(CharacterDesc, cairn_character_desc, up, skin, step_height, slope_limit, snap_distance,
                  gravity_scale, mass, strength);
CAIRN_TWIN_STRUCT(Character, cairn_character, index, generation, world);
CAIRN_TWIN_ENUM(Footing, cairn_footing, CAIRN_FOOTING_SLIDING);
CAIRN_TWIN_STRUCT(CharacterState, cairn_character_state, pose, velocity, footing, ground, ground_normal,
                  obstacle, obstacle_normal);

// Particles, wind and heat
CAIRN_TWIN_ENUM(SubstanceKind, cairn_substance_kind, CAIRN_SUBSTANCE_KIND_GAS);
CAIRN_TWIN_ENUM(SubstancePreset, cairn_substance_preset, CAIRN_SUBSTANCE_PRESET_SMOKE);
CAIRN_TWIN_ENUM(WindSide, cairn_wind_side, CAIRN_WIND_SIDE_PERIODIC);
CAIRN_TWIN_STRUCT(Substance, cairn_substance, kind, density, stiffness, poisson_ratio, viscosity, friction,
                  drag, yield_strain, tearing_strain, hardening, friction_angle, cohesion, heat_capacity,
                  conductivity, expansion, wetting, corrosion);
CAIRN_TWIN_STRUCT(PhaseChange, cairn_phase_change, cold, hot, temperature, latent_heat);
CAIRN_TWIN_STRUCT(Reaction, cairn_reaction, reactant, product, partner, min_temperature, max_temperature,
                  rate, heat);
CAIRN_TWIN_STRUCT(Medium, cairn_medium, cell_size, substances, phase_changes, reactions, max_speed, filter);
CAIRN_TWIN_STRUCT(ParticlesDesc, cairn_particles_desc, substance, shape, positions, pose, velocity,
                  temperature);
CAIRN_TWIN_STRUCT(EmitterDesc, cairn_emitter_desc, substance, position, velocity, radius, count, recycles,
                  temperature);
CAIRN_TWIN_STRUCT(ParticleGroup, cairn_particle_group, index, generation, world);
CAIRN_TWIN_STRUCT(ParticleState, cairn_particle_state, positions, velocities, substances, temperatures,
                  latent_heats, mass, center_of_mass, velocity);
CAIRN_TWIN_STRUCT(WindSides, cairn_wind_sides, low_x, high_x, low_y, high_y, low_z, high_z);
CAIRN_TWIN_STRUCT(Wind, cairn_wind, center, size, cell_size, velocity, max_speed, density, viscosity,
                  turbulence, acceleration, sides, filter);
CAIRN_TWIN_STRUCT(HeatSource, cairn_heat_source, position, radius, temperature, transfer, power);
CAIRN_TWIN_STRUCT(Heat, cairn_heat, ambient, transfer, sources);
CAIRN_TWIN_STRUCT(Fibers, cairn_fibers, temperature, water, heat_capacity, conductivity, ignition, burn_rate,
                  flame_temperature, absorption, wet_strength, corrodibility);

// Soft bodies, cloth and rope
CAIRN_TWIN_ENUM(ElementKind, cairn_element_kind, CAIRN_ELEMENT_KIND_SEGMENT);
CAIRN_TWIN_OBJECT(DeformableMesh, cairn_deformable_mesh);
CAIRN_TWIN_STRUCT(SoftMaterial, cairn_soft_material, young_modulus, poisson_ratio, density, damping);
CAIRN_TWIN_ENUM(SoftPreset, cairn_soft_preset, CAIRN_SOFT_PRESET_STIFF);
CAIRN_TWIN_STRUCT(SoftBody, cairn_soft_body, mesh, material, thickness);
CAIRN_TWIN_STRUCT(Cloth, cairn_cloth, mesh, density, stretch, shear, bending, damping, strength, thickness,
                  drag, lift, fibers);
CAIRN_TWIN_STRUCT(Rope, cairn_rope, mesh, radius, density, stretch, bending, twist, damping, strength,
                  keeps_shape, drag, fibers);
CAIRN_TWIN_STRUCT(DeformableDesc, cairn_deformable_desc, form, friction, filter, self_collision,
                  penetration_free, substeps, gravity_scale, linear_damping, wind, air_density, may_sleep);
CAIRN_TWIN_STRUCT(Deformable, cairn_deformable, index, generation, world);
CAIRN_TWIN_STRUCT(HeldVertex, cairn_held_vertex, vertex, body);
CAIRN_TWIN_STRUCT(DeformableState, cairn_deformable_state, positions, velocities, rotations, held, torn,
                  temperatures, fibers_left, water, mass, center_of_mass, velocity, awake);
CAIRN_TWIN_STRUCT(DeformableSurface, cairn_deformable_surface, positions, normals, indices);
CAIRN_TWIN_STRUCT(SurfaceRange, cairn_surface_range, first_vertex, vertex_count, first_index, index_count);

// Contacts and events
CAIRN_TWIN_STRUCT(ContactPoint, cairn_contact_point, position, separation);
CAIRN_TWIN_STRUCT(Contact, cairn_contact, body_a, body_b, collider_a, collider_b, normal, normal_force,
                  friction_force, points);
CAIRN_TWIN_STRUCT(Overlap, cairn_overlap, trigger_body, trigger_group, body, trigger, collider);
CAIRN_TWIN_ENUM(Phase, cairn_phase, CAIRN_PHASE_END);
CAIRN_TWIN_STRUCT(ContactEvent, cairn_contact_event, step, phase, body_a, body_b, collider_a, collider_b,
                  point, normal, impulse, speed);
CAIRN_TWIN_STRUCT(TriggerEvent, cairn_trigger_event, step, phase, overlap);
CAIRN_TWIN_STRUCT(SleepEvent, cairn_sleep_event, step, body, awake);
CAIRN_TWIN_STRUCT(BreakEvent, cairn_break_event, step, joint, force, torque);
CAIRN_TWIN_STRUCT(FractureEvent, cairn_fracture_event, step, body, point, impulse);
CAIRN_TWIN_STRUCT(StepRange, cairn_step_range, first, last);
CAIRN_TWIN_STRUCT(Events, cairn_events, contacts, body_contacts, impacts, triggers, body_triggers, sleeps,
                  breaks, fractures, lost);

// Worlds
CAIRN_TWIN_OBJECT(World, cairn_world);
CAIRN_TWIN_STRUCT(Settings, cairn_settings, gravity, substeps, sleep, contact_hertz, contact_damping_ratio,
                  joint_hertz, joint_damping_ratio, push_out_speed, max_speed, restitution_threshold,
                  brace_ratio, shock_propagation, length_scale);
CAIRN_TWIN_STRUCT(MemoryOptions, cairn_memory_options, pairs, contacts, grow, max_bytes, events);
CAIRN_TWIN_STRUCT(WorldOptions, cairn_world_options, device, settings, memory);
CAIRN_TWIN_STRUCT(StageTime, cairn_stage_time, name, milliseconds);
CAIRN_TWIN_STRUCT(Stats, cairn_stats, steps, bodies, awake_bodies, colliders, joints, pairs, contacts, colors,
                  split_contacts, braced, repeated_steps, memory_bytes, stages, diverged);

// Rendering
CAIRN_TWIN_STRUCT(RenderPose, cairn_render_pose, position, flags, rotation);
CAIRN_TWIN_STRUCT(RenderBounds, cairn_render_bounds, low, flags, high, padding);
CAIRN_TWIN_STRUCT(RenderVertex, cairn_render_vertex, position, deformable, normal, temperature);
CAIRN_TWIN_STRUCT(RenderParticle, cairn_render_particle, position, radius, group, substance, kind,
                  temperature);
CAIRN_TWIN_STRUCT(Visual, cairn_visual, body, local, low, high);
CAIRN_TWIN_STRUCT(RenderBuffer, cairn_render_buffer, data, webgpu, offset, size);
CAIRN_TWIN_STRUCT(PublishOptions, cairn_publish_options, renderer, on_host, matrices, bounds, alpha,
                  previous_into, current_into, matrices_into, cuda_stream);
CAIRN_TWIN_STRUCT(RenderPoses, cairn_render_poses, device, previous, current, visual_bodies, matrices, bounds,
                  vertices, indices, particles, worlds, poses_per_world, visuals_per_world,
                  vertices_per_world, indices_per_world, particles_per_world, epoch, revision, gpu,
                  cuda_stream, owner);
CAIRN_TWIN_STRUCT(Transfers, cairn_transfers, uploads, uploaded_bytes, readbacks, read_back_bytes);

// Queries
CAIRN_TWIN_OBJECT(Queries, cairn_queries);
CAIRN_TWIN_OBJECT(RayBatch, cairn_ray_batch);
CAIRN_TWIN_STRUCT(Ray, cairn_ray, origin, direction, max_distance, ignore);
CAIRN_TWIN_STRUCT(ShapeCast, cairn_shape_cast, shape, start, direction, max_distance, ignore);
CAIRN_TWIN_STRUCT(ShapeQuery, cairn_shape_query, shape, pose, max_distance, ignore);
CAIRN_TWIN_STRUCT(PointQuery, cairn_point_query, point, max_distance, ignore);
CAIRN_TWIN_STRUCT(QueryFilter, cairn_query_filter, collides_like, mask, include, exclude, triggers);
CAIRN_TWIN_STRUCT(Hit, cairn_hit, body, collider, triangle, distance, point, normal, inside);

// Checkpoints, snapshots and recordings
CAIRN_TWIN_OBJECT(Checkpoint, cairn_checkpoint);
CAIRN_TWIN_OBJECT(Snapshot, cairn_snapshot);
CAIRN_TWIN_OBJECT(Recording, cairn_recording);
CAIRN_TWIN_OBJECT(Replay, cairn_replay);
CAIRN_TWIN_STRUCT(RecordingOptions, cairn_recording_options, hash_every);
CAIRN_TWIN_STRUCT(Divergence, cairn_divergence, step, last_agreed, recorded_hash, replayed_hash);

// Ensembles
CAIRN_TWIN_OBJECT(Ensemble, cairn_ensemble);
CAIRN_TWIN_OBJECT(RaySensor, cairn_ray_sensor);
CAIRN_TWIN_STRUCT(EnsembleOptions, cairn_ensemble_options, device, pairs, contacts, events, bodies, joints,
                  dofs, grow, max_bytes);
CAIRN_TWIN_ENUM(Failure, cairn_failure, CAIRN_FAILURE_OUT_OF_CONTACTS);
CAIRN_TWIN_STRUCT(WorldStatus, cairn_world_status, steps, resets, paused, active, failure, needed,
                  has_events);
CAIRN_TWIN_STRUCT(EnsembleStats, cairn_ensemble_stats, steps, worlds, active_worlds, paused_worlds,
                  failed_worlds, bodies, awake_bodies, joints, pairs, contacts, repeated_steps, memory_bytes,
                  stages);
CAIRN_TWIN_ENUM(Field, cairn_field, CAIRN_FIELD_CHARACTER_STATES);
CAIRN_TWIN_STRUCT(ArrayView, cairn_array_view, data, device, gpu, integers, writable, shape, owner);

// Batches
CAIRN_TWIN_OBJECT(Batch, cairn_batch);
CAIRN_TWIN_STRUCT(Budget, cairn_budget, worlds, bytes);
CAIRN_TWIN_STRUCT(GroupLimits, cairn_group_limits, worlds, bodies);
CAIRN_TWIN_STRUCT(BatchOptions, cairn_batch_options, device, budget);
CAIRN_TWIN_STRUCT(Lease, cairn_lease, index, generation, batch);
CAIRN_TWIN_STRUCT(LeaseGroup, cairn_lease_group, leases, bodies, oversized);
CAIRN_TWIN_STRUCT(LeaseFailure, cairn_lease_failure, lease, code, message);
CAIRN_TWIN_STRUCT(BatchStats, cairn_batch_stats, leases, active_leases, spare_slots, world_bytes,
                  checkpoint_bytes, spare_bytes, resident_bytes, template_bytes, created, reused, evicted,
                  growths);

}  // namespace cairn::c
