/// Simulates the samples and tests of KHR_physics_rigid_bodies, by Eoin Mcloughlin and contributors. They
/// are not part of this project: CAIRN_TEST_DATA names a folder that holds them under gltf/khr.
/// The expected figures follow from the files by textbook mechanics.
#include <algorithm>
#include <cairn/cairn.hpp>
#include <cairn/gltf.hpp>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <set>
#include <utility>

#include "support/devices.hpp"
#include "world/vectors.hpp"

namespace cairn::test {
namespace {

constexpr float dt = 1.0f / 60;
constexpr float rest_tolerance = 0.02f;

std::filesystem::path data_folder() {
    const char* chosen = std::getenv("CAIRN_TEST_DATA");
    return std::filesystem::path(chosen ? chosen : CAIRN_DEFAULT_TEST_DATA) / "gltf/khr";
}

void expect_near(Vec3 actual, Vec3 expected, float tolerance = rest_tolerance) {
    EXPECT_NEAR(actual.x, expected.x, tolerance);
    EXPECT_NEAR(actual.y, expected.y, tolerance);
    EXPECT_NEAR(actual.z, expected.z, tolerance);
}

class KhrFiles : public OnEveryDevice {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(data_folder())) GTEST_SKIP() << "no glTF samples; set CAIRN_TEST_DATA";
        OnEveryDevice::SetUp();
    }

    /// Keeps one world for all of a test's files, since opening a GPU is slow.
    void open(const std::string& path) {
        if (!world_) world_.emplace(WorldDesc{.device = options()});
        world_->remove_bodies(bodies_);
        scene_ = flatten(load_gltf(data_folder() / path));
        bodies_ = world_->add_bodies(scene_.bodies);
        joints_ = world_->add_joints(scene_.joints, bodies_);
    }

    void open_test(const std::string& group, int number) {
        const std::string name = "RigidBodies_" + group;
        open("tests/" + name + "/" + name + (number < 10 ? "_0" : "_") + std::to_string(number) + ".gltf");
    }

    void run(float seconds) {
        for (long step = std::lround(seconds / dt); step > 0; --step) world_->step(dt);
    }

    void run(float seconds, const std::function<void()>& after_step) {
        for (long step = std::lround(seconds / dt); step > 0 && !HasFailure(); --step) {
            world_->step(dt);
            after_step();
        }
    }

    /// Checks each joint's hard limits on single axes.
    void expect_joints_hold(float metres, float radians) const {
        const std::vector<JointState> states = world_->states(joints_);
        for (std::size_t i = 0; i < states.size(); ++i) {
            const auto& joint = std::get<SixAxisJoint>(scene_.joints[i].desc.type);
            for (std::size_t k = 0; k < 6; ++k) {
                const Limit& limit = (k < 3 ? joint.linear : joint.angular).at(k % 3).limit;
                if (limit.stiffness != infinity) continue;
                const float now = states[i].coordinates.at(k).position;
                EXPECT_NEAR(now, std::clamp(now, limit.low, limit.high), k < 3 ? metres : radians)
                    << "node " << scene_.joint_nodes[i] << ", coordinate " << k << ", step "
                    << world_->stats().steps;
            }
        }
    }

    World& world() { return *world_; }
    const GltfScene& scene() const { return scene_; }
    Body body(const std::string& name) const { return find(scene_.names, name); }
    BodyState state(std::uint32_t node) const { return world_->state(find(scene_.nodes, node)); }
    BodyState state(const std::string& name) const { return world_->state(body(name)); }
    Vec3 position(const auto& key) const { return state(key).pose.position; }

    /// Runs until the body has bounced and starts to fall again.
    float first_apex(const auto& key) {
        bool rising = false;
        float apex = -infinity;
        for (int step = 0; step < 300; ++step) {
            world_->step(dt);
            const BodyState now = state(key);
            rising = rising || now.velocity.linear.y > 0;
            if (rising) apex = std::max(apex, now.pose.position.y);
            if (rising && now.velocity.linear.y <= 0) break;
        }
        return apex;
    }

