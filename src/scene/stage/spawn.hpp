#pragma once

#include <map>

#include "scene/stage/rig.hpp"

namespace cairn::core::scene::live {

/// Where bodies start that are not where their transforms say.
using Arrivals = std::map<NodeIndex, BodyState>;

/// Adds to the world what the nodes from `first` on have, in the order of `resolve`. If it throws, it
/// leaves both the rig and the world half done.
void spawn(Rig& rig, World& world, NodeIndex first, const Arrivals& arrivals, Notices& notices);

/// Adds the joints of these nodes that are not in the world yet, as far as they have a dynamic side.
void connect(Rig& rig, World& world, std::span<const NodeIndex> nodes);

/// Gives a body the motion that its role asks for, and drops what that motion rules out.
void play_role(BodyDesc& body, const Role& role);

}  // namespace cairn::core::scene::live
