/// Who says where each body is.
#pragma once

#include <cairn/scene.hpp>
#include <map>
#include <vector>

#include "scene/owners.hpp"

namespace cairn::core::scene::live {

/// What asks for a node's pose.
struct Claims {
    struct Tracks {
        bool pose = false, scale = false;
        friend bool operator==(const Tracks&, const Tracks&) = default;
    };
    std::map<NodeIndex, Tracks> tracks{};  ///< Of the animations that are not stopped.
    std::map<NodeIndex, Owner> chosen{};   ///< By `Scene::set_owner`.
    friend bool operator==(const Claims&, const Claims&) = default;
};

struct Role {
    Owner owner = Owner::Scene;
    Motion motion = Motion::Static;
    /// The nearest *loose* body at or above the node. That is one whose pose only the world knows: it belongs
    /// to physics, or stands still below one that does. With none, the node is where its transforms say.
    std::optional<NodeIndex> carrier{};
};

struct Cast {
    std::vector<Role> roles{};  ///< One for each node.
    /// The bodies that animation owns and that have a carrier.
    std::vector<NodeIndex> followers{};
};

Cast cast_roles(const SceneDesc& desc, const Hierarchy& hierarchy, std::span<const Owners> owners,
                const Claims& claims);

}  // namespace cairn::core::scene::live
