/// What Cairn needs and glTF has no place for. It goes in `extras.cairn`; docs/export.md lists it.
#pragma once

#include <cairn/scene_desc.hpp>
#include <vector>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// Each is an object, with no member for a value that is the default.
Json extras_of(const Settings& settings);
Json extras_of(const NodeBody& body);
Json extras_of(const NodeCollider& collider);
Json extras_of(const NodeJoint& joint);
Json extras_of(const NodeArticulation& articulation);
Json extras_of(const Material& material);
Json extras_of(const AxisDrive& rule);
Json extras_of(const SixAxisJoint& joint);
Json extras_of(const Playback& playback);
/// A list of such objects.
Json extras_of(const std::vector<Actuator>& actuators);
/// For the mesh that a shape is written as: what its triangles do not say.
Json extras_of(const Shape& shape);

/// The meshes that have extras. Each adds a shape to the end of the scene's, in this order.
std::vector<std::uint32_t> meshes_with_extras(const Value& root);

/// Applies a file's extras to the scene that was read from it.
void read_extras(const Value& root, SceneDesc& desc);

}  // namespace cairn::gltf
