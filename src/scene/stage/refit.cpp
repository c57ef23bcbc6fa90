#include "scene/stage/refit.hpp"

#include <algorithm>

#include "scene/checks.hpp"
#include "scene/stage/articulate.hpp"
#include "scene/stage/likeness.hpp"
#include "scene/stage/spawn.hpp"

namespace cairn::core::scene::live {
namespace {

template <class Check>
void check_on(const Rig& rig, NodeIndex node, const Check& check) {
    about([&] { return label(rig.desc, node); }, check);
}

void retune(World& world, Joint joint, const JointDesc& old, const JointDesc& wanted) {
    if (old.collide_connected != wanted.collide_connected)
        world.set_collide_connected(joint, wanted.collide_connected);
    if (!std::holds_alternative<SixAxisJoint>(wanted.type)) return;
    for (std::size_t i = 0; i < coordinate_count; ++i) {
        const auto coordinate = Coordinate(i);
        const Freedom& before = freedom_of(std::get<SixAxisJoint>(old.type), coordinate);
        const Freedom& after = freedom_of(std::get<SixAxisJoint>(wanted.type), coordinate);
        if (!is_same(before.limit, after.limit)) world.set_limit(joint, after.limit, coordinate);
        if (!is_same(before.drive, after.drive)) world.set_drive(joint, after.drive, coordinate);
    }
}

/// A joint that broke, or that the application removed, must not come back as a new one.
bool has_parted(const World& world, const BoundJoint& joint) {
    for (std::size_t i = 0; i < joint.handles.size(); ++i) {
        if (!world.contains(joint.handles[i])) return true;
        const JointDesc& part = joint.resolved.parts[i];
        if (std::min(part.break_force, part.break_torque) != infinity && world.state(joint.handles[i]).broken)
            return true;
    }
    return false;
}

}  // namespace

Refit::Refit(Rig& rig, World& world, const Stale& stale, const Resolver& resolver)
    : rig_(rig), world_(world), stale_(stale), notices_(resolver.notices) {
    for (const NodeIndex node : stale.colliders) colliders_[node] = resolver.colliders(node);
    for (const NodeIndex node : stale.joints) {
        for (std::uint32_t slot = 0; slot < rig.parts[node].joints.size(); ++slot)
            joints_[node].push_back(resolver.joint(node, slot));
    }
    check_bodies();
}

void Refit::check_bodies() const {
    const auto check_place = [&](const auto& entry) {
        check_on(rig_, entry.first, [&] { check_transform({entry.second.position}); });
    };
    std::ranges::for_each(stale_.teleports, check_place);
    std::ranges::for_each(stale_.targets, check_place);
    for (const auto& entry : stale_.velocities) {
        const NodeBody body{.linear_velocity = entry.second.linear, .angular_velocity = entry.second.angular};
        check_on(rig_, entry.first, [&] { check_body(body); });
    }

    std::map<NodeIndex, std::vector<NodeIndex>> edited;  // the nodes of each body's new colliders
    for (const auto* bodies : {&stale_.motions, &stale_.masses, &stale_.gravities}) {
        for (const NodeIndex body : *bodies) edited.try_emplace(body);
    }
    for (const auto& [node, colliders] : colliders_) {
        for (const ResolvedCollider& collider : colliders) {
            std::vector<NodeIndex>& nodes = edited[collider.body];
            if (nodes.empty() || nodes.back() != node) nodes.push_back(node);
        }
    }
    for (const auto& [body, nodes] : edited) check_whole(body, nodes);
}

void Refit::check_whole(NodeIndex body, const std::vector<NodeIndex>& edited) const {
    with_body(body, [&](Body handle) {
        BodyDesc desc = resolve_body(rig_.desc.nodes[body], rig_.placements[body]);
        play_role(desc, rig_.role(body));
        for (const NodeIndex node : edited) {
            for (const ResolvedCollider& collider : colliders_.at(node)) {
                if (collider.body == body) desc.colliders.push_back(collider.desc);
            }
        }
        // A static body has no mass, so its other colliders cannot matter.
        if (desc.motion != Motion::Static) {
            for (const Collider collider : world_.colliders(handle)) {
                const std::optional<NodeIndex> node = rig_.collider_nodes.find(collider.index);
                if (!node || !colliders_.contains(*node))
                    desc.colliders.push_back(world_.description(collider));
            }
        }
        check_on(rig_, body, [&] { check_body(desc, world_.settings()); });
    });
}

template <class Act>
void Refit::with_body(NodeIndex node, const Act& act) const {
    if (world_.contains(rig_.parts[node].body)) act(rig_.parts[node].body);
}

template <class Act>
void Refit::insist(const Act& act) {
    try {
        act();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::InvalidArgument) throw;
        disarticulate(rig_, world_);
        rearticulates_ = true;
        act();
    }
}

