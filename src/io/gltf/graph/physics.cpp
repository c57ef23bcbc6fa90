/// The operations of KHR_physics_rigid_bodies.
#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/queries.hpp>
#include <utility>

#include "io/gltf/graph/algebra.hpp"
#include "io/gltf/graph/machine.hpp"
#include "io/gltf/graph/node_reader.hpp"

namespace cairn::gltf::graph {
namespace {

Vec3 to_vec3(const Datum& vector) { return {narrow(vector[0]), narrow(vector[1]), narrow(vector[2])}; }

/// The nearest node at or above this one that has a motion.
std::optional<NodeIndex> motion_node(const SceneDesc& desc, std::optional<NodeIndex> node) {
    while (node && !(desc.nodes[*node].body && desc.nodes[*node].body->motion != Motion::Static))
        node = desc.nodes[*node].parent;
    return node;
}

/// Runs what the world may refuse. That is the node's problem, and does not end the step.
template <class Action>
void attempt(Call& call, const Action& action) {
    call.charge(scene_work);
    try {
        action();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::InvalidArgument) throw;
        call.report(error.what());
    }
}

void push_body(Call& call, void (*push)(World&, Body, Vec3, Vec3)) {
    Scene& scene = call.machine.scene;
    const auto node = call.machine.program.place_in("/nodes", call.in("nodeIndex"));
    const Datum &first = call.in(1), &second = call.in(2);
    const bool moves = node && *node < scene.description().nodes.size() &&
                       motion_node(scene.description(), NodeIndex(*node));
    const auto body = moves ? scene.body(NodeIndex(*node)) : std::nullopt;
    if (!body) {
        call.report("node " + to_text(call.in("nodeIndex")) + " is no part of a body with a motion");
    } else if (!is_finite(first) || !is_finite(second)) {
        call.report("its vectors must be finite, not " + to_text(first) + " and " + to_text(second));
    } else {
        attempt(call, [&] { push(scene.world(), *body, to_vec3(first), to_vec3(second)); });
    }
    call.fire("out");
}

void apply_impulses(Call& call) {
    push_body(call, [](World& world, Body body, Vec3 linear, Vec3 angular) {
        if (linear != Vec3{}) world.apply_impulse(body, linear);
        if (angular != Vec3{}) world.apply_angular_impulse(body, angular);
    });
}

void apply_point_impulse(Call& call) {
    push_body(call, [](World& world, Body body, Vec3 impulse, Vec3 point) {
        world.apply_impulse(body, impulse, point);
    });
}

/// A ray passes out of what it starts in, so that a body can look around from its own centre.
std::optional<Hit> first_entry(Machine& machine, const Ray& ray, const QueryFilter& filter) {
    if (!machine.queries) machine.queries = std::make_unique<Queries>(machine.scene.world());
    const auto counts = [&](const Hit& hit) {
        return (!hit.inside || hit.triangle) && machine.scene.node(hit.collider);
    };
    const std::optional<Hit> closest = machine.queries->closest(ray, filter);
    if (!closest || counts(*closest)) return closest;
    const std::vector<Hit> hits = machine.queries->all(ray, filter);
    const auto found = std::ranges::find_if(hits, counts);
    return found == hits.end() ? std::nullopt : std::optional(*found);
}

void cast_segment(Call& call) {
    Scene& scene = call.machine.scene;
    const Datum &start = call.in("rayStart"), path = call.in("rayEnd") + -1 * start;
    const double reach = length(path);
    const std::vector<Filter>& filters = scene.description().filters;
    const Datum& filter_index = call.in("collisionFilterIndex");

    std::optional<Hit> hit;
    if (filter_index[0] >= double(filters.size())) {
        call.report("there is no collision filter " + to_text(filter_index));
    } else if (!is_finite(path)) {
        call.report("its ends must be finite, not " + to_text(start) + " and " + to_text(call.in("rayEnd")));
    } else if (reach > 0) {
        QueryFilter filter;
        if (filter_index[0] >= 0) filter.collides_like = filters[std::size_t(filter_index[0])];
        attempt(call, [&] {
            hit = first_entry(call.machine, {to_vec3(start), to_vec3(unit(path)), narrow(reach)}, filter);
        });
    }
    call.out("hitNodeIndex")[0] = hit ? double(*scene.node(hit->collider)) : -1;
    call.out("hitFraction") =
        hit ? Datum(Type::Float, {std::min(hit->distance / reach, 1.0)}) : Datum::default_of(Type::Float);
    call.out("hitNormal") =
        hit ? float3(hit->normal.x, hit->normal.y, hit->normal.z) : Datum::default_of(Type::Float3);
    call.fire(hit ? "hit" : "miss");
}

void listen_to_trigger(NodeReader& reader, std::map<NodeIndex, NodeId>& listeners) {
    const Value index = reader.setting("nodeIndex");
    const NodeIndex trigger = read_index(index, reader.scene().nodes.size(), "nodes");
    const NodeDesc& node = reader.scene().nodes[trigger];
    if (!node.compound_trigger && !std::ranges::any_of(node.colliders, &NodeCollider::trigger))
        index.fail("is " + std::to_string(trigger) + ", which is a node with no trigger");
    if (!listeners.emplace(trigger, reader.id()).second)
        index.fail("is that of an earlier node with this event");
    for (const Socket& output : reader.node().outputs) reader.initial(output)[0] = -1;
}

constexpr Operation physical(Operation operation) {
    operation.extension = "KHR_physics_rigid_bodies";
    return operation;
}

constexpr std::string_view trigger_sockets = "-> colliderNodeIndex:int motionNodeIndex:int";

constexpr Operation physics_table[] = {
    physical({"rigid_body/applyImpulse", "in nodeIndex:index linearImpulse:float3=0 angularImpulse:float3=0",
              apply_impulses}),
    physical({"rigid_body/applyPointImpulse", "in nodeIndex:index impulse:float3 position:float3",
              apply_point_impulse}),
    physical({"rigid_body/rayCast",
              "in rayStart:float3 rayEnd:float3 collisionFilterIndex:index=-1 "
              "-> hitNodeIndex:int hitFraction:float hitNormal:float3",
              cast_segment}),
    physical({"event/rigid_body_triggerEntered", trigger_sockets, nullptr,
              [](NodeReader& reader) { listen_to_trigger(reader, reader.program().on_enter); }}),
    physical({"event/rigid_body_triggerExited", trigger_sockets, nullptr,
              [](NodeReader& reader) { listen_to_trigger(reader, reader.program().on_exit); }}),
};

/// An overlap counts for its trigger's node, and for the compound that this is a part of.
void add_visits(const Machine& machine, const Overlap& overlap, std::set<Visit>& visits) {
    const auto part = machine.scene.node(overlap.trigger), collider = machine.scene.node(overlap.collider);
    if (!part || !collider) return;
    for (const NodeIndex trigger : {*part, overlap.trigger_group}) {
        if (machine.program.on_enter.contains(trigger) || machine.program.on_exit.contains(trigger))
            visits.emplace(trigger, *collider);
    }
}

void announce(Machine& machine, const std::map<NodeIndex, NodeId>& listeners, const Visit& visit) {
    const auto& [trigger, collider] = visit;
    if (!listeners.contains(trigger)) return;
    const SceneDesc& desc = machine.scene.description();
    const auto motion = collider < desc.nodes.size() ? motion_node(desc, collider) : std::nullopt;
    Call call(machine, listeners.at(trigger));
    call.out("colliderNodeIndex")[0] = collider;
    call.out("motionNodeIndex")[0] = motion ? double(*motion) : -1;
    machine.follow(call.id, "out");
}

}  // namespace

