/// Links against the scenery, other bodies, other articulations and each other.
#include "trees.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ArticulatedContacts);

/// A platform of 10 kg, whose top is at y = 0, on a spring of 10 kN/m.
Rig add_scales(World& world, float width) {
    const Rig scales =
        add_rig(world, {.position = -0.1f * y_axis, .colliders = {box({width, 0.2f, width})}, .mass = 10.0f},
                SliderJoint{}, {{}, x_up});
    world.set_passive(scales.joint, {.damping = 1000, .stiffness = 1e4f});
    world.add_articulation({.root = scales.body});
    return scales;
}

TEST_P(ArticulatedContacts, AChainComesToRestOnTheFloorAndSleeps) {
    World world = make_world();
    const Body floor = add_floor(world);
    const Tree chain =
        add_chain(world, {.links = 5, .start = 0.3f * y_axis, .type = BallJoint{}, .hung = false});
    world.set_velocity(chain.bodies[0], {{}, {0, 0.5f, 0.5f}});
    run(world, 3);
    EXPECT_EQ(count_awake(world, chain.bodies), 0);
    EXPECT_NEAR(force_on(world, floor), 5 * g, 0.3f);
    for (const Body body : chain.bodies) EXPECT_NEAR(position(world, body).y, 0.025f, 0.001f);
    EXPECT_EQ(speeds_of(world, chain.articulation), std::vector<float>(18));
    EXPECT_TRUE(is_valid(world));

    world.apply_impulse(chain.bodies[4], 3 * y_axis);
    world.step(dt);
    EXPECT_EQ(count_awake(world, chain.bodies), 5);
}

TEST_P(ArticulatedContacts, FrictionHoldsOrSlipsAsCoulombSays) {
    for (const float slope : {20 * degree, 35 * degree}) {
        World world = make_world({.gravity = {g * std::sin(slope), -g * std::cos(slope), 0}, .sleep = false});
        add_floor(world);
        const Tree chain = add_chain(world, {.links = 3, .start = 0.025f * y_axis, .hung = false});
        run(world, 1);
        const float expected = std::max(g * (std::sin(slope) - 0.5f * std::cos(slope)), 0.0f);
        for (const Body body : chain.bodies)
            EXPECT_NEAR(speed(world, body), expected, 0.01f + 0.02f * expected);
    }
}

TEST_P(ArticulatedContacts, AHeavyBodyStandsOnALightFoot) {
    World world = make_world(sleepless);
    add_floor(world);
    const Body foot =
        world.add_body({.position = 0.02f * y_axis, .colliders = {box({0.3f, 0.04f, 0.2f})}, .mass = 0.5f});
    const Body trunk = world.add_body({.position = y_axis, .colliders = {cube(0.4f)}, .mass = 80.0f});
    world.add_joint({.type = HingeJoint{.drive = {.stiffness = 3000, .damping = 200}},
                     .a = trunk,
                     .b = foot,
                     .anchor = Pose{0.05f * y_axis, about_z}});
    world.add_articulation({.root = trunk});
    world.set_velocity(trunk, {{}, 0.05f * z_axis});
    run(world, 4);
    EXPECT_TRUE(is_near(position(world, trunk), y_axis, 0.01f));
    EXPECT_LT(speed(world, trunk), 0.005f);
}

