/// The benchmarks of joints: a hanging net, and a heap of ragdolls.
#include <numbers>

#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr Vec3 x_axis{1, 0, 0}, y_axis{0, 1, 0};

void join(Scene& scene, std::uint32_t a, std::uint32_t b, const JointType& type, const Pose& anchor) {
    const auto frame = [&](std::uint32_t body) {
        return seen_from({scene.bodies[body].position, scene.bodies[body].rotation}, anchor);
    };
    scene.joints.push_back({a, b, {.type = type, .frame_a = frame(a), .frame_b = frame(b)}});
}

/// Frame b in frame a. It is found from the poses alone, and not from an engine's account of its own joints.
Pose joint_pose(const IndexedJoint& joint, std::span<const BodyState> states) {
    return seen_from(states[joint.a.value()].pose * joint.desc.frame_a,
                     states[joint.b.value()].pose * joint.desc.frame_b);
}

double widest_gap(std::span<const IndexedJoint> joints, std::span<const BodyState> states) {
    double gap = 0;
    for (const IndexedJoint& joint : joints) gap = worse(gap, length(joint_pose(joint, states).position));
    return gap;
}

/// How far the worst hinge or ball joint has turned beyond its limits, in degrees.
double worst_overbend(std::span<const IndexedJoint> joints, std::span<const BodyState> states) {
    double worst = 0;
    for (const IndexedJoint& joint : joints) {
        const Quat q = joint_pose(joint, states).rotation;
        const double twist = 2 * std::atan(double{q.x} / q.w);
        const double swing = 2 * std::atan2(std::hypot(q.y, q.z), std::hypot(q.x, q.w));
        const auto* hinge = std::get_if<HingeJoint>(&joint.desc.type);
        const BallJoint range = hinge ? BallJoint{0, hinge->limit} : std::get<BallJoint>(joint.desc.type);
        for (const double excess : {swing - range.cone, twist - range.twist.high, range.twist.low - twist})
            worst = worse(worst, excess);
    }
    return worst * 180 / std::numbers::pi;
}

/// A capsule of a figure that stands at the origin and faces +Z, and the joint that holds it to its parent.
struct Bone {
    Vec3 from, to;
    float radius;
    std::uint32_t parent = 0;
    JointType joint{};
    Vec3 pivot{}, axis{};
};

std::vector<Bone> skeleton() {
    constexpr Limit twist{-0.5f, 0.5f};
    const BallJoint spine{0.5f, twist}, neck{0.7f, twist}, shoulder{1.4f, twist}, hip{0.9f, twist};
    const HingeJoint fold{{0, 2.2f}};
    std::vector<Bone> bones{
        {{-0.06f, 1, 0}, {0.06f, 1, 0}, 0.12f},
        {{0, 1.24f, 0}, {0, 1.38f, 0}, 0.14f, 0, spine, {0, 1.11f, 0}, y_axis},
        {{0, 1.64f, 0}, {0, 1.69f, 0}, 0.1f, 1, neck, {0, 1.53f, 0}, y_axis},
    };
    for (const float side : {-1.0f, 1.0f}) {
        const auto at = [&](float x, float y) { return Vec3{side * x, y, 0}; };
        const auto upper_arm = static_cast<std::uint32_t>(bones.size()), thigh = upper_arm + 2;
        bones.insert(
            bones.end(),
            {{at(0.22f, 1.42f), at(0.43f, 1.38f), 0.055f, 1, shoulder, at(0.17f, 1.43f), at(1, -0.2f)},
             {at(0.53f, 1.36f),
              at(0.79f, 1.31f),
              0.05f,
              upper_arm,
              fold,
              at(0.48f, 1.37f),
              {-0.2f, -side, 0}},
             {at(0.1f, 0.82f), at(0.11f, 0.57f), 0.08f, 0, hip, at(0.1f, 0.92f), {0, -1, 0.4f}},
             {at(0.11f, 0.43f), at(0.11f, 0.07f), 0.06f, thigh, fold, at(0.11f, 0.5f), x_axis}});
    }
    return bones;
}

void add_ragdoll(Scene& scene, const std::vector<Bone>& bones, const Pose& pose) {
    const auto first = static_cast<std::uint32_t>(scene.bodies.size());
    for (const Bone& bone : bones) {
        const Vec3 along = bone.to.y < bone.from.y ? bone.from - bone.to : bone.to - bone.from;
        const Pose middle = pose * Pose{0.5f * (bone.from + bone.to), rotation_between(y_axis, along)};
        const auto index = static_cast<std::uint32_t>(scene.bodies.size());
        scene.bodies.push_back(
            {.position = middle.position,
             .rotation = middle.rotation,
             .colliders = {{.shape = Capsule{bone.radius, static_cast<float>(length(along))}}}});
        if (index == first) continue;
        join(scene, first + bone.parent, index, bone.joint,
             pose * Pose{bone.pivot, rotation_between(x_axis, bone.axis)});
    }
}

}  // namespace

Scene make_net() {
    constexpr std::uint32_t side = 100;
    Scene scene = benchmark_stage(200);
    scene.bodies.clear();
    for (std::uint32_t knot = 0; knot < side * side; ++knot) {
        const std::uint32_t row = knot / side, column = knot % side;
        const Vec3 position{static_cast<float>(column), -static_cast<float>(row), 0};
        scene.bodies.push_back({.motion = row == 0 ? Motion::Static : Motion::Dynamic,
                                .position = position,
                                .colliders = {{.shape = Sphere{0.4f}, .filter = {.mask = 0}}}});
        if (row == 0) continue;
        join(scene, knot - side, knot, BallJoint{}, {position + 0.5f * y_axis});
        if (column > 0) join(scene, knot - 1, knot, BallJoint{}, {position - 0.5f * x_axis});
    }
    scene.check = [joints = scene.joints](auto /*start*/, auto end) {
        return Quality{
            {{.name = "widest_gap", .value = widest_gap(joints, end), .unit = "m", .at_most = 0.015}}};
    };
    return scene;
}

Scene make_ragdolls() {
    constexpr int side = 10, layers = 5;
    const std::vector<Bone> bones = skeleton();
    Scene scene = benchmark_stage(300);
    Scatter scatter;
    for (int i = 0; i < side * side * layers; ++i) {
        const int layer = i / (side * side), row = i / side % side, column = i % side;
        const Vec3 place{2.4f * static_cast<float>(column), 1.2f + 2.1f * static_cast<float>(layer),
                         2.4f * static_cast<float>(row)};
        add_ragdoll(scene, bones,
                    Pose{place + scatter.vector(0.1f), scatter.rotation()} * Pose{{0, -0.9f, 0}});
    }
    scene.check = [joints = scene.joints](auto start, auto end) {
        double sunk = 0;
        for (std::size_t i = 1; i < end.size(); ++i) sunk += end[i].pose.position.y > 0 ? 0 : 1;
        return Quality{{
            {.name = "bodies_underground", .value = sunk, .at_most = 0},
            {.name = "widest_gap", .value = widest_gap(joints, end), .unit = "m", .at_most = 0.01},
            {.name = "worst_overbend",
             .value = worst_overbend(joints, end),
             .unit = "degrees",
             .at_most = 15},
            {.name = "mean_speed", .value = mean_speed(start, end), .unit = "m/s", .at_most = 0.05},
        }};
    };
    return scene;
}

}  // namespace cairn::scenes
