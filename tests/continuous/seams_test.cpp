/// A floor of flush colliders feels like one floor.
#include <algorithm>

#include "world/shapes.hpp"

namespace cairn::test {
namespace {

constexpr float roller_radius = 0.25f;
constexpr float course = 5;

enum class Gait { Sliding, Rolling };

class Seams : public WorldTest {
protected:
    /// Sends a shape over 1 m tiles at several speeds and headings. A round one's axis lies across its way.
    static void expect_smooth_crossing(const Shape& shape, Gait gait) {
        for (const Shape& tile : {Shape{Box{}}, Shape{Convex{Hull(cube_corners(1))}}}) {
            for (const float speed : {1.0f, 5.0f, 30.0f}) {
                SCOPED_TRACE(testing::Message() << "tile shape " << tile.index() << ", " << speed << " m/s");
                cross_tiles(shape, gait, tile, speed);
            }
        }
    }

private:
    static void cross_tiles(const Shape& shape, Gait gait, const Shape& tile, float speed) {
        World world = make_world(sleepless);
        for (int x = -1; x <= 6; ++x) {
            for (int z = -1; z <= 5; ++z) add_static(world, collider(tile), {float(x), -0.5f, float(z)});
        }
        // The last runs along a seam, and over the corners where four tiles meet.
        const std::pair<float, float> lanes[] = {{0, 0}, {17 * degree, 0.1f}, {45 * degree, 0}, {0, 0.5f}};
        const bool is_box = std::holds_alternative<Box>(shape);
        std::vector<Body> bodies;
        for (const auto& [angle, z] : lanes) {
            const Vec3 forward = heading(angle);
            const float spin = gait == Gait::Rolling ? speed / roller_radius : 0;
            bodies.push_back(world.add_body(
                {.position = {0, roller_radius, z},
                 .rotation = is_box ? turn(y_axis, -angle) : turn(forward, -90 * degree),
                 .linear_velocity = speed * forward,
                 .angular_velocity = spin * cross(y_axis, forward),
                 .colliders = {aloof(collider(shape, gait == Gait::Rolling ? standard : slippery))}}));
        }
        std::vector<float> jolts(bodies.size());
        std::vector<BodyState> states;
        run(world, std::min(course / speed, software() ? 0.75f : 2), [&](float) {
            states = world.states(bodies);
            for (std::size_t i = 0; i < states.size(); ++i)
                jolts[i] = std::max(jolts[i], std::abs(states[i].velocity.linear.y));
        });
        for (std::size_t i = 0; i < states.size(); ++i) {
            SCOPED_TRACE(testing::Message() << "lane " << i);
            EXPECT_LT(jolts[i], 0.02);
            EXPECT_TRUE(is_near(states[i].velocity.linear, speed * heading(lanes[i].first), 0.005f * speed));
            EXPECT_NEAR(states[i].pose.position.y, roller_radius, 0.001);
        }
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Seams);

TEST_P(Seams, BallsSlideAcross) { expect_smooth_crossing(Sphere{roller_radius}, Gait::Sliding); }
TEST_P(Seams, BallsRollAcross) { expect_smooth_crossing(Sphere{roller_radius}, Gait::Rolling); }
TEST_P(Seams, CapsulesSlideAcross) { expect_smooth_crossing(Capsule{roller_radius, 0.5f}, Gait::Sliding); }
TEST_P(Seams, CylindersRollAcross) { expect_smooth_crossing(Cylinder{roller_radius, 0.5f}, Gait::Rolling); }
TEST_P(Seams, BoxesSlideAcross) {
    expect_smooth_crossing(Box{{roller_radius, roller_radius, roller_radius}}, Gait::Sliding);
}

TEST_P(Seams, ARealStepStillStopsASlidingBox) {
    World world = make_world(sleepless);
    add_static(world, box({2, 1, 2}), {0, -0.5f, 0});
    add_static(world, box({2, 1, 2}), {2, -0.49f, 0});
    const Body body = world.add_body({.position = {0, 0.05f, 0},
                                      .linear_velocity = {1, 0, 0},
                                      .colliders = {box({1, 0.1f, 1}, slippery)}});
    run(world, 1);
    EXPECT_LT(position(world, body).x, 0.51);
}

TEST_P(Seams, ARealStepStillJoltsABall) {
    World world = make_world(sleepless);
    add_static(world, box({2, 1, 2}), {0, -0.5f, 0});
    constexpr float rise = 0.02f, speed = 1;
    add_static(world, box({2, 1, 2}), {2, rise - 0.5f, 0});
    const Body body = world.add_body({.position = {0.5f, roller_radius, 0},
                                      .linear_velocity = {speed, 0, 0},
                                      .colliders = {ball(roller_radius, slippery)}});
    run(world, 1.5f);
    // The edge takes the speed along its normal, and the climb takes its share of the rest.
    const float kept = speed * (1 - rise / roller_radius);
    EXPECT_NEAR(world.velocity(body).linear.x, std::sqrt(kept * kept - 2 * g * rise), 0.1);
    EXPECT_NEAR(position(world, body).y, roller_radius + rise, 0.001);
}

}  // namespace
}  // namespace cairn::test