TEST_P(ArticulatedContacts, ScalesWeighFewBoxesAndMoreThanThereAreColours) {
    for (const int side : {2, 6}) {
        World world = make_world(sleepless);
        const Rig scales = add_scales(world, 4);
        std::vector<Body> boxes;
        boxes.reserve(std::size_t(side) * side);
        for (int i = 0; i < side * side; ++i) {
            boxes.push_back(world.add_body(
                {.position = {0.5f * float(i % side) - 1.25f, 0.15f, 0.5f * row_of(i, side) - 1.25f},
                 .colliders = {cube(0.3f)},
                 .mass = 2.0f}));
        }
        run(world, 2);
        const float sag = (10 + 2 * float(boxes.size())) * g / 1e4f;
        EXPECT_NEAR(coordinate(world, scales.joint), -sag, 0.01f * sag);
        for (const Body body : boxes) {
            EXPECT_NEAR(position(world, body).y, 0.15f - sag, 0.004f);
            EXPECT_LT(speed(world, body), 0.005f);
        }
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(ArticulatedContacts, ACollisionOfTwoKeepsMomentumAndAddsNoEnergy) {
    World world = make_world(weightless);
    Tree first = add_chain(world, {.links = 3, .type = BallJoint{}, .hung = false});
    const Tree second =
        add_chain(world, {.links = 3, .mass = 3, .start = {0.7f, 0.3f, 0.01f}, .hung = false});
    world.set_velocity(first.bodies[0], {2 * y_axis, {}});
    first.bodies.insert(first.bodies.end(), second.bodies.begin(), second.bodies.end());
    run(world, 0.5f);
    EXPECT_TRUE(is_near(momentum(world, first.bodies), 6 * y_axis, 1e-3f));
    EXPECT_GT(momentum(world, second.bodies).y, 1);
    float kinetic = 0;
    for (const Body body : first.bodies) kinetic += kinetic_energy(world, body);
    EXPECT_LT(kinetic, 6);
}

TEST_P(ArticulatedContacts, ABallFeelsTheTrueMassOfADoor) {
    World world = make_world(weightless);
    const Material lively{.friction = 0, .restitution = 1, .restitution_combine = Combine::Maximum};
    const Tree door = add_chain(world, {.links = 1, .length = 1, .passive = {.armature = 0.5f}});
    const Body shot = world.add_body({.position = {0.8f, -0.4f, 0},
                                      .linear_velocity = 4 * y_axis,
                                      .colliders = {ball(0.1f, lively)},
                                      .mass = 1.0f});
    const float mass = world.mass_matrix(door.articulation)[0] / (0.8f * 0.8f);
    run(world, 0.2f);
    EXPECT_NEAR(world.velocity(shot).linear.y, 4 * (1 - mass) / (1 + mass), 0.05f);
    EXPECT_NEAR(0.8f * world.state(door.articulation)[0].velocity, 8 / (1 + mass), 0.05f);
}

TEST_P(ArticulatedContacts, ALinkBouncesOffTheFloor) {
    World world = make_world(sleepless);
    add_floor(world, {.restitution = 0.8f, .restitution_combine = Combine::Maximum});
    const Rig piston =
        add_rig(world, {.position = 1.1f * y_axis, .colliders = {ball(0.1f)}}, SliderJoint{}, {{}, x_up});
    world.add_articulation({.root = piston.body});
    float top = 0;
    run(world, 1.1f,
        [&](float time) { top = time > 0.5f ? std::max(top, position(world, piston.body).y) : 0; });
    EXPECT_NEAR(top - 0.1f, 0.64f, 0.02f);
}

TEST_P(ArticulatedContacts, LinksMeetUnlessTheyAreToldNotTo) {
    const auto fold = [](bool self_collision, bool ignored) {
        World world = make_world(weightless);
        const Tree chain = add_chain(world, {.links = 3, .passive = {.damping = 1}, .hung = false});
        world.remove_articulation(chain.articulation);
        ArticulationDesc desc{.root = chain.bodies[0], .self_collision = self_collision};
        if (ignored) desc.ignored_pairs = {{chain.bodies[2], chain.bodies[0]}};
        const Articulation articulation = world.add_articulation(desc);
        world.set_dof_targets(articulation, Control::Effort, std::array{2.0f, 2.0f});
        run(world, 1.5f);
        EXPECT_TRUE(is_valid(world));
        return positions_of(world, articulation)[0];
    };
    // A triangle closes at 120°, less the rods' thickness.
    EXPECT_NEAR(fold(true, false), 115 * degree, 6 * degree);
    EXPECT_GT(fold(false, false), 150 * degree);
    EXPECT_GT(fold(true, true), 150 * degree);
}

TEST_P(ArticulatedContacts, ALiftAndABeltCarryIt) {
    for (const bool belt : {false, true}) {
        World world = make_world();
        ColliderDesc top = box({20, 1, 4});
        if (belt) top.surface_velocity = z_axis;
        world.add_body({.motion = Motion::Kinematic,
                        .position = -0.5f * y_axis,
                        .linear_velocity = belt ? Vec3{} : 0.5f * y_axis,
                        .colliders = {top}});
        const Tree chain =
            add_chain(world, {.links = 3, .length = 1, .start = 0.05f * y_axis, .hung = false});
        run(world, 1);
        for (const Body body : chain.bodies)
            EXPECT_TRUE(is_near(world.velocity(body).linear, belt ? z_axis : 0.5f * y_axis, 0.01f));
    }
}

TEST_P(ArticulatedContacts, AFastOneDoesNotPassThroughASheet) {
    World world = make_world(sleepless);
    add_static(world, collider(sheet_mesh(20, 2)));
    const Tree chain =
        add_chain(world, {.links = 4, .start = 3 * y_axis, .type = BallJoint{}, .hung = false});
    world.set_velocity(chain.bodies[0], {-60 * y_axis, z_axis});
    run(world, 0.5f, [&](float time) {
        for (const Body body : chain.bodies) ASSERT_GT(position(world, body).y, 0) << time;
        ASSERT_LT(widest_gap(world, chain.joints), 1e-5f);
    });
}

TEST_P(ArticulatedContacts, AnOverlapThatNoJointCanUndoIsLeftAlone) {
    World world = make_world(sleepless);
    add_floor(world);
    const Rig turntable =
        add_rig(world, {.position = 0.09f * y_axis, .colliders = {cube(0.2f)}}, HingeJoint{}, {{}, x_up});
    const Articulation articulation = world.add_articulation({.root = turntable.body});
    world.set_dof_velocities(articulation, std::array{2.0f});
    run(world, 1);
    EXPECT_NEAR(world.state(articulation)[0].velocity, 2, 0.01f);
}

}  // namespace
}  // namespace cairn::test
