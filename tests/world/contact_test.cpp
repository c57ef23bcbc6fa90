/// Bodies that rest, bounce and press on each other.
#include <algorithm>

#include "shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Contacts);

struct HeavyOnLight {
    Body floor, light, heavy;

    explicit HeavyOnLight(World& world)
        : floor(add_floor(world)),
          light(world.add_body({.position = {0, 0.5f, 0}, .colliders = {cube(1)}, .mass = 1})),
          heavy(world.add_body({.position = {0, 1.5f, 0}, .colliders = {cube(1)}, .mass = 100})) {}
};

TEST_P(Contacts, HeavyOnLight) {
    World world = make_world(sleepless);
    const HeavyOnLight scene(world);
    run(world, 5);
    EXPECT_NEAR(position(world, scene.light).y, 0.5, 0.01);
    EXPECT_NEAR(position(world, scene.heavy).y, 1.5, 0.02);
    for (const Body body : {scene.light, scene.heavy}) {
        EXPECT_LT(std::hypot(position(world, body).x, position(world, body).z), 0.01);
        EXPECT_LT(speed(world, body), 0.01);
    }
    EXPECT_NEAR(force_on(world, scene.floor), 990.8, 9.908);
}

TEST_P(Contacts, HeavyOnLightReportsItsWeightAtAnySubstepCount) {
    World world = make_world(sleepless);
    for (const std::uint32_t substeps : {1u, 2u, 4u, 8u, 32u}) {
        if (software() && substeps != 4) continue;
        world.set_settings({.substeps = substeps, .sleep = false});
        const HeavyOnLight scene(world);
        run(world, 5);
        EXPECT_NEAR(force_on(world, scene.floor), 990.8, 9.908) << substeps << " substeps";
        world.remove_bodies(std::vector{scene.floor, scene.light, scene.heavy});
    }
}

TEST_P(Contacts, BounceKeepsHeight) {
    World world = make_world();
    const auto bouncy = [](float restitution) {
        return Material{
            .friction = 0.5f, .restitution = restitution, .restitution_combine = Combine::Maximum};
    };
    add_floor(world);
    // The cube soon leaves its post, and must not stray into the balls.
    add_static(world, box({0.5f, 1, 0.5f}), {200, 0.5f, 0});
    const Body bodies[] = {
        world.add_body({.position = {0, 2.1f, 0}, .colliders = {ball(0.1f, bouncy(1))}}),
        world.add_body({.position = {5, 2.1f, 0}, .colliders = {ball(0.1f, bouncy(0.5f))}}),
        world.add_body({.position = {200, 3.5f, 0}, .colliders = {cube(1, bouncy(1))}})};
    const float touching_height[] = {0.1f, 0.1f, 1.5f};

    std::vector<float> apex_gaps[3];
    std::vector<BodyState> before = world.states(bodies);
    run(world, software() ? 4 : 20, [&](float) {
        const std::vector<BodyState> now = world.states(bodies);
        for (std::size_t i = 0; i < now.size(); ++i) {
            if (before[i].velocity.linear.y <= 0 || now[i].velocity.linear.y > 0) continue;
            apex_gaps[i].push_back(std::max(before[i].pose.position.y, now[i].pose.position.y) -
                                   touching_height[i]);
        }
        before = now;
    });

    ASSERT_GE(apex_gaps[0].size(), software() ? 3u : 15u);
    EXPECT_GE(std::ranges::min(apex_gaps[0]), 1.80);
    EXPECT_LE(std::ranges::max(apex_gaps[0]), 2.04);
    EXPECT_NEAR(apex_gaps[1].at(0), 0.5, 0.03);
    EXPECT_GE(apex_gaps[2].at(0), 1.80);
    EXPECT_LE(apex_gaps[2].at(0), 2.04);
}

TEST_P(Contacts, ElasticBallsOfEqualMassSwapVelocities) {
    World world = make_world(weightless);
    const ColliderDesc elastic = ball(0.5f, {.restitution = 1});
    const Body a =
        world.add_body({.position = {-1.3f, 0, 0}, .linear_velocity = {4, 0, 0}, .colliders = {elastic}});
    const Body b =
        world.add_body({.position = {1.3f, 0, 0}, .linear_velocity = {-1, 0, 0}, .colliders = {elastic}});
    run(world, 1);
    EXPECT_TRUE(is_near(world.velocity(a).linear, {-1, 0, 0}, 0.04f));
    EXPECT_TRUE(is_near(world.velocity(b).linear, {4, 0, 0}, 0.04f));
}

