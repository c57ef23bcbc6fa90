/// The public `World`'s joints.
#include <cairn/world.hpp>
#include <string>

#include "api/calls.hpp"
#include "world/articulation_editor.hpp"
#include "world/checks.hpp"
#include "world/inspection.hpp"
#include "world/simulation.hpp"

namespace cairn {
namespace {

namespace call = core::call;
using core::change;
using core::JointModel;
using core::refuse;
using core::Transform;

JointModel checked_model(const core::Registry& registry, const JointDesc& desc) {
    JointModel model = core::model_of(desc);
    model.body_a = desc.a == Body{} ? core::world_body : registry.id_of(desc.a);
    model.body_b = desc.b == Body{} ? core::world_body : registry.id_of(desc.b);
    if (!registry.is_dynamic(model.body_a) && !registry.is_dynamic(model.body_b))
        refuse("a joint needs a dynamic body on one side");
    if (model.body_a == model.body_b) refuse("a joint cannot have the same body on both sides");
    if (desc.anchor) {
        if (desc.frame_a != Pose{} || desc.frame_b != Pose{})
            refuse("a joint takes an anchor or frames, not both");
        model.frame_a = model.frame_b = core::check_pose("anchor", *desc.anchor);
    }
    return model;
}

/// Subtracts the positions first, which keeps their precision far from the origin.
Transform seen_from(const Pose& body, const Transform& world) {
    const Transform frame = core::check_pose("the body's pose", body);
    return {conjugate(frame.rotation) * world.rotation,
            unrotate(frame.rotation, world.position - frame.position)};
}

void resolve_anchors(core::Simulation& simulation, std::span<const JointDesc> descs,
                     std::span<JointModel> models) {
    std::vector<core::u32> ids;
    for (std::size_t i = 0; i < descs.size(); ++i) {
        if (descs[i].anchor) ids.insert(ids.end(), {models[i].body_a, models[i].body_b});
    }
    if (ids.empty()) return;
    const std::vector<BodyState> states = core::read_states(simulation, ids);
    auto state = states.begin();
    for (std::size_t i = 0; i < descs.size(); ++i) {
        if (!descs[i].anchor) continue;
        models[i].frame_a = seen_from((state++)->pose, models[i].frame_a);
        models[i].frame_b = seen_from((state++)->pose, models[i].frame_b);
    }
}

Coordinate main_coordinate(const core::Simulation& simulation, Joint joint) {
    const std::optional<Coordinate>& main = simulation.joints().model(simulation.id_of(joint)).main;
    if (!main) refuse("a fixed joint has no main coordinate");
    return *main;
}

/// `edit` returns the flags of `joint_edit` that the model does not imply.
template <class Edit>
void edit_joint(core::Simulation& simulation, Joint joint, Edit edit) {
    const core::u32 id = simulation.id_of(joint);
    JointModel model = simulation.joints().model(id);
    const core::u32 flags = edit(model);
    core::ArticulationEditor(simulation).replace_joint(id, model, flags);
}

template <class Part>
void edit_freedom(core::Simulation& simulation, Joint joint, Coordinate coordinate, Part Freedom::*part,
                  const Part& value) {
    edit_joint(simulation, joint, [&](JointModel& model) {
        if (std::size_t(coordinate) >= coordinate_count) refuse("coordinate is not a Coordinate");
        Freedom& freedom = model.freedoms[std::size_t(coordinate)];
        freedom.*part = value;
        core::check_freedom(coordinate, freedom);
        return std::is_same_v<Part, Drive> ? core::joint_edit::retarget << model.axis_of(coordinate) : 0;
    });
}

}  // namespace

Joint World::add_joint(const JointDesc& desc) { return add_joints({&desc, 1}).front(); }

std::vector<Joint> World::add_joints(std::span<const JointDesc> descs) {
    const auto simulation = change<call::add_joints>(simulation_, descs);
    std::vector<JointModel> models;
    models.reserve(descs.size());
    core::check_each("joint", descs, [&](const JointDesc& desc) {
        models.push_back(checked_model(simulation->registry(), desc));
    });
    resolve_anchors(*simulation, descs, models);
    return simulation->add_joints(models);
}

std::vector<Joint> World::add_joints(std::span<const IndexedJoint> joints, std::span<const Body> bodies) {
    std::vector<JointDesc> descs;
    descs.reserve(joints.size());
    const auto body_at = [&](std::uint32_t index) {
        if (index >= bodies.size()) {
            refuse("joint " + std::to_string(descs.size() - 1) + " names body " + std::to_string(index) +
                   " of " + std::to_string(bodies.size()));
        }
        return bodies[index];
    };
    for (const IndexedJoint& joint : joints) {
        JointDesc& desc = descs.emplace_back(joint.desc);
        if (joint.a) desc.a = body_at(*joint.a);
        if (joint.b) desc.b = body_at(*joint.b);
    }
    return add_joints(descs);
}

bool World::contains(Joint joint) const {
    return simulation_->joints().contains(joint, simulation_->registry());
}

std::vector<Joint> World::joints() const {
    const core::JointRegistry& joints = simulation_->joints();
    std::vector<Joint> handles;
    handles.reserve(joints.ids().in_use());
    for (const core::u32 id : joints.joints())
        handles.push_back(joints.handle_of(id, simulation_->registry()));
    return handles;
}

JointDesc World::description(Joint joint) const {
    const JointModel& model = simulation_->joints().model(simulation_->id_of(joint));
    const auto handle_of = [&](core::u32 body) {
        return body == core::world_body ? Body{} : simulation_->registry().handle_of(body);
    };
    JointDesc desc = core::description_of(model);
    desc.a = handle_of(model.body_a);
    desc.b = handle_of(model.body_b);
    return desc;
}

void World::remove_joint(Joint joint) {
    const auto simulation = change<&World::remove_joint>(simulation_, joint);
    const core::u32 id = simulation->id_of(joint);
    const core::u32 articulation =
        simulation->articulations().membership(id, simulation->joints().model(id)).id;
    if (articulation != core::none) core::ArticulationEditor(*simulation).remove(articulation);
    simulation->edit_joints().remove(id);
}

void World::set_drive(Joint joint, const Drive& drive, std::optional<Coordinate> coordinate) {
    const auto simulation = change<&World::set_drive>(simulation_, joint, drive, coordinate);
    edit_freedom(*simulation, joint, coordinate ? *coordinate : main_coordinate(*simulation, joint),
                 &Freedom::drive, drive);
}
void World::set_limit(Joint joint, const Limit& limit, std::optional<Coordinate> coordinate) {
    const auto simulation = change<&World::set_limit>(simulation_, joint, limit, coordinate);
    edit_freedom(*simulation, joint, coordinate ? *coordinate : main_coordinate(*simulation, joint),
                 &Freedom::limit, limit);
}
void World::set_collide_connected(Joint joint, bool collide) {
    const auto simulation = change<&World::set_collide_connected>(simulation_, joint, collide);
    edit_joint(*simulation, joint, [&](JointModel& model) {
        model.collide_connected = collide;
        return 0u;
    });
}
void World::set_passive(Joint joint, const Passive& passive) {
    const auto simulation = change<&World::set_passive>(simulation_, joint, passive);
    edit_joint(*simulation, joint, [&](JointModel& model) {
        core::check_passive(passive);
        model.passive = passive;
        return 0u;
    });
}
void World::set_enabled(Joint joint, bool enabled) {
    const auto simulation = change<call::enable_joint>(simulation_, joint, enabled);
    edit_joint(*simulation, joint, [&](JointModel& model) {
        model.enabled = enabled;
        return enabled ? core::joint_edit::mend : 0;
    });
}

JointState World::state(Joint joint) const { return states({&joint, 1}).front(); }

std::vector<JointState> World::states(std::span<const Joint> joints) const {
    std::vector<core::u32> ids;
    ids.reserve(joints.size());
    for (const Joint joint : joints) ids.push_back(simulation_->id_of(joint));
    return core::read_joint_states(*simulation_, ids);
}

void World::set_assembly_pose(Body body, const Pose& pose) {
    const auto simulation = change<&World::set_assembly_pose>(simulation_, body, pose);
    const Transform target = core::check_pose("pose", pose);
    const std::vector<core::u32> members =
        simulation->joints().assembly_of(simulation->registry().id_of(body), simulation->registry());
    const std::vector<BodyState> states = core::read_states(*simulation, members);
    std::vector<Transform> poses;
    poses.reserve(states.size());
    for (const BodyState& state : states) {
        poses.push_back(target *
                        seen_from(states.front().pose, core::check_pose("a body's pose", state.pose)));
    }
    for (std::size_t i = 0; i < members.size(); ++i) simulation->place(members[i], poses[i]);
}

}  // namespace cairn
