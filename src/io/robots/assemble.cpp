#include "io/robots/assemble.hpp"

#include <set>

#include "io/robots/contacts.hpp"
#include "io/robots/masses.hpp"
#include "io/robots/parts.hpp"
#include "io/robots/welds.hpp"

namespace cairn::robots {
namespace {

JointType type_of(const LinkJoint& joint) {
    if (joint.kind == JointKind::Hinge) return HingeJoint{joint.limit, joint.drives[0]};
    if (joint.kind == JointKind::Slider) return SliderJoint{joint.limit, joint.drives[0]};
    SixAxisJoint ball{.cone = {joint.limit}, .cone_includes_twist = true};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        ball.linear[axis].limit = locked;
        ball.angular[axis].drive = joint.drives[axis];
    }
    return ball;
}

class Assembler {
public:
    explicit Assembler(Robot& robot)
        : robot_(robot),
          welds_(find_welds(robot)),
          bodies_(weigh_bodies(robot, welds_, robot.notices)),
          contacts_(plan_contacts(robot, welds_, robot.notices)),
          nodes_(robot.links.size()) {
        for (std::size_t i = 1; i < robot.links.size(); ++i) {
            names_.insert(robot.links[i].name);
            for (const LinkJoint& joint : robot.links[i].joints) names_.insert(joint.name);
        }
    }

    SceneDesc run() {
        scene_.settings = robot_.settings;
        scene_.filters = contacts_.filters;
        top_ = scene_.add_node({.name = if_unused(robot_.name)});
        for (std::size_t i = 1; i < robot_.links.size(); ++i) add_link(i);
        add_parts();
        add_articulations();
        for (const Loop& loop : robot_.loops) add_loop(loop);
        for (const Motor& motor : robot_.motors)
            scene_.actuators.emplace_back(motor.actuator).joint = nodes_[motor.link].joints[motor.joint];
        scene_.notices = robot_.notices.list();
        scene_.source = std::make_shared<const core::RobotSummary>(summary());
        return std::move(scene_);
    }

private:
    struct LinkNodes {
        NodeIndex own = 0;
        NodeIndex first_body = 0;  ///< Its own, or the massless one that its first joint moves.
        std::vector<NodeIndex> joints{};
    };

    /// Links and joints have the first claim to a name, so that it finds them.
    std::string if_unused(const std::string& name) { return names_.insert(name).second ? name : ""; }

    NodeIndex add_frame(std::string name, NodeIndex parent, const Frame& frame) {
        return scene_.add_node({.name = std::move(name), .parent = parent, .transform = to_transform(frame)});
    }

    /// The world's body is made when something needs it.
    NodeIndex node_of(std::size_t link) {
        if (link != 0) return nodes_[link].own;
        if (!world_)
            world_ = scene_.add_node({.name = if_unused("world"), .parent = top_, .body = bodies_[0]});
        return *world_;
    }

    void add_link(std::size_t index) {
        const Link& link = robot_.links[index];
        const bool is_head = welds_[index].head == index;
        const NodeIndex parent = link.parent == 0 && is_head ? top_ : node_of(link.parent);
        const NodeIndex node = add_frame(link.name, parent, link.frame);
        nodes_[index] = {node, node};
        if (is_head) scene_.nodes[node].body = bodies_[index];
        if (link.attachment == Attachment::Jointed) add_joints(index, parent);
    }

    /// The bodies between a link's joints start with its frame, and stand beside it in the tree.
    void add_joints(std::size_t index, NodeIndex parent) {
        const Link& link = robot_.links[index];
        LinkNodes& nodes = nodes_[index];
        const bool collide = !are_apart(link.parent, index);
        // A joint to the world needs the world's body only to be kept from colliding with it.
        const NodeIndex holder = collide ? parent : node_of(link.parent);
        std::optional<NodeIndex> last;
        for (const LinkJoint& joint : link.joints) {
            NodeIndex moved = nodes.own;
            if (&joint != &link.joints.back()) {
                moved = add_frame("after " + joint.name, parent, link.frame);
                scene_.nodes[moved].body = NodeBody{.mass = massless};
            }
            if (!last) nodes.first_body = moved;
            const NodeIndex a = last ? add_frame(joint.name, *last, joint.frame)
                                     : add_frame(joint.name, holder, link.frame * joint.frame);
            const NodeIndex b = add_frame("", moved, joint.frame * start_motion(joint));
            NodeJoint& added = join(a, b, type_of(joint));
            added.collide_connected = collide && link.joints.size() == 1;
            added.passive = joint.passive;
            nodes.joints.push_back(a);
            last = moved;
        }
    }

