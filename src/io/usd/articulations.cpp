/// The roots of articulations, and their bases.
#include "io/usd/joint_types.hpp"
#include "io/usd/physics.hpp"

namespace cairn::usd {
namespace {

/// Whether the stage means it to be in an articulation's tree.
bool is_meant_to_link(const JointDraft& draft) {
    return draft.joint.enabled && !draft.joint.closes_loop &&
           !std::holds_alternative<DistanceJoint>(draft.type);
}

/// Why it cannot be, or nothing.
const char* obstacle_in(const Reading& in, const JointDraft& draft) {
    if (draft.joint.break_force != infinity || draft.joint.break_torque != infinity) return "it can break";
    for (const std::optional<NodeIndex> node : draft.bodies) {
        if (has_motion(in, node, Motion::Kinematic)) return "one of its bodies is kinematic";
    }
    const auto* general = std::get_if<SixAxisJoint>(&draft.type);
    const bool is_simple = !general || std::ranges::all_of(general->linear, is_shut);
    return is_simple ? nullptr : "it is no hinge, slider, ball or fixed joint";
}

/// To PhysX a fixed joint to the world only says that the base is fixed, so stages place a robot by its Xform
/// and leave that joint's frame at the origin.
void hold_base_in_place(Reading& in, JointDraft& draft) {
    if (!std::holds_alternative<FixedJoint>(draft.type) || (draft.bodies[0] && draft.bodies[1])) return;
    const std::size_t base = draft.bodies[0] ? 0 : 1;
    const Placement& wanted = draft.frames.at(base);
    Placement& ground = draft.frames.at(1 - base);
    constexpr double tolerance = 1e-4;
    const double gap = length(wanted.position - ground.position) +
                       length(wanted.rotation.x - ground.rotation.x) +
                       length(wanted.rotation.y - ground.rotation.y);
    if (gap <= tolerance) return;
    ground = wanted;
    in.note(NoticeKind::Assumed, draft.path, "its frames are apart, so it holds the base where that stands");
}

class ArticulationReader {
public:
    ArticulationReader(Reading& in, Base base, const std::vector<JointDraft>& joints) : in_(in), base_(base) {
        for (const JointDraft& joint : joints) {
            by_path_[joint.path] = &joint;
            for (const std::optional<NodeIndex> body : joint.bodies) {
                if (body) at_body_[*body].push_back(&joint);
            }
        }
    }

    void read(const UsdPhysicsArticulationDesc& desc) {
        const bool self_collision =
            in_.extension<bool>(in_.prim(desc.primPath),
                                {"physxArticulation:enabledSelfCollisions", "newton:selfCollisionEnabled"})
                .value_or(true);
        // The parser finds no root for a joint to a static collider.
        bool has_root = false;
        for (const SdfPath& path : desc.rootPrims.empty() ? SdfPathVector{desc.primPath} : desc.rootPrims) {
            const std::optional<NodeIndex> root = body_at(path);
            if (!root) continue;
            has_root = true;
            if (roots.contains(*root)) {
                if (roots[*root] != *root || path == desc.primPath)
                    in_.note(NoticeKind::Assumed, desc.primPath, "its bodies are already in an articulation");
            } else if (at_body_.contains(*root)) {
                add_trees(*root, self_collision);
            }
        }
        if (!has_root) in_.note(NoticeKind::Assumed, desc.primPath, "the articulation has no jointed bodies");
    }

    Roots roots;
    ByPath<std::size_t> turns;  ///< Of the trees' joints.
    PathSet released;
    std::vector<JointDraft> added;

private:
    /// The path is a body's, or that of a joint which holds one.
    [[nodiscard]] std::optional<NodeIndex> body_at(const SdfPath& path) const {
        if (const auto joint = by_path_.find(path); joint != by_path_.end()) {
            for (const std::optional<NodeIndex> body : joint->second->bodies) {
                if (is_dynamic(in_, body)) return body;
            }
        }
        const auto node = in_.nodes.find(path);
        return node != in_.nodes.end() && in_.scene.nodes[node->second].body ? std::optional(node->second)
                                                                             : std::nullopt;
    }

