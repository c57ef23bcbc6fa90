/// Each throws `InvalidArgument` for a value that no scene or world accepts, and says where it is.
#pragma once

#include <cairn/scene_desc.hpp>

#include "scene/hierarchy.hpp"

namespace cairn::core::scene {

/// All but the tracks' pointers, and what only shows once scale is applied. The rest of this module takes a
/// scene that passed.
Hierarchy check(const SceneDesc& desc);

/// These are parts of it, for what changes later. Their errors name the field, but not its owner.
void check_transform(const cairn::Transform& transform);
void check_body(const NodeBody& body);
void check_collider(const NodeCollider& collider);  ///< But for its indices.
void check_shape(const cairn::Shape& shape);
void check_material(const Material& material);
void check_rules(const JointRules& rules);
void check_world_settings(const Settings& settings);

/// As `World::add_body` would.
void check_body(const BodyDesc& body, const Settings& settings);
/// As `World::add_joint` would, but for its bodies.
void check_joint(const JointDesc& joint);

}  // namespace cairn::core::scene
