/// How articulations move when they touch nothing, against mechanics and against the solver of ordinary
/// joints.
#include "trees.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ArticulatedMotion);

/// Lagrange's equations for two equal rods, at angles from the level, by the classical Runge-Kutta method.
std::array<double, 4> double_pendulum(double length, double inertia, double seconds) {
    using State = std::array<double, 4>;
    const double l2 = length * length, a = 1.25 * l2 + inertia, b = 0.5 * l2, c = 0.25 * l2 + inertia;
    const auto rate = [&](const State& s) {
        const double cosine = b * std::cos(s[0] - s[1]), sine = b * std::sin(s[0] - s[1]);
        const double first = -sine * s[3] * s[3] - 1.5 * g * length * std::cos(s[0]);
        const double second = sine * s[2] * s[2] - 0.5 * g * length * std::cos(s[1]);
        const double determinant = a * c - cosine * cosine;
        return State{s[2], s[3], (c * first - cosine * second) / determinant,
                     (a * second - cosine * first) / determinant};
    };
    const auto ahead = [](State s, double h, const State& by) {
        for (std::size_t k = 0; k < s.size(); ++k) s[k] += h * by[k];
        return s;
    };
    State s{};
    const double h = seconds / 2000;
    for (int i = 0; i < 2000; ++i) {
        const State k1 = rate(s), k2 = rate(ahead(s, h / 2, k1)), k3 = rate(ahead(s, h / 2, k2)),
                    k4 = rate(ahead(s, h, k3));
        s = ahead(ahead(ahead(ahead(s, h / 6, k1), h / 3, k2), h / 3, k3), h / 6, k4);
    }
    return s;
}

TEST_P(ArticulatedMotion, ADoublePendulumConvergesToLagrangesEquations) {
    const auto error_with = [](std::uint32_t substeps) {
        World world = make_world({.substeps = substeps, .sleep = false});
        const Tree chain = add_chain(world, {.length = 1});
        run(world, 1);
        const auto exact = double_pendulum(1, world.mass_properties(chain.bodies[0]).inertia.z, 1);
        const std::vector<float> q = positions_of(world, chain.articulation);
        return std::hypot(q[0] - exact[0], q[0] + q[1] - exact[1]);
    };
    const double coarse = error_with(4), fine = error_with(16);
    EXPECT_LT(coarse, 0.03);
    EXPECT_LT(fine, 0.3 * coarse);
}

TEST_P(ArticulatedMotion, ATreeOfEveryJointMovesAsOrdinaryJointsDo) {
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(2, 6, 20)); ++seed) {
        const auto states_after_a_while = [&](bool articulated) {
            World world = make_world({.substeps = 64, .sleep = false});
            Dice dice(seed);
            const Tree tree = add_random_tree(world, dice, 9, seed % 2 == 0);
            const Articulation articulation = world.add_articulation({.root = tree.bodies[seed % 3]});
            world.set_dof_velocities(articulation,
                                     random_numbers(dice, world.layout(articulation).dofs.size(), 2));
            if (!articulated) world.remove_articulation(articulation);
            for (int step = 0; step < 15; ++step) {
                world.apply_force(tree.bodies[8], {3, 10, 0}, {0.2f, 0, 0.1f});
                world.step(dt);
            }
            return world.states(tree.bodies);
        };
        const std::vector<BodyState> reduced = states_after_a_while(true),
                                     maximal = states_after_a_while(false);
        for (std::size_t i = 0; i < reduced.size(); ++i) {
            EXPECT_TRUE(is_near(reduced[i].pose.position, maximal[i].pose.position, 0.002f))
                << seed << ", " << i;
            EXPECT_TRUE(is_near(reduced[i].velocity.angular, maximal[i].velocity.angular,
                                0.01f * (1 + length(maximal[i].velocity.angular))))
                << seed << ", " << i;
        }
    }
}

TEST_P(ArticulatedMotion, TheMatricesGiveTheVelocitiesAndTheEnergy) {
    for (const bool hung : {false, true}) {
        World world = make_world(weightless);
        Dice dice(7);
        const Tree tree = add_random_tree(world, dice, 9, hung);
        const Articulation articulation = world.add_articulation({.root = tree.bodies[0]});
        const std::size_t dofs = world.layout(articulation).dofs.size();
        if (!hung) world.set_velocity(tree.bodies[0], {dice.vector(1), dice.vector(1)});
        world.set_dof_positions(articulation, random_numbers(dice, dofs, 1));
        world.set_dof_velocities(articulation, random_numbers(dice, dofs, 2));

        const std::vector<float> u = speeds_of(world, articulation), mass = world.mass_matrix(articulation);
        const std::size_t n = u.size();
        ASSERT_EQ(mass.size(), n * n);
        float twice_energy = 0;
        for (std::size_t i = 0; i < n * n; ++i) twice_energy += u[i / n] * mass[i] * u[i % n];
        for (const Body body : tree.bodies) {
            twice_energy -= 2 * kinetic_energy(world, body);
            std::array<float, 6> v{};
            const std::vector<float> jacobian = world.jacobian(body);
            for (std::size_t i = 0; i < jacobian.size(); ++i) v.at(i / n) += jacobian[i] * u[i % n];
            EXPECT_TRUE(is_near({v[0], v[1], v[2]}, world.velocity(body).linear, 1e-4f));
            EXPECT_TRUE(is_near({v[3], v[4], v[5]}, world.velocity(body).angular, 1e-4f));
        }
        EXPECT_NEAR(twice_energy, 0, 1e-3f);
    }
}

