/// Several joints together.
#include <algorithm>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Assemblies);

/// Ten links of 0.2 m and 1 kg from the origin, and then a ball of 100 kg.
class HeavyChain {
public:
    HeavyChain(World& world, Quat tilt) : world_(world) {
        for (int i = 0; i <= 10; ++i) {
            const Vec3 top = rotate(tilt, -0.2f * float(i) * y_axis);
            bodies.push_back(world.add_body({.position = top - rotate(tilt, half_length(i) * y_axis),
                                             .rotation = tilt,
                                             .colliders = {i < 10 ? box({0.05f, 0.2f, 0.05f}) : ball(0.25f)},
                                             .mass = i < 10 ? 1.0f : 100.0f}));
            joints.push_back(world.add_joint({.type = BallJoint{},
                                              .a = i > 0 ? bodies[i - 1] : Body{},
                                              .b = bodies[i],
                                              .anchor = Pose{top}}));
        }
    }

    /// The links, and the gaps at their joints.
    [[nodiscard]] float length() const {
        float sum = 2;
        Vec3 end;
        int i = 0;
        for (const BodyState& state : world_.states(bodies)) {
            const Vec3 half = half_length(i++) * y_axis;
            sum += distance(end, world_point(state.pose, half));
            end = world_point(state.pose, -1 * half);
        }
        return sum;
    }

    std::vector<Body> bodies;
    std::vector<Joint> joints;

private:
    static float half_length(int body) { return body < 10 ? 0.1f : 0.25f; }

    World& world_;
};

TEST_P(Assemblies, AHeavyChainHangs) {
    World world = make_world(sleepless);
    const HeavyChain chain(world, {});
    run(world, 5);
    EXPECT_NEAR(chain.length(), 2, 0.02f);
    EXPECT_TRUE(is_near(world.state(chain.joints.front()).force, 1079 * y_axis, 10.79f));
}

TEST_P(Assemblies, AHeavyChainSwings) {
    World world = make_world(sleepless);
    const HeavyChain chain(world, turn(z_axis, 90 * degree));
    constexpr float drop = g * (10 * 1 + 100 * 2.25f);
    float longest = 0, most_energy = 0, lowest = 0;
    run(world, software() ? 1.5f : 5, [&](float) {
        longest = std::max(longest, chain.length());
        most_energy = std::max(most_energy, energy(world, chain.bodies));
        lowest = std::min(lowest, position(world, chain.bodies.back()).y);
    });
    EXPECT_LE(longest, 2.1f);
    EXPECT_LE(most_energy, 0.01f * drop);
    EXPECT_LT(lowest, -2.2f);
}

TEST_P(Assemblies, ALightHubHoldsHeavyPartsStill) {
    World world = make_world(sleepless);
    std::vector<Body> bodies;
    for (const int parts : {3, 5, 8, 16}) {
        for (const float mass : {1.0f, 3.0f, 9.0f, 100.0f}) {
            const Vec3 center = float(bodies.size()) * x_axis;
            const Body hub = bodies.emplace_back(
                world.add_body({.position = center, .colliders = {aloof(cube(1))}, .mass = 1}));
            world.add_joint({.type = FixedJoint{}, .b = hub, .anchor = Pose{center}});
            for (int i = 0; i < parts; ++i) {
                const Vec3 rim = center + 0.2f * heading(360 * degree * float(i) / float(parts));
                bodies.push_back(
                    world.add_body({.position = rim, .colliders = {aloof(cube(1))}, .mass = mass}));
                world.add_joint({.type = FixedJoint{}, .a = hub, .b = bodies.back(), .anchor = Pose{rim}});
            }
        }
    }
    run(world, software() ? 3 : 10);
    for (const Body body : bodies)
        EXPECT_LT(speed(world, body), software() ? 0.2f : 0.01f) << "body " << body.index;
}

/// More joints meet at the hub than there are colours.
struct Carousel {
    std::vector<Body> bodies;  ///< The hub, and then the seats.
    std::vector<Joint> spokes;

    explicit Carousel(World& world) : bodies{world.add_body(lump(10, 5))} {
        for (int i = 0; i < 40; ++i) {
            const Vec3 rim = heading(float(i) * 9 * degree);
            bodies.push_back(world.add_body(lump(1, 0.02f, rim - 0.5f * y_axis)));
            spokes.push_back(world.add_joint(
                {.type = BallJoint{}, .a = bodies[0], .b = bodies.back(), .anchor = Pose{rim}}));
        }
    }
};

TEST_P(Assemblies, AHubCarriesFortyJoints) {
    World world = make_world(sleepless);
    const Carousel carousel(world);
    const Joint top = world.add_joint({.type = FixedJoint{}, .b = carousel.bodies[0]});
    run(world, 2);
    EXPECT_TRUE(is_near(world.state(top).force, 50 * g * y_axis, 0.01f * 50 * g));
    for (const JointState& spoke : world.states(carousel.spokes)) {
        EXPECT_TRUE(is_near(spoke.force, g * y_axis, 0.01f * g));
        EXPECT_LT(spoke[Coordinate::Distance].position, 0.002f);
    }
    for (const Body body : carousel.bodies) EXPECT_LT(speed(world, body), 0.005f);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Assemblies, AStruckHubKeepsItsMomentum) {
    World world = make_world(weightless);
    const Carousel carousel(world);
    constexpr Vec3 impulse{20, 10, 0}, point{0, 0, 1};
    world.apply_impulse(carousel.bodies[0], impulse, point);
    const float given = energy(world, carousel.bodies);
    run(world, 2);
    EXPECT_TRUE(is_near(momentum(world, carousel.bodies), impulse, 0.001f * length(impulse)));
    EXPECT_TRUE(
        is_near(angular_momentum(world, carousel.bodies), cross(point, impulse), 0.02f * length(impulse)));
    EXPECT_LT(energy(world, carousel.bodies), given);
}

