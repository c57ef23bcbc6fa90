#pragma once

#include <string_view>

#include "io/gltf/value.hpp"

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

/// Where a file keeps its physics. Of several dialects in one file, the newest of Khronos's is read.
struct Spelling {
    Dialect dialect = Dialect::None;
    std::string_view body_extension, shape_extension, joint_extension;
    Value shapes, materials, filters, joints;  ///< The document's lists.

    /// Holds the node's `motion`, `collider` and `trigger`.
    [[nodiscard]] Value physics_of(const Value& node) const { return node["extensions"][body_extension]; }
    [[nodiscard]] Value joint_of(const Value& node) const;
    /// An index into a list, if there is one. OMI writes -1 for none.
    [[nodiscard]] std::optional<std::uint32_t> index(const Value& reference, const Value& list) const;
    [[nodiscard]] bool reads(std::string_view extension) const;
    /// Empty if the file has no physics.
    [[nodiscard]] std::string in_words() const;
};

Spelling find_spelling(const Value& root);

/// A member that a draft called something else.
Value renamed(const Value& object, std::string_view name, std::string_view older_name);

}  // namespace cairn::gltf
