/// A world as a scene description.
#include <cairn/scene_desc.hpp>
#include <map>

#include "scene/placement.hpp"
#include "scene/record/flipbook.hpp"
#include "scene/record/frames.hpp"
#include "scene/record/identity.hpp"
#include "scene/record/stand_ins.hpp"

namespace cairn::core::scene {
namespace {

std::string material_identity(const Material& m) {
    return identity_of(m.friction, m.static_friction.value_or(-1), m.restitution, m.rolling_resistance,
                       m.friction_combine, m.restitution_combine);
}

std::string joint_identity(const SixAxisJoint& joint) {
    std::string identity =
        identity_of(joint.distance_axes, joint.cone_includes_twist, joint.twist.value_or(Coordinate::X));
    const auto add = [&](const Freedom& freedom) {
        const Drive& d = freedom.drive;
        identity += identity_of(freedom.limit, d.stiffness, d.damping, d.position, d.velocity, d.effort,
                                d.max_force, d.rated_speed, d.per_mass);
    };
    for (const Freedom& freedom : joint.linear) add(freedom);
    for (const Freedom& freedom : joint.angular) add(freedom);
    add(joint.distance);
    add(joint.cone);
    return identity;
}

NodeDesc node_of_body(const BodyDesc& body) {
    const Transform transform{body.position, body.rotation};
    const Velocity velocity =
        to_node_axes(place(Placement{}, transform), {body.linear_velocity, body.angular_velocity});
    return {.transform = transform,
            .visible = body.enabled,
            .body = NodeBody{.motion = body.motion,
                             .linear_velocity = velocity.linear,
                             .angular_velocity = velocity.angular,
                             .mass = {body.mass, body.center_of_mass, body.inertia, body.inertia_rotation},
                             .linear_damping = body.linear_damping,
                             .angular_damping = body.angular_damping,
                             .gravity_scale = body.gravity_scale,
                             .lock_translation = body.lock_translation,
                             .lock_rotation = body.lock_rotation,
                             .sleep_threshold = body.sleep_threshold,
                             .may_sleep = body.may_sleep,
                             .asleep = body.asleep,
                             .enabled = body.enabled,
                             .continuous = body.continuous,
                             .report_sleep = body.report_sleep}};
}

class WorldDescriber {
public:
    explicit WorldDescriber(SceneDesc& desc)
        : desc_(desc),
          shapes_(desc.shapes),
          materials_(desc.materials),
          filters_(desc.filters),
          rules_(desc.joint_rules) {}

    void add_bodies(const World& world) {
        const std::vector<Body> handles = world.bodies();
        const std::vector<BodyDesc> bodies = world.descriptions(handles);
        node_of_.resize(handles.empty() ? 0 : handles.back().index + 1);
        desc_.nodes.reserve(bodies.size());
        for (std::size_t i = 0; i < bodies.size(); ++i)
            node_of_[handles[i].index] = desc_.add_node(node_of_body(bodies[i]));
        bare_.reserve(bodies.size());
        for (NodeIndex node = 0; node < bodies.size(); ++node) add_colliders(node, bodies[node]);
        add_stand_ins(desc_, bare_);
    }

    void add_joints(const World& world) {
        const std::vector<Joint> handles = world.joints();
        const std::vector<JointState> states = world.states(handles);
        for (std::size_t i = 0; i < handles.size(); ++i) {
            const JointDesc joint = world.description(handles[i]);
            const auto& axes = std::get<SixAxisJoint>(joint.type);
            const NodeIndex a = add_anchor(joint.a, joint.frame_a), b = add_anchor(joint.b, joint.frame_b);
            desc_.nodes[a].joints.push_back(
                {.connected = b,
                 .rules = rules_.find_or_make(joint_identity(axes), [&] { return JointRules{joint.type}; }),
                 .collide_connected = joint.collide_connected,
                 .break_force = joint.break_force,
                 .break_torque = joint.break_torque,
                 .enabled = joint.enabled && !states[i].broken,
                 .passive = joint.passive,
                 .closes_loop = joint.closes_loop});
        }
    }

