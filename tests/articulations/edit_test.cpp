/// Making, changing and removing articulations.
#include "trees.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ArticulationEdits);

TEST_P(ArticulationEdits, ItTakesInWhatItsJointsReachDepthFirst) {
    World world = make_world();
    std::vector<Body> b(8);
    for (Body& body : b) body = world.add_body(lump(1, 1));
    world.set_locks(b[7], {true, false, false}, {});
    const auto join = [&](int parent, int child, const JointType& type) {
        return world.add_joint({.type = type, .a = b[parent], .b = b[child]});
    };
    const Joint left = join(0, 1, HingeJoint{}), right = join(0, 2, BallJoint{}),
                hand = join(1, 3, FixedJoint{});
    join(3, 4, RopeJoint{});
    world.add_joint({.a = b[3], .b = b[5], .break_force = 10});
    world.add_joint({.a = b[3], .b = b[6], .closes_loop = true});
    join(2, 7, HingeJoint{});

    const Articulation articulation = world.add_articulation({.root = b[0]});
    const ArticulationLayout layout = world.layout(articulation);
    EXPECT_TRUE(layout.floating);
    EXPECT_EQ(layout.links, (std::vector{b[0], b[1], b[3], b[2]}));
    EXPECT_EQ(layout.joints, (std::vector{left, hand, right}));
    ASSERT_EQ(layout.dofs.size(), 4u);
    EXPECT_EQ(layout.dofs[3].joint, right);
    EXPECT_EQ(layout.dofs[3].coordinate, Coordinate::AroundZ);
    EXPECT_EQ(world.articulation_of(b[3]), articulation);
    EXPECT_EQ(world.articulation_of(b[4]), std::nullopt);
    EXPECT_EQ(world.articulations(), std::vector{articulation});
    EXPECT_EQ(world.description(articulation).root, b[0]);
}

TEST_P(ArticulationEdits, PositionsAndVelocitiesReadBackAsTheJointsMeasureThem) {
    World world = make_world(weightless);
    Dice dice(2);
    const Tree tree = add_random_tree(world, dice, 10, true);
    const Articulation articulation = world.add_articulation({.root = tree.bodies[4]});
    const std::vector<Dof> dofs = world.layout(articulation).dofs;
    std::vector<float> q = random_numbers(dice, dofs.size(), 1);
    const std::vector<float> rates = random_numbers(dice, dofs.size(), 1);
    q[0] = 20;
    world.set_dof_positions(articulation, q);
    world.set_dof_velocities(articulation, rates);
    const std::vector<CoordinateState> states = world.state(articulation);
    for (std::size_t i = 0; i < dofs.size(); ++i) {
        EXPECT_NEAR(states[i].position, q[i], 1e-5f) << i;
        EXPECT_EQ(states[i].velocity, rates[i]) << i;
        if (std::ranges::count(dofs, dofs[i].joint, &Dof::joint) != 1) continue;
        EXPECT_NEAR(world.state(dofs[i].joint)[dofs[i].coordinate].position, q[i], 1e-5f) << i;
        EXPECT_NEAR(world.state(dofs[i].joint)[dofs[i].coordinate].velocity, rates[i], 1e-5f) << i;
    }
}

TEST_P(ArticulationEdits, TheLinksFollowTheRootAndTheBase) {
    World world = make_world(weightless);
    const Tree floating = add_chain(world, {.links = 3, .hung = false});
    world.set_dof_positions(floating.articulation, std::array{0.0f, 90 * degree});
    world.set_pose(floating.bodies[0], {{0, 5, 0}, x_up});
    world.set_velocity(floating.bodies[0], {z_axis, {}});

    const Body post = world.add_body({.motion = Motion::Static});
    const Body arm = world.add_body(lump(1, 1, x_axis));
    world.add_joint({.type = HingeJoint{}, .a = post, .b = arm, .anchor = Pose{}});
    world.add_articulation({.root = post});
    world.step(0.1f);
    world.set_pose(post, {{9, 0, 0}, x_up});
    world.step(0.1f);
    EXPECT_TRUE(is_near(position(world, floating.bodies[2]), {-0.25f, 5.75f, 0.2f}, 1e-5f));
    EXPECT_TRUE(is_near(position(world, arm), {9, 1, 0}, 1e-5f));
    EXPECT_TRUE(is_valid(world));
}

