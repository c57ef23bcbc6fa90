#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// What an animation's channel moves.
struct Target {
    /// None if the channel is left out, and two for a limit that has both kinds of axes.
    std::vector<std::string> pointers{};
    std::string_view type{};  ///< Of its accessor. Empty if only a running scene knows it.
    std::size_t elements_per_key = 1;
};

/// Reads a node and a path, or KHR_animation_pointer.
Target read_target(Reading& in, const Value& json, const SceneDesc& scene);

}  // namespace cairn::gltf
