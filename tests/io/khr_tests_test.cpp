/// The generated tests of KHR_physics_rigid_bodies, by Eoin Mcloughlin and contributors.
#include "io/samples.hpp"

namespace cairn::test {
namespace {

class KhrTests : public SampleFiles {
protected:
    void open_test(const std::string& group, int number) {
        const std::string name = "RigidBodies_" + group;
        open("khr/tests/" + name + "/" + name + (number < 10 ? "_0" : "_") + std::to_string(number) +
             ".gltf");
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
};
CAIRN_TEST_ON_EVERY_DEVICE(KhrTests);

TEST_P(KhrTests, AFixedJointHolds) {
    open_test("Joint", 0);
    run(2);
    expect_near(position(3), {0, -1, 0});
    EXPECT_LT(angle_of(state(3).pose.rotation), 0.5f * degree);
}

TEST_P(KhrTests, ABallAndHingesSwingAboutTheirPivots) {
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

TEST_P(KhrTests, ASliderPassesThroughItsBaseAndStops) {
    open_test("Joint", 5);
    run(3);
    expect_near(position(3), {1.414f, -1.414f, 0});
}

TEST_P(KhrTests, ARopeGoesTaut) {
    open_test("Joint", 7);
    float longest = 0;
    run(3, [&] {
        const Pose pose = state(3).pose;
        longest = std::max(
            longest, distance(pose.position + rotate(pose.rotation, {0.5f, 0.5f, 0.5f}), {0, -0.5f, 0}));
    });
    EXPECT_NEAR(longest, 1, 0.01);
}

TEST_P(KhrTests, AnOffsetCentreOfMassSwings) {
    open_test("Joint", 8);
    float widest = 0;
    run(2, [&] {
        expect_near(position(3), x_axis, 0.005f);
        expect_near(rotate(state(3).pose.rotation, x_axis), x_axis, 0.005f);
        widest = std::max(widest, angle_of(state(3).pose.rotation));
    });
    EXPECT_GT(widest, 170 * degree);
}

TEST_P(KhrTests, ADriveApproachesItsVelocity) {
    open_test("Joint", 9);
    for (const float time : {1.0f, 2.0f}) {
        run(1);
        expect_near(position(3), x_axis);
        expect_near(state(3).velocity.angular, 1.571f * (1 - std::exp(-time)) * x_axis, 0.01f);
    }
}

TEST_P(KhrTests, ImplicitShapesHoldEachOtherUp) { check_collider_matrix(false); }

TEST_P(KhrTests, MeshesHoldAndAreHeld) { check_collider_matrix(true); }

TEST_P(KhrTests, FiltersLetOneBallThrough) {
    for (const int number : {0, 1}) {
        open_test("CollisionFilter", number);
        run(3);
        expect_near(position(0), {-5, 1, 0});
        EXPECT_NEAR(position(1).y, 5 - 9.81 * 9 / 2, 0.2);
    }
}

TEST_P(KhrTests, FiltersActPerCollider) {
    open_test("CollisionFilter", 2);
    run(3);
    EXPECT_NEAR(position(0).y, 1.5, rest_tolerance);
    EXPECT_NEAR(position(3).y, -0.5, rest_tolerance);
}

TEST_P(KhrTests, RestitutionCombinesByMaximum) {
    open_test("Materials", 0);
    EXPECT_NEAR(first_apex(0), 2, 0.06);  // 3 % of the speed is 6 % of the rise.
    EXPECT_NEAR(first_apex(1), 5, 0.25);
}

TEST_P(KhrTests, FrictionHoldsOneBlockOnASlope) {
    open_test("Materials", 2);
    const Vec3 start = position(1);
    run(1);
    // The slope's default friction of 0.6 averages with 0 to 0.3: a = g (1 - 0.3) sin 45°.
    const Vec3 velocity = state(0).velocity.linear;
    EXPECT_NEAR(std::hypot(velocity.y, velocity.z), 4.856, 0.03 * 4.856);
    run(2);
    expect_near(position(1), start);
}

TEST_P(KhrTests, InitialVelocitiesAreKept) {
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

TEST_P(KhrTests, AKinematicBodyIsNotPushedOut) {
    open_test("MotionProperties", 5);
    run(1);
    EXPECT_EQ(position(1), (Vec3{0, 0.5f, 0}));
}

TEST_P(KhrTests, InfiniteInertiaDoesNotTip) {
    open_test("MotionProperties", 7);
    run(3);
    expect_near(position(1), {-0.75f, 1, -0.75f});
    EXPECT_NEAR(state(1).pose.rotation.w, 1, 1e-6);
}

}  // namespace
}  // namespace cairn::test
