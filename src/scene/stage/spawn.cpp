#include "scene/stage/spawn.hpp"

#include <numeric>

#include "scene/checks.hpp"
#include "scene/stage/articulate.hpp"
#include "scene/stage/poses.hpp"

namespace cairn::core::scene::live {
namespace {

class Spawner {
public:
    Spawner(Rig& rig, World& world, NodeIndex first, Notices& notices)
        : rig_(rig),
          world_(world),
          resolver_(rig.resolver(rig.placements, notices)),
          first_(first),
          nodes_(rig.desc.nodes.size() - first),
          places_(nodes_.size()) {
        std::iota(nodes_.begin(), nodes_.end(), first);
    }

    void run(const Arrivals& arrivals) {
        describe_bodies(arrivals);
        for (const NodeIndex node : nodes_) describe_parts(node);
        add_bodies();
        bind_colliders();
        connect(rig_, world_, nodes_);
    }

private:
    BodyDesc& body_of(NodeIndex node) { return bodies_[places_[node - first_]]; }

    void describe_bodies(const Arrivals& arrivals) {
        for (const NodeIndex node : nodes_) {
            if (!rig_.is_body(node)) continue;
            places_[node - first_] = body_nodes_.size();
            body_nodes_.push_back(node);
        }
        bodies_.resize(body_nodes_.size());

        std::map<NodeIndex, Pose> displaced;
        for (const NodeIndex node : rig_.hierarchy().order()) {
            if (node < first_ || !rig_.is_body(node)) continue;
            const std::optional<Placement> elsewhere = start_of(node, arrivals, displaced);
            BodyDesc& body = body_of(node);
            body = resolve_body(rig_.desc.nodes[node], elsewhere.value_or(rig_.placements[node]));
            if (elsewhere) displaced[node] = elsewhere->pose();
            if (const auto arrival = arrivals.find(node); arrival != arrivals.end()) {
                body.linear_velocity = arrival->second.velocity.linear;
                body.angular_velocity = arrival->second.velocity.angular;
                body.asleep = false;  // what held it up may be gone
            }
            play_role(body, rig_.role(node));
        }
    }

    /// Empty if the body starts where its transforms say.
    [[nodiscard]] std::optional<Placement> start_of(NodeIndex node, const Arrivals& arrivals,
                                                    std::map<NodeIndex, Pose>& displaced) const {
        const Placement& described = rig_.placements[node];
        if (const auto arrival = arrivals.find(node); arrival != arrivals.end())
            return described.at(arrival->second.pose);

        const std::optional<NodeIndex> parent = rig_.desc.nodes[node].parent;
        const std::optional<NodeIndex> carrier = parent ? rig_.role(*parent).carrier : std::nullopt;
        if (!carrier) return std::nullopt;
        if (!displaced.contains(*carrier)) {
            if (!world_.contains(rig_.parts[*carrier].body)) return std::nullopt;
            displaced[*carrier] = world_.pose(rig_.parts[*carrier].body);
        }
        return carried(described, rig_.placements[*carrier], displaced[*carrier]);
    }

    void describe_parts(NodeIndex node) {
        Parts& parts = rig_.parts[node];
        parts.fitted = scale_of(rig_.placements[node]);
        if (!rig_.layout->owners[node].active) return;

        for (ResolvedCollider& collider : resolver_.colliders(node)) {
            Collider handle{};
            if (collider.body >= first_) {
                body_of(collider.body).colliders.push_back(std::move(collider.desc));
            } else if (const Body body = rig_.parts[collider.body].body; world_.contains(body)) {
                handle = world_.add_collider(body, collider.desc);
            }
            parts.colliders.push_back({collider.body, collider.slot, collider.source, handle});
        }
        for (std::uint32_t slot = 0; slot < rig_.desc.nodes[node].joints.size(); ++slot) {
            parts.joints.push_back({.resolved = resolver_.joint(node, slot)});
            const ResolvedJoint& joint = parts.joints.back().resolved;
            if (joint.parts.empty() || is_described_dynamic(joint.a) || is_described_dynamic(joint.b))
                continue;
            resolver_.notices.add(NoticeKind::Assumed, label(rig_.desc, node),
                                  "a joint does nothing until one of its bodies is dynamic");
        }
    }

