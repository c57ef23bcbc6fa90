/// Bad input gives an error that names the cause, and changes nothing.
#include <limits>

#include "shapes.hpp"

namespace cairn::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

template <class Input>
struct Bad {
    const char* cause;
    Input input;
};

/// Two equal piles of 20 cubes. Bad calls go to one, which must then keep in step with the other.
class Errors : public WorldTest {
protected:
    struct Pile {
        World world = make_world();
        std::vector<Body> cubes;
        Body floor = add_floor(world), removed;

        Pile() {
            for (int i = 0; i < 20; ++i) {
                const Vec3 place{0.6f * float(i % 2), 0.3f + 0.55f * row_of(i, 2), 0.07f * float(i % 3)};
                cubes.push_back(world.add_body({.position = place, .colliders = {cube(0.5f)}}));
            }
            run(world, 0.25f);
            removed = cubes[3];
            world.remove_body(removed);
            cubes[3] = world.add_body({.position = {0, 7, 0}, .colliders = {cube(0.5f)}});
        }

        void go_on(float seconds) {
            world.set_enabled(cubes.front(), false);
            cubes.push_back(world.add_body(
                {.position = {0, 9, 0}, .colliders = {collider(solid_shapes().back().shape)}}));
            run(world, seconds);
        }
    };