    /// No node stands for the world, so each of its branches gets a root of its own.
    void add_articulations(const World& world) {
        for (const Articulation articulation : world.articulations()) {
            const ArticulationDesc desc = world.description(articulation);
            NodeArticulation settings{desc.self_collision};
            for (const auto& [a, b] : desc.ignored_pairs)
                settings.ignored_pairs.push_back({node_of_[a.index], node_of_[b.index]});
            if (desc.root != Body{}) {
                desc_.nodes[node_of_[desc.root.index]].articulation = settings;
                continue;
            }
            for (const Joint joint : world.layout(articulation).joints) {
                const JointDesc ends = world.description(joint);
                if (std::min(ends.a, ends.b) == Body{})
                    desc_.nodes[node_of_[std::max(ends.a, ends.b).index]].articulation = settings;
            }
        }
    }

private:
    void add_colliders(NodeIndex node, const BodyDesc& body) {
        // A node's triggers report as one, so each group after the first needs a node.
        std::map<std::uint32_t, NodeIndex> groups;
        for (const ColliderDesc& collider : body.colliders) {
            const NodeCollider made = collider_of(collider);
            if (collider.trigger) {
                const auto [group, is_new] = groups.try_emplace(collider.trigger_group, node);
                if (is_new && groups.size() > 1) group->second = desc_.add_node({.parent = node});
                desc_.nodes[group->second].colliders.push_back(made);
                continue;
            }
            desc_.nodes[node].colliders.push_back(made);
            const Affine in_node = affine_of(made.pose);
            bare_.push_back({node, collider.shape, in_node,
                             affine_of({body.position, body.rotation}) * in_node, body.motion, node});
        }
    }

    NodeCollider collider_of(const ColliderDesc& collider) {
        NodeCollider made{
            .geometry = SharedShape{shapes_.find_or_add(shape_identity(collider.shape), collider.shape)},
            .pose = {collider.position, collider.rotation},
            .material = materials_.find_or_add(material_identity(collider.material), collider.material),
            .density = collider.density,
            .surface_velocity = collider.surface_velocity,
            .reports = collider.reports,
            .trigger = collider.trigger};
        if (const std::string filter = identity_of(collider.filter); filter != identity_of(Filter{}))
            made.filter = filters_.find_or_add(filter, collider.filter);
        return made;
    }

    NodeIndex add_anchor(Body body, const Pose& frame) {
        NodeDesc anchor{.transform = {frame.position, frame.rotation}};
        if (body != Body{}) anchor.parent = node_of_[body.index];
        return desc_.add_node(std::move(anchor));
    }

    SceneDesc& desc_;
    SharedList<Shape> shapes_;
    SharedList<Material> materials_;
    SharedList<Filter> filters_;
    SharedList<JointRules> rules_;
    std::vector<NodeIndex> node_of_;  ///< By the index of a body's handle.
    std::vector<BareCollider> bare_;
};

}  // namespace
}  // namespace cairn::core::scene

cairn::SceneDesc cairn::describe(const World& world) {
    SceneDesc desc{.settings = world.settings()};
    core::scene::WorldDescriber describer(desc);
    describer.add_bodies(world);
    describer.add_joints(world);
    describer.add_articulations(world);
    if (!world.vehicles().empty() || !world.characters().empty()) {
        desc.notices.push_back(
            {.kind = NoticeKind::Unsupported,
             .message = "a scene has no place for vehicles and characters, so only their bodies are kept"});
    }
    if (std::ranges::any_of(world.bodies(), [&](Body body) { return !world.fragments(body).empty(); })) {
        desc.notices.push_back(
            {.kind = NoticeKind::Unsupported,
             .message = "a scene has no place for breakable bodies, so those that are whole stay whole"});
    }
    if (!world.deformables().empty()) core::scene::add_surfaces(desc, world);
    if (!world.particle_groups().empty() || world.wind())
        desc.notices.push_back(
            {.kind = NoticeKind::Unsupported, .message = "a scene has no place for particles and wind"});
    if (world.origin() != Vec3d{}) {
        desc.notices.push_back(
            {.kind = NoticeKind::Unsupported,
             .message = "the world's origin has been shifted, and positions are from there"});
    }
    return desc;
}