TEST_P(Contacts, CollisionsConserveMomentumAndGainNoEnergy) {
    struct Totals {
        Vec3 linear, angular;
        float energy = 0;
    };
    struct Crash {
        std::string name;
        Vec3 place;
        Body a, b;
        Totals before{};
    };
    World world = make_world(weightless);
    const auto totals = [&](const Crash& crash) {
        Totals sum;
        for (const Body body : {crash.a, crash.b}) {
            const auto [pose, velocity, awake, enabled] = world.state(body);
            const MassProperties mass = world.mass_properties(body);
            const Vec3 arm = pose.position + rotate(pose.rotation, mass.center_of_mass) - crash.place;
            const Vec3 linear = mass.mass * velocity.linear, spin = spin_momentum(world, body);
            sum = {sum.linear + linear, sum.angular + cross(arm, linear) + spin,
                   sum.energy + (dot(linear, velocity.linear) + dot(spin, velocity.angular)) / 2};
        }
        return sum;
    };

    Dice dice(1);
    std::vector<Crash> crashes;
    for (const auto& [name_a, shape_a] : solid_shapes()) {
        for (const auto& [name_b, shape_b] : solid_shapes()) {
            const Vec3 place{0, 10 * row_of(crashes.size(), 8), 10 * float(crashes.size() % 8)};
            const Material material{.restitution = dice.one_in(2) ? 0.5f : 0};
            const auto launch = [&](const Shape& shape, float side, float mass) {
                return world.add_body({.position = place - side * x_axis + dice.vector(0.1f),
                                       .rotation = dice.rotation(),
                                       .linear_velocity = {2 * side, 0, 0},
                                       .colliders = {collider(shape, material)},
                                       .mass = mass});
            };
            crashes.push_back({std::string(name_a) + " and " + name_b, place, launch(shape_a, 1, 1),
                               launch(shape_b, -1, 3)});
            crashes.back().before = totals(crashes.back());
        }
    }
    run(world, 0.75f);
    for (const Crash& crash : crashes) {
        SCOPED_TRACE(crash.name);
        const Totals after = totals(crash);
        EXPECT_LT(world.velocity(crash.a).linear.x, 1.5) << "they did not meet";
        EXPECT_TRUE(is_near(after.linear, crash.before.linear, 1e-3f));
        // The impact is about 4 N·s on bodies 1 m in size, and this is 1 % of that.
        EXPECT_TRUE(is_near(after.angular, crash.before.angular, 0.04f));
        EXPECT_LT(after.energy, crash.before.energy);
    }
}

TEST_P(Contacts, ATrayCarriesMoreBoxesThanThereAreColors) {
    World world = make_world(sleepless);
    const int side = sized(18, 18, 100);
    const float width = 0.3f * float(side), load = float(side * side);
    const Body floor = add_floor(world);
    const Body tray =
        world.add_body({.position = {0, 0.1f, 0}, .colliders = {box({width, 0.2f, width})}, .mass = load});
    std::vector<BodyDesc> descs;
    for (int i = 0; i < side * side; ++i) {
        const Vec3 place =
            0.3f * Vec3{float(i % side) + 0.5f, 1, row_of(i, side) + 0.5f} - (width / 2) * Vec3{1, 0, 1};
        descs.push_back({.position = place, .colliders = {cube(0.2f)}, .mass = 1});
    }
    const std::vector<BodyState> boxes = [&, bodies = world.add_bodies(descs)] {
        run(world, 3);
        return world.states(bodies);
    }();

    EXPECT_GT(world.stats().split_contacts, 0u);
    EXPECT_NEAR(force_on(world, floor), 2 * load * g, 0.02 * load * g);
    EXPECT_TRUE(is_near(position(world, tray), {0, 0.1f, 0}, 0.002f));
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        ASSERT_TRUE(is_near(boxes[i].pose.position, descs[i].position, 0.003f)) << "box " << i;
        ASSERT_LT(length(boxes[i].velocity.linear), 0.01) << "box " << i;
    }
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Contacts, AreReportedWithTheirPointsNormalAndForce) {
    World world = make_world(sleepless);
    const Body floor = add_floor(world);
    const Body block = world.add_body({.position = {3, 0.5f, 4}, .colliders = {cube(1)}, .mass = 10});
    world.add_body({.position = {0, 50, 0}, .colliders = {cube(1)}});
    run(world, 1);

    const std::vector<Contact> contacts = world.contacts();
    ASSERT_EQ(contacts.size(), 1u);
    const Contact& contact = contacts.front();
    EXPECT_EQ(std::minmax(contact.body_a, contact.body_b), std::minmax(floor, block));
    EXPECT_TRUE(is_near(contact.normal, {0, contact.body_a == floor ? 1.0f : -1.0f, 0}, 1e-3f));
    EXPECT_NEAR(contact.normal_force, 10 * g, 0.1 * g);
    ASSERT_EQ(contact.points.size(), 4u);
    for (const ContactPoint& point : contact.points) {
        const Vec3 arm = point.position - Vec3{3, 0, 4};
        EXPECT_TRUE(is_near({std::abs(arm.x), arm.y, std::abs(arm.z)}, {0.5f, 0, 0.5f}, 0.005f));
        EXPECT_NEAR(point.separation, 0, 0.002);
    }
}

}  // namespace
}  // namespace cairn::test
