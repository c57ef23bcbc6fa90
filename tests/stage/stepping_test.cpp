#include <random>

#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Stepping);

SceneDesc drifting_cube(Vec3 velocity = {}) {
    SceneDesc desc{.settings = weightless};
    add(desc, free_at({}, {}, {.linear_velocity = velocity, .mass = {.mass = 1}}));
    return desc;
}

TEST_P(Stepping, GivesTheBitsOfItsResolvedWorld) {
    SceneDesc desc;
    add_ground(desc);
    const NodeIndex group = desc.add_node({.transform = {{0, 2, 0}, turn(z_axis, 0.3f), {2, 2, 2}}});
    const NodeIndex a = add(desc, free_at({}, group)),
                    b = add(desc, free_at({1.5f, 0, 0}, group), ball(0.3f));
    desc.add_joint(a, b, RopeJoint{3});

    World world({.device = options()});
    const ResolvedScene resolved = resolve(desc);
    world.add_joints(resolved.joints, world.add_bodies(resolved.bodies));
    Scene scene = open(desc);
    for (int i = 0; i < 40; ++i) {
        world.step(dt);
        scene.step();
    }
    EXPECT_EQ(scene.world().hash(), world.hash());
    EXPECT_LT(place_of(scene, a).y, 1.5f);
}

TEST_P(Stepping, MapsHandlesAndNodesBothWays) {
    SceneDesc desc = drifting_cube();
    const NodeIndex part = add(desc, named("part", fixed_at({1, 0, 0}, 0))), empty = desc.add_node({});
    desc.add_joint(part, empty, BallJoint{});
    Scene scene = open(desc);

    EXPECT_EQ(scene.find("part"), part);
    EXPECT_EQ(scene.body(part), scene.body(0));
    EXPECT_FALSE(scene.body(empty));
    EXPECT_EQ(scene.node(*scene.body(part)), 0u);
    EXPECT_EQ(scene.node(scene.colliders(part).at(0)), part);
    EXPECT_EQ(scene.node(scene.joints(part).at(0)), part);
    EXPECT_TRUE(refuses("node", [&] { (void)scene.body(3); }));

    scene.world().remove_body(*scene.body(0));
    const Body stranger = scene.world().add_body({.colliders = {cube(1)}});
    EXPECT_FALSE(scene.node(stranger));
    EXPECT_FALSE(scene.node(scene.world().colliders(stranger).at(0)));
    EXPECT_FALSE(scene.body(part));
    EXPECT_TRUE(scene.joints(part).empty());
    scene.set_transform(0, {{5, 0, 0}});
    scene.step();
    EXPECT_EQ(position(scene.world(), stranger), Vec3{});
}

TEST_P(Stepping, DrawsWhereTheBodyWasOneStepAgoWhateverTheFrames) {
    Scene scene = open(drifting_cube({3, 0, 0}));
    std::mt19937 random(1);
    double clock = dt;
    scene.update(scene.dt());
    for (int frame = 0; frame < 40; ++frame) {
        const double elapsed = double(random() % 500) * 1e-4;
        const Update update = scene.update(elapsed);
        clock += elapsed;
        EXPECT_EQ(update.dropped, 0);
        EXPECT_NEAR(scene.time() + update.alpha * scene.dt(), clock, 1e-6);
        EXPECT_NEAR(drawn_at(scene, 0, update.alpha).x, 3 * (clock - dt), 1e-4);
    }
}

TEST_P(Stepping, TakesOneStepForEachFrameOfExactlyItsLength) {
    Scene scene = open({}, {.dt = 0.1});
    for (int frame = 1; frame <= 50; ++frame)
        EXPECT_EQ(scene.update(0.1 * frame - 0.1 * (frame - 1)).steps, 1u);
}

TEST_P(Stepping, DropsAndReportsWhatItCannotCatchUp) {
    Scene scene = open(drifting_cube({1, 0, 0}), {.dt = 0.01, .max_steps = 3});
    const Update update = scene.update(1.005);
    EXPECT_EQ(update.steps, 3u);
    EXPECT_NEAR(update.dropped, 0.97, 1e-9);
    EXPECT_NEAR(update.alpha, 0.5, 1e-6);
    EXPECT_NEAR(place_of(scene, 0).x, 0.03, 1e-6);
    EXPECT_EQ(scene.update(0).steps, 0u);
}

TEST_P(Stepping, RefusesBadTimes) {
    EXPECT_TRUE(refuses("dt", [] { open({}, {.dt = 0}); }));
    EXPECT_TRUE(refuses("max_steps", [] { open({}, {.max_steps = 0}); }));
    Scene scene = open({});
    for (const double elapsed : {-1.0, double(infinity), double(NAN)})
        EXPECT_TRUE(refuses("elapsed", [&] { scene.update(elapsed); }));
    EXPECT_TRUE(refuses("alpha", [&] { (void)scene.world_matrices(2); }));
}

TEST_P(Stepping, InterpolatesASpinAboutTheCentreOfMass) {
    SceneDesc desc{.settings = weightless};
    add(desc, free_at({}, {}, {.angular_velocity = {0, 6, 0}}), moved(ball(0.5f), {2, 0, 0}));
    Scene scene = open(desc);
    take_steps(scene, 5);
    const Vec3 before = drawn_at(scene, 0);
    scene.step();
    EXPECT_TRUE(is_near(drawn_at(scene, 0, 0), before, 1e-3f));
    EXPECT_TRUE(is_near(drawn_at(scene, 0, 0.5f), 2 * (x_axis - heading(-6 * 5.5f * dt)), 2e-3f));
}

