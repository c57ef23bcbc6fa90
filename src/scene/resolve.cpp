#include <cairn/scene_desc.hpp>

#include "scene/articulations.hpp"
#include "scene/checks.hpp"
#include "scene/joint_rules.hpp"
#include "scene/resolver.hpp"

namespace cairn::core::scene {
namespace {

void note_idle_joint(const Resolver& scene, NodeIndex node) {
    scene.notices.add(NoticeKind::Assumed, label(scene.desc, node),
                      "a joint needs two bodies, one of them dynamic, so it is left out");
}

class SceneResolver {
public:
    explicit SceneResolver(const Resolver& scene) : scene_(scene), body_of_(scene.desc.nodes.size()) {}

    ResolvedScene run() {
        const auto count = static_cast<NodeIndex>(body_of_.size());
        for (NodeIndex node = 0; node < count; ++node) add_body(node);
        for (NodeIndex node = 0; node < count; ++node) add_colliders(node);
        for (std::size_t i = 0; i < result_.bodies.size(); ++i) {
            about([&] { return label(scene_.desc, result_.body_nodes[i]); },
                  [&] { check_body(result_.bodies[i], scene_.desc.settings); });
        }
        for (NodeIndex node = 0; node < count; ++node) {
            for (std::uint32_t slot = 0; slot < scene_.desc.nodes[node].joints.size(); ++slot)
                add_joint(node, slot);
        }
        for (const NodeIndex node : scene_.hierarchy.order()) {
            if (!scene_.desc.nodes[node].articulation) continue;
            result_.articulations.push_back(
                resolve_articulation(scene_, node, [&](NodeIndex body) { return body_index(body); }));
        }
        result_.notices = scene_.notices.list();
        return std::move(result_);
    }

private:
    void add_body(NodeIndex node) {
        if (!scene_.owners[node].is_body) return;
        body_of_[node] = static_cast<std::uint32_t>(result_.bodies.size());
        result_.bodies.push_back(resolve_body(scene_.desc.nodes[node], scene_.placements[node]));
        result_.body_nodes.push_back(node);
        result_.collider_nodes.emplace_back();
    }

    void add_colliders(NodeIndex node) {
        for (ResolvedCollider& collider : scene_.colliders(node)) {
            result_.bodies[body_of_[collider.body]].colliders.push_back(std::move(collider.desc));
            result_.collider_nodes[body_of_[collider.body]].push_back(node);
        }
    }

    void add_joint(NodeIndex node, std::uint32_t slot) {
        const ResolvedJoint joint = scene_.joint(node, slot);
        if (joint.parts.empty()) return;
        const std::optional<std::uint32_t> a = body_index(joint.a), b = body_index(joint.b);
        if (!is_dynamic(a) && !is_dynamic(b)) return note_idle_joint(scene_, node);
        for (const JointDesc& part : joint.parts) {
            result_.joints.push_back({a, b, part});
            result_.joint_nodes.push_back(node);
        }
    }

    [[nodiscard]] std::optional<std::uint32_t> body_index(std::optional<NodeIndex> node) const {
        return node ? std::optional(body_of_[*node]) : std::nullopt;
    }

    [[nodiscard]] bool is_dynamic(std::optional<std::uint32_t> body) const {
        return body && result_.bodies[*body].motion == Motion::Dynamic;
    }

    const Resolver& scene_;
    std::vector<std::uint32_t> body_of_;  ///< By node.
    ResolvedScene result_;
};

}  // namespace

BodyDesc resolve_body(const NodeDesc& node, const Placement& placement) {
    return resolve_body(node.body.value_or(NodeBody{.motion = Motion::Static}), placement);
}

BodyDesc resolve_body(const NodeBody& body, const Placement& placement) {
    const Pose pose = placement.pose();
    const Velocity velocity = to_world_axes(placement, {body.linear_velocity, body.angular_velocity});
    MassDesc mass = body.mass;
    if (mass.center_of_mass)
        mass.center_of_mass = narrow(placement.unposed().linear() * widen(*mass.center_of_mass));
    if (const Matrix mirror = scaling(placement.axial_mirror()); mass.inertia && !is_identity(mirror))
        mass.inertia_rotation = to_quat(mirror * to_matrix(mass.inertia_rotation));
    return {.motion = body.motion,
            .position = pose.position,
            .rotation = pose.rotation,
            .linear_velocity = velocity.linear,
            .angular_velocity = velocity.angular,
            .mass = mass.mass,
            .center_of_mass = mass.center_of_mass,
            .inertia = mass.inertia,
            .inertia_rotation = mass.inertia_rotation,
            .linear_damping = body.linear_damping,
            .angular_damping = body.angular_damping,
            .gravity_scale = body.gravity_scale,
            .lock_translation = body.lock_translation,
            .lock_rotation = body.lock_rotation,
            .sleep_threshold = body.sleep_threshold,
            .may_sleep = body.may_sleep,
            .asleep = body.asleep,
            .enabled = body.enabled,
            .continuous = body.continuous,
            .report_sleep = body.report_sleep};
}

ResolvedJoint Resolver::joint(NodeIndex node, std::uint32_t slot) const {
    const NodeJoint& joint = desc.nodes[node].joints[slot];
    const Owners &a = owners[node], &b = owners[joint.connected];
    ResolvedJoint resolved{a.body, b.body};
    if (!a.active) return resolved;
    if (b.dormant) {
        notices.add(NoticeKind::Assumed, label(desc, node), "a joint to an inactive body is left out");
        return resolved;
    }
    if (a.body == b.body || !(a.mover || b.mover)) {
        note_idle_joint(*this, node);
        return resolved;
    }

    const auto frame_of = [&](NodeIndex frame) {
        const std::optional<NodeIndex> body = owners[frame].body;
        return body ? in_body(placements[*body], placements[frame]) : placements[frame].pose();
    };
    for (const JointType& type : joint_types(desc.joint_rules[joint.rules], placements[node])) {
        resolved.parts.push_back({.type = type,
                                  .frame_a = frame_of(node),
                                  .frame_b = frame_of(joint.connected),
                                  .collide_connected = joint.collide_connected,
                                  .break_force = joint.break_force,
                                  .break_torque = joint.break_torque,
                                  .enabled = joint.enabled,
                                  .passive = joint.passive,
                                  .closes_loop = joint.closes_loop});
        about([&] { return label(desc, node); }, [&] { check_joint(resolved.parts.back()); });
    }
    return resolved;
}

}  // namespace cairn::core::scene

cairn::ResolvedScene cairn::resolve(const SceneDesc& desc, const ResolveOptions& options) {
    using namespace core::scene;
    const Hierarchy hierarchy = check(desc);
    Notices notices;
    ShapeCache shapes;
    const std::vector<Owners> owners = find_owners(desc, hierarchy, notices);
    const std::vector<Placement> placements = place_all(desc, hierarchy);
    const Resolver scene{desc, hierarchy, owners, placements, shapes, notices, options};
    return SceneResolver(scene).run();
}
