#include "archive/descriptions.hpp"

namespace cairn::core {
namespace {

template <class Handle>
void describe_handle(Archive& io, Handle& handle) {
    io.whole(handle, handle.index, handle.generation, unstored(handle.world));
    if (io.reading()) handle.world = handle.generation == 0 ? 0 : io.serial;
}

}  // namespace

void describe(Archive& io, Body& body) { describe_handle(io, body); }
void describe(Archive& io, cairn::Collider& collider) { describe_handle(io, collider); }
void describe(Archive& io, Joint& joint) { describe_handle(io, joint); }
void describe(Archive& io, Articulation& articulation) { describe_handle(io, articulation); }
void describe(Archive& io, Vehicle& vehicle) { describe_handle(io, vehicle); }
void describe(Archive& io, Character& character) { describe_handle(io, character); }
void describe(Archive& io, Deformable& deformable) { describe_handle(io, deformable); }
void describe(Archive& io, ParticleGroup& group) { describe_handle(io, group); }

void describe(Archive& io, Pose& pose) { io.whole(pose, pose.position, pose.rotation); }
void describe(Archive& io, Velocity& velocity) { io.whole(velocity, velocity.linear, velocity.angular); }
void describe(Archive& io, StepRange& range) { io.whole(range, range.first, range.last); }

void describe(Archive& io, Settings& s) {
    io.whole(s, s.gravity, s.substeps, s.sleep, s.contact_hertz, s.contact_damping_ratio, s.joint_hertz,
             s.joint_damping_ratio, s.push_out_speed, s.max_speed, s.restitution_threshold, s.brace_ratio,
             s.shock_propagation, s.length_scale);
}

void describe(Archive& io, Sphere& sphere) { io.whole(sphere, sphere.radius); }
void describe(Archive& io, Box& box) { io.whole(box, box.half_extents); }
void describe(Archive& io, Capsule& c) { io.whole(c, c.radius, c.height, c.top_radius); }
void describe(Archive& io, Cylinder& c) { io.whole(c, c.radius, c.height, c.top_radius); }
void describe(Archive& io, Plane& plane) { io.whole(plane, plane.half_x, plane.half_z, plane.two_sided); }
void describe(Archive& io, Convex& convex) { io.whole(convex, convex.hull, convex.scale); }
void describe(Archive& io, Mesh& mesh) { io.whole(mesh, mesh.mesh, mesh.scale); }
void describe(Archive& io, Terrain& terrain) { io.whole(terrain, terrain.field, terrain.scale); }
void describe(Archive& io, Voxels& voxels) { io.whole(voxels, voxels.grid, voxels.scale); }
void describe(Archive& io, cairn::Shape& shape) { describe<>(io, shape); }

void describe(Archive& io, Combine& mode) { io.choice(mode, Combine::Any); }

void describe(Archive& io, Material& m) {
    io.whole(m, m.friction, m.static_friction, m.restitution, m.rolling_resistance, m.friction_combine,
             m.restitution_combine);
}

void describe(Archive& io, Filter& filter) { io.whole(filter, filter.membership, filter.mask); }
void describe(Archive& io, Reports& r) { io.whole(r, r.touch, r.persist, r.impact_speed); }

void describe(Archive& io, ColliderDesc& desc) {
    io.whole(desc, desc.shape, desc.position, desc.rotation, desc.density, desc.material, desc.filter,
             desc.surface_velocity, desc.reports, desc.trigger, desc.trigger_group);
}

void describe(Archive& io, Motion& motion) { io.choice(motion, Motion::Dynamic); }
void describe(Archive& io, Axes& axes) { io.whole(axes, axes.x, axes.y, axes.z); }

void describe(Archive& io, MassDesc& m) {
    io.whole(m, m.mass, m.center_of_mass, m.inertia, m.inertia_rotation);
}

void describe(Archive& io, BodyDesc& desc) {
    io.whole(desc, desc.motion, desc.position, desc.rotation, desc.linear_velocity, desc.angular_velocity,
             desc.colliders, desc.mass, desc.center_of_mass, desc.inertia, desc.inertia_rotation,
             desc.linear_damping, desc.angular_damping, desc.gravity_scale, desc.lock_translation,
             desc.lock_rotation, desc.sleep_threshold, desc.may_sleep, desc.asleep, desc.enabled,
             desc.continuous, desc.report_sleep);
}

void describe(Archive& io, FractureDesc& desc) { io.whole(desc, desc.pieces, desc.seed, desc.bond_strength); }
void describe(Archive& io, BreakableDesc& desc) {
    io.whole(desc, desc.pieces, desc.seed, desc.bond_strength, desc.impulse, desc.focus);
}

void describe(Archive& io, Coordinate& coordinate) { io.choice(coordinate, Coordinate::Cone); }
void describe(Archive& io, Limit& l) { io.whole(l, l.low, l.high, l.stiffness, l.damping); }
void describe(Archive& io, Freedom& freedom) { io.whole(freedom, freedom.limit, freedom.drive); }

void describe(Archive& io, Drive& d) {
    io.whole(d, d.stiffness, d.damping, d.position, d.velocity, d.effort, d.max_force, d.rated_speed,
             d.per_mass);
}

void describe(Archive& io, FixedJoint& fixed) { io.whole(fixed); }
void describe(Archive& io, HingeJoint& hinge) { io.whole(hinge, hinge.limit, hinge.drive); }
void describe(Archive& io, SliderJoint& slider) { io.whole(slider, slider.limit, slider.drive); }
void describe(Archive& io, BallJoint& ball) { io.whole(ball, ball.cone, ball.twist); }
void describe(Archive& io, DistanceJoint& distance) { io.whole(distance, distance.limit, distance.drive); }
void describe(Archive& io, RopeJoint& rope) { io.whole(rope, rope.length); }
void describe(Archive& io, SpringJoint& s) { io.whole(s, s.length, s.stiffness, s.damping); }

void describe(Archive& io, SixAxisJoint& j) {
    io.whole(j, j.linear, j.angular, j.distance, j.distance_axes, j.cone, j.cone_includes_twist, j.twist);
}

void describe(Archive& io, Passive& p) {
    io.whole(p, p.armature, p.damping, p.friction, p.stiffness, p.rest);
}

void describe(Archive& io, JointDesc& desc) {
    io.whole(desc, desc.type, desc.a, desc.b, desc.frame_a, desc.frame_b, desc.anchor, desc.collide_connected,
             desc.break_force, desc.break_torque, desc.enabled, desc.passive, desc.closes_loop);
}

void describe(Archive& io, Control& control) { io.choice(control, Control::Effort); }
void describe(Archive& io, LinkPair& pair) { io.whole(pair, pair.a, pair.b); }

void describe(Archive& io, ArticulationDesc& desc) {
    io.whole(desc, desc.root, desc.self_collision, desc.ignored_pairs);
}

void describe(Archive& io, IndexPair& pair) { io.whole(pair, pair.a, pair.b); }

void describe(Archive& io, IndexedArticulation& desc) {
    io.whole(desc, desc.roots, desc.self_collision, desc.ignored_pairs);
}

}  // namespace cairn::core
