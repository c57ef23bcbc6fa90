/// The scene layer's and glTF's part of the list in twins.hpp.
#pragma once

#include <cairn/behavior_graph.hpp>
#include <cairn/gltf.hpp>
#include <cairn/gltf_export.hpp>
#include <cairn/load.hpp>
#include <cairn/usd_export.hpp>

#include "twins.hpp"

namespace cairn::c {

// Visuals
using SharedImage = decltype(Texture::bytes);
using SharedMesh = std::shared_ptr<const SceneMesh>;
CAIRN_TWIN_OBJECT(SharedImage, cairn_image);
CAIRN_TWIN_OBJECT(SharedMesh, cairn_scene_mesh);
CAIRN_TWIN_STRUCT(Color, cairn_color, r, g, b, a);
CAIRN_TWIN_ENUM(Wrap, cairn_wrap, CAIRN_WRAP_CLAMP);
CAIRN_TWIN_STRUCT(Texture, cairn_texture, bytes, wrap_u, wrap_v, nearest);
CAIRN_TWIN_ENUM(Transparency, cairn_transparency, CAIRN_TRANSPARENCY_BLEND);
CAIRN_TWIN_STRUCT(Appearance, cairn_appearance, name, color, texture, metallic, roughness, transparency,
                  alpha_cutoff, double_sided);
CAIRN_TWIN_STRUCT(Influence, cairn_influence, joint, weight);
CAIRN_TWIN_STRUCT(Primitive, cairn_primitive, positions, indices, normals, texcoords, colors, morph_targets,
                  influences, appearance);
CAIRN_TWIN_STRUCT(SceneMesh, cairn_scene_mesh_desc, name, primitives, weights);
CAIRN_TWIN_STRUCT(Skin, cairn_skin, joints, inverse_binds);

// Nodes and animations
CAIRN_TWIN_STRUCT(Transform, cairn_transform, translation, rotation, scale);
CAIRN_TWIN_ENUM(Fit, cairn_fit, CAIRN_FIT_TRIANGLES);
CAIRN_TWIN_STRUCT(FromNode, cairn_from_node, node, fit, merge);
CAIRN_TWIN_STRUCT(SharedShape, cairn_shared_shape, shape);
CAIRN_TWIN_STRUCT(FromMesh, cairn_from_mesh, mesh, fit);
CAIRN_TWIN_STRUCT(NodeCollider, cairn_node_collider, geometry, pose, material, filter, density,
                  surface_velocity, reports, trigger);
CAIRN_TWIN_STRUCT(NodeBody, cairn_node_body, motion, linear_velocity, angular_velocity, mass, linear_damping,
                  angular_damping, gravity_scale, lock_translation, lock_rotation, sleep_threshold, may_sleep,
                  asleep, enabled, continuous, report_sleep);
CAIRN_TWIN_STRUCT(AxisLimit, cairn_axis_limit, axes, angular, limit);
CAIRN_TWIN_STRUCT(AxisDrive, cairn_axis_drive, coordinate, drive);
CAIRN_TWIN_STRUCT(ComposedJoint, cairn_composed_joint, limits, drives);
CAIRN_TWIN_UNION(JointType, cairn_joint_type);
CAIRN_TWIN_STRUCT(NodeJoint, cairn_node_joint, connected, rules, collide_connected, break_force, break_torque,
                  enabled, passive, closes_loop);
CAIRN_TWIN_STRUCT(NodePair, cairn_node_pair, a, b);
CAIRN_TWIN_STRUCT(NodeArticulation, cairn_node_articulation, self_collision, ignored_pairs);
CAIRN_TWIN_STRUCT(Actuator, cairn_actuator, name, joint, coordinate, control, gain, low, high);
CAIRN_TWIN_STRUCT(CompoundTrigger, cairn_compound_trigger, parts, filter);
CAIRN_TWIN_STRUCT(NodeDesc, cairn_node_desc, name, parent, transform, active, visible, mesh, skin, weights,
                  body, colliders, compound_trigger, joints, articulation);
CAIRN_TWIN_ENUM(Interpolation, cairn_interpolation, CAIRN_INTERPOLATION_CUBIC_SPLINE);
CAIRN_TWIN_STRUCT(Track, cairn_track, pointer, interpolation, times, values);
CAIRN_TWIN_STRUCT(Playback, cairn_playback, start, end, speed, loop, time);
CAIRN_TWIN_STRUCT(Animation, cairn_animation, name, tracks, autoplay, playback);

// Descriptions
/// A description has two twins: an object, and the struct of its fields.
struct SceneContents : SceneDesc {};
using SharedBehavior = std::shared_ptr<const Behavior>;
using SharedSource = decltype(SceneDesc::source);
CAIRN_TWIN_OBJECT(SceneDesc, cairn_scene_desc);
CAIRN_TWIN_OBJECT(SharedBehavior, cairn_behavior);
CAIRN_TWIN_OBJECT(SharedSource, cairn_source_file);
CAIRN_TWIN_ENUM(NoticeKind, cairn_notice_kind, CAIRN_NOTICE_KIND_ASSUMED);
CAIRN_TWIN_STRUCT(Notice, cairn_notice, kind, subject, message);
CAIRN_TWIN_STRUCT(SceneContents, cairn_scene_contents, settings, nodes, shapes, materials, filters,
                  default_filter, joint_rules, actuators, meshes, appearances, skins, animations, behaviors,
                  notices, source);
CAIRN_TWIN_STRUCT(ResolveOptions, cairn_resolve_options, exact);
CAIRN_TWIN_STRUCT(ResolvedScene, cairn_resolved_scene, bodies, body_nodes, collider_nodes, joints,
                  joint_nodes, articulations, notices);

// Scenes
CAIRN_TWIN_OBJECT(Scene, cairn_scene);
CAIRN_TWIN_OBJECT(Capture, cairn_capture);
CAIRN_TWIN_STRUCT(SceneOptions, cairn_scene_options, device, memory, dt, max_steps, exact);
CAIRN_TWIN_STRUCT(Update, cairn_update, steps, alpha, dropped);
CAIRN_TWIN_STRUCT(Attachment, cairn_attachment, body, matrix, visible);
CAIRN_TWIN_ENUM(Owner, cairn_owner, CAIRN_OWNER_PHYSICS);
CAIRN_TWIN_STRUCT(AnimationState, cairn_animation_state, state, time, duration);
CAIRN_TWIN_STRUCT(PropertyInfo, cairn_property_info, type, writable);
CAIRN_TWIN_STRUCT(BakeOptions, cairn_bake_options, steps, every);

// Behaviour graphs
CAIRN_TWIN_STRUCT(GraphEvent, cairn_graph_event, id, values);
CAIRN_TWIN_STRUCT(GraphMessage, cairn_graph_message, time, severity, text);
CAIRN_TWIN_STRUCT(GraphOutput, cairn_graph_output, events, log, notices, lost);

// Any format
CAIRN_TWIN_ENUM(Base, cairn_base, CAIRN_BASE_FLOATING);
CAIRN_TWIN_STRUCT(LoadOptions, cairn_load_options, allow_outside_folder, scene, base, package_paths,
                  variants);

// glTF
CAIRN_TWIN_STRUCT(GltfOptions, cairn_gltf_options, allow_outside_folder, scene);
CAIRN_TWIN_STRUCT(GltfExtension, cairn_gltf_extension, name, required, support);
CAIRN_TWIN_STRUCT(GltfInfo, cairn_gltf_info, generator, copyright, dialect, extensions, scenes, scene,
                  not_shown);
CAIRN_TWIN_STRUCT(Glb, cairn_glb, bytes, notices);

// USD
CAIRN_TWIN_STRUCT(Usda, cairn_usda, text, notices);

}  // namespace cairn::c