    static void expect_no_trace(const std::function<void(Pile&)>& bad_calls) {
        Pile pile, untouched;
        bad_calls(pile);
        EXPECT_EQ(pile.world.hash(), untouched.world.hash());
        EXPECT_EQ(pile.world.stats().bodies, untouched.world.stats().bodies);
        for (Pile* each : {&pile, &untouched}) each->go_on(software() ? 0.25f : 2);
        EXPECT_EQ(pile.world.hash(), untouched.world.hash());
        EXPECT_EQ(pile.world.states(pile.cubes), untouched.world.states(untouched.cubes));
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Errors);

testing::AssertionResult is_refused(std::string_view cause, const std::function<void()>& call) {
    return fails(ErrorCode::InvalidArgument, cause, call);
}

std::vector<Bad<ColliderDesc>> bad_colliders() {
    const Hull hull(cube_corners(1));
    return {
        {"radius", {Sphere{-1}}},
        {"radius", {Sphere{0}}},
        {"radius", {Sphere{nan}}},
        {"radius", {Sphere{infinity}}},
        {"half extent", {Box{{1, -1, 1}}}},
        {"half extent", {Box{{1, 1, 0}}}},
        {"half extent", {Box{{nan, 1, 1}}}},
        {"radius", {Capsule{-1, 1}}},
        {"radius", {Capsule{0, 1}}},
        {"height", {Capsule{1, -1}}},
        {"top_radius", {Capsule{1, 1, -1.0f}}},
        {"radius", {Cylinder{0, 1, 0.0f}}},
        {"height", {Cylinder{1, 0}}},
        {"height", {Cylinder{1, infinity}}},
        {"top_radius", {Cylinder{1, 1, nan}}},
        {"half_x", {Plane{.half_x = -1}}},
        {"half_z", {Plane{.half_z = nan}}},
        {"hull", {Convex{}}},
        {"scale", {Convex{hull, {1, 0, 1}}}},
        {"scale", {Convex{hull, {-1, 1, 1}}}},
        {"position", {.position = {0, nan, 0}}},
        {"rotation", {.rotation = {0, 0, 0, 0}}},
        {"density", {.density = -1}},
        {"density", {.density = infinity}},
        {"friction", {.material = {.friction = -1}}},
        {"static_friction", {.material = {.static_friction = nan}}},
        {"restitution", {.material = {.restitution = 1.5f}}},
        {"restitution", {.material = {.restitution = -0.5f}}},
        {"rolling_resistance", {.material = {.rolling_resistance = -1}}},
        {"friction_combine", {.material = {.friction_combine = Combine(9)}}},
        {"restitution_combine", {.material = {.restitution_combine = Combine(-1)}}},
        {"mass", {.shape = Sphere{1e-3f}, .density = 1e-36f}},
    };
}

std::vector<Bad<BodyDesc>> bad_bodies() {
    std::vector<Bad<BodyDesc>> bodies = {
        {"motion", {.motion = Motion(7)}},
        {"position", {.position = {nan, 0, 0}}},
        {"position", {.position = {0, 0, -infinity}}},
        {"rotation", {.rotation = {0, 0, 0, 0}}},
        {"rotation", {.rotation = {0, nan, 0, 1}}},
        {"linear_velocity", {.linear_velocity = {0, nan, 0}}},
        {"angular_velocity", {.angular_velocity = {infinity, 0, 0}}},
        {"static", {.motion = Motion::Static, .linear_velocity = {1, 0, 0}}},
        {"asleep", {.linear_velocity = {1, 0, 0}, .asleep = true}},
        {"mass", {.mass = 0}},
        {"mass", {.mass = -1}},
        {"mass", {.mass = nan}},
        {"center_of_mass", {.center_of_mass = Vec3{nan, 0, 0}}},
        {"inertia", {.inertia = Vec3{1, 0, 1}}},
        {"inertia", {.inertia = Vec3{1, 1, -infinity}}},
        {"inertia_rotation", {.inertia = Vec3{1, 2, 2}, .inertia_rotation = {0, 0, 0, 0}}},
        {"linear_damping", {.linear_damping = -1}},
        {"angular_damping", {.angular_damping = nan}},
        {"gravity_scale", {.gravity_scale = infinity}},
        {"sleep_threshold", {.sleep_threshold = -1}},
    };
    for (const auto& [cause, desc] : bad_colliders()) bodies.push_back({cause, {.colliders = {desc}}});
    return bodies;
}

constexpr Bad<Settings> bad_settings[] = {
    {"gravity", {.gravity = {0, nan, 0}}},
    {"substeps", {.substeps = 0}},
    {"substeps", {.substeps = 257}},
    {"contact_hertz", {.contact_hertz = 0}},
    {"contact_hertz", {.contact_hertz = nan}},
    {"contact_damping_ratio", {.contact_damping_ratio = -1}},
    {"push_out_speed", {.push_out_speed = -1}},
    {"max_speed", {.max_speed = 0}},
    {"restitution_threshold", {.restitution_threshold = -1}},
    {"brace_ratio", {.brace_ratio = -1}},
    {"shock_propagation", {.shock_propagation = -1}},
    {"length_scale", {.length_scale = 0}},
    {"length_scale", {.length_scale = infinity}},
};

TEST_P(Errors, BadBodiesAreRefusedAloneOrInABatch) {
    expect_no_trace([](Pile& pile) {
        const BodyDesc good{.colliders = {collider(Convex{Hull(cube_corners(1))})}};
        for (const Bad<BodyDesc>& bad : bad_bodies()) {
            EXPECT_TRUE(is_refused(bad.cause, [&] { pile.world.add_body(bad.input); }));
            EXPECT_TRUE(is_refused(bad.cause, [&] {
                pile.world.add_bodies(std::vector{good, bad.input, good});
            }));
        }
        std::vector<BodyDesc> batch(50, good);
        batch[37].mass = -1;
        EXPECT_TRUE(is_refused("37", [&] { pile.world.add_bodies(batch); }));
    });
}

TEST_P(Errors, BadEditsStepsAndSettingsAreRefused) {
    expect_no_trace([](Pile& pile) {
        World& world = pile.world;
        const Body body = pile.cubes.front();
        for (const Vec3 bad : {Vec3{nan, 0, 0}, Vec3{0, 0, infinity}}) {
            EXPECT_TRUE(is_refused("impulse", [&] { world.apply_impulse(body, bad); }));
            EXPECT_TRUE(is_refused("point", [&] { world.apply_impulse(body, x_axis, bad); }));
            EXPECT_TRUE(is_refused("impulse", [&] { world.apply_angular_impulse(body, bad); }));
            EXPECT_TRUE(is_refused("force", [&] { world.apply_force(body, bad); }));
            EXPECT_TRUE(is_refused("point", [&] { world.apply_force(body, x_axis, bad); }));
            EXPECT_TRUE(is_refused("torque", [&] { world.apply_torque(body, bad); }));
            EXPECT_TRUE(is_refused("position", [&] { world.set_pose(body, {bad}); }));
            EXPECT_TRUE(is_refused("velocity", [&] { world.set_velocity(body, {bad, x_axis}); }));
            EXPECT_TRUE(is_refused("velocity", [&] { world.set_velocity(body, {x_axis, bad}); }));
        }
        EXPECT_TRUE(is_refused("rotation", [&] { world.set_pose(body, {x_axis, {0, 0, 0, 0}}); }));
        EXPECT_TRUE(is_refused("static", [&] { world.apply_impulse(pile.floor, x_axis); }));
        EXPECT_TRUE(is_refused("static", [&] { world.set_velocity(pile.floor, {x_axis}); }));
        for (const float bad : {0.0f, -dt, nan, infinity})
            EXPECT_TRUE(is_refused("dt", [&] { world.step(bad); }));
        for (const std::uint32_t bad : {0u, 257u})
            EXPECT_TRUE(is_refused("substeps", [&] { world.step(dt, bad); }));
        for (const Bad<Settings>& bad : bad_settings) {
            EXPECT_TRUE(is_refused(bad.cause, [&] { world.set_settings(bad.input); }));
            EXPECT_TRUE(is_refused(bad.cause, [&] { make_world(bad.input); }));
        }
    });
}

TEST_P(Errors, StaleHandlesAreRefusedEverywhere) {
    expect_no_trace([](Pile& pile) {
        World& world = pile.world;
        const Body good = pile.cubes.front();
        World other({.device = {.kind = DeviceKind::Cpu, .threads = 1}});
        const Body foreign = other.add_body({}), forged{1'000'000, good.generation, good.world};
        for (const Body stale : {pile.removed, Body{}, foreign, forged}) {
            const std::function<void()> calls[] = {
                [&] { (void)world.pose(stale); },
                [&] { (void)world.velocity(stale); },
                [&] { (void)world.state(stale); },
                [&] {
                    (void)world.states(std::vector{good, stale});
                },
                [&] { (void)world.mass_properties(stale); },
                [&] { world.apply_impulse(stale, x_axis); },
                [&] { world.apply_impulse(stale, x_axis, y_axis); },
                [&] { world.apply_angular_impulse(stale, x_axis); },
                [&] { world.apply_force(stale, x_axis); },
                [&] { world.apply_force(stale, x_axis, y_axis); },
                [&] { world.apply_torque(stale, x_axis); },
                [&] { world.set_pose(stale, {}); },
                [&] { world.set_velocity(stale, {}); },
                [&] { world.set_enabled(stale, false); },
                [&] { world.wake(stale); },
                [&] { world.remove_body(stale); },
                [&] {
                    world.remove_bodies(std::vector{good, stale});
                },
            };
            EXPECT_FALSE(world.contains(stale));
            for (const auto& call : calls)
                EXPECT_TRUE(fails(ErrorCode::StaleHandle, "body", call)) << "call " << &call - calls;
        }
        EXPECT_THROW(world.remove_bodies(std::vector{good, pile.cubes.back(), good}), Error);
        EXPECT_TRUE(world.contains(good));
    });
}

TEST(DeviceErrors, BadOptionsAreRefused) {
    EXPECT_TRUE(is_refused("lanes", [] { World({.device = {.kind = DeviceKind::Cpu, .lanes = 3}}); }));
    EXPECT_TRUE(is_refused("kind", [] { World({.device = {.kind = DeviceKind(9)}}); }));
}

TEST(CpuErrors, ADivergenceIsToldUntilTheWorldIsRestored) {
    World world({.device = {.kind = DeviceKind::Cpu}});
    const Body mote = world.add_body({.mass = 1e-12f, .inertia = Vec3{1e-12f, 1e-12f, 1e-12f}});
    world.step(dt);
    EXPECT_FALSE(world.stats().diverged);
    const Snapshot sound = world.snapshot();
    world.apply_force(mote, {1e15f, 0, 0}, {0, 1e15f, 0});
    world.step(dt);
    EXPECT_TRUE(world.stats().diverged);
    world.restore(sound);
    EXPECT_FALSE(world.stats().diverged);
}

}  // namespace
}  // namespace cairn::test
