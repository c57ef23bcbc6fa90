/// Shapes at rest, and other poses whose manifolds geometry fixes.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "reference.hpp"
#include "samples.hpp"

namespace cairn::test {
namespace {

using core::Manifold;
using core::pi;

constexpr Point up = {0, 1, 0};
const Quat lying = turn({1, 0, 0}, pi / 2);  // Takes the Y axis to Z.

/// Every kind of ground with a flat top, and the height of that top.
std::vector<std::pair<Shape, float>> grounds() {
    return {{Box{{20, 0.5f, 20}}, 0.5f},      {Plane{}, 0.0f},
            {Plane{.two_sided = true}, 0.0f}, {Plane{20, 20}, 0.0f},
            {Cylinder{30, 2}, 1.0f},          {Convex{cube_hull(1), {20, 0.5f, 20}}, 0.5f}};
}

testing::AssertionResult touches_at(const Manifold& manifold, const Point& normal,
                                    const std::vector<Point>& places, double tolerance = 1e-5) {
    testing::AssertionResult failure = testing::AssertionFailure();
    const auto print = [&](const auto& v) { failure << "(" << v.x << ", " << v.y << ", " << v.z << ") "; };
    failure << "normal ";
    print(manifold.normal);
    bool right =
        manifold.count == places.size() && norm(point_of(manifold.normal) - normal) < 0.1 * tolerance;
    for (unsigned i = 0; i < manifold.count; ++i) {
        const core::ManifoldPoint& point = manifold.points[i];
        print(point.position);
        failure << "separation " << point.separation << "; ";
        right = right && std::abs(point.separation) < tolerance;
    }
    for (const Point& place : places) {
        right =
            right && std::any_of(manifold.points, manifold.points + manifold.count, [&](const auto& point) {
                return norm(point_of(point.position) - place) < tolerance;
            });
    }
    return right ? testing::AssertionSuccess() : failure;
}

/// Checks a shape on every ground, in both orders. `pose` and `places` are measured from the ground's top.
void expect_rest(const Shape& shape, const Pose& pose, const std::vector<Point>& places) {
    for (const auto& [ground, top] : grounds()) {
        SCOPED_TRACE("ground " + std::to_string(ground.index()));
        const Pose placed = {{3, pose.position.y + top, -2}, pose.rotation};
        const std::array<Point, 3> axes = Solid(shape, placed).axes();
        const auto to_shape = [&](const Point& v) {
            return Point{dot(axes[0], v), dot(axes[1], v), dot(axes[2], v)};
        };
        std::vector<Point> on_ground;
        std::vector<Point> on_shape;
        for (const Point& place : places) {
            on_ground.push_back(place + Point{3, top, -2});
            on_shape.push_back(to_shape(place - point_of(pose.position)));
        }
        EXPECT_TRUE(touches_at(collide(ground, shape, placed), up, on_ground));
        EXPECT_TRUE(touches_at(collide(shape, ground, inverse_of(placed)), to_shape(-1 * up), on_shape));
    }
}

TEST(Resting, BallTouchesUnderItsCentre) {
    expect_rest(Sphere{0.3f}, {{0, 0.3f, 0}, turn({1, 2, 3}, 1)}, {{}});
}

TEST(Resting, BoxAndHullStandOnTheirCorners) {
    const std::vector<Point> corners = {{1, 0, 2}, {-1, 0, 2}, {1, 0, -2}, {-1, 0, -2}};
    expect_rest(Box{{1, 0.5f, 2}}, {{0, 0.5f, 0}}, corners);
    expect_rest(Convex{cube_hull(1), {1, 0.5f, 2}}, {{0, 0.5f, 0}}, corners);
}

TEST(Resting, CylinderAndCapsuleLieUnderTheirAxisAtAnyRoll) {
    for (int i = 0; i < 20; ++i) {
        const Pose pose = {{0, 0.25f, 0}, compose(lying, turn({0, 1, 0}, 0.37f * float(i)))};
        expect_rest(Cylinder{0.25f, 0.5f}, pose, {{0, 0, 0.25}, {0, 0, -0.25}});
        expect_rest(Capsule{0.25f, 0.5f}, pose, {{0, 0, 0.25}, {0, 0, -0.25}});
    }
}

TEST(Resting, CylinderAndConeStandOnFourPointsOfTheRim) {
    const std::vector<Point> rim = {{0.25, 0, 0}, {-0.25, 0, 0}, {0, 0, 0.25}, {0, 0, -0.25}};
    expect_rest(Cylinder{0.25f, 0.5f}, {{0, 0.25f, 0}}, rim);
    expect_rest(Cylinder{0.25f, 0.5f, 0.0f}, {{0, 0.25f, 0}}, rim);
    expect_rest(Cylinder{0, 0.5f, 0.25f}, {{0, 0.25f, 0}, turn({1, 0, 0}, pi)}, rim);
}

TEST(Resting, ConeLiesFromRimToTip) {
    // Radius 3, height 4 and side 5: the axis dips by asin(3/5).
    expect_rest(Cylinder{3, 4, 0.0f}, {{0, 1.2f, 0}, turn({1, 0, 0}, pi / 2 + std::asin(0.6f))},
                {{0, 0, 1.6}, {0, 0, -3.4}});
}

TEST(Resting, TaperedCapsuleLiesOnBothSpheres) {
    expect_rest(Capsule{0.8f, 1, 0.2f}, {{0, 0.5f, 0}, turn({1, 0, 0}, pi / 2 + std::asin(0.6f))},
                {{0, 0, 0.4}, {0, 0, -0.4}});
}

TEST(Resting, TiltedCylinderTouchesAtTheLowestPointOfItsRim) {
    const float tilt = 0.5f;
    const Pose pose = {{0, 0.5f * (std::sin(tilt) + std::cos(tilt)), 0},
                       compose(turn({1, 0, 0}, tilt), turn({0, 1, 0}, 0.6f))};
    expect_rest(Cylinder{}, pose, {{0, 0, 0.5 * (std::cos(tilt) - std::sin(tilt))}});
}

TEST(Resting, ParallelSidesTouchAtBothEndsOfWhatTheyShare) {
    const Shape rods[] = {Capsule{0.5f, 2}, Cylinder{0.5f, 2}};
    for (const Shape& a : rods) {
        for (const Shape& b : rods) {
            EXPECT_TRUE(touches_at(collide(a, b, {{0.6f, 0.5f, 0.8f}}), {0.6, 0, 0.8},
                                   {{0.3, -0.5, 0.4}, {0.3, 1, 0.4}}));
            EXPECT_TRUE(
                touches_at(collide(a, b, {{1, 0.5f, 0.2f}, lying}), {1, 0, 0}, {{0.5, 0.5, 0}}, 1e-3));
        }
    }
}

TEST(Resting, OverhangingShapesAreHeldAtTheEdge) {
    const Box table = {{1, 0.5f, 1}};
    for (const Shape& rod : {Shape{Capsule{0.25f, 2}}, Shape{Cylinder{0.25f, 2}}}) {
        EXPECT_TRUE(
            touches_at(collide(table, rod, {{0, 0.75f, 0.5f}, lying}), up, {{0, 0.5, -0.5}, {0, 0.5, 1}}));
    }
    for (const Shape& cube : {Shape{Box{}}, Shape{Convex{cube_hull(0.5f)}}}) {
        EXPECT_TRUE(touches_at(collide(table, cube, {{0.8f, 1, 0}}), up,
                               {{0.3, 0.5, 0.5}, {0.3, 0.5, -0.5}, {1, 0.5, 0.5}, {1, 0.5, -0.5}}));
    }
}

/// Whether the points surround a place, seen from above, with `room` to spare on every side.
bool surrounds(const Manifold& manifold, const Point& place, double room) {
    for (int degrees = 0; degrees < 360; degrees += 5) {
        const Point side = {std::cos(degrees * pi / 180), 0, std::sin(degrees * pi / 180)};
        const auto beyond = [&](const auto& point) {
            return dot(point_of(point.position) - place, side) > room;
        };
        if (std::none_of(manifold.points, manifold.points + manifold.count, beyond)) return false;
    }
    return true;
}

TEST(Resting, StackedRoundFacesSurroundTheWeight) {
    const Shape drums[] = {Cylinder{}, Convex{prism_hull(16, 0.5f, 0.5f)},
                           Convex{prism_hull(127, 0.5f, 0.5f)}};
    Random random(1);
    for (const Shape& a : drums) {
        for (const Shape& b : drums) {
            for (const float offset : {0.0f, 0.1f, 0.35f}) {
                const float heading = random.between(0, 7);
                const Vec3 center = {offset * std::cos(heading), 1, offset * std::sin(heading)};
                const Manifold manifold = collide(a, b, {center, turn({0, 1, 0}, random.between(0, 7))});
                EXPECT_LT(norm(point_of(manifold.normal) - up), 1e-6);
                EXPECT_TRUE(surrounds(manifold, point_of(center), 0.3 * (0.5 - offset)))
                    << a.index() << " under " << b.index() << " at " << offset;
            }
        }
    }
}

/// Shakes a pose by a few roundings, and expects the same points under the same names in the same order.
void expect_steady(const Shape& a, const Shape& b, const Pose& pose, unsigned count) {
    const Manifold calm = collide(a, b, pose);
    ASSERT_EQ(calm.count, count);
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const Vec3 shift = random.within(1e-5f);
        const Vec3& p = pose.position;
        const Manifold shaken = collide(a, b,
                                        {{p.x + shift.x, p.y + shift.y, p.z + shift.z},
                                         compose(turn(random.within(1), 1e-5f), pose.rotation)});
        ASSERT_EQ(shaken.count, count);
        for (unsigned k = 0; k < count; ++k) {
            ASSERT_LT(length(shaken.normal - calm.normal), 1e-4f);
            ASSERT_EQ(shaken.points[k].feature, calm.points[k].feature);
            ASSERT_LT(length(shaken.points[k].position - calm.points[k].position), 1e-4f);
        }
    }
}

TEST(Steadiness, FlushCubesKeepTheirPoints) {
    for (const Shape& cube : {Shape{Box{}}, Shape{Convex{cube_hull(0.5f)}}}) {
        for (const Vec3& position :
             {Vec3{0, 1, 0}, Vec3{0.5f, 1, 0}, Vec3{-0.5f, -1, 0}, Vec3{1, 0, 0}, Vec3{0.5f, 0.5f, 1}}) {
            expect_steady(cube, cube, {position}, 4);
        }
        expect_steady(cube, cube, {{0, 1, 0}, turn({0, 1, 0}, pi / 4)}, 4);
    }
}

TEST(Steadiness, UprightCylindersKeepTheirPoints) {
    expect_steady(Box{{20, 0.5f, 20}}, Cylinder{0.25f, 0.5f}, {{19.5f, 0.75f, 19.5f}}, 4);
    expect_steady(Cylinder{}, Cylinder{}, {{0, 1, 0}}, 4);
}

TEST(Steadiness, CornersKeepTheirNamesWhileStackedCubesShift) {
    const Manifold flush = collide(Box{}, Box{}, {{0.5f, 1, 0}});
    Random random(3);
    for (int i = 0; i < 200; ++i) {
        const Vec3 shift = random.within(0.02f);
        const Manifold shifted =
            collide(Box{}, Box{}, {{0.5f + shift.x, 1, shift.z}, turn({0, 1, 0}, shift.y)});
        ASSERT_EQ(shifted.count, 4u);
        for (const core::ManifoldPoint& point : shifted.points) {
            const auto* same = std::ranges::find(flush.points, point.feature, &core::ManifoldPoint::feature);
            ASSERT_NE(same, std::end(flush.points));
            ASSERT_LT(length(same->position - point.position), 0.05f);
        }
    }
}

TEST(Grazing, NothingTripsOnTheNextFlushTile) {
    for (const Shape& slider : {Shape{Box{}}, Shape{Cylinder{}}, Shape{Convex{cube_hull(0.5f)}}}) {
        for (int millimetres = -20; millimetres <= 20; ++millimetres) {
            const Manifold manifold =
                collide(Box{{2, 0.5f, 2}}, slider, {{2.5f + 1e-3f * float(millimetres), 0.9995f, 0}});
            EXPECT_TRUE(manifold.count == 0 || manifold.normal.y > 0.999f) << millimetres;
            EXPECT_TRUE(manifold.count > 0 || millimetres > -3) << millimetres;
        }
    }
    expect_steady(Box{}, Box{}, {{1, 1, 0}}, 0);
}

TEST(Scale, SmallBallOnAHugeBoxKeepsItsArmAlongTheNormal) {
    const Pose ball = {{412.3f, 500.01f, -377.7f}, turn({1, 2, 3}, 1)};
    const Box ground = {{500, 500, 500}};
    EXPECT_TRUE(touches_at(collide(ground, Sphere{0.01f}, ball), up, {{412.3, 500, -377.7}}, 1e-4));
    const Manifold manifold = collide(Sphere{0.01f}, ground, inverse_of(ball));
    ASSERT_EQ(manifold.count, 1u);
    EXPECT_LT(length(manifold.points[0].position - 0.01f * manifold.normal), 1e-9f);
    EXPECT_NEAR(manifold.points[0].separation, 0, 2e-4);
}

std::vector<Shape> unit_solids() {
    return {Sphere{},
            Box{},
            Capsule{0.25f, 0.5f},
            Capsule{0.25f, 0.5f, 0.2f},
            Cylinder{},
            Convex{cube_hull(0.5f)}};
}

TEST(Planes, HalfSpaceIsSolidAllTheWayDown) {
    for (const Shape& shape : unit_solids()) {
        const Manifold manifold = collide(Plane{}, shape, {{1e3f, -100, 0}});
        ASSERT_GT(manifold.count, 0u);
        EXPECT_NEAR(manifold.normal.y, 1, 1e-6);
        EXPECT_NEAR(manifold.points[0].separation, -100.5, 1e-3);
    }
}

TEST(Planes, TwoSidedPushesToTheNearerSideAndOneSidedLetsPassFromBehind) {
    for (const Shape& shape : unit_solids()) {
        const Pose behind = {{0, -0.3f, 0}};
        EXPECT_NEAR(collide(Plane{.two_sided = true}, shape, behind).normal.y, -1, 1e-6);
        for (const Plane& sheet : {Plane{5, 5}, Plane{0.1f, 0.1f}, Plane{.half_x = 5}}) {
            EXPECT_GT(collide(sheet, shape, {{0, 0.3f, 0}}).count, 0u);
            for (const Manifold& passing :
                 {collide(sheet, shape, behind), collide(shape, sheet, inverse_of(behind))}) {
                EXPECT_EQ(passing.count, 0u);
                EXPECT_NEAR(passing.gap, 0.3, 1e-6);
            }
        }
    }
}

TEST(Planes, NeverTouchEachOther) {
    const Manifold manifold = collide(Plane{}, Plane{1, 1, true}, {{}, lying});
    EXPECT_EQ(manifold.count, 0u);
    EXPECT_EQ(manifold.gap, core::huge);
}

TEST(BadPoses, EndWithAtMostFourPoints) {
    Random random(4);
    for (const Family a : families) {
        for (const Family b : families) {
            for (const float bad : {std::numeric_limits<float>::quiet_NaN(), infinity, 1e30f}) {
                EXPECT_LE(
                    collide(random_shape(a, 1, random), random_shape(b, 1, random), {{bad, 0, 0}}).count, 4u);
                EXPECT_LE(
                    collide(random_shape(a, 1, random), random_shape(b, 1, random), {{}, {bad, 0, 0, 1}})
                        .count,
                    4u);
            }
        }
    }
}

}  // namespace
}  // namespace cairn::test