    NodeJoint& join(NodeIndex a, NodeIndex b, const JointType& type) {
        scene_.add_joint(a, b, type);
        return scene_.nodes[a].joints.back();
    }

    [[nodiscard]] bool are_apart(std::size_t a, std::size_t b) const {
        return contacts_.apart.contains(std::minmax(welds_[a].head, welds_[b].head));
    }

    void add_parts() {
        PartWriter writer(scene_);
        for (std::size_t i = 0; i < robot_.parts.size(); ++i) {
            const Part& part = robot_.parts[i];
            if (!part.appearance && !part.collides) continue;
            std::string name = if_unused(part.name);
            // Notices about a collider go by its node's name.
            if (const std::string& link = robot_.links[part.link].name; name.empty() && !link.empty())
                name = (part.collides ? "collider of " : "visual of ") + link;
            const NodeIndex node = add_frame(std::move(name), node_of(part.link), part.frame);
            scene_.nodes[node].transform.scale = part.scale;
            core::scene::about([&] { return robot_.links[part.link].label; },
                               [&] { writer.write(part, contacts_.part_filters[i], node); });
        }
        for (std::size_t i = 0; i < robot_.links.size(); ++i) {
            for (const auto& [name, frame] : robot_.links[i].sites) {
                if (!if_unused(name).empty()) add_frame(name, node_of(i), frame);
            }
        }
    }

    std::optional<NodeArticulation>& articulation_of(std::size_t link) {
        return scene_.nodes[nodes_[welds_[link].root].first_body].articulation;
    }

    /// A free body with no joints stays an ordinary one.
    void add_articulations() {
        for (std::size_t i = 1; i < robot_.links.size(); ++i) {
            if (robot_.links[i].attachment == Attachment::Jointed)
                articulation_of(i) = NodeArticulation{.self_collision = robot_.self_collision};
        }
        for (const auto& [upper, lower] : contacts_.apart) {
            const Link& link = robot_.links[lower];
            if (link.joints.size() == 1 && welds_[link.parent].head == upper) continue;
            articulation_of(lower)->ignored_pairs.push_back({nodes_[upper].own, nodes_[lower].own});
        }
    }

    void add_loop(const Loop& loop) {
        const NodeIndex a = add_frame(if_unused(loop.name), node_of(loop.a), loop.frame_a);
        NodeJoint& added = join(a, add_frame("", node_of(loop.b), loop.frame_b), loop.type);
        added.collide_connected = !are_apart(loop.a, loop.b);
        added.enabled = loop.enabled;
        added.closes_loop = true;
    }

    [[nodiscard]] core::RobotSummary summary() const {
        core::RobotSummary summary = robot_.summary;
        Inertia whole;
        for (std::size_t i = 1; i < robot_.links.size(); ++i) {
            const Inertia& inertia = robot_.links[i].inertia;
            summary.links.push_back({nodes_[i].own, static_cast<float>(inertia.mass)});
            whole = whole + welds_[i].in_world * inertia;
        }
        summary.mass = static_cast<float>(whole.mass);
        summary.center_of_mass = narrow(whole.center);
        return summary;
    }

    Robot& robot_;
    std::vector<Weld> welds_;
    std::vector<NodeBody> bodies_;
    ContactPlan contacts_;
    std::vector<LinkNodes> nodes_;
    std::set<std::string> names_;
    NodeIndex top_ = 0;
    std::optional<NodeIndex> world_;
    SceneDesc scene_;
};

}  // namespace

SceneDesc assemble(Robot robot) {
    mend_inertias(robot);
    return Assembler(robot).run();
}

}  // namespace cairn::robots