Operations physics_operations() { return physics_table; }

/// The world reports pairs of colliders, and a node may have many. So its events only say when to look at
/// what overlaps now. Those that began add the visits that were over within the step.
void sense_triggers(Machine& machine, const Events& events, bool world_is_new) {
    const Program& program = machine.program;
    if (program.on_enter.empty() && program.on_exit.empty()) return;
    if (events.triggers.empty() && !events.lost && !world_is_new) return;
    if (events.lost) {
        machine.report((program.on_enter.empty() ? program.on_exit : program.on_enter).begin()->second,
                       "the world lost events, so a body may have crossed a trigger unseen; raise "
                       "MemoryOptions::events");
    }

    std::set<Visit> present;
    for (const Overlap& overlap : machine.scene.world().overlaps()) add_visits(machine, overlap, present);
    std::set<Visit> seen = present;
    for (const TriggerEvent& event : events.triggers) {
        if (event.phase == Phase::Begin) add_visits(machine, event.overlap, seen);
    }
    const std::set<Visit> before = std::exchange(machine.state.visits, present);
    seen.insert(before.begin(), before.end());
    for (const Visit& visit : seen) {
        if (!before.contains(visit)) announce(machine, program.on_enter, visit);
        if (!present.contains(visit)) announce(machine, program.on_exit, visit);
    }
}

}  // namespace cairn::gltf::graph