    /// What lies beyond a joint that no tree can hold is a tree of its own.
    void add_trees(NodeIndex first, bool self_collision) {
        for (beyond_ = {first}; !beyond_.empty();) {
            const NodeIndex root = beyond_.back();
            beyond_.pop_back();
            if (roots.contains(root)) continue;
            if (!has_motion(in_, root, Motion::Kinematic))
                in_.scene.nodes[root].articulation = NodeArticulation{.self_collision = self_collision};
            const std::vector<const JointDraft*> anchors = gather(root);
            if (root == first) choose_base(root, anchors);
        }
    }

    /// Finds the links, and returns the joints that hold them to what is not dynamic.
    std::vector<const JointDraft*> gather(NodeIndex root) {
        std::vector<const JointDraft*> anchors;
        roots[root] = root;
        // Each link that is still to visit, with the joint that leads to it.
        for (std::vector<std::pair<NodeIndex, const JointDraft*>> open{{root, nullptr}}; !open.empty();) {
            const auto [link, inward] = open.back();
            open.pop_back();
            if (inward) give_turn(*inward);
            const auto elders = std::ssize(open);
            for (const JointDraft* joint : at_body_[link]) {
                if (!is_meant_to_link(*joint)) continue;
                const bool links = can_link(*joint);
                const std::optional<NodeIndex> other = joint->bodies[joint->bodies[0] == link ? 1 : 0];
                if (!is_dynamic(in_, other)) {
                    anchors.push_back(joint);
                    if (links) give_turn(*joint);
                } else if (!links) {
                    beyond_.push_back(*other);
                } else if (roots.emplace(*other, root).second) {
                    open.emplace_back(*other, joint);
                }
            }
            std::reverse(open.begin() + elders, open.end());
        }
        return anchors;
    }

    void give_turn(const JointDraft& draft) { turns.try_emplace(draft.path, turns.size()); }

    /// Gives a notice if it cannot.
    bool can_link(const JointDraft& draft) {
        const char* obstacle = obstacle_in(in_, draft);
        if (obstacle && outsiders_.insert(draft.path).second) {
            in_.note(NoticeKind::Approximated, draft.path,
                     std::string("it is an ordinary joint, outside its articulation, since ") + obstacle);
        }
        return !obstacle;
    }

    void choose_base(NodeIndex root, const std::vector<const JointDraft*>& anchors) {
        const SdfPath path = in_.prim_of[root].GetPath();
        if (base_ == Base::Fixed && anchors.empty() && is_dynamic(in_, root)) {
            const Placement frame{in_.placements[root].position, in_.placements[root].rotation};
            added.push_back({path.AppendChild(TfToken("base")), {std::nullopt, root}, {frame, frame}});
        }
        if (base_ != Base::Floating) return;
        bool is_held = !is_dynamic(in_, root);
        for (const JointDraft* joint : anchors) {
            const bool is_weld = std::holds_alternative<FixedJoint>(joint->type);
            if (is_weld) released.insert(joint->path);
            is_held = is_held || !is_weld;
        }
        if (is_held)
            in_.note(NoticeKind::Assumed, path,
                     "the base cannot float, as it is not a fixed joint that holds it");
    }

    Reading& in_;
    Base base_;
    PathSet outsiders_;
    std::vector<NodeIndex> beyond_;
    ByPath<const JointDraft*> by_path_;
    std::unordered_map<NodeIndex, std::vector<const JointDraft*>> at_body_;
};

}  // namespace

Roots read_articulations(Reading& in, const Parsed& parsed, Base base, std::vector<JointDraft>& joints) {
    ArticulationReader reader(in, base, joints);
    for (const UsdPhysicsArticulationDesc& desc : parsed.articulations) reader.read(desc);
    if (base != Base::Auto && reader.roots.empty())
        in.notices.add(NoticeKind::Assumed, "",
                       "there is no articulation, so the choice of a base has no effect");
    std::erase_if(joints, [&](const JointDraft& joint) { return reader.released.contains(joint.path); });
    for (JointDraft& joint : joints) {
        const auto turn = reader.turns.find(joint.path);
        if (turn == reader.turns.end()) continue;
        joint.turn = turn->second;
        hold_base_in_place(in, joint);
    }
    joints.insert(joints.end(), reader.added.begin(), reader.added.end());
    return std::move(reader.roots);
}

}  // namespace cairn::usd
