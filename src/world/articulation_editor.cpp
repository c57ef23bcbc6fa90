#include "world/articulation_editor.hpp"

#include <algorithm>
#include <string>

#include "dynamics/articulations/kinematics.hpp"
#include "world/checks.hpp"

namespace cairn::core {
namespace {

constexpr const char* remove_it_first = ": remove the articulation first";

float& target_in(Drive& drive, Control control) {
    if (control < Control::Position || control > Control::Effort) refuse("control is not a Control");
    return control == Control::Effort     ? drive.effort
           : control == Control::Position ? drive.position
                                          : drive.velocity;
}

[[noreturn]] void refuse_root(const Registry::BodyEntry& root, bool is_taken) {
    if (is_taken) refuse("the root is a link of another articulation");
    const char* obstacle = obstacle_to_linking(root.desc, root.mass);
    if (obstacle != nullptr && (root.desc.motion != Motion::Static || !root.desc.enabled))
        refuse(std::string("the root of an articulation ") + obstacle +
               (root.desc.enabled ? "" : " (a fragment, or what was breakable, needs set_enabled first)"));
    refuse("no hinge, slider, ball or fixed joint leads from the root to a body that can be a link");
}

}  // namespace

u32 ArticulationEditor::add(const ArticulationDesc& desc) {
    const Registry& bodies = world_.registry();
    const auto is_taken = [&](u32 body) { return world_.articulations().membership(body).id != none; };
    const u32 root = desc.root == Body{} ? world_body : bodies.id_of(desc.root);
    if (bodies.breakables().contains(root)) refuse("the root of an articulation cannot be breakable");
    ArticulationModel model = grow_tree(root, bodies, world_.joints(), is_taken);
    if (model.links.empty()) refuse_root(bodies.body(root), is_taken(root));

    model.self_collision = desc.self_collision;
    const auto place_of = [&](Body body) {
        const auto found = std::ranges::find(model.links, bodies.id_of(body), &LinkModel::body);
        if (found == model.links.end())
            refuse("body " + std::to_string(body.index) +
                   " of an ignored pair is no link of the articulation");
        return u32(found - model.links.begin());
    };
    for (const LinkPair& pair : desc.ignored_pairs)
        model.ignored_pairs.emplace_back(place_of(pair.a), place_of(pair.b));
    make_room({&model, 1});
    return enter(std::move(model));
}

std::vector<u32> ArticulationEditor::add(std::span<const IndexedArticulation> descs,
                                         std::span<const u32> bodies) {
    const auto body_at = [&](u32 index) {
        if (index >= bodies.size())
            refuse("it names body " + std::to_string(index) + " of " + std::to_string(bodies.size()));
        return bodies[index];
    };
    std::vector<ArticulationModel> models;
    std::unordered_map<u32, ArticulationRegistry::Membership> planned;  // With places in `models` for ids.
    const auto is_taken = [&](u32 body) {
        return planned.contains(body) || world_.articulations().membership(body).id != none;
    };
    check_each("articulation", descs, [&](const IndexedArticulation& desc) {
        for (const u32 root : desc.roots) {
            ArticulationModel model = grow_tree(body_at(root), world_.registry(), world_.joints(), is_taken);
            if (model.links.empty()) continue;
            model.self_collision = desc.self_collision;
            for (u32 place = 0; place < model.links.size(); ++place)
                planned[model.links[place].body] = {u32(models.size()), place};
            models.push_back(std::move(model));
        }
        for (const IndexPair& pair : desc.ignored_pairs) {
            const auto a = planned.find(body_at(pair.a)), b = planned.find(body_at(pair.b));
            if (a != planned.end() && b != planned.end() && a->second.id == b->second.id)
                models[a->second.id].ignored_pairs.emplace_back(a->second.place, b->second.place);
        }
    });
    if (models.empty()) return {};
    make_room(models);
    std::vector<u32> ids;
    ids.reserve(models.size());
    for (ArticulationModel& model : models) ids.push_back(enter(std::move(model)));
    return ids;
}

void ArticulationEditor::make_room(std::span<const ArticulationModel> models) {
    const ArticulationRegistry& known = world_.articulations();
    LinkRoom more;
    DofCounts dofs = known.dofs();
    for (const ArticulationModel& model : models) {
        for (const LinkModel& link : model.links) {
            if (world_.controllers().use_of(link.body).duty == ControllerRegistry::Duty::Chassis)
                refuse("body " + std::to_string(link.body) + " is a vehicle's chassis, and cannot be a link");
        }
        const LinkRoom own = room_for(model);
        for (const auto array : link_arrays) more.*array = min(more.*array + own.*array, beyond_any_buffer);
        dofs = {dofs.rows + count_dofs(model).rows, dofs.columns + count_dofs(model).columns};
    }
    std::ignore = world_.host().make_room({.features = feature::articulations,
                                           .articulations = known.ids().extent_after(models.size()),
                                           .links = known.room(more),
                                           .dofs = dofs});
    world_.use(feature::articulations);
}

u32 ArticulationEditor::enter(ArticulationModel model) {
    const u32 id = world_.edit().articulations.own().add(std::move(model));
    const ArticulationRegistry::Entry& entry = world_.articulations()[id];
    const std::vector<LinkModel>& links = entry.model.links;
    stage_skeleton(id);
    for (u32 place = 0; place < links.size(); ++place) {
        world_.stage({.body = links[place].body,
                      .action = Action::Link,
                      .index = place,
                      .more = {entry.address(), links[0].body, id}});
        restart(links[place].body);
    }
    return id;
}

void ArticulationEditor::remove(u32 id) {
    const std::vector<LinkModel> links = world_.articulations()[id].model.links;
    world_.edit().articulations.own().remove(id);
    for (const LinkModel& link : links) {
        world_.stage(
            {.body = link.body, .action = Action::Release, .index = &link == links.data() ? id : none});
        restart(link.body);
    }
}

void ArticulationEditor::remove_those_of(u32 body) {
    if (const u32 own = world_.articulations().membership(body).id; own != none) remove(own);
    for (const u32 id : world_.articulations().based_on(body)) remove(id);
}

void ArticulationEditor::restart(u32 body) {
    world_.edit_joints().restart_joints_of(body);
    if (!world_.registry().is_new(body)) world_.stage({body, Action::PairAnew});
}

void ArticulationEditor::stage_skeleton(u32 id) {
    const ArticulationRegistry::Entry& entry = world_.articulations()[id];
    const std::vector<u32> words = skeleton_of(entry.model, id, entry.first, world_.joints());
    world_.edits().write_words(WordTable::Skeletons, entry.address(), std::as_bytes(std::span(words)));
}

void ArticulationEditor::check_body(u32 body, const BodyDesc& desc, const MassProperties& mass) const {
    const ArticulationRegistry& known = world_.articulations();
    if (known.membership(body).id != none) {
        if (const char* reason = obstacle_to_linking(desc, mass))
            refuse(std::string("a link ") + reason + remove_it_first);
    } else if ((desc.motion != Motion::Static || !desc.enabled) && !known.based_on(body).empty()) {
        refuse(std::string("the base of an articulation must stay static and enabled") + remove_it_first);
    }
}

void ArticulationEditor::replace_joint(u32 joint, const JointModel& model, u32 flags) {
    const auto [id, place] = world_.articulations().membership(joint, model);
    if (id != none && !can_hold(model, world_.articulations()[id].model.links[place])) {
        refuse(std::string("a joint in an articulation's tree must stay enabled, and of the same kind") +
               remove_it_first);
    }
    const bool same_link = id == none || model.passive == world_.joints().model(joint).passive;
    world_.edit_joints().replace(joint, model, flags);
    if (!same_link) stage_skeleton(id);
}

void ArticulationEditor::check_numbers(u32 id, const char* name, std::span<const float> numbers,
                                       float limit) const {
    const u32 count = world_.articulations()[id].dofs.rows;
    if (numbers.size() != count) {
        refuse("the articulation has " + std::to_string(count) + " degrees of freedom, but got " +
               std::to_string(numbers.size()) + " numbers");
    }
    check_each("number", numbers, [&](float number) { check_range(name, number, -limit, limit); });
}

template <class Stage>
void ArticulationEditor::set_joints(u32 id, std::span<const float> numbers, const Stage& stage) {
    world_.host().check_can_wait();
    const ArticulationModel& model = world_.articulations()[id].model;
    for (const u32 place : model.depth_first()) {
        const Link link = kinematic_link(model.links[place], world_.joints());
        if (link.kind == LinkJoint::Free) continue;
        float own[3] = {};
        std::ranges::copy(numbers.first(link.dof_count), own);
        numbers = numbers.subspan(link.dof_count);
        world_.stage(stage(link, Vec3{own[0], own[1], own[2]}));
    }
    world_.host().align(world_);
}

void ArticulationEditor::set_positions(u32 id, std::span<const float> positions) {
    check_numbers(id, "a position", positions, endless);
    set_joints(id, positions, [](const Link& link, const Vec3& own) {
        return Command{
            .body = link.body, .action = Action::SetJointPosition, .rotation = position_at(link, own)};
    });
}

void ArticulationEditor::set_velocities(u32 id, std::span<const float> velocities) {
    check_numbers(id, "a velocity", velocities, endless);
    set_joints(id, velocities, [](const Link& link, const Vec3& own) {
        return Command{link.body, Action::SetJointRates, own};
    });
}

void ArticulationEditor::set_targets(u32 id, Control control, std::span<const float> targets) {
    Drive unused;
    target_in(unused, control);
    check_numbers(id, "a target", targets, control == Control::Effort ? max_magnitude : endless);
    auto target = targets.begin();
    for (const Dof& dof : dofs_of(world_, id)) {
        JointModel model = world_.joints().model(dof.joint.index);
        target_in(model.freedoms[std::size_t(dof.coordinate)].drive, control) = *target++;
        world_.edit_joints().replace(dof.joint.index, model,
                                     joint_edit::retarget << model.axis_of(dof.coordinate));
    }
}

std::vector<Dof> dofs_of(const Simulation& world, u32 id) {
    const ArticulationModel& model = world.articulations()[id].model;
    std::vector<Dof> dofs;
    for (const u32 place : model.depth_first()) {
        const LinkModel& link = model.links[place];
        for (u32 axis = link.axis; link.joint != none && axis < link.axis + link.dof_count(); ++axis) {
            dofs.push_back({world.joints().handle_of(link.joint, world.registry()),
                            Coordinate(axis / 3 * 3 + (axis + world.joints().model(link.joint).twist) % 3)});
        }
    }
    return dofs;
}

}  // namespace cairn::core
