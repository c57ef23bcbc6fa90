#include "io/importers/scene_archive.hpp"

#include "archive/descriptions.hpp"
#include "io/importers/robot_summary.hpp"

// Templates find these overloads in the namespace of `Archive`, and would not in an anonymous one.
namespace cairn::core {

template <class T>
static void describe(Archive& io, std::shared_ptr<const T>& shared) {
    io.once(shared, shared.get(), [&] {
        if (io.reading()) {
            shared = std::make_shared<const T>(io.read<T>());
        } else {
            io.write(*shared);
        }
    });
}

static void describe(Archive& io, std::byte& byte) { io.number(byte); }
static void describe(Archive& io, Color& c) { io.whole(c, c.r, c.g, c.b, c.a); }
static void describe(Archive& io, Wrap& wrap) { io.choice(wrap, Wrap::Clamp); }
static void describe(Archive& io, Texture& t) { io.whole(t, t.bytes, t.wrap_u, t.wrap_v, t.nearest); }
static void describe(Archive& io, Transparency& mode) { io.choice(mode, Transparency::Blend); }
static void describe(Archive& io, Influence& i) { io.whole(i, i.joint, i.weight); }
static void describe(Archive& io, SceneMesh& m) { io.whole(m, m.name, m.primitives, m.weights); }
static void describe(Archive& io, Skin& skin) { io.whole(skin, skin.joints, skin.inverse_binds); }

static void describe(Archive& io, Appearance& a) {
    io.whole(a, a.name, a.color, a.texture, a.metallic, a.roughness, a.transparency, a.alpha_cutoff,
             a.double_sided);
}

static void describe(Archive& io, Primitive& p) {
    io.whole(p, p.positions, p.indices, p.normals, p.texcoords, p.colors, p.morph_targets, p.influences,
             p.appearance);
}

static void describe(Archive& io, Fit& fit) { io.choice(fit, Fit::Triangles); }
static void describe(Archive& io, SharedShape& shared) { io.whole(shared, shared.shape); }
static void describe(Archive& io, FromMesh& from) { io.whole(from, from.mesh, from.fit); }
static void describe(Archive& io, FromNode& from) { io.whole(from, from.node, from.fit, from.merge); }
static void describe(Archive& io, CompoundTrigger& t) { io.whole(t, t.parts, t.filter); }

static void describe(Archive& io, NodeCollider& c) {
    io.whole(c, c.geometry, c.pose, c.material, c.filter, c.density, c.surface_velocity, c.reports,
             c.trigger);
}

static void describe(Archive& io, NodeBody& b) {
    io.whole(b, b.motion, b.linear_velocity, b.angular_velocity, b.mass, b.linear_damping, b.angular_damping,
             b.gravity_scale, b.lock_translation, b.lock_rotation, b.sleep_threshold, b.may_sleep, b.asleep,
             b.enabled, b.continuous, b.report_sleep);
}

static void describe(Archive& io, JointType& type) {
    const JointDesc joint = io.pass(JointDesc{.type = type});
    if (io.reading()) type = joint.type;
}

static void describe(Archive& io, AxisLimit& l) { io.whole(l, l.axes, l.angular, l.limit); }
static void describe(Archive& io, AxisDrive& d) { io.whole(d, d.coordinate, d.drive); }
static void describe(Archive& io, ComposedJoint& joint) { io.whole(joint, joint.limits, joint.drives); }

static void describe(Archive& io, NodeJoint& j) {
    io.whole(j, j.connected, j.rules, j.collide_connected, j.break_force, j.break_torque, j.enabled,
             j.passive, j.closes_loop);
}

static void describe(Archive& io, NodePair& pair) { io.whole(pair, pair.a, pair.b); }
static void describe(Archive& io, NodeArticulation& a) { io.whole(a, a.self_collision, a.ignored_pairs); }
static void describe(Archive& io, cairn::Transform& t) { io.whole(t, t.translation, t.rotation, t.scale); }

static void describe(Archive& io, NodeDesc& n) {
    io.whole(n, n.name, n.parent, n.transform, n.active, n.visible, n.mesh, n.skin, n.weights, n.body,
             n.colliders, n.compound_trigger, n.joints, n.articulation);
}

static void describe(Archive& io, Actuator& a) {
    io.whole(a, a.name, a.joint, a.coordinate, a.control, a.gain, a.low, a.high);
}

static void describe(Archive& io, Interpolation& mode) { io.choice(mode, Interpolation::CubicSpline); }
static void describe(Archive& io, Track& t) { io.whole(t, t.pointer, t.interpolation, t.times, t.values); }
static void describe(Archive& io, Playback& p) { io.whole(p, p.start, p.end, p.speed, p.loop, p.time); }
static void describe(Archive& io, Animation& a) { io.whole(a, a.name, a.tracks, a.autoplay, a.playback); }

static void describe(Archive& io, NoticeKind& kind) { io.choice(kind, NoticeKind::Assumed); }
static void describe(Archive& io, Notice& n) { io.whole(n, n.kind, n.subject, n.message); }

static void describe(Archive& io, RobotSummary::Link& l) { io.whole(l, l.node, l.mass); }
static void describe(Archive& io, RobotSummary::Joint& j) {
    io.whole(j, j.name, j.type, j.degrees_of_freedom);
}

static void describe(Archive& io, RobotSummary& r) {
    io(r.format, r.links, r.joints, r.motors, r.tendons, r.sensors, r.mass, r.center_of_mass, r.time_step);
}

static void describe(Archive& io, std::shared_ptr<const SourceFile>& source) {
    const auto* given = dynamic_cast<const RobotSummary*>(source.get());
    std::optional<RobotSummary> robot = io.pass(given ? std::optional(*given) : std::nullopt);
    if (io.reading() && robot) source = std::make_shared<const RobotSummary>(std::move(*robot));
}

void describe(Archive& io, SceneDesc& s) {
    io.whole(s, s.settings, s.nodes, s.shapes, s.materials, s.filters, s.default_filter, s.joint_rules,
             s.actuators, s.meshes, s.appearances, s.skins, s.animations, unstored(s.behaviors), s.notices,
             s.source);
}

}  // namespace cairn::core
