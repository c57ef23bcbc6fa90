#pragma once

#include <string_view>

namespace cairn::gltf {

/// The spelling of a file's physics.
enum class Dialect {
    None,
    Msft,             ///< MSFT_rigid_bodies and MSFT_collision_primitives.
    RigidBodies,      ///< KHR_rigid_bodies and KHR_collision_shapes.
    CollisionShapes,  ///< KHR_physics_rigid_bodies and KHR_collision_shapes.
    NodeGeometry,     ///< As `Current`, but a collider's geometry names a node and not a mesh.
    Current,          ///< KHR_physics_rigid_bodies and KHR_implicit_shapes.
    Omi,
};

/// The extensions, of the document and of nodes, whose contents a `SceneDesc` takes over.
inline constexpr std::string_view physics_extensions[] = {
    "KHR_physics_rigid_bodies", "KHR_implicit_shapes", "KHR_collision_shapes",
    "KHR_rigid_bodies",         "MSFT_rigid_bodies",   "MSFT_collision_primitives",
    "OMI_physics_body",         "OMI_physics_shape",   "OMI_physics_joint"};

}  // namespace cairn::gltf
