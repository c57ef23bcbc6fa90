#include "world/articulation_model.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

namespace cairn::core {
namespace {

/// From the kind with the fewest degrees of freedom on.
constexpr std::pair<LinkJoint, u32> link_joints[] = {{LinkJoint::Fixed, 0},  {LinkJoint::Hinge, twist_axis},
                                                     {LinkJoint::Slider, 0}, {LinkJoint::Slider, 1},
                                                     {LinkJoint::Slider, 2}, {LinkJoint::Ball, twist_axis}};

u32 axes_held_at_zero(const JointEdit& joint) {
    u32 held = has(joint.record.options, joint_option::pinned) ? linear_axis_bits : 0;
    for (u32 k = 0; k < lockable_axes; ++k) {
        if (has(joint.record.locked, 1u << k) && joint.axes[k].low == 0) held |= 1u << k;
    }
    return held;
}

class TreeFinder {
public:
    TreeFinder(const Registry& bodies, const JointRegistry& joints, const std::function<bool(u32)>& is_taken)
        : bodies_(bodies), joints_(joints), is_taken_(is_taken) {}

    ArticulationModel from(u32 root) {
        if (is_base(root)) {
            grow_on(root, root == world_body ? joints_.joints() : joints_in_order(root));
        } else if (!is_ruled_out(root)) {
            add({.body = root});
            grow();
            if (const auto anchor = find_anchor()) grow_on(anchor->first, {anchor->second});
        }
        if (!model_.links.empty() && model_.links.back().joint == none) model_.links.clear();
        model_.root = root;
        return model_;
    }

private:
    [[nodiscard]] bool is_base(u32 body) const {
        return bodies_.body(body).desc.motion == Motion::Static && bodies_.body(body).desc.enabled &&
               !bodies_.breakables().contains(body);
    }

    [[nodiscard]] bool is_ruled_out(u32 body) const {
        return is_taken_(body) || bodies_.breakables().contains(body) ||
               obstacle_to_linking(bodies_.body(body).desc, bodies_.body(body).mass);
    }

    [[nodiscard]] std::vector<u32> joints_in_order(u32 body) const {
        std::vector<u32> ids(joints_.joints_of(body).begin(), joints_.joints_of(body).end());
        std::ranges::sort(ids);
        return ids;
    }

    /// Without its body and parent.
    [[nodiscard]] std::optional<LinkModel> link_on(u32 joint) const {
        for (const auto& [kind, axis] : link_joints) {
            const LinkModel link = {.joint = joint, .kind = kind, .axis = axis};
            if (can_hold(joints_.model(joint), link)) return link;
        }
        return std::nullopt;
    }

    void add(const LinkModel& link) {
        places_[link.body] = u32(model_.links.size());
        model_.links.push_back(link);
    }

    void add_children(u32 body, u32 place, const std::vector<u32>& joints) {
        for (const u32 id : joints) {
            const JointModel& joint = joints_.model(id);
            const u32 child = joint.other_body(body);
            if (joint.other_body(child) != body || places_.contains(child) || is_ruled_out(child)) continue;
            if (const auto link = link_on(id)) add({child, place, id, link->kind, link->axis});
        }
    }

    void grow() {
        for (u32 place = 0; place < model_.links.size(); ++place)
            add_children(model_.links[place].body, place, joints_in_order(model_.links[place].body));
    }

    void grow_on(u32 base, const std::vector<u32>& joints) {
        model_ = {.base = base};
        places_.clear();
        add_children(base, none, joints);
        grow();
    }

    /// The base and the joint to it that are nearest to the root. Any others close loops.
    [[nodiscard]] std::optional<std::pair<u32, u32>> find_anchor() const {
        for (const LinkModel& link : model_.links) {
            for (const u32 id : joints_in_order(link.body)) {
                const u32 other = joints_.model(id).other_body(link.body);
                if (is_base(other) && link_on(id)) return std::pair(other, id);
            }
        }
        return std::nullopt;
    }

    const Registry& bodies_;
    const JointRegistry& joints_;
    const std::function<bool(u32)>& is_taken_;
    ArticulationModel model_;
    std::unordered_map<u32, u32> places_;
};

}  // namespace

u32 LinkModel::dof_count() const {
    return kind == LinkJoint::Free ? free_dofs : kind == LinkJoint::Ball ? 3 : u32(kind != LinkJoint::Fixed);
}

std::vector<u32> ArticulationModel::depth_first() const {
    // A link's turn comes after its parent's, and after all that hangs on its elder siblings.
    std::vector<u32> sizes(links.size(), 1);
    for (std::size_t i = links.size(); i-- > 0;) {
        if (links[i].parent != none) sizes[links[i].parent] += sizes[i];
    }
    std::vector<u32> order(links.size()), next(links.size());
    u32 next_root = 0;
    for (u32 i = 0; i < links.size(); ++i) {
        u32& turn = links[i].parent == none ? next_root : next[links[i].parent];
        order[turn] = i;
        next[i] = turn + 1;
        turn += sizes[i];
    }
    return order;
}

const char* obstacle_to_linking(const BodyDesc& desc, const MassProperties& mass) {
    const auto any_of = [](const Axes& axes) { return axes.x || axes.y || axes.z; };
    if (!desc.enabled) return "cannot be disabled";
    if (desc.motion != Motion::Dynamic) return "cannot be kinematic, nor change its motion";
    if (any_of(desc.lock_translation) || any_of(desc.lock_rotation)) return "cannot have locked axes";
    if (std::max({mass.mass, mass.inertia.x, mass.inertia.y, mass.inertia.z}) == infinity)
        return "cannot have an infinite mass or inertia";
    return nullptr;
}

bool can_hold(const JointModel& joint, const LinkModel& link) {
    const JointEdit form = edit_of(joint, 0);
    if (!joint.enabled || joint.closes_loop || has(form.record.options, joint_option::breakable))
        return false;
    const u32 own_axes = ((1u << link.dof_count()) - 1) << link.axis;
    if (!has(axes_held_at_zero(form) | own_axes, linear_axis_bits | angular_axis_bits)) return false;
    if (link.kind == LinkJoint::Ball) return joint.passive.rest == 0;

    // Without a swing, the cone is at zero unless it includes the twist.
    const u32 rules = form.record.limited | form.record.driven;
    const bool cone_acts =
        form.axes[cone_axis].low > 0 || (link.kind == LinkJoint::Hinge && joint.cone_includes_twist);
    return !has(rules, 1u << distance_axis) && !(has(rules, 1u << cone_axis) && cone_acts);
}

ArticulationModel grow_tree(u32 root, const Registry& bodies, const JointRegistry& joints,
                            const std::function<bool(u32)>& is_taken) {
    return TreeFinder(bodies, joints, is_taken).from(root);
}

}  // namespace cairn::core
