/// Writes a running scene's state into a description.
#include "scene/stage/show.hpp"

namespace cairn::core::scene::live {
namespace {

void write_pose(const Rig& rig, const Survey& survey, NodeIndex index, NodeDesc& node, Notices& notices) {
    Decomposed now = survey.transform(index);
    if (!now.exact && node.parent) {
        notices.add(NoticeKind::Assumed, label(rig.desc, index),
                    "it is made a root, since below an unequal scale no transform holds its pose");
        node.parent.reset();
        node.visible = rig.attachments[index].visible;
        now = transform_in({}, survey.placement(index));
    }
    if (!now.exact) notices.add(NoticeKind::Approximated, label(rig.desc, index), "its shear is left out");
    node.transform = now.transform;
}

void write_motion(const Placement& placement, const BodyState& state, NodeBody& body) {
    const Velocity described = to_world_axes(placement, {body.linear_velocity, body.angular_velocity});
    body.asleep = body.motion == Motion::Dynamic && body.enabled && !state.awake;
    if (described == state.velocity && !body.asleep) return;
    const Velocity velocity = body.asleep ? Velocity{} : to_node_axes(placement, state.velocity);
    body.linear_velocity = velocity.linear;
    body.angular_velocity = velocity.angular;
}

void write_body(const Rig& rig, const World& world, const Survey& survey, NodeIndex index, NodeDesc& node,
                Notices& notices) {
    const auto body = [&]() -> NodeBody& {
        return node.body ? *node.body : node.body.emplace(NodeBody{.motion = Motion::Static});
    };
    const Role& role = rig.role(index);
    const Motion described = node.body ? node.body->motion : Motion::Static;
    if (rig.claims.chosen.contains(index) && (role.motion != described || node.body)) {
        body().motion = role.motion;
        body().linear_velocity = body().angular_velocity = {};
        body().asleep = false;
    }
    if (!world.contains(rig.parts[index].body)) body().enabled = false;

    const BodyState* state = survey.state(index);
    if (state == nullptr) return;
    write_pose(rig, survey, index, node, notices);
    if (role.owner == Owner::Physics) write_motion(survey.placement(index), *state, body());
}

}  // namespace

std::set<JointPlace> parted_joints(const Rig& rig, const World& world) {
    std::set<JointPlace> parted;
    std::vector<JointPlace> places;
    std::vector<Joint> handles;
    for (NodeIndex node = 0; node < rig.parts.size(); ++node) {
        for (std::uint32_t slot = 0; slot < rig.parts[node].joints.size(); ++slot) {
            for (const Joint handle : rig.parts[node].joints[slot].handles) {
                if (world.contains(handle)) {
                    handles.push_back(handle);
                    places.emplace_back(node, slot);
                } else {
                    parted.emplace(node, slot);
                }
            }
        }
    }
    if (handles.empty()) return parted;
    const std::vector<JointState> states = world.states(handles);
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (states[i].broken) parted.insert(places[i]);
    }
    return parted;
}

SceneDesc describe_now(const Show& show, const World& world) {
    const Rig& rig = show.rig;
    SceneDesc desc = rig.desc;
    desc.settings = world.settings();
    Notices notices;

    const Survey survey(rig, world, rig.hierarchy().order());
    std::size_t bodies = 0;
    for (const NodeIndex node : rig.hierarchy().order()) {
        if (!rig.is_body(node)) continue;
        write_body(rig, world, survey, node, desc.nodes[node], notices);
        if (world.contains(rig.parts[node].body)) ++bodies;
    }
    if (bodies < world.bodies().size())
        notices.add(NoticeKind::Unsupported, "", "bodies that were added to the world directly are left out");
    if (!world.deformables().empty())
        notices.add(NoticeKind::Unsupported, "", "soft bodies, cloth and rope are left out");
    if (!world.particle_groups().empty() || world.wind())
        notices.add(NoticeKind::Unsupported, "", "particles and wind are left out");
    for (const auto& [node, slot] : parted_joints(rig, world)) desc.nodes[node].joints[slot].enabled = false;

    for (std::size_t i = 0; i < desc.animations.size(); ++i) {
        Animation& animation = desc.animations[i];
        animation.autoplay = rig.playheads[i].state() != PlayState::Stopped;
        if (animation.autoplay) animation.playback = rig.playheads[i].remainder();
    }
    for (std::size_t i = 0; i < desc.behaviors.size(); ++i) desc.behaviors[i] = show.behaviors[i]->clone();
    for (Notice& notice : notices.list()) desc.notices.push_back(std::move(notice));
    return desc;
}

}  // namespace cairn::core::scene::live
