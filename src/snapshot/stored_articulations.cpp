/// The registry of articulations, in a file. Its ranges are handed out afresh.
#include <set>

#include "snapshot/stored_contents.hpp"
#include "snapshot/stored_ids.hpp"

namespace cairn::core {

void describe(Archive& io, LinkModel& link) {
    io.choice(link.kind, LinkJoint::Ball);
    io.whole(link, link.body, link.parent, link.joint, unstored(link.kind), link.axis);
}

void describe(Archive& io, ArticulationModel& model) {
    io.whole(model, model.root, model.base, model.links, model.self_collision, unstored(model.ignored_pairs));
    describe_list(io, model.ignored_pairs, [&](auto& pair) { io(pair.first, pair.second); });
}

namespace {

bool is_known_body(const Registry& bodies, u32 id) {
    return id < bodies.body_ids().extent_after(0) && bodies.contains(bodies.handle_of(id));
}

void check_link(const ArticulationModel& model, u32 place, const Contents& contents) {
    const Registry& bodies = *contents.registry;
    const JointRegistry& joints = *contents.joints;
    const LinkModel& link = model.links[place];
    require(is_known_body(bodies, link.body) &&
                !obstacle_to_linking(bodies.body(link.body).desc, bodies.body(link.body).mass),
            "a link's body is missing, or cannot be one");
    // Adding 1 puts the links without a parent first.
    require(link.parent + 1 <= place && (place == 0 || model.links[place - 1].parent + 1 <= link.parent + 1),
            "an articulation's links are out of order");
    if (model.base == none && link.parent == none) {
        require(place == 0 && link.kind == LinkJoint::Free && link.joint == none && link.axis == 0 &&
                    model.links.size() > 1,
                "a floating articulation has no single root");
        return;
    }

    const u32 parent = link.parent == none ? model.base : model.links[link.parent].body;
    const bool turns = link.kind == LinkJoint::Hinge || link.kind == LinkJoint::Ball;
    require(link.kind != LinkJoint::Free && (turns ? link.axis == twist_axis : link.axis < twist_axis) &&
                link.joint < joints.ids().extent_after(0) && is_live(joints.generation(link.joint)) &&
                joints.model(link.joint).other_body(link.body) == parent &&
                joints.model(link.joint).other_body(parent) == link.body &&
                can_hold(joints.model(link.joint), link),
            "a link's joint is missing, or does not hold it so");
}

void check_articulation(const ArticulationModel& model, const Contents& contents, std::set<u32>& linked) {
    const Registry& bodies = *contents.registry;
    require(!model.links.empty(), "an articulation has no links");
    require(model.base == none || model.base == world_body ||
                (is_known_body(bodies, model.base) && bodies.body(model.base).desc.motion == Motion::Static &&
                 bodies.body(model.base).desc.enabled),
            "an articulation's base is missing, or not static");
    bool has_root = model.root == model.base && model.base != none;
    for (u32 place = 0; place < model.links.size(); ++place) {
        check_link(model, place, contents);
        require(linked.insert(model.links[place].body).second, "a body is a link twice");
        has_root = has_root || model.links[place].body == model.root;
    }
    require(has_root, "an articulation's root is no part of it");
    for (const auto& [a, b] : model.ignored_pairs)
        require(max(a, b) < model.links.size(), "an ignored pair's links are missing");
}

}  // namespace

struct StoredArticulations {
    static void describe(Archive& io, ArticulationRegistry& registry) {
        auto& [ids, entries, members, bases, ranges, dofs] = registry;
        describe_list(io, entries, [&](ArticulationRegistry::Entry& entry) {
            io.whole(entry, entry.generation, unstored(entry.model), unstored(entry.first),
                     unstored(entry.dofs));
            if (is_live(entry.generation)) io(entry.model);
        });
        StoredIds::describe(io, ids, entries);
        if (!io.reading()) return;
        for (const u32 id : registry.articulations()) {
            const std::vector<LinkModel>& links = entries[id].model.links;
            for (u32 place = 0; place < links.size(); ++place)
                require(links[place].parent + 1 <= place, "an articulation's links are out of order");
            require(registry.room(room_for(entries[id].model)).reaches < beyond_any_buffer,
                    "the articulations are too deep");
            registry.enter(id);
        }
    }
};

void describe(Archive& io, ArticulationRegistry& registry) { StoredArticulations::describe(io, registry); }

void check_articulations(const Contents& contents) {
    std::set<u32> linked;
    for (const u32 id : contents.articulations->articulations())
        check_articulation((*contents.articulations)[id].model, contents, linked);
}

}  // namespace cairn::core