    /// Drops each of six shapes on each of six, where there is such a file.
    void check_collider_matrix(bool with_meshes) {
        constexpr int kinds = 6, first_mesh = 4;  // Sphere, box, capsule, cylinder and two meshes.
        constexpr float top[kinds] = {1, -0.5f, 1, 1, 0, 0}, half[kinds] = {1, 0.5f, 0.75f, 0.5f, 0, 0};
        for (const int number : {0,  1,  3,  4,  5,  6,  8,  9,  10, 11, 13, 14, 18, 19,
                                 21, 22, 23, 24, 25, 26, 28, 29, 30, 31, 32, 34, 35}) {
            const int below = number / kinds, above = number % kinds;
            if ((std::max(below, above) >= first_mesh) != with_meshes) continue;
            SCOPED_TRACE(number);
            open_test("ColliderTypeMatrix", number);
            run(2);
            Vec3 expected{0, top[below] + half[above], 0};
            // The mesh's centre of mass is off the sphere's top along Z, so it rocks there.
            if (below == 0 && above >= first_mesh) expected.z = position(1).z;
            expect_near(position(1), expected);
        }
    }

private:
    template <class Key>
    Body find(const std::vector<Key>& keys, const Key& key) const {
        return bodies_.at(std::find(keys.begin(), keys.end(), key) - keys.begin());
    }

    std::optional<World> world_;
    GltfScene scene_;
    std::vector<Body> bodies_;
    std::vector<Joint> joints_;
};
CAIRN_TEST_ON_EVERY_DEVICE(KhrFiles);

TEST_P(KhrFiles, FilteringSample) {
    open("samples/Filtering.glb");
    run(5);
    EXPECT_NEAR(position("DynamicGreen").y, 3.204, rest_tolerance);
    EXPECT_NEAR(position("DynamicBlue").y, 0.652, rest_tolerance);
    EXPECT_NEAR(position("DynamicGreen.001").y, 0.652, rest_tolerance);
    EXPECT_NEAR(position("DynamicCompound").y, 1.943, rest_tolerance);
}

TEST_P(KhrFiles, RestitutionSample) {
    open("samples/Materials_Restitution.glb");
    EXPECT_NEAR(first_apex("Basketball"), 1.37, 0.07);
    run(2);
    EXPECT_NEAR(position("Bowlingball").y, 0.138, rest_tolerance);
}

TEST_P(KhrFiles, JointTypesSample) {
    open("samples/JointTypes.glb");
    EXPECT_EQ(scene().joints.size(), 11u);
    run(6, [&] { expect_joints_hold(rest_tolerance, 0.05f); });
    expect_near(position("Cube.011"), {0.25f, 2.3f, 0});
    for (const char* name : {"Cube.006", "Cube.012", "Cube.017"})
        expect_near(state(name).velocity.angular, {0, 0, -1.57f}, 0.03f * 1.57f);
}

TEST_P(KhrFiles, MotionPropertiesSample) {
    open("samples/MotionProperties.glb");
    const std::string wheel = "Wheel_InfiniteMassFiniteInertia";
    const Pose hub = state(wheel).pose;
    const Quat upright = state("InfInertiaBox").pose.rotation;
    float fastest = 0;
    run(2, [&] {
        const BodyState now = state(wheel);
        expect_near(now.pose.position, hub.position, 1e-5f);
        expect_near(rotate(now.pose.rotation, y_axis), rotate(hub.rotation, y_axis), 1e-3f);
        fastest = std::max(fastest, length(now.velocity.angular));
    });
    EXPECT_GT(fastest, 0.01f);
    for (const std::string suffix : {"", ".001", ".002", ".003"})
        EXPECT_NEAR(position("Balloon_GravityFactor" + suffix).y, 5.3f, 1) << suffix;
    EXPECT_EQ(state("InfInertiaBox").pose.rotation, upright);
    // Nothing damps the toy's rocking, but it rocks about the vertical.
    run(2);
    Vec3 up;
    run(4, [&] { up = up + rotate(state("WobbyToy_ModifiedCOM").pose.rotation, y_axis); });
    EXPECT_LT(angle_between(up, y_axis), 10 * degree);
}

