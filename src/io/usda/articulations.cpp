/// The roots of articulations, and the pairs of their bodies that do not collide.
#include "io/usda/draft.hpp"

namespace cairn::usda {
namespace {

/// A scene may name many bodies of a tree as its root, and bodies that have none. USD wants one for each.
class RootFinder {
public:
    explicit RootFinder(const Draft& draft)
        : draft_(draft),
          resolved_(draft.resolved),
          joints_at_(resolved_.bodies.size()),
          taken_(joints_at_.size()) {
        for (std::uint32_t joint = 0; joint < resolved_.joints.size(); ++joint) {
            for (const std::optional<std::uint32_t> side :
                 {resolved_.joints[joint].a, resolved_.joints[joint].b}) {
                if (side && draft.joints[joint].can_link) joints_at_[*side].push_back(joint);
            }
        }
    }

    /// Readers look for links only at and below a root, so a static base passes it to those that hang from
    /// it.
    void add(std::uint32_t body, bool self_collision) {
        if (resolved_.bodies[body].motion != Motion::Static) return add_tree(body, self_collision);
        for (const std::uint32_t joint : joints_at_[body])
            add_tree(other_side(joint, body).value(), self_collision);
    }

    struct Root {
        NodeIndex node;
        Prim* prim;
        bool self_collision;
    };
    std::vector<Root> roots;

private:
    [[nodiscard]] std::optional<std::uint32_t> other_side(std::uint32_t joint, std::uint32_t body) const {
        const IndexedJoint& both = resolved_.joints[joint];
        return both.a == body ? both.b : both.a;
    }

    /// Returns whether it is free to be a link.
    bool take(std::uint32_t body) {
        if (taken_[body] || resolved_.bodies[body].motion != Motion::Dynamic) return false;
        return taken_[body] = true;
    }

    /// A root on a body means a floating base, so one that is fixed to the world has it on that joint.
    void add_tree(std::uint32_t body, bool self_collision) {
        if (joints_at_[body].empty() || !take(body)) return;
        std::optional<std::uint32_t> anchor;
        std::vector<std::uint32_t> links{body};
        for (std::size_t next = 0; next < links.size(); ++next) {
            for (const std::uint32_t joint : joints_at_[links[next]]) {
                const std::optional<std::uint32_t> other = other_side(joint, links[next]);
                if (other && take(*other)) links.push_back(*other);
                if (!other && !anchor) anchor = joint;
            }
        }
        const NodeIndex node = anchor ? resolved_.joint_nodes[*anchor] : resolved_.body_nodes[body];
        roots.push_back(
            {node, anchor ? draft_.joints[*anchor].prim : draft_.nodes[node].prim, self_collision});
    }

    const Draft& draft_;
    const ResolvedScene& resolved_;
    std::vector<std::vector<std::uint32_t>> joints_at_;
    std::vector<bool> taken_;
};

void write_roots(Draft& draft) {
    RootFinder finder(draft);
    for (const IndexedArticulation& articulation : draft.resolved.articulations) {
        for (const std::uint32_t body : articulation.roots) finder.add(body, articulation.self_collision);
    }
    // USD allows no root below another, which takes in the bodies there anyway.
    std::vector<bool> is_root(draft.nodes.size()), is_covered(draft.nodes.size());
    for (const RootFinder::Root& root : finder.roots)
        is_root[root.node] = root.prim == draft.nodes[root.node].prim;
    for (const NodeIndex node : draft.hierarchy.order()) {
        if (const std::optional<NodeIndex> parent = draft.scene.nodes[node].parent)
            is_covered[node] = is_covered[*parent] || is_root[*parent];
    }
    for (const auto& [node, prim, self_collision] : finder.roots) {
        if (is_covered[node]) continue;
        prim->apply("PhysicsArticulationRootAPI");
        if (self_collision) continue;
        prim->apply("PhysxArticulationAPI");
        prim->set("bool physxArticulation:enabledSelfCollisions", "false");
        draft.note_physx(node, "setting for self-collision");
    }
}

void write_ignored_pairs(Draft& draft) {
    const auto prim_of = [&](std::size_t body) { return draft.nodes[draft.resolved.body_nodes[body]].prim; };
    std::vector<std::vector<std::string>> ignored(draft.resolved.bodies.size());
    for (const IndexedArticulation& articulation : draft.resolved.articulations) {
        for (const auto [a, b] : articulation.ignored_pairs) ignored[a].push_back(prim_of(b)->path());
    }
    for (std::size_t body = 0; body < ignored.size(); ++body) {
        if (ignored[body].empty()) continue;
        prim_of(body)->apply("PhysicsFilteredPairsAPI");
        prim_of(body)->set("rel physics:filteredPairs", ignored[body]);
    }
}

}  // namespace

void write_articulations(Draft& draft) {
    write_roots(draft);
    write_ignored_pairs(draft);
}

}  // namespace cairn::usda
