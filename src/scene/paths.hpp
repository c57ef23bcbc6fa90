#pragma once

#include <cairn/scene_desc.hpp>
#include <optional>
#include <vector>

namespace cairn::core::scene {

/// For each node of `to`, the node of `from` with the same path, if any. Unlike `path_of` for every node, it
/// takes no longer than sorting them.
std::vector<std::optional<NodeIndex>> match_paths(const SceneDesc& from, const SceneDesc& to);

/// The node that a pointer such as "/nodes/3/translation" is about, and what follows it: "/translation".
std::optional<std::pair<NodeIndex, std::string_view>> node_of_pointer(std::string_view pointer);

}  // namespace cairn::core::scene
