#pragma once

#include <cairn/scene.hpp>
#include <memory>
#include <set>
#include <vector>

#include "scene/stage/backlog.hpp"
#include "scene/stage/clock.hpp"
#include "scene/stage/player.hpp"
#include "scene/stage/rig.hpp"

namespace cairn::core::scene::live {

/// A node, and a place in its `joints`.
using JointPlace = std::pair<NodeIndex, std::uint32_t>;

/// All that a scene is, apart from its world and its callbacks. A plain copy shares the behaviours.
struct Show {
    std::shared_ptr<const SceneDesc> authored{};  ///< What a reset goes back to.
    Rig rig{};
    Player player{};
    std::vector<std::shared_ptr<Behavior>> behaviors{};
    Backlog backlog{};
    std::set<JointPlace> parted{};  ///< Before the last rebuild, which disabled them.

    Clock clock{};
    bool sampled = false;  ///< The animations are already at the end of the next step.

    /// With behaviours of its own.
    [[nodiscard]] Show copy() const;
};

/// A show that is under way, and its world.
struct Performance {
    const Show& show;
    const World& world;
};

/// Fills an empty world. What `before` has under the same path or name goes on as it was.
Show open_show(std::shared_ptr<const SceneDesc> authored, const ResolveOptions& options, World& world,
               const ShapeCache& cooked = {}, std::optional<Performance> before = {});

/// Returns the copy of `root`. If it throws, it leaves both the show and the world half done.
NodeIndex add_clone(Show& show, World& world, NodeIndex root, std::optional<NodeIndex> parent,
                    const Transform& transform);

/// Those that broke, or that the application removed.
std::set<JointPlace> parted_joints(const Rig& rig, const World& world);

/// `Scene::current`
SceneDesc describe_now(const Show& show, const World& world);

}  // namespace cairn::core::scene::live
