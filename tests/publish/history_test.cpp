/// The previous and the current pose, through every kind of change.
#include "edits/vandal.hpp"
#include "renderer.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(History);

TEST_P(History, HoldsThePosesAroundTheLastStep) {
    World world = make_world(weightless);
    const Body body = world.add_body({.position = {0, 2, 0},
                                      .linear_velocity = {1 / dt, 0, 0},
                                      .angular_velocity = {0, 0, 6},
                                      .colliders = {ball(0.5f)}});
    EXPECT_TRUE(frame_of(world).is_still(body.index));
    for (int i = 0; i < 3; ++i) world.step(dt);

    const Frame frame = frame_of(world);
    EXPECT_TRUE(is_at(frame.previous[body.index], {{2, 2, 0}, turn(z_axis, 2 * 6 * dt)}));
    EXPECT_TRUE(is_at(frame.current[body.index], {{3, 2, 0}, turn(z_axis, 3 * 6 * dt)}));
}

TEST_P(History, FollowsTheFrameAndNotTheCentreOfMass) {
    World world = make_world(weightless);
    const Body body =
        world.add_body({.angular_velocity = {0, 0, 6}, .colliders = {moved(ball(1), {2, 0, 0})}});
    world.publish();
    world.step(dt);
    const Frame frame = frame_of(world);
    const Quat rotation = turn(z_axis, 6 * dt);
    EXPECT_TRUE(is_at(frame.previous[body.index], {}));
    EXPECT_TRUE(is_at(frame.current[body.index], {2 * (x_axis - rotate(rotation, x_axis)), rotation}));
}

TEST_P(History, BeginsWithTheFirstCall) {
    World world = make_world(weightless);
    const Body body = add_drifter(world);
    world.step(dt);
    const Frame frame = frame_of(world);
    EXPECT_TRUE(is_at(frame.current[body.index], {{1, 0, 0}}));
    EXPECT_TRUE(frame.is_still(body.index));
}

TEST_P(History, ATeleportBlendsFromNowhereAndLeavesTheOthersAlone) {
    World world = make_world(weightless);
    const Body jumper = add_drifter(world), other = add_drifter(world);
    world.publish();
    world.step(dt);
    world.set_pose(jumper, {{0, 50, 0}});
    const Frame paused = frame_of(world);
    EXPECT_TRUE(is_at(paused.current[jumper.index], {{0, 50, 0}}));
    EXPECT_TRUE(paused.is_still(jumper.index));
    EXPECT_TRUE(is_at(paused.previous[other.index], {}));

    world.set_pose(jumper, {{0, 70, 0}});
    world.step(dt);
    const Frame stepped = frame_of(world);
    EXPECT_TRUE(is_at(stepped.previous[jumper.index], {{0, 70, 0}}));
    EXPECT_TRUE(is_at(stepped.current[jumper.index], {{1, 70, 0}}));
}

TEST_P(History, ANewBodyTakesNothingFromTheOneThatHadItsRow) {
    World world = make_world(weightless);
    const Body old = add_drifter(world);
    world.publish();
    world.step(dt);
    const Pose last = world.pose(old);
    world.remove_body(old);
    const Frame removed = frame_of(world);
    EXPECT_EQ(removed.current[old.index].flags, 0u);
    EXPECT_EQ(removed.previous[old.index].flags, 0u);
    EXPECT_EQ(removed.visual_bodies[old.index], no_body);

    world.step(dt);
    const Body heir = add_drifter(world, last.position);
    ASSERT_EQ(heir.index, old.index);
    const Frame reused = frame_of(world);
    EXPECT_TRUE(is_at(reused.current[heir.index], last));
    EXPECT_TRUE(reused.is_still(heir.index));
    EXPECT_EQ(reused.visual_bodies[heir.index], heir.index);
}

TEST_P(History, RestoringStartsItAfresh) {
    World world = make_world(weightless);
    const Body body = add_drifter(world);
    const std::uint64_t epoch = world.publish().epoch;
    world.step(dt);
    const Checkpoint checkpoint = world.checkpoint();
    const Snapshot snapshot = world.snapshot();
    const auto expect_restored = [&] {
        const Frame frame = frame_of(world);
        EXPECT_TRUE(is_at(frame.current[body.index], {{1, 0, 0}}));
        EXPECT_TRUE(frame.is_still(body.index));
        world.step(dt);
        EXPECT_TRUE(is_at(frame_of(world).previous[body.index], {{1, 0, 0}}));
    };
    world.restore(checkpoint);
    expect_restored();
    EXPECT_EQ(world.publish().epoch, epoch);
    world.restore(snapshot);
    expect_restored();
}

TEST_P(History, SurvivesBecomingALargerWorld) {
    World world = make_world(weightless), other = make_world(weightless);
    add_drifter(world);
    const std::uint64_t epoch = world.publish().epoch;
    Body last;
    for (int i = 0; i < 40; ++i) last = add_drifter(other, {0, 2 * float(i), 0});
    world.restore(other.snapshot());
    world.step(dt);
    const Frame frame = frame_of(world);
    EXPECT_NE(frame.poses.epoch, epoch);
    EXPECT_TRUE(is_at(frame.previous.at(last.index), {{0, 78, 0}}));
    EXPECT_TRUE(is_at(frame.current.at(last.index), {{1, 78, 0}}));
}