TEST_P(Assemblies, AFreePairKeepsItsMomentumWhateverJoinsIt) {
    const JointType types[] = {FixedJoint{},
                               HingeJoint{{-0.5f, 0.5f}},
                               HingeJoint{.drive = {.damping = 1, .velocity = 3}},
                               SliderJoint{{-0.3f, 0.3f}},
                               BallJoint{0.8f, {-0.3f, 0.3f}},
                               RopeJoint{0.3f},
                               SpringJoint{0.2f, 50, 1}};
    World world = make_world(weightless);
    for (const JointType& type : types) {
        SCOPED_TRACE(&type - types);
        const auto add = [&](float side, float mass, Vec3 spin) {
            return world.add_body({.position = 0.5f * side * x_axis,
                                   .linear_velocity = side * Vec3{0.2f, 1, 0.3f},
                                   .angular_velocity = spin,
                                   .colliders = {box({0.8f, 0.3f, 0.5f})},
                                   .mass = mass});
        };
        const std::array pair{add(-1, 2, {1, 0, 2}), add(1, 5, {-2, 1, 0})};
        const Vec3 linear = momentum(world, pair), angular = angular_momentum(world, pair);
        world.add_joint(
            {.type = type, .a = pair[0], .b = pair[1], .anchor = Pose{.rotation = askew.rotation}});
        run(world, 2);
        EXPECT_TRUE(is_near(momentum(world, pair), linear, 0.001f * length(linear)));
        EXPECT_TRUE(is_near(angular_momentum(world, pair), angular, 0.02f * length(angular)));
        world.remove_bodies(pair);
    }
}

/// The coupler of a parallelogram does not turn, so it swings as a point mass at the cranks' length.
TEST_P(Assemblies, AClosedLoopOfHingesSwings) {
    World world = make_world(sleepless);
    const Vec3 down = rotate(turn(x_axis, 0.1f), -1 * y_axis);
    const Body coupler = world.add_body(lump(3, 1, down));
    for (const Vec3 top : {z_axis, -1 * z_axis}) {
        const Body crank = add_rig(world, lump(1, 1.0f / 12, top + 0.5f * down), HingeJoint{}, {top}).body;
        world.add_joint({.type = HingeJoint{}, .a = crank, .b = coupler, .anchor = Pose{top + down}});
    }
    const float expected = 2 * pi * std::sqrt((3 + 2.0f / 3) / (4 * g));
    EXPECT_NEAR(period(world, 5, [&] { return position(world, coupler).z; }), expected, 0.01f * expected);
    EXPECT_LT(angle_of(world.pose(coupler).rotation), 0.1f * degree);
}

TEST_P(Assemblies, ACartIsDrivenOverTheFloorByItsWheels) {
    World world = make_world();
    add_floor(world);
    const Body cart =
        world.add_body({.position = {0, 0.3f, 0}, .colliders = {box({1, 0.2f, 2})}, .mass = 40.0f});
    for (const Vec3 hub :
         {Vec3{-0.6f, 0.3f, -0.8f}, {0.6f, 0.3f, -0.8f}, {-0.6f, 0.3f, 0.8f}, {0.6f, 0.3f, 0.8f}}) {
        const Body wheel = world.add_body({.position = hub, .colliders = {ball(0.3f)}, .mass = 5.0f});
        const HingeJoint axle{.drive = {.damping = infinity, .velocity = 10, .max_force = 9}};
        world.add_joint({.type = axle, .a = cart, .b = wheel, .anchor = Pose{hub}});
    }
    run(world, 1);
    EXPECT_NEAR(world.velocity(cart).linear.z, 4 * 9 / 0.3f / (40 + 4 * 1.4f * 5), 0.04f);
    run(world, 1.5f);
    EXPECT_TRUE(is_near(world.velocity(cart).linear, 3 * z_axis, 0.03f));
}

TEST_P(Assemblies, AnAssemblyIsMovedAsOne) {
    World world = make_world(weightless);
    std::vector<Body> chain;
    for (int i = 0; i < 4; ++i) {
        chain.push_back(world.add_body(lump(1, 0.1f, float(i) * x_axis)));
        if (i == 0) continue;
        const Pose between{(float(i) - 0.5f) * x_axis};
        world.add_joint({.type = HingeJoint{}, .a = chain[i - 1], .b = chain[i], .anchor = between});
    }
    // Neither a static body nor what hangs from it beyond belongs to the assembly.
    const Body post = add_static(world, cube(0.1f), -5 * y_axis),
               beyond = world.add_body(lump(1, 1, -6 * y_axis));
    for (const Body body : {chain[0], beyond}) world.add_joint({.type = RopeJoint{50}, .a = post, .b = body});
    run(world, 0.1f);

    world.set_assembly_pose(chain[1], askew);
    for (const float seconds : {0.0f, 0.5f}) {
        run(world, seconds);
        for (int i = 0; i < 4; ++i) {
            const Pose pose = world.pose(chain[i]);
            EXPECT_TRUE(is_near(pose.position, world_point(askew, float(i - 1) * x_axis), 1e-3f)) << i;
            EXPECT_LT(angle_of(compose(inverse(askew.rotation), pose.rotation)), 1e-3f) << i;
        }
        EXPECT_EQ(position(world, post), -5 * y_axis);
        EXPECT_EQ(position(world, beyond), -6 * y_axis);
    }
}

}  // namespace
}  // namespace cairn::test
