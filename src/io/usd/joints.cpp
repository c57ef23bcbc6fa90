/// The bodies and frames of joints.
#include <pxr/base/gf/transform.h>
#include <pxr/usd/usdGeom/xformCache.h>

#include <map>

#include "io/usd/joint_types.hpp"
#include "io/usd/physics.hpp"
#include "scene/checks.hpp"

namespace cairn::usd {
namespace {

class JointDrafter {
public:
    explicit JointDrafter(Reading& in) : in_(in), transforms_(in.start) {}

    std::optional<JointDraft> draft(const UsdPhysicsJointDesc& desc) {
        // The parser would take the world in its place.
        if (is_absent(desc.rel0) || is_absent(desc.rel1)) {
            in_.note(NoticeKind::Unsupported, desc.primPath,
                     "a joint to a missing or inactive prim is left out");
            return std::nullopt;
        }
        const AxialJoint axial = joint_type(in_, desc);
        JointDraft made{
            .path = desc.primPath,
            .bodies = {node_of(desc.body0), node_of(desc.body1)},
            .frames = {frame(desc.body0, desc.localPose0Position, desc.localPose0Orientation, axial.axis),
                       frame(desc.body1, desc.localPose1Position, desc.localPose1Orientation, axial.axis)},
            .type = axial.type,
            .joint = {.collide_connected = desc.collisionEnabled,
                      .break_force = scaled_bound(desc.breakForce, in_.units.force()),
                      .break_torque = scaled_bound(desc.breakTorque, in_.units.inertia()),
                      .enabled = desc.jointEnabled,
                      .passive = axial.passive,
                      .closes_loop = desc.excludeFromArticulation},
            .actuators = axial.actuators};
        core::scene::check_joint({.type = made.type,
                                  .frame_a = made.frames[0].pose(),
                                  .frame_b = made.frames[1].pose(),
                                  .break_force = made.joint.break_force,
                                  .break_torque = made.joint.break_torque,
                                  .passive = made.joint.passive});
        return made;
    }

private:
    [[nodiscard]] bool is_absent(const SdfPath& path) const {
        if (path.IsEmpty()) return false;
        const UsdPrim prim = in_.prim(path);
        const auto is_prototype = [&](const SdfPath& prefix) { return in_.prototypes.contains(prefix); };
        return !prim || !prim.IsActive() || !prim.IsDefined() || prim.IsAbstract() ||
               std::ranges::any_of(path.GetPrefixes(), is_prototype);
    }

    [[nodiscard]] std::optional<NodeIndex> node_of(const SdfPath& body) const {
        const auto found = in_.nodes.find(body);
        return found == in_.nodes.end() ? std::nullopt : std::optional(found->second);
    }

    /// The parser gives a pose in the body's frame without its scale, as `GfTransform` divides the two.
    Placement frame(const SdfPath& body, const GfVec3f& position, const GfQuatf& rotation, std::size_t axis) {
        const GfTransform world(body.IsEmpty() ? GfMatrix4d(1)
                                               : transforms_.GetLocalToWorldTransform(in_.prim(body)));
        const Matrix turn = core::scene::to_matrix(to_rotation(world.GetRotation().GetQuat()));
        const auto [x, y, z] = turn * core::scene::to_matrix(to_rotation(rotation));
        return {in_.units.length * (to_vector(world.GetTranslation()) + turn * to_vector(position)),
                std::array{Matrix{x, y, z}, Matrix{y, z, x}, Matrix{z, x, y}}.at(axis)};
    }

    Reading& in_;
    UsdGeomXformCache transforms_;
};

/// The node for a frame on the world: the lowest above the joint that is part of no body, so that a clone of
/// the model has its own.
std::optional<NodeIndex> ground_of(const Reading& in, const SdfPath& joint) {
    std::optional<NodeIndex> lowest;
    for (const SdfPath& prefix : joint.GetPrefixes()) {
        const auto found = in.nodes.find(prefix);
        if (found == in.nodes.end()) break;
        const NodeDesc& node = in.scene.nodes[found->second];
        if (node.body || !node.colliders.empty()) break;
        lowest = found->second;
    }
    return lowest;
}

/// It undoes its parent's scale and mirror, which USD does not apply to a joint's axes.
NodeIndex add_frame(Reading& in, const JointDraft& joint, std::size_t side) {
    const std::optional<NodeIndex> parent =
        joint.bodies.at(side) ? joint.bodies.at(side) : ground_of(in, joint.path);
    const Placement above = parent ? in.placements[*parent] : Placement{};
    const std::optional<Affine> back = inverse(above.affine());
    if (!back) refuse_prim(joint.path, "its frame is on a prim with a scale of zero");
    return in.add_node(side == 0 ? joint.path.GetName() : "", parent, *back * joint.frames.at(side).affine(),
                       narrow(above.mirror));
}

}  // namespace

std::vector<JointDraft> draft_joints(Reading& in, const Parsed& parsed) {
    JointDrafter drafter(in);
    std::vector<JointDraft> drafts;
    for (const auto& desc : parsed.joints) {
        about_prim(desc->primPath, [&] {
            if (std::optional<JointDraft> draft = drafter.draft(*desc)) drafts.push_back(std::move(*draft));
        });
    }
    return drafts;
}

void add_joints(Reading& in, const std::vector<JointDraft>& joints) {
    std::multimap<std::size_t, Actuator> by_turn;
    for (const JointDraft& draft : joints) {
        const NodeIndex node = add_frame(in, draft, 0);
        NodeJoint joint = draft.joint;
        joint.connected = add_frame(in, draft, 1);
        joint.rules = std::uint32_t(in.scene.joint_rules.size());
        in.scene.joint_rules.emplace_back(draft.type);
        in.scene.nodes[node].joints.push_back(joint);
        if (!draft.turn) continue;
        for (const Actuator& actuator : draft.actuators)
            by_turn.emplace(*draft.turn, actuator)->second.joint = node;
    }
    for (const auto& [turn, actuator] : by_turn) in.scene.actuators.push_back(actuator);
}

}  // namespace cairn::usd