    [[nodiscard]] bool is_described_dynamic(std::optional<NodeIndex> node) const {
        return node && rig_.desc.nodes[*node].body && rig_.desc.nodes[*node].body->motion == Motion::Dynamic;
    }

    void add_bodies() {
        if (bodies_.empty()) return;
        std::vector<Body> handles;
        try {
            handles = world_.add_bodies(bodies_);
        } catch (const Error& error) {
            if (error.code() == ErrorCode::InvalidArgument) name_the_bad_body();
            throw;
        }
        for (std::size_t i = 0; i < handles.size(); ++i) {
            rig_.parts[body_nodes_[i]].body = handles[i];
            rig_.body_nodes.note(handles[i].index, body_nodes_[i]);
        }
    }

    void name_the_bad_body() {
        for (const NodeIndex node : body_nodes_)
            about([&] { return label(rig_.desc, node); },
                  [&] { check_body(body_of(node), world_.settings()); });
    }

    /// A body lists its colliders in the order in which they were described.
    void bind_colliders() {
        std::vector<Collider> handles;
        std::vector<std::size_t> next;
        next.reserve(body_nodes_.size());
        for (const NodeIndex node : body_nodes_) {
            next.push_back(handles.size());
            for (const Collider handle : world_.colliders(rig_.parts[node].body)) handles.push_back(handle);
        }
        for (const NodeIndex node : nodes_) {
            for (BoundCollider& collider : rig_.parts[node].colliders) {
                if (collider.body >= first_)
                    collider.handle = handles[next[places_[collider.body - first_]]++];
                if (collider.handle != Collider{}) rig_.collider_nodes.note(collider.handle.index, node);
            }
        }
    }

    Rig& rig_;
    World& world_;
    Resolver resolver_;
    NodeIndex first_;
    std::vector<NodeIndex> nodes_;
    std::vector<std::size_t> places_;  ///< For each of those that is a body, in the two lists below.
    std::vector<NodeIndex> body_nodes_;
    std::vector<BodyDesc> bodies_;
};

bool can_connect(const Rig& rig, const World& world, const ResolvedJoint& joint) {
    bool dynamic = false;
    for (const std::optional<NodeIndex> side : {joint.a, joint.b}) {
        if (!side) continue;
        if (!world.contains(rig.parts[*side].body)) return false;
        dynamic = dynamic || rig.role(*side).motion == Motion::Dynamic;
    }
    return dynamic;
}

}  // namespace

void spawn(Rig& rig, World& world, NodeIndex first, const Arrivals& arrivals, Notices& notices) {
    Spawner(rig, world, first, notices).run(arrivals);
    articulate(rig, world, notices);
    rig.attach(rig.hierarchy().order());
}

void connect(Rig& rig, World& world, std::span<const NodeIndex> nodes) {
    std::vector<JointDesc> descs;
    std::vector<std::pair<NodeIndex, BoundJoint*>> owners;
    for (const NodeIndex node : nodes) {
        for (BoundJoint& joint : rig.parts[node].joints) {
            if (!joint.handles.empty() || !can_connect(rig, world, joint.resolved)) continue;
            for (JointDesc part : joint.resolved.parts) {
                if (joint.resolved.a) part.a = rig.parts[*joint.resolved.a].body;
                if (joint.resolved.b) part.b = rig.parts[*joint.resolved.b].body;
                descs.push_back(part);
                owners.emplace_back(node, &joint);
            }
        }
    }
    if (descs.empty()) return;
    const std::vector<Joint> handles = world.add_joints(descs);
    for (std::size_t i = 0; i < handles.size(); ++i) {
        owners[i].second->handles.push_back(handles[i]);
        rig.joint_nodes.note(handles[i].index, owners[i].first);
    }
}

void play_role(BodyDesc& body, const Role& role) {
    body.motion = role.motion;
    if (role.owner == Owner::Physics) return;
    body.linear_velocity = body.angular_velocity = {};
    body.asleep = false;
}

}  // namespace cairn::core::scene::live