/// Whether a step from p to q passes through a triangle of a static body's mesh.
bool crosses(const BodyDesc& body, Vec3 p, Vec3 q) {
    const Mesh& shape = std::get<Mesh>(body.colliders.at(0).shape);
    const auto corner = [&](std::size_t i) {
        const Vec3 vertex = shape.mesh.vertices()[shape.mesh.indices()[i]];
        return body.position + rotate(body.rotation, times(shape.scale, vertex));
    };
    const auto is_right_handed = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        return dot(cross(b - a, c - a), d - a) > 0;
    };
    for (std::size_t i = 0; i < shape.mesh.indices().size(); i += 3) {
        const Vec3 a = corner(i), b = corner(i + 1), c = corner(i + 2);
        if (is_right_handed(a, b, c, p) == is_right_handed(a, b, c, q)) continue;
        const bool side = is_right_handed(p, q, a, b);
        if (is_right_handed(p, q, b, c) == side && is_right_handed(p, q, c, a) == side) return true;
    }
    return false;
}

TEST_P(KhrFiles, ShapeTypesSample) {
    open("samples/ShapeTypes.glb");
    const BodyDesc& ground =
        scene().bodies.at(std::ranges::find(scene().names, "StaticMesh") - scene().names.begin());
    std::map<std::string, Vec3> centers;
    std::set<Body> landed;
    // Later, the sphere rolls off the far end.
    run(2.5f, [&] {
        for (const std::string& name : scene().names) {
            if (!name.starts_with("Dynamic")) continue;
            const Pose pose = state(name).pose;
            const Vec3 center =
                pose.position + rotate(pose.rotation, world().mass_properties(body(name)).center);
            Vec3& before = centers.try_emplace(name, center).first->second;
            EXPECT_FALSE(crosses(ground, std::exchange(before, center), center)) << name;
        }
        for (const Contact& contact : world().contacts(body("StaticMesh"))) {
            if (contact.normal_force > 0) landed.insert({contact.body_a, contact.body_b});
        }
    });
    EXPECT_EQ(centers.size(), 9u);
    for (const auto& [name, center] : centers) {
        EXPECT_TRUE(landed.contains(body(name))) << name;
        EXPECT_TRUE(crosses(ground, center, center - 10 * y_axis)) << name;
    }
}

TEST_P(KhrFiles, TriggersSample) {
    open("samples/Triggers.glb");
    run(0.5f);
    EXPECT_NEAR(state("Cube").velocity.linear.y, -9.81 / 2, 1e-3);
    run(2);
    EXPECT_NEAR(position("Cube").y, 0.133, rest_tolerance);

    std::map<std::string, std::vector<Phase>> phases;
    for (const TriggerEvent& event : world().take_events().body_triggers) {
        if (event.overlap.body == body("Cube"))
            phases[scene().trigger_names.at(event.overlap.trigger_group)].push_back(event.phase);
    }
    for (const char* name : {"ChildA", "ChildB", "Standalone"})
        EXPECT_EQ(phases[name], (std::vector{Phase::Begin, Phase::End})) << name;
}

TEST_P(KhrFiles, RobotSample) {
    open("samples/Robot_skinned.gltf");
    EXPECT_EQ(scene().joints.size(), 19u);
    run(software() ? 1 : 10, [&] { expect_joints_hold(0.003f, 0.03f); });
}

TEST_P(KhrFiles, AFixedJointHolds) {
    open_test("Joint", 0);
    run(2);
    expect_near(position(3), {0, -1, 0});
    EXPECT_LT(angle_of(state(3).pose.rotation), 0.5f * degree);
}

TEST_P(KhrFiles, ABallAndHingesSwingAboutTheirPivots) {
    for (const auto& [number, axis] : {std::pair{1, Vec3{}}, {2, x_axis}, {4, z_axis}}) {
        SCOPED_TRACE(number);
        open_test("Joint", number);
        const Vec3 pivot{0.5f, -0.5f, 0.5f}, start = position(3);
        float farthest = 0;
        run(2, [&, along = axis] {
            EXPECT_NEAR(distance(position(3), pivot), 0.866, 0.005);
            EXPECT_NEAR(dot(position(3), along), 0, 0.005);
            farthest = std::max(farthest, distance(position(3), start));
        });
        EXPECT_GT(farthest, 0.95f);
    }
}

