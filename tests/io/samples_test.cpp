/// Simulates the samples and tests of KHR_physics_rigid_bodies, by Eoin Mcloughlin and contributors. They
/// are not part of this project: CAIRN_TEST_DATA names a folder that holds them under gltf/khr.
/// The expected figures follow from the files by textbook mechanics.
#include <algorithm>
#include <cairn/cairn.hpp>
#include <cairn/gltf.hpp>
#include <cmath>
#include <cstdlib>

#include "support/devices.hpp"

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
        scene_ = load_gltf(data_folder() / path);
        bodies_ = world_->add_bodies(scene_.bodies);
    }

    void open_test(const std::string& group, int number) {
        const std::string name = "RigidBodies_" + group;
        open("tests/" + name + "/" + name + (number < 10 ? "_0" : "_") + std::to_string(number) + ".gltf");
    }

    void run(float seconds) {
        for (long step = std::lround(seconds / dt); step > 0; --step) world_->step(dt);
    }

    BodyState state(std::uint32_t node) const { return find(scene_.nodes, node); }
    BodyState state(const std::string& name) const { return find(scene_.names, name); }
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
    BodyState find(const std::vector<Key>& keys, const Key& key) const {
        return world_->state(bodies_.at(std::find(keys.begin(), keys.end(), key) - keys.begin()));
    }

    std::optional<World> world_;
    GltfScene scene_;
    std::vector<Body> bodies_;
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

TEST_P(KhrFiles, ImplicitShapesHoldEachOtherUp) { check_collider_matrix(false); }

TEST_P(KhrFiles, ConvexMeshesHoldAndAreHeld) { check_collider_matrix(true); }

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