TEST_P(ArticulationEdits, MovingALinkTurnsItsJoint) {
    World world = make_world(weightless);
    const Tree chain = add_chain(world, {.links = 3});
    world.step(dt);
    world.set_pose(chain.bodies[1], {{7, 7, 7}, x_up});
    EXPECT_NEAR(positions_of(world, chain.articulation)[1], 90 * degree, 1e-5f);
    world.step(dt);
    EXPECT_TRUE(is_near(position(world, chain.bodies[2]), {0.5f, 0.75f, 0}, 1e-5f));
}

TEST_P(ArticulationEdits, RemovingAPartLeavesOrdinaryJoints) {
    World world = make_world(sleepless);
    const Tree first = add_chain(world, {.links = 3}),
               second = add_chain(world, {.links = 3, .start = z_axis});
    run(world, 0.2f);
    world.remove_body(first.bodies[2]);
    world.remove_joint(second.joints[2]);
    EXPECT_TRUE(world.articulations().empty());
    EXPECT_TRUE(
        fails(ErrorCode::StaleHandle, "articulation", [&] { (void)world.state(first.articulation); }));
    run(world, 0.5f);
    EXPECT_LT(widest_gap(world, world.joints()), 0.003f);
    EXPECT_TRUE(is_near(position(world, first.bodies[1]) + z_axis, position(world, second.bodies[1]), 0.02f));
    EXPECT_TRUE(is_valid(world));
}

TEST_P(ArticulationEdits, WhatWouldBreakItIsRefusedAndChangesNothing) {
    World world = make_world();
    const Tree chain = add_chain(world, {});
    const Body link = chain.bodies[1], alone = world.add_body(lump(1, 1)),
               post = world.add_body({.motion = Motion::Static});
    const Body arm = world.add_body(lump(1, 1));
    const Joint shoulder = world.add_joint({.type = BallJoint{}, .a = post, .b = arm});
    const std::uint64_t hash = world.hash();
    const auto is_refused = [](std::string_view cause, const std::function<void()>& call) {
        return fails(ErrorCode::InvalidArgument, cause, call);
    };
    EXPECT_TRUE(is_refused("no hinge", [&] { world.add_articulation({.root = alone}); }));
    EXPECT_TRUE(is_refused("another articulation", [&] { world.add_articulation({.root = link}); }));
    EXPECT_TRUE(is_refused("ignored pair", [&] {
        world.add_articulation({.root = arm, .ignored_pairs = {{arm, alone}}});
    }));
    EXPECT_TRUE(is_refused("kinematic", [&] { world.set_motion(link, Motion::Kinematic); }));
    EXPECT_TRUE(is_refused("disabled", [&] { world.set_enabled(link, false); }));
    EXPECT_TRUE(is_refused("locked", [&] { world.set_locks(link, {true, false, false}, {}); }));
    EXPECT_TRUE(is_refused("infinite", [&] { world.set_mass(link, {.mass = infinity}); }));
    EXPECT_TRUE(is_refused("stay enabled", [&] { world.set_enabled(chain.joints[0], false); }));
    EXPECT_TRUE(is_refused("same kind", [&] { world.set_limit(chain.joints[0], {}, Coordinate::X); }));
    EXPECT_TRUE(is_refused("armature", [&] { world.set_passive(chain.joints[0], {.armature = -1}); }));
    EXPECT_TRUE(is_refused("2 degrees of freedom",
                           [&] { world.set_dof_positions(chain.articulation, std::array{1.0f}); }));
    EXPECT_TRUE(is_refused("number 1", [&] {
        world.set_dof_velocities(chain.articulation, std::array{1.0f, infinity});
    }));
    EXPECT_TRUE(is_refused("control", [&] {
        world.set_dof_targets(chain.articulation, Control(7), std::array{1.0f, 1.0f});
    }));
    EXPECT_TRUE(is_refused("only a link", [&] { (void)world.jacobian(alone); }));
    EXPECT_EQ(world.hash(), hash);

    world.add_articulation({.root = arm});
    EXPECT_TRUE(is_refused("base", [&] { world.set_motion(post, Motion::Dynamic); }));
    EXPECT_TRUE(is_refused("same kind", [&] { world.set_passive(shoulder, {.rest = 1}); }));
}

}  // namespace
}  // namespace cairn::test
