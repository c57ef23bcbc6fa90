/// A description, and what stands for it in a world.
#pragma once

#include <cairn/scene.hpp>
#include <map>
#include <memory>
#include <vector>

#include "scene/resolver.hpp"
#include "scene/stage/playhead.hpp"
#include "scene/stage/roles.hpp"

namespace cairn::core::scene::live {

/// From something that is shared, to the nodes that an edit of it concerns.
using Users = std::multimap<std::uint32_t, NodeIndex>;

/// What holds until nodes are added.
struct Layout {
    Layout(const SceneDesc& desc, Notices& notices);

    Hierarchy hierarchy;
    std::vector<Owners> owners;
    std::vector<std::optional<NodeIndex>> anchors;  ///< The nearest body at or above each node.
    Users shape_users, material_users, rule_users;
    Users frame_users;  ///< From the connected node of a joint.
    Users gatherers;    ///< From the top node of a `FromNode`.
};

struct BoundCollider {
    NodeIndex body = 0;
    std::uint32_t slot = 0;
    NodeIndex source = 0;
    Collider handle{};
};

struct BoundJoint {
    ResolvedJoint resolved{};
    /// One for each part. There are none until a side has been dynamic, since a world takes none before.
    std::vector<Joint> handles{};
};

/// What a node has in the world.
struct Parts {
    Body body{};
    std::vector<BoundCollider> colliders{};
    std::vector<BoundJoint> joints{};
    Matrix fitted{};  ///< The `scale_of` its placement that they were made for.
};

/// From the indices of handles. An entry may be out of date, so `Parts` has the last word.
class NodeFinder {
public:
    void note(std::uint32_t index, NodeIndex node);
    [[nodiscard]] std::optional<NodeIndex> find(std::uint32_t index) const;

private:
    std::vector<std::optional<NodeIndex>> nodes_;
};

/// A value, which belongs with one state of its world. Lists have an entry for each node.
struct Rig {
    SceneDesc desc{};
    ResolveOptions options{};
    std::shared_ptr<const Layout> layout{};
    /// As `desc` has them. Where a node has a carrier, only its place relative to that is true.
    std::vector<Placement> placements{};
    std::vector<Attachment> attachments{};

    std::vector<Playhead> playheads{};  ///< One for each animation.
    Claims claims{};
    Cast cast{};

    std::vector<Parts> parts{};
    std::vector<Articulation> articulations{};  ///< Those that its nodes have asked for.
    NodeFinder body_nodes{}, collider_nodes{}, joint_nodes{};
    ShapeCache shapes{};
    std::vector<Notice> notices{};

    /// Checks `desc`, and derives from it all that needs no world.
    void lay_out(Notices& found);
    [[nodiscard]] Cast recast() const { return cast_roles(desc, hierarchy(), layout->owners, claims); }
    /// Parents must come before their children.
    void attach(std::span<const NodeIndex> nodes);
    /// Keeps those that say something new, since an animation would repeat them in every step.
    void note(const Notices& found);

    [[nodiscard]] const Hierarchy& hierarchy() const { return layout->hierarchy; }
    [[nodiscard]] const Role& role(NodeIndex node) const { return cast.roles[node]; }
    [[nodiscard]] bool is_body(NodeIndex node) const { return layout->owners[node].is_body; }
    [[nodiscard]] bool is_loose(NodeIndex node) const { return role(node).carrier == node; }
    [[nodiscard]] Resolver resolver(std::span<const Placement> at, Notices& found) {
        return {desc, hierarchy(), layout->owners, at, shapes, found, options};
    }
};

inline Matrix scale_of(const Placement& placement) { return placement.stretch * scaling(placement.mirror); }

/// A node's matrix in the frame of a body.
Affine relative_to(const Placement& body, const Placement& node);

}  // namespace cairn::core::scene::live