TEST_P(KhrFiles, ASliderPassesThroughItsBaseAndStops) {
    open_test("Joint", 5);
    run(3);
    expect_near(position(3), {1.414f, -1.414f, 0});
}

TEST_P(KhrFiles, ARopeGoesTaut) {
    open_test("Joint", 7);
    float longest = 0;
    run(3, [&] {
        const Pose pose = state(3).pose;
        longest = std::max(
            longest, distance(pose.position + rotate(pose.rotation, {0.5f, 0.5f, 0.5f}), {0, -0.5f, 0}));
    });
    EXPECT_NEAR(longest, 1, 0.01);
}

TEST_P(KhrFiles, AnOffsetCentreOfMassSwings) {
    open_test("Joint", 8);
    float widest = 0;
    run(2, [&] {
        expect_near(position(3), x_axis, 0.005f);
        expect_near(rotate(state(3).pose.rotation, x_axis), x_axis, 0.005f);
        widest = std::max(widest, angle_of(state(3).pose.rotation));
    });
    EXPECT_GT(widest, 170 * degree);
}

TEST_P(KhrFiles, ADriveApproachesItsVelocity) {
    open_test("Joint", 9);
    for (const float time : {1.0f, 2.0f}) {
        run(1);
        expect_near(position(3), x_axis);
        expect_near(state(3).velocity.angular, 1.571f * (1 - std::exp(-time)) * x_axis, 0.01f);
    }
}

TEST_P(KhrFiles, ImplicitShapesHoldEachOtherUp) { check_collider_matrix(false); }

TEST_P(KhrFiles, MeshesHoldAndAreHeld) { check_collider_matrix(true); }

TEST_P(KhrFiles, FiltersLetOneBallThrough) {
    for (const int number : {0, 1}) {
        open_test("CollisionFilter", number);
        run(3);
        expect_near(position(0), {-5, 1, 0});
        EXPECT_NEAR(position(1).y, 5 - 9.81 * 9 / 2, 0.2);
    }
}

TEST_P(KhrFiles, FiltersActPerCollider) {
    open_test("CollisionFilter", 2);
    run(3);
    EXPECT_NEAR(position(0).y, 1.5, rest_tolerance);
    EXPECT_NEAR(position(3).y, -0.5, rest_tolerance);
}

TEST_P(KhrFiles, RestitutionCombinesByMaximum) {
    open_test("Materials", 0);
    EXPECT_NEAR(first_apex(0), 2, 0.06);  // 3 % of the speed is 6 % of the rise.
    EXPECT_NEAR(first_apex(1), 5, 0.25);
}

TEST_P(KhrFiles, FrictionHoldsOneBlockOnASlope) {
    open_test("Materials", 2);
    const Vec3 start = position(1);
    run(1);
    // The slope's default friction of 0.6 averages with 0 to 0.3: a = g (1 - 0.3) sin 45°.
    const Vec3 velocity = state(0).velocity.linear;
    EXPECT_NEAR(std::hypot(velocity.y, velocity.z), 4.856, 0.03 * 4.856);
    run(2);
    expect_near(position(1), start);
}

TEST_P(KhrFiles, InitialVelocitiesAreKept) {
    const auto check = [&](int number, std::uint32_t node, Vec3 linear, Vec3 angular) {
        SCOPED_TRACE(number);
        open_test("MotionProperties", number);
        run(1);
        expect_near(position(node), linear);
        expect_near(state(node).velocity.linear, linear);
        expect_near(state(node).velocity.angular, angular);
    };
    check(0, 0, {}, {});
    check(1, 0, {1, 0, 0}, {});
    check(2, 0, {}, {1, 0, 0});
    check(4, 1, {}, {1, 0, 0});
}

TEST_P(KhrFiles, AKinematicBodyIsNotPushedOut) {
    open_test("MotionProperties", 5);
    run(1);
    EXPECT_EQ(position(1), (Vec3{0, 0.5f, 0}));
}

TEST_P(KhrFiles, InfiniteInertiaDoesNotTip) {
    open_test("MotionProperties", 7);
    run(3);
    expect_near(position(1), {-0.75f, 1, -0.75f});
    EXPECT_NEAR(state(1).pose.rotation.w, 1, 1e-6);
}

}  // namespace
}  // namespace cairn::test
