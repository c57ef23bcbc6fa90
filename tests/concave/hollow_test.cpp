/// Cups that hold a ball and rings that stay linked, as distance fields and as hulls.
#include "solids.hpp"

namespace cairn::test {
namespace {

class Hollows : public WorldTest {
protected:
    /// The cup is a dynamic body, which a spring throws about.
    static void expect_a_ball_stays_in(const Colliders& vessel) {
        World world = make_world(sleepless);
        const Body hand = world.add_body({.motion = Motion::Kinematic});
        const Body body = world.add_body({.colliders = vessel});
        world.add_joint({.type = FixedJoint{}, .a = hand, .b = body});
        const Body marble = world.add_body({.position = {0, 0.3f, 0}, .colliders = {ball(0.12f)}});
        float widest = 0, lowest = 1, highest = 0;
        run(world, float(sized(1, 4, 20)), [&](float time) {
            const float sway = 1 - std::cos(5 * time);
            world.move_to(hand,
                          {{0.35f * sway, 0.08f * (1 - std::cos(7 * time)), 0.3f * (1 - std::cos(3 * time))},
                           turn({0.2f, 1, 0}, 0.5f * sway)});
            const Pose pose = world.pose(body);
            const Vec3 inside = rotate(inverse(pose.rotation), position(world, marble) - pose.position);
            widest = std::max(widest, length({inside.x, 0, inside.z}));
            lowest = std::min(lowest, inside.y);
            highest = std::max(highest, inside.y);
        });
        EXPECT_NEAR(widest, cup.radius - cup.wall - 0.12f, 0.04f);
        EXPECT_GT(lowest, cup.wall + 0.12f - 0.02f);
        EXPECT_LT(highest, cup.height);
        EXPECT_TRUE(is_valid(world));
    }

    /// One is fixed. The other swings from it, is jerked, and hangs with its whole weight.
    static void expect_they_stay_linked(const Colliders& ring) {
        World world = make_world(sleepless);
        constexpr float taut = 2 * (ring_radius - ring_tube);
        world.add_body({.motion = Motion::Static, .rotation = turn(z_axis, pi / 2), .colliders = ring});
        const Body link = world.add_body(
            {.position = {0, 0, taut - 0.08f}, .colliders = ring, .linear_damping = 2, .angular_damping = 2});
        const float mass = world.mass_properties(link).mass;
        float farthest = 0;
        const auto watch = [&](float /*time*/) {
            farthest = std::max(farthest, length(position(world, link)));
        };
        run(world, 0.7f, watch);
        world.apply_impulse(link, mass * Vec3{0.5f, -2, 0.5f});
        run(world, float(sized(2, 4, 8)), watch);
        EXPECT_LT(farthest, taut + 0.05f);
        if (software()) return;
        EXPECT_NEAR(position(world, link).y, -taut, 0.04f);
        float lift = 0;
        for (const Contact& contact : world.contacts(link))
            lift += (contact.body_b == link ? 1.0f : -1.0f) *
                    (contact.normal_force * contact.normal.y + contact.friction_force.y);
        EXPECT_NEAR(lift, mass * g, 0.05f * mass * g);
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Hollows);

TEST_P(Hollows, ABallStaysInAMovingCupOfADistanceField) {
    expect_a_ball_stays_in({collider(Mesh{cup.mesh(48)})});
}
TEST_P(Hollows, RingsOfDistanceFieldsStayLinked) { expect_they_stay_linked({sdf_ring()}); }

TEST_P(Hollows, ABallStaysInAMovingCupThatWasDecomposed) {
    SKIP_WITHOUT_COACD();
    SKIP_ON_SOFTWARE();
    expect_a_ball_stays_in(colliders_of(decompose(cup.mesh(0))));
}

TEST_P(Hollows, RingsThatWereDecomposedStayLinked) {
    SKIP_WITHOUT_COACD();
    SKIP_ON_SOFTWARE();
    expect_they_stay_linked(colliders_of(decompose(scenes::ring_mesh(ring_radius, ring_tube, 0))));
}

}  // namespace
}  // namespace cairn::test
