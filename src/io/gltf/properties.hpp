/// The plain properties of KHR_physics_rigid_bodies.
#pragma once

#include <cairn/body.hpp>

#include "io/gltf/nodes.hpp"
#include "io/gltf/warnings.hpp"

namespace cairn::gltf {

/// A node's or the document's physics.
inline Value physics_of(const Value& owner) { return owner["extensions"]["KHR_physics_rigid_bodies"]; }

/// Angular velocities and axes of inertia are axial: a mirror reverses them as well as reflecting them.
Matrix axial_mirror(const Placement& world);

Material read_material(const Value& material, Warnings& warnings);

/// A body at the node, with no colliders yet. It is static unless the node has a `motion`.
BodyDesc read_body(const Node& node, Warnings& warnings);

}  // namespace cairn::gltf