TEST_P(History, SurvivesGrowth) {
    World world = make_world(weightless);
    const Body first = add_drifter(world);
    const std::uint64_t epoch = world.publish().epoch;
    world.step(dt);
    Body last;
    for (int i = 0; i < 40; ++i) last = add_drifter(world, {0, 2 * float(i), 0});
    const Frame frame = frame_of(world);
    EXPECT_NE(frame.poses.epoch, epoch);
    EXPECT_TRUE(is_at(frame.previous[first.index], {}));
    EXPECT_TRUE(is_at(frame.current[first.index], {{1, 0, 0}}));
    EXPECT_TRUE(frame.is_still(last.index));
}

TEST_P(History, NeverBlendsAcrossAShiftOfTheOrigin) {
    World world = make_world(weightless);
    const Body body = add_drifter(world);
    world.publish();
    world.step(dt);
    world.shift_origin({100, 0, 0});
    const Frame frame = frame_of(world);
    EXPECT_TRUE(is_at(frame.current[body.index], {{-99, 0, 0}}));
    EXPECT_TRUE(frame.is_still(body.index));
}

TEST_P(History, FlagsSayWhatEachBodyIs) {
    using namespace pose_flag;
    World world = make_world();
    const Body floor = add_floor(world);
    const Body crate = add_stack(world, 1, 1).front();
    const Body lift = world.add_body({.motion = Motion::Kinematic, .position = {5, 5, 0}});
    const Body ghost = world.add_body({.position = {9, 5, 0}, .colliders = {ball(1)}, .enabled = false});
    const Frame first = frame_of(world);
    EXPECT_EQ(first.current[0].flags, 0u);
    EXPECT_EQ(first.current[floor.index].flags, exists | enabled);
    EXPECT_EQ(first.current[crate.index].flags, exists | enabled | dynamic);
    EXPECT_EQ(first.current[lift.index].flags, exists | enabled | kinematic);
    EXPECT_EQ(first.current[ghost.index].flags, exists | dynamic);

    run(world, 1);
    const Frame later = frame_of(world);
    EXPECT_EQ(later.current[crate.index].flags, exists | enabled | dynamic | asleep);
    EXPECT_TRUE(later.is_still(crate.index));
}

TEST_P(History, AStepThatRanOutOfRoomShowsOnceItIsRepeated) {
    World world = make_world(sleepless, {.pairs = 1, .contacts = 1});
    add_floor(world);
    const Body top = add_stack(world, 6, 1).back();
    const Body lifted = add_stack(world, 1, 1, {5, 0, 0}).front();
    world.publish();
    world.step(dt);
    // On a GPU this goes behind the step before the host knows that it halted.
    world.set_pose(lifted, {{5, 9, 0}});
    world.publish();
    ASSERT_GT(world.stats().repeated_steps, 0u);

    const Frame frame = frame_of(world);
    EXPECT_TRUE(is_at(frame.current[lifted.index], {{5, 9, 0}}));
    EXPECT_TRUE(is_at(frame.previous[top.index], {{0, 5.5f, 0}}));
    EXPECT_TRUE(is_at(frame.current[top.index], world.pose(top)));
    EXPECT_FALSE(frame.is_still(top.index));
}

TEST_P(History, AgreesWithReadsUnderRandomEditsAndChangesNoResult) {
    const MemoryOptions tight = {.pairs = 1, .contacts = 1};
    World shown = make_world({}, tight), read = make_world();
    Vandal vandal(shown, 7, 20), twin(read, 7, 20);
    shown.publish();
    for (int round = 0; round < sized(30, 150, 600) && !HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << "round " << round);
        for (int edit = 0; edit < 3; ++edit) {
            vandal.edit();
            twin.edit();
            shown.publish();
        }
        const std::vector<Body> bodies = read.bodies();
        const std::vector<BodyState> before = read.states(bodies);
        shown.step(dt);
        read.step(dt);
        const std::vector<BodyState> after = read.states(bodies);
        const Frame frame = frame_of(shown, {.on_host = true});
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            EXPECT_TRUE(is_at(frame.previous[bodies[i].index], before[i].pose));
            EXPECT_TRUE(is_at(frame.current[bodies[i].index], after[i].pose));
        }
        EXPECT_EQ(std::ranges::count_if(frame.current, &RenderPose::flags), std::ssize(bodies));
    }
    EXPECT_EQ(shown.hash(), read.hash());
}

TEST_P(History, CostsNothingUntilItIsUsed) {
    World world = make_world(weightless);
    add_drifter(world);
    const auto profile = [&] {
        world.set_profiling(true);
        world.step(dt);
        return world.stats();
    };
    const auto publishes = [](const Stats& stats) {
        return std::ranges::count(stats.stages, "publish", &StageTime::name) != 0;
    };
    const Stats before = profile();
    world.publish();
    const Stats after = profile();
    EXPECT_FALSE(publishes(before));
    EXPECT_TRUE(publishes(after));
    EXPECT_GT(after.memory_bytes, before.memory_bytes);
}

}  // namespace
}  // namespace cairn::test
