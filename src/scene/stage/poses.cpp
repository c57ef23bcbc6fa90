#include "scene/stage/poses.hpp"

#include <algorithm>

#include "scene/stage/sampling.hpp"

namespace cairn::core::scene::live {
namespace {

/// A pose comes back from a world within a few roundings of a float.
constexpr double pose_rounding = 3e-7;

bool is_same_rotation(Quat a, Quat b) {
    const Matrix m = to_matrix(a), n = to_matrix(b);
    return length(m.x - n.x) + length(m.y - n.y) <= 2 * pose_rounding;
}

/// Where a body's velocity takes it in a time, which may be negative.
Pose coasted(const BodyState& state, Vec3 center, double time) {
    if (!state.awake) return state.pose;
    const Vector spin = time * widen(state.velocity.angular);
    const double angle = length(spin);
    const Vec3 axis = narrow((angle > 0 ? std::sin(angle / 2) / angle : 0) * spin);
    const Matrix now = to_matrix(state.pose.rotation);
    const Matrix then = to_matrix({axis.x, axis.y, axis.z, float(std::cos(angle / 2))}) * now;
    const Vector shift = time * widen(state.velocity.linear) + now * widen(center) - then * widen(center);
    return {narrow(widen(state.pose.position) + shift), to_quat(then)};
}

/// Of the bodies that are still in the world.
std::map<NodeIndex, BodyState> read_bodies(const Rig& rig, const World& world, std::vector<NodeIndex> nodes) {
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    std::erase_if(nodes, [&](NodeIndex node) { return !world.contains(rig.parts[node].body); });
    if (nodes.empty()) return {};

    std::vector<Body> bodies(nodes.size());
    std::ranges::transform(nodes, bodies.begin(), [&](NodeIndex node) { return rig.parts[node].body; });
    const std::vector<BodyState> states = world.states(bodies);
    std::map<NodeIndex, BodyState> by_node;
    for (std::size_t i = 0; i < nodes.size(); ++i) by_node.emplace_hint(by_node.end(), nodes[i], states[i]);
    return by_node;
}

std::vector<Placement> blended_placements(const Rig& rig, const Glides& glides, double alpha) {
    std::vector<const Transform*> starts(rig.placements.size());
    for (const Glide& glide : glides) starts[glide.node] = &glide.from;
    std::vector<Placement> placements = rig.placements;
    std::vector<bool> changed(placements.size());
    for (const NodeIndex index : rig.hierarchy().order()) {
        const NodeDesc& node = rig.desc.nodes[index];
        changed[index] = starts[index] != nullptr || (node.parent && changed[*node.parent]);
        if (!changed[index]) continue;
        placements[index] =
            place(node.parent ? placements[*node.parent] : Placement{},
                  starts[index] ? blend(*starts[index], node.transform, alpha) : node.transform);
    }
    return placements;
}

}  // namespace

Placement carried(const Placement& node, const Placement& body, const Pose& pose) {
    if (&node == &body) return node.at(pose);
    const Matrix turn = to_matrix(pose.rotation) * transpose(body.rotation);
    return {widen(pose.position) + turn * (node.position - body.position), turn * node.rotation, node.stretch,
            node.mirror};
}

Survey::Survey(const Rig& rig, const World& world, std::span<const NodeIndex> nodes) : rig_(rig) {
    std::vector<NodeIndex> carriers;
    for (const NodeIndex node : nodes) {
        for (const std::optional<NodeIndex> each : {std::optional(node), rig.desc.nodes[node].parent}) {
            if (each && rig.role(*each).carrier) carriers.push_back(*rig.role(*each).carrier);
        }
    }
    states_ = read_bodies(rig, world, std::move(carriers));
}

const BodyState* Survey::state(NodeIndex node) const {
    const auto found = states_.find(node);
    return found == states_.end() ? nullptr : &found->second;
}

Placement Survey::placement(std::optional<NodeIndex> node) const {
    if (!node) return {};
    const std::optional<NodeIndex> carrier = rig_.role(*node).carrier;
    const BodyState* now = carrier ? state(*carrier) : nullptr;
    if (now == nullptr) return rig_.placements[*node];
    return carried(rig_.placements[*node], rig_.placements[*carrier], now->pose);
}

Decomposed Survey::transform(NodeIndex node) const {
    const Transform& described = rig_.desc.nodes[node].transform;
    if (state(node) == nullptr) return {described};
    const Placement parent = placement(rig_.desc.nodes[node].parent), own = placement(node);
    const Placement expected = place(parent, described);
    const bool stayed = length(expected.position - own.position) <= pose_rounding * length(own.position);
    if (stayed && is_same_rotation(to_quat(expected.rotation), to_quat(own.rotation))) return {described};

    Decomposed found = transform_in(parent, own);
    if (!inverse(parent.affine())) return {described, false};
    if (stayed) found.transform.translation = described.translation;
    const Vector scale = widen(described.scale);
    if (length(widen(found.transform.scale) - scale) <= scale_tolerance * length(scale))
        found.transform.scale = described.scale;
    return found;
}

Transform transform_now(const Rig& rig, const World& world, NodeIndex node) {
    if (!rig.is_loose(node)) return rig.desc.nodes[node].transform;
    return Survey(rig, world, node).transform(node).transform;
}

void lead_followers(const Rig& rig, World& world, double dt) {
    const Survey survey(rig, world, rig.cast.followers);
    for (const NodeIndex node : rig.cast.followers) {
        const NodeIndex carrier = *rig.role(node).carrier;
        const BodyState* state = survey.state(carrier);
        if (state == nullptr || !state->awake || !world.contains(rig.parts[node].body)) continue;
        const Pose ahead = coasted(*state, world.mass_properties(rig.parts[carrier].body).center_of_mass, dt);
        world.move_to(rig.parts[node].body,
                      carried(rig.placements[node], rig.placements[carrier], ahead).pose());
    }
}

std::vector<Mat4> world_matrices(const Rig& rig, const World& world, const Glides& glides, double dt,
                                 double alpha) {
    std::vector<Body> bodies;
    std::vector<std::optional<std::size_t>> places(rig.parts.size());
    for (NodeIndex node = 0; node < places.size(); ++node) {
        if (!rig.is_body(node) || !world.contains(rig.parts[node].body)) continue;
        places[node] = bodies.size();
        bodies.push_back(rig.parts[node].body);
    }
    std::vector<BodyState> states = world.states(bodies);
    std::vector<Placement> blended;
    if (alpha < 1) {
        for (std::size_t i = 0; i < states.size(); ++i)
            states[i].pose =
                coasted(states[i], world.mass_properties(bodies[i]).center_of_mass, (alpha - 1) * dt);
        if (!glides.empty()) blended = blended_placements(rig, glides, alpha);
    }

    const std::vector<Placement>& placements = blended.empty() ? rig.placements : blended;
    std::vector<Mat4> matrices(placements.size());
    for (NodeIndex node = 0; node < matrices.size(); ++node) {
        const std::optional<NodeIndex> anchor = rig.layout->anchors[node];
        const std::optional<std::size_t> body = anchor ? places[*anchor] : std::nullopt;
        const Placement& own = placements[node];
        matrices[node] =
            to_mat4((body ? carried(own, placements[*anchor], states[*body].pose) : own).affine());
    }
    return matrices;
}

}  // namespace cairn::core::scene::live
