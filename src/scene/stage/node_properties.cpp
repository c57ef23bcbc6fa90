/// A node's transform, its place in the tree, what it shows, and its motion.
#include <algorithm>

#include "geometry/refusal.hpp"
#include "scene/checks.hpp"
#include "scene/deform.hpp"
#include "scene/stage/poses.hpp"
#include "scene/stage/property_group.hpp"

namespace cairn::core::scene::live {
namespace {

using NodeGroup = PropertyGroup<NodeDesc>;
using MotionGroup = PropertyGroup<NodeBody>;

template <class Part>
void add_transform_part(const NodeGroup& nodes, std::string_view name, PropertyType type,
                        Part Transform::*part, Part (*convert)(Numbers)) {
    PropertyKind& kind = nodes.add(name, type);
    kind.read = [part](const Rig& rig, const World& world, Indices at) {
        return value_of(transform_now(rig, world, at.i).*part);
    };
    kind.write = [part, convert](Edit& edit, Indices at, Numbers value) {
        Transform transform = edit.manner == Manner::Direct ? transform_now(edit.rig(), edit.world(), at.i)
                                                            : edit.rig().desc.nodes[at.i].transform;
        transform.*part = convert(value);
        edit.move(at.i, transform);
    };
}

void add_transforms(const NodeGroup& nodes) {
    add_transform_part(nodes, "/translation", PropertyType::Float3, &Transform::translation, vec3_of);
    add_transform_part(nodes, "/rotation", PropertyType::Float4, &Transform::rotation, quat_of);
    add_transform_part(nodes, "/scale", PropertyType::Float3, &Transform::scale, vec3_of);
    nodes.add("/matrix", PropertyType::Float4x4).read = [](const Rig& rig, const World& world, Indices at) {
        return value_of(to_mat4(to_affine(transform_now(rig, world, at.i))));
    };
    nodes.add("/globalMatrix", PropertyType::Float4x4).read = [](const Rig& rig, const World& world,
                                                                 Indices at) {
        return value_of(to_mat4(Survey(rig, world, at.i).placement(at.i).affine()));
    };
}

void add_reference(const NodeGroup& nodes, std::string_view name,
                   std::optional<std::uint32_t> NodeDesc::*field) {
    PropertyKind& kind = nodes.add(name, PropertyType::Int);
    kind.exists = [field](const Rig& rig, Indices at) {
        return at.i < rig.desc.nodes.size() && rig.desc.nodes[at.i].*field;
    };
    kind.read = [field](const Rig& rig, const World&, Indices at) {
        return value_of(*(rig.desc.nodes[at.i].*field));
    };
}

void add_children(const NodeGroup& nodes) {
    nodes.add("/children.length", PropertyType::Int).read = [](const Rig& rig, const World&, Indices at) {
        return value_of(double(rig.hierarchy().children(at.i).size()));
    };
    PropertyKind& child = nodes.add("/children/{}", PropertyType::Int);
    child.exists = [](const Rig& rig, Indices at) {
        return at.i < rig.desc.nodes.size() && at.j < rig.hierarchy().children(at.i).size();
    };
    child.read = [](const Rig& rig, const World&, Indices at) {
        return value_of(rig.hierarchy().children(at.i)[at.j]);
    };
}

Value weights_of(const SceneDesc& desc, NodeIndex node) {
    const std::span<const float> given = morph_weights(desc, desc.nodes[node]);
    Value weights(given.begin(), given.end());
    weights.resize(morph_target_count(desc, node));
    return weights;
}

void set_weights(Edit& edit, NodeIndex node, Numbers value) {
    std::vector<float> weights(value.begin(), value.end());
    if (std::ranges::any_of(weights, [](float weight) { return std::isinf(weight); }))
        refuse("a weight must be finite");
    edit.set(edit.rig().desc.nodes[node].weights, std::move(weights));
}

void add_weights(const NodeGroup& nodes) {
    const auto has_target = [](const Rig& rig, Indices at) {
        return at.i < rig.desc.nodes.size() && at.j < morph_target_count(rig.desc, at.i);
    };
    nodes.add("/weights", PropertyType::Floats) = {
        .type = PropertyType::Floats,
        .exists = has_target,
        .read = [](const Rig& rig, const World&, Indices at) { return weights_of(rig.desc, at.i); },
        .write = [](Edit& edit, Indices at, Numbers value) { set_weights(edit, at.i, value); },
    };
    nodes.add("/weights/{}", PropertyType::Float) = {
        .exists = has_target,
        .read = [](const Rig& rig, const World&,
                   Indices at) { return value_of(weights_of(rig.desc, at.i)[at.j]); },
        .write =
            [](Edit& edit, Indices at, Numbers value) {
                Value weights = weights_of(edit.rig().desc, at.i);
                weights[at.j] = value[0];
                set_weights(edit, at.i, weights);
            },
    };
    PropertyKind& count = nodes.add("/weights.length", PropertyType::Int);
    count.exists = [](const Rig& rig, Indices at) {
        return at.i < rig.desc.nodes.size() && rig.desc.nodes[at.i].mesh;
    };
    count.read = [](const Rig& rig, const World&, Indices at) {
        return value_of(double(morph_target_count(rig.desc, at.i)));
    };
}

/// glTF writes an infinite mass or moment as zero.
float zero_for_infinite(float mass) { return mass == infinity ? 0 : mass; }
float infinite_for_zero(float mass) { return mass == 0 ? infinity : mass; }

/// What was given, and otherwise what the colliders make, in the node's axes.
MassDesc mass_in_effect(const Rig& rig, const World& world, NodeIndex node) {
    MassDesc mass = rig.desc.nodes[node].body->mass;
    const Body body = rig.parts[node].body;
    const MassProperties found = world.contains(body) ? world.mass_properties(body) : MassProperties{};
    const Placement& placement = rig.placements[node];
    if (!mass.mass) mass.mass = found.mass;
    if (!mass.center_of_mass) {
        const std::optional<Affine> unscaled = inverse(Affine{.linear = scale_of(placement)});
        mass.center_of_mass = unscaled ? narrow(*unscaled * widen(found.center_of_mass)) : Vec3{};
    }
    if (!mass.inertia && mass.inertia_rotation == Quat{}) {
        const Quat q = found.inertia_rotation;
        const Vec3 axis = narrow(times(placement.axial_mirror(), {q.x, q.y, q.z}));
        mass.inertia_rotation = {axis.x, axis.y, axis.z, q.w};
    }
    if (!mass.inertia) mass.inertia = found.inertia;
    return mass;
}

void add_mass_part(const MotionGroup& motion, std::string_view name, PropertyType type,
                   Value (*get)(const MassDesc&), void (*put)(MassDesc&, Numbers)) {
    PropertyKind& kind = motion.add(name, type);
    kind.read = [get](const Rig& rig, const World& world, Indices at) {
        return get(mass_in_effect(rig, world, at.i));
    };
    kind.write = [put](Edit& edit, Indices at, Numbers value) {
        NodeBody& body = *edit.rig().desc.nodes[at.i].body;
        MassDesc mass = body.mass;
        put(mass, value);
        const auto fields = [](const MassDesc& m) {
            return std::tie(m.mass, m.center_of_mass, m.inertia, m.inertia_rotation);
        };
        if (fields(mass) == fields(body.mass)) return;
        edit.set(body.mass, mass);
        check_body(body);
        edit.stale().masses.insert(at.i);
    };
}

void add_mass(const MotionGroup& motion) {
    add_mass_part(
        motion, "/mass", PropertyType::Float,
        [](const MassDesc& m) { return value_of(zero_for_infinite(*m.mass)); },
        [](MassDesc& m, Numbers value) { m.mass = infinite_for_zero(float(value[0])); });
    add_mass_part(
        motion, "/centerOfMass", PropertyType::Float3,
        [](const MassDesc& m) { return value_of(*m.center_of_mass); },
        [](MassDesc& m, Numbers value) { m.center_of_mass = vec3_of(value); });
    add_mass_part(
        motion, "/inertiaDiagonal", PropertyType::Float3,
        [](const MassDesc& m) {
            return Value{zero_for_infinite(m.inertia->x), zero_for_infinite(m.inertia->y),
                         zero_for_infinite(m.inertia->z)};
        },
        [](MassDesc& m, Numbers value) {
            const Vec3 given = vec3_of(value);
            m.inertia = {infinite_for_zero(given.x), infinite_for_zero(given.y), infinite_for_zero(given.z)};
        });
    add_mass_part(
        motion, "/inertiaOrientation", PropertyType::Float4,
        [](const MassDesc& m) { return value_of(m.inertia_rotation); },
        [](MassDesc& m, Numbers value) { m.inertia_rotation = quat_of(value); });
}

void add_velocity(const MotionGroup& motion, std::string_view name, Vec3 NodeBody::*described,
                  Vec3 Velocity::*part) {
    PropertyKind& kind = motion.add(name, PropertyType::Float3);
    kind.read = [described, part](const Rig& rig, const World& world, Indices at) {
        const Body body = rig.parts[at.i].body;
        if (!world.contains(body)) return value_of(*rig.desc.nodes[at.i].body.*described);
        const BodyState state = world.state(body);
        return value_of(to_node_axes(rig.placements[at.i].at(state.pose), state.velocity).*part);
    };
    kind.write = [described, part](Edit& edit, Indices at, Numbers value) {
        Rig& rig = edit.rig();
        NodeBody next = *rig.desc.nodes[at.i].body;
        next.*described = vec3_of(value);
        next.asleep = false;
        check_body(next);
        edit.set(*rig.desc.nodes[at.i].body, next);

        const Body body = rig.parts[at.i].body;
        if (rig.role(at.i).owner != Owner::Physics || !edit.world().contains(body)) return;
        const BodyState state = edit.world().state(body);
        const Velocity turned =
            to_world_axes(rig.placements[at.i].at(state.pose), {next.linear_velocity, next.angular_velocity});
        edit.stale().velocities.try_emplace(at.i, state.velocity).first->second.*part = turned.*part;
    };
}

}  // namespace

std::size_t morph_target_count(const SceneDesc& desc, NodeIndex node) {
    if (!desc.nodes[node].mesh) return 0;
    std::size_t count = 0;
    for (const Primitive& primitive : desc.meshes[*desc.nodes[node].mesh]->primitives)
        count = std::max(count, primitive.morph_targets.size());
    return count;
}

void add_node_properties(PropertyTable& table) {
    const NodeGroup nodes{table, "/nodes/{}",
                          [](const SceneDesc& desc, Indices at) { return item(desc.nodes, at.i); }};
    add_transforms(nodes);
    add_children(nodes);
    add_weights(nodes);
    add_reference(nodes, "/parent", &NodeDesc::parent);
    add_reference(nodes, "/mesh", &NodeDesc::mesh);
    add_reference(nodes, "/skin", &NodeDesc::skin);

    PropertyKind& visible = nodes.add("/visible", PropertyType::Bool);
    visible.read = [](const Rig& rig, const World&, Indices at) {
        return value_of(rig.desc.nodes[at.i].visible);
    };
    visible.write = [](Edit& edit, Indices at, Numbers value) {
        bool& shown = edit.rig().desc.nodes[at.i].visible;
        if (shown == (value[0] != 0)) return;
        edit.set(shown, !shown);
        edit.visibility_changed(at.i);
    };

    const PropertyGroup<NodeJoint> joint{
        table, "/nodes/{}/joint",
        [](const SceneDesc& desc, Indices at) {
            return at.i < desc.nodes.size() ? item(desc.nodes[at.i].joints, 0) : nullptr;
        },
        [](Edit& edit, Indices at) { edit.stale().joints.insert(at.i); }};
    joint.add("/enableCollision", &NodeJoint::collide_connected);
}

void add_motion_properties(PropertyTable& table) {
    MotionGroup motion{table, "/nodes/{}/motion", [](const SceneDesc& desc, Indices at) {
                           return at.i < desc.nodes.size() && desc.nodes[at.i].body ? &*desc.nodes[at.i].body
                                                                                    : nullptr;
                       }};
    add_mass(motion);
    add_velocity(motion, "/linearVelocity", &NodeBody::linear_velocity, &Velocity::linear);
    add_velocity(motion, "/angularVelocity", &NodeBody::angular_velocity, &Velocity::angular);

    motion.changed = [](Edit& edit, Indices at) {
        check_body(*edit.rig().desc.nodes[at.i].body);
        edit.stale().gravities.insert(at.i);
    };
    motion.add("/gravityFactor", &NodeBody::gravity_scale);

    motion.changed = [](Edit& edit, Indices) { edit.recast(); };
    motion.add(
        "/isKinematic", PropertyType::Bool,
        [](const NodeBody& body) { return value_of(body.motion == Motion::Kinematic); },
        [](NodeBody& body, Numbers value) {
            body.motion = value[0] != 0 ? Motion::Kinematic : Motion::Dynamic;
        });
}

}  // namespace cairn::core::scene::live