void Refit::apply() {
    for (const auto& [node, colliders] : colliders_) refit_colliders(node, colliders);
    for (const NodeIndex node : stale_.materials) {
        for (const BoundCollider& collider : rig_.parts[node].colliders) {
            const std::optional<std::uint32_t> material =
                rig_.desc.nodes[node].colliders[collider.slot].material;
            if (material && world_.contains(collider.handle))
                world_.set_material(collider.handle, rig_.desc.materials[*material]);
        }
    }
    refit_bodies();
    refit_joints();
    if (rearticulates_) articulate(rig_, world_, notices_);
}

void Refit::refit_colliders(NodeIndex node, const std::vector<ResolvedCollider>& wanted) {
    std::vector<BoundCollider>& bound = rig_.parts[node].colliders;
    const auto is_same_part = [](const BoundCollider& a, const ResolvedCollider& b) {
        return a.slot == b.slot && a.source == b.source;
    };
    if (!std::ranges::equal(bound, wanted, is_same_part)) {
        for (const BoundCollider& collider : std::exchange(bound, {})) {
            if (world_.contains(collider.handle)) world_.remove_collider(collider.handle);
        }
        for (const ResolvedCollider& collider : wanted) {
            with_body(collider.body, [&](Body body) {
                const Collider handle = world_.add_collider(body, collider.desc);
                bound.push_back({collider.body, collider.slot, collider.source, handle});
                rig_.collider_nodes.note(handle.index, node);
            });
        }
        return;
    }
    for (std::size_t i = 0; i < bound.size(); ++i) {
        const Collider handle = bound[i].handle;
        if (!world_.contains(handle)) continue;
        const ColliderDesc old = world_.description(handle);
        const ColliderDesc& desc = wanted[i].desc;
        const Pose pose{desc.position, desc.rotation};
        if (!is_same(old.shape, desc.shape)) world_.set_shape(handle, desc.shape);
        if (!is_same(Pose{old.position, old.rotation}, pose)) world_.set_local_pose(handle, pose);
    }
}

void Refit::refit_bodies() {
    for (const NodeIndex node : stale_.masses) {
        const BodyDesc desc = resolve_body(rig_.desc.nodes[node], rig_.placements[node]);
        with_body(node, [&](Body body) {
            insist([&] {
                world_.set_mass(body, {desc.mass, desc.center_of_mass, desc.inertia, desc.inertia_rotation});
            });
        });
    }
    for (const NodeIndex node : stale_.gravities) {
        with_body(node, [&](Body body) {
            world_.set_gravity_scale(body, rig_.desc.nodes[node].body->gravity_scale);
        });
    }
    for (const NodeIndex node : stale_.motions) {
        with_body(node, [&](Body body) { insist([&] { world_.set_motion(body, rig_.role(node).motion); }); });
        rearticulates_ = true;
    }
    for (const auto& teleport : stale_.teleports)
        with_body(teleport.first, [&](Body body) { world_.set_pose(body, teleport.second); });
    for (const auto& velocity : stale_.velocities)
        with_body(velocity.first, [&](Body body) { world_.set_velocity(body, velocity.second); });
    for (const auto& target : stale_.targets)
        with_body(target.first, [&](Body body) { world_.move_to(body, target.second); });
}

void Refit::refit_joint(BoundJoint& joint, ResolvedJoint wanted) {
    if (std::ranges::equal(joint.resolved.parts, wanted.parts, is_same_build)) {
        for (std::size_t i = 0; i < wanted.parts.size(); ++i) {
            const JointDesc& old = joint.resolved.parts[i];
            if (!joint.handles.empty() && world_.contains(joint.handles[i]))
                insist([&] { retune(world_, joint.handles[i], old, wanted.parts[i]); });
            // These stay as the world has them, so that a slow drift adds up until it counts.
            wanted.parts[i].frame_a = old.frame_a;
            wanted.parts[i].frame_b = old.frame_b;
        }
    } else {
        if (has_parted(world_, joint)) return;
        for (const Joint handle : std::exchange(joint.handles, {})) world_.remove_joint(handle);
        rearticulates_ = true;
    }
    joint.resolved = std::move(wanted);
}

void Refit::refit_joints() {
    std::vector<NodeIndex> nodes;
    for (auto& [node, joints] : joints_) {
        for (std::size_t slot = 0; slot < joints.size(); ++slot)
            refit_joint(rig_.parts[node].joints[slot], std::move(joints[slot]));
        nodes.push_back(node);
    }
    connect(rig_, world_,
            stale_.motions.empty() ? std::span<const NodeIndex>(nodes) : rig_.hierarchy().order());
}

}  // namespace cairn::core::scene::live
