#include "scene/stage/edit.hpp"

#include <algorithm>

#include "scene/checks.hpp"
#include "scene/stage/likeness.hpp"
#include "scene/stage/poses.hpp"

namespace cairn::core::scene::live {
namespace {

void add_users(std::set<NodeIndex>& nodes, const Users& users, std::uint32_t used) {
    const auto [first, end] = users.equal_range(used);
    for (auto user = first; user != end; ++user) nodes.insert(user->second);
}

/// In a hierarchy's order, where each subtree is one run.
std::size_t rank_of(const Hierarchy& hierarchy, NodeIndex node) {
    return hierarchy.subtree(node).data() - hierarchy.order().data();
}

}  // namespace

Edit::Edit(Rig& rig, World& world) : rig_(rig), world_(world) {
    journal_.on_failure([this] {
        for (auto old = old_transforms_.rbegin(); old != old_transforms_.rend(); ++old)
            rig_.desc.nodes[old->first].transform = old->second;
        if (!moved_.empty()) place(rig_.desc, rig_.hierarchy().order(), rig_.placements);
    });
}

void Edit::shape_changed(std::uint32_t shape) {
    if (shapes_.insert(shape).second) add_users(stale_.colliders, rig_.layout->shape_users, shape);
}

void Edit::material_changed(std::uint32_t material) {
    if (materials_.insert(material).second)
        add_users(stale_.materials, rig_.layout->material_users, material);
}

void Edit::rules_changed(std::uint32_t rules) {
    if (rules_.insert(rules).second) add_users(stale_.joints, rig_.layout->rule_users, rules);
}

void Edit::visibility_changed(NodeIndex node) {
    const std::span<const NodeIndex> branch = rig_.hierarchy().subtree(node);
    shown_.insert(shown_.end(), branch.begin(), branch.end());
}

void Edit::meshes_changed_below(NodeIndex node) {
    if (rig_.layout->gatherers.empty()) return;
    for (std::optional top = node; top && searched_.insert(*top).second; top = rig_.desc.nodes[*top].parent) {
        add_users(stale_.colliders, rig_.layout->gatherers, *top);
        if (rig_.desc.nodes[*top].body) return;  // those above it do not take its meshes
    }
}

void Edit::recast() {
    Cast next = rig_.recast();
    adopt_poses(next);
    for (NodeIndex node = 0; node < next.roles.size(); ++node) {
        if (!rig_.is_body(node)) continue;
        const Role &old = rig_.role(node), &role = next.roles[node];
        if (role.motion != old.motion) stale_.motions.insert(node);
        if (old.owner != Owner::Animation || role.owner == Owner::Animation) continue;
        // Nothing would ever stop a kinematic body that kept the velocity of its animation.
        if (role.motion == Motion::Kinematic) stale_.velocities[node] = {};
        if (!role.carrier) stale_.teleports[node] = rig_.placements[node].pose();
    }
    set(rig_.cast, std::move(next));
}

/// A body that stops being loose takes its pose into its transform.
void Edit::adopt_poses(const Cast& next) {
    std::vector<NodeIndex> nodes;
    for (NodeIndex node = 0; node < next.roles.size(); ++node) {
        if (rig_.is_loose(node) && next.roles[node].carrier != node) nodes.push_back(node);
    }
    const Survey survey(rig_, world_, nodes);
    for (const NodeIndex node : nodes) {
        const Decomposed now = survey.transform(node);
        if (!now.exact) {
            const char* cause = "below an unequal scale, no transform holds the pose that physics gave it";
            if (rig_.options.exact) blame(label(rig_.desc, node), Error(ErrorCode::InvalidArgument, cause));
            notices_.add(NoticeKind::Approximated, label(rig_.desc, node), cause);
        }
        note_move(node, now.transform, false);
    }
}

void Edit::move(NodeIndex node, const Transform& transform) {
    about([&] { return label(rig_.desc, node); }, [&] { check_transform(transform); });
    if (manner == Manner::Direct) {
        carry_loose_bodies(node, transform);
    } else if (transform == rig_.desc.nodes[node].transform) {
        return;
    }
    note_move(node, transform, manner == Manner::Jump);
}

void Edit::note_move(NodeIndex node, const Transform& transform, bool jumps) {
    old_transforms_.emplace_back(node, std::exchange(rig_.desc.nodes[node].transform, transform));
    moved_.push_back({node, jumps});
}

/// Those below the node keep the place relative to it that they have now.
void Edit::carry_loose_bodies(NodeIndex node, const Transform& transform) {
    const std::optional<NodeIndex> parent = rig_.desc.nodes[node].parent;
    std::vector<NodeIndex> below;
    for (const NodeIndex each : rig_.hierarchy().subtree(node).subspan(1)) {
        if (rig_.is_loose(each)) below.push_back(each);
    }
    if (below.empty() && !rig_.is_loose(node)) return;

    std::vector<NodeIndex> surveyed = below;
    if (parent) surveyed.push_back(*parent);
    if (!below.empty()) surveyed.push_back(node);
    const Survey survey(rig_, world_, surveyed);
    const Placement before = survey.placement(node), after = place(survey.placement(parent), transform);
    if (rig_.is_loose(node)) stale_.teleports[node] = after.pose();

    const std::optional<Affine> from_world = inverse(before.affine());
    for (const NodeIndex body : below) {
        const Placement now = survey.placement(body);
        Pose pose = carried(now, before, after.pose()).pose();
        if (from_world) pose.position = narrow(after.affine() * (*from_world * now.position));
        stale_.teleports[body] = pose;
    }
}

void Edit::recook() {
    ShapeCache fresh = rig_.shapes;
    fresh.forget_deformed();
    set(rig_.shapes, std::move(fresh));

    const Survey survey(rig_, world_, rig_.hierarchy().order());
    for (NodeIndex node = 0; node < rig_.desc.nodes.size(); ++node) {
        cooked_at_.push_back(survey.placement(node));
        const bool has_mesh = std::ranges::any_of(
            rig_.desc.nodes[node].colliders,
            [](const NodeCollider& each) { return !std::holds_alternative<SharedShape>(each.geometry); });
        if (has_mesh && rig_.layout->owners[node].active) stale_.colliders.insert(node);
    }
}

void Edit::commit() {
    check_shared();
    place_moved();
    aim_bodies();
    Refit(rig_, world_, stale_, rig_.resolver(cooked_at_.empty() ? rig_.placements : cooked_at_, notices_))
        .apply();
    journal_.commit();

    rig_.attach(shown_);
    rig_.note(notices_);
}

/// Last of all, since two tracks may move both ends of a limit past where the other was.
void Edit::check_shared() const {
    for (const std::uint32_t shape : shapes_) check_shape(rig_.desc.shapes[shape]);
    for (const std::uint32_t material : materials_) check_material(rig_.desc.materials[material]);
    for (const std::uint32_t rules : rules_) check_rules(rig_.desc.joint_rules[rules]);
}

void Edit::place_moved() {
    const auto rank = [&](const Move& move) { return rank_of(rig_.hierarchy(), move.node); };
    if (!std::ranges::is_sorted(moved_, {}, rank)) std::ranges::sort(moved_, {}, rank);
    for (const Move& move : moved_) {
        const NodeDesc& node = rig_.desc.nodes[move.node];
        if (node.parent && !node.body) meshes_changed_below(*node.parent);
    }
    for (std::span<const Move> moves = moved_; !moves.empty();) place_subtree(moves.front().node, moves);
}

/// Takes the moves that lie in the subtree off the front of `moves`.
void Edit::place_subtree(NodeIndex root, std::span<const Move>& moves) {
    const Hierarchy& hierarchy = rig_.hierarchy();
    causes_.clear();
    for (const NodeIndex node : hierarchy.subtree(root)) {
        Move cause;
        if (node != root)
            cause = causes_[rank_of(hierarchy, *rig_.desc.nodes[node].parent) - rank_of(hierarchy, root)];
        for (; !moves.empty() && moves.front().node == node; moves = moves.subspan(1))
            cause = {node, cause.jumps || moves.front().jumps};
        causes_.push_back(cause);

        const bool is_placed_body = rig_.is_body(node) && !rig_.is_loose(node);
        const bool stands = is_placed_body && rig_.role(node).owner != Owner::Animation;
        const Pose old = stands ? rig_.placements[node].pose() : Pose{};
        place(rig_.desc, {&node, 1}, rig_.placements);
        review_parts(node, cause.node);
        if (stands) {
            if (const Pose pose = rig_.placements[node].pose(); pose != old) stale_.teleports[node] = pose;
        } else if (is_placed_body) {
            aimed_.push_back({node, cause.jumps});
        }
    }
}

/// A part stays as it is if its scale does, and the edit moved its whole body.
void Edit::review_parts(NodeIndex node, NodeIndex edited) {
    const NodeDesc& desc = rig_.desc.nodes[node];
    const Owners& owners = rig_.layout->owners[node];
    const Matrix scale = scale_of(rig_.placements[node]);
    const bool rescaled = !is_same(rig_.parts[node].fitted, scale);
    if (rescaled) set(rig_.parts[node].fitted, scale);
    const auto changed_on = [&](std::optional<NodeIndex> body) {
        return rescaled || !body || !rig_.hierarchy().contains(edited, *body);
    };

    if (changed_on(rig_.layout->anchors[node])) shown_.push_back(node);
    if (!owners.active) return;
    for (const NodeCollider& collider : desc.colliders) {
        if (changed_on(owners.body_of(collider))) stale_.colliders.insert(node);
    }
    if (changed_on(owners.body)) {
        if (!desc.joints.empty()) stale_.joints.insert(node);
        add_users(stale_.joints, rig_.layout->frame_users, node);
    }
    if (rescaled && desc.body && (desc.body->mass.center_of_mass || desc.body->mass.inertia))
        stale_.masses.insert(node);
}

void Edit::aim_bodies() {
    std::vector<NodeIndex> followers;
    for (const auto& [node, jumps] : aimed_) {
        if (rig_.role(node).carrier) followers.push_back(node);
    }
    const Survey survey(rig_, world_, followers);
    for (const auto& [node, jumps] : aimed_) {
        Pose pose = survey.placement(node).pose();
        const std::optional<NodeIndex> carrier = rig_.role(node).carrier;
        const bool rides = carrier && stale_.teleports.contains(*carrier);
        if (rides)
            pose =
                carried(rig_.placements[node], rig_.placements[*carrier], stale_.teleports[*carrier]).pose();
        if (jumps || rides) {
            stale_.teleports[node] = pose;
            stale_.velocities[node] = {};
        } else {
            stale_.targets.emplace_back(node, pose);
        }
    }
}

}  // namespace cairn::core::scene::live