TEST_P(ArticulatedMotion, AnImpulseIsSharedAsTheMatricesSay) {
    World world = make_world(weightless);
    Dice dice(3);
    const Tree tree = add_random_tree(world, dice, 8, false);
    for (const Joint joint : tree.joints) world.set_passive(joint, {.armature = 0.2f});
    const Articulation articulation = world.add_articulation({.root = tree.bodies[0]});
    const std::vector<float> mass = world.mass_matrix(articulation),
                             jacobian = world.jacobian(tree.bodies[7]);
    world.apply_impulse(tree.bodies[7], {0, 2, 0});
    world.step(1e-5f, 1);

    // M u = Jᵀ p
    const std::vector<float> u = speeds_of(world, articulation);
    for (std::size_t i = 0; i < u.size(); ++i) {
        float momentum = 0;
        for (std::size_t j = 0; j < u.size(); ++j) momentum += mass[i * u.size() + j] * u[j];
        EXPECT_NEAR(momentum, 2 * jacobian[u.size() + i], 1e-3f) << i;
    }
}

TEST_P(ArticulatedMotion, ATumblingBodyKeepsItsMomentumAndItsEnergy) {
    World world = make_world(weightless);
    const Tree chain = add_chain(world, {.links = 6, .type = BallJoint{}, .hung = false});
    for (const Body body : chain.bodies) world.set_filter(world.colliders(body)[0], {.mask = 0});
    Dice dice(5);
    world.set_velocity(chain.bodies[0], {{30, 0, 0}, {0, 1, 2}});
    world.set_dof_velocities(chain.articulation, random_numbers(dice, 15, 3));
    const Vec3 first = momentum(world, chain.bodies);
    const auto inner_energy = [&] {
        float sum = -dot(momentum(world, chain.bodies), momentum(world, chain.bodies)) / 12;
        for (const Body body : chain.bodies) sum += kinetic_energy(world, body);
        return sum;
    };
    const float first_energy = inner_energy();
    run(world, float(sized(2, 20, 20)));
    EXPECT_TRUE(is_near(momentum(world, chain.bodies), first, 0.02f));
    EXPECT_NEAR(inner_energy(), first_energy, 0.03f * first_energy);
}

TEST_P(ArticulatedMotion, AWhipGainsNoEnergy) {
    World world = make_world(sleepless);
    const int links = sized(8, 30, 30);
    const Tree chain = add_chain(world, {.links = links, .length = 0.1f, .mass = 0.1f});
    for (const Body body : chain.bodies) world.set_filter(world.colliders(body)[0], {.mask = 0});
    const float at_stake = 0.1f * float(links) * g * 0.05f * float(links);
    run(world, float(sized(2, 10, 10)),
        [&](float time) { ASSERT_LT(energy(world, chain.bodies), 0.02f * at_stake) << time; });
}

TEST_P(ArticulatedMotion, AChainThatSwingsAThousandTimesItsLinksDoesNotStretch) {
    for (const JointType& type : {JointType{HingeJoint{}}, JointType{BallJoint{}}}) {
        World world = make_world(sleepless);
        const Tree chain = add_chain(world, {.links = 11, .type = type});
        const Body load = chain.bodies.back();
        world.set_mass(load, {.mass = 1000.0f, .inertia = Vec3{40, 40, 40}});
        float top_speed = 0, pull = 0, samples = 0;
        run(world, float(sized(2, 10, 10)), [&](float time) {
            top_speed = std::max(top_speed, speed(world, load));
            if (time < 2 && position(world, load).y < -5) {
                pull += length(world.state(chain.joints[0]).force);
                ++samples;
            }
            ASSERT_LT(widest_gap(world, chain.joints), 1e-5f);
        });
        // Let go level, it passes the bottom at √(2 g l), and pulls with three times its weight.
        EXPECT_NEAR(top_speed, std::sqrt(2 * g * 5.25f), 0.2f);
        EXPECT_NEAR(pull / samples, 3000 * g, 0.05f * 3000 * g);
    }
}

TEST_P(ArticulatedMotion, AWheelSpinsOnAndCountsItsTurns) {
    World world = make_world(sleepless);
    const Rig wheel = add_rig(world, disc(), HingeJoint{});
    const Articulation articulation = world.add_articulation({.root = wheel.body});
    world.set_dof_velocities(articulation, std::array{300.0f});
    const float seconds = float(sized(1, 10, 10));
    run(world, seconds);
    EXPECT_NEAR(world.state(articulation)[0].velocity, 300, 0.01f);
    EXPECT_NEAR(world.state(articulation)[0].position, 300 * seconds, 0.05f);
    EXPECT_NEAR(coordinate(world, wheel.joint), 300 * seconds, 0.05f);
    EXPECT_TRUE(is_near(world.state(wheel.joint).force, 8 * g * y_axis, 0.01f));
}

TEST_P(ArticulatedMotion, ItMovesTheSameFarFromTheOrigin) {
    const auto angles_at = [](Vec3 start) {
        World world = make_world(sleepless);
        const Tree chain = add_chain(world, {.links = 3, .start = start});
        run(world, 0.5f);
        return positions_of(world, chain.articulation);
    };
    const std::vector<float> near = angles_at({}), far = angles_at({4096, 1024, -2048});
    for (std::size_t i = 0; i < near.size(); ++i) EXPECT_NEAR(far[i], near[i], 1e-4f);
}

}  // namespace
}  // namespace cairn::test