TEST_P(Stepping, CallsBackAroundEachStepInOrder) {
    Scene scene = open(drifting_cube());
    std::string calls;
    scene.after_step([&](Scene&, const Events&) { calls += 'c'; });
    const std::uint32_t once = scene.before_step([&](Scene& own) {
        own.remove_callback(once);
        calls += 'a';
    });
    scene.before_step([&](Scene& own) {
        calls += 'b';
        own.world().apply_force(*own.body(0), {2, 0, 0});
    });
    scene.update(3 * scene.dt());
    EXPECT_EQ(calls, "abcbcbc");
    EXPECT_NEAR(velocity_of(scene, 0).x, 2 * 3 * dt, 1e-6);
    EXPECT_TRUE(refuses("callback", [&] { scene.remove_callback(once); }));
    EXPECT_TRUE(refuses("empty", [&] { scene.before_step({}); }));
}

TEST_P(Stepping, GivesEventsToCallbacksAndKeepsThemForTheCaller) {
    SceneDesc desc = drifting_cube({6, 0, 0});
    const NodeIndex gate = add(desc, fixed_at({2, 0, 0}), {.shape = Box{}, .trigger = true});
    Scene scene = open(desc);
    std::vector<TriggerEvent> seen;
    scene.after_step([&](Scene&, const Events& events) {
        seen.insert(seen.end(), events.triggers.begin(), events.triggers.end());
    });
    take_steps(scene, 40);
    ASSERT_EQ(seen.size(), 2u);
    EXPECT_EQ(scene.node(seen[0].overlap.trigger), gate);
    EXPECT_NEAR(double(seen[1].step - seen[0].step), 2 / (6 * dt), 1.1);
    EXPECT_EQ(scene.take_events().triggers, seen);
    EXPECT_EQ(scene.take_events(), Events{});
}

TEST_P(Stepping, SaysWhichStepsEventsDidNotFit) {
    SceneDesc desc = drifting_cube();
    add(desc, fixed_at({}), {.shape = Box{}, .reports = {.persist = true}, .trigger = true});
    Scene scene = open(desc, {.memory = {.events = 16}});
    scene.after_step([](Scene&, const Events& events) { EXPECT_EQ(events.triggers.size(), 1u); });
    take_steps(scene, 30);
    const Events events = scene.take_events();
    ASSERT_TRUE(events.lost);
    EXPECT_EQ(*events.lost, (StepRange{events.triggers.size() + 1, 30}));
}

TEST_P(Stepping, RepeatsAStepWhoseCallbackThrewWithoutLosingTime) {
    SceneDesc desc;
    autoplay(desc, slide(add(desc, fixed_at({})), {}, {60, 0, 0}, 1));
    Scene scene = open(desc);
    const std::uint32_t nested = scene.before_step([](Scene& own) { own.step(); });
    EXPECT_TRUE(refuses("within its own step", [&] { scene.step(); }));
    EXPECT_EQ(scene.time(), 0);
    scene.remove_callback(nested);
    scene.step();
    EXPECT_NEAR(place_of(scene, 0).x, 1, 1e-5);
}

TEST_P(Stepping, EndsAnUpdateAtAResetFromACallback) {
    Scene scene = open(drifting_cube({1, 0, 0}));
    scene.after_step([](Scene& own, const Events&) {
        if (own.time() > 1.5 * dt) own.reset();
    });
    EXPECT_EQ(scene.update(4 * scene.dt()).steps, 2u);
    EXPECT_EQ(scene.time(), 0);
    EXPECT_EQ(place_of(scene, 0), Vec3{});
}

TEST_P(Stepping, RunsItsOwnCopiesOfBehaviours) {
    SceneDesc desc = drifting_cube();
    desc.behaviors.push_back(std::make_shared<Pusher>(0));
    Scene first = open(desc), second = open(desc);
    take_steps(first, 4);
    take_steps(second, 2);
    EXPECT_NEAR(velocity_of(first, 0).x, 1 + 2 + 3 + 4, 1e-5);
    EXPECT_NEAR(velocity_of(second, 0).x, 1 + 2, 1e-5);
    EXPECT_EQ(dynamic_cast<Pusher&>(*first.behaviors().at(0)).pushes, 4);
}

TEST_P(Stepping, ReadsNoMoreFromTheDeviceForAnimationsThanAWorldDoes) {
    SceneDesc desc{.settings = weightless};
    for (int i = 0; i < 200; ++i) add(desc, free_at({2 * float(i), 0, 0}));
    autoplay(desc, slide(add(desc, fixed_at({0, 5, 0})), {0, 5, 0}, {1, 5, 0}, 1));
    Scene scene = open(desc);
    scene.step();
    const auto read_during = [&](const std::function<void()>& step) {
        scene.world().wait();
        const std::uint64_t before = scene.world().transfers().read_back_bytes;
        for (int i = 0; i < 5; ++i) step();
        scene.world().wait();
        return scene.world().transfers().read_back_bytes - before;
    };
    EXPECT_EQ(read_during([&] { scene.step(); }), read_during([&] { scene.world().step(dt); }));
}

}  // namespace
}  // namespace cairn::test
