#include "rigs.hpp"

namespace cairn::test {

Quat compose(Quat a, Quat b) {
    const Vec3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z}, axis = a.w * v + b.w * u + cross(u, v);
    return {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}

BodyDesc lump(float mass, float inertia, Vec3 position) {
    return {.position = position,
            .colliders = {{.shape = Sphere{0.25f}, .filter = {.mask = 0}}},
            .mass = mass,
            .inertia = Vec3{inertia, inertia, inertia}};
}

BodyDesc disc() { return {.colliders = {moved(collider(Cylinder{0.5f, 0.1f}), {}, x_up)}, .mass = 8.0f}; }

Rig add_rig(World& world, const BodyDesc& desc, const JointType& type, const Pose& anchor) {
    const Body body = world.add_body(desc);
    return {body, world.add_joint({.type = type, .b = body, .anchor = anchor})};
}

Rig hang(World& world, float mass, Vec3 from) {
    return add_rig(world, lump(mass, mass / 40, from - y_axis), BallJoint{}, {from});
}

Freedom& freedom_of(SixAxisJoint& joint, int coordinate) {
    return (coordinate < 3 ? joint.linear : joint.angular).at(coordinate % 3);
}

SixAxisJoint only(int coordinate, const Freedom& freedom) {
    SixAxisJoint joint{.linear = all_locked, .angular = all_locked};
    freedom_of(joint, coordinate) = freedom;
    return joint;
}

Vec3 world_point(const Pose& pose, Vec3 local) { return pose.position + rotate(pose.rotation, local); }

float coordinate(const World& world, Joint joint) { return world.state(joint).main.position; }

Vec3 momentum(const World& world, std::span<const Body> bodies) {
    Vec3 sum;
    for (const Body body : bodies) sum = sum + world.mass_properties(body).mass * world.velocity(body).linear;
    return sum;
}

Vec3 angular_momentum(const World& world, std::span<const Body> bodies) {
    Vec3 sum;
    for (const Body body : bodies) {
        const Vec3 center = world_point(world.pose(body), world.mass_properties(body).center_of_mass);
        sum = sum + cross(center, momentum(world, {&body, 1})) + spin_momentum(world, body);
    }
    return sum;
}

float energy(const World& world, std::span<const Body> bodies) {
    float sum = 0;
    for (const Body body : bodies) {
        const BodyState state = world.state(body);
        const MassProperties mass = world.mass_properties(body);
        const auto [linear, angular] = state.velocity;
        sum += (mass.mass * dot(linear, linear) + dot(spin_momentum(world, body), angular)) / 2 -
               mass.mass * dot(world.settings().gravity, world_point(state.pose, mass.center_of_mass));
    }
    return sum;
}

float period(World& world, float seconds, const std::function<float()>& signal) {
    std::vector<float> rises;
    float before = signal();
    run(world, seconds, [&](float time) {
        const float now = signal();
        if (before < 0 && now >= 0) rises.push_back(time - dt * now / (now - before));
        before = now;
    });
    return rises.size() < 2 ? infinity : (rises.back() - rises.front()) / float(rises.size() - 1);
}

}  // namespace cairn::test
