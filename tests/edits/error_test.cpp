/// A refused edit names its cause and changes nothing.
#include <limits>

#include "world/shapes.hpp"

namespace cairn::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

class EditErrors : public WorldTest {
protected:
    /// A sleeping stack, which any stray edit would wake, and handles that have gone stale.
    struct Scene {
        World world = make_world();
        Body floor = add_floor(world);
        Body lift = world.add_body({.motion = Motion::Kinematic});
        Body body = add_stack(world, 2, 0.5f).front();
        Collider part = world.colliders(body).front();
        Body gone = world.add_body({.position = {9, 9, 9}, .colliders = {ball(1)}});
        Collider gone_with_body = world.colliders(gone).front();
        Collider gone_alone = world.add_collider(floor, moved(ball(1), {9, 0, 0}));

        Scene() {
            world.remove_body(gone);
            world.remove_collider(gone_alone);
            run(world, 0.75f);
            world.add_body({.position = {9, 9, 9}, .colliders = {ball(1), ball(2)}});
        }

        /// Rebuilds the body from what the world remembers of it, where a refused value might linger.
        void go_on() {
            world.add_collider(body, collider(scaled(solid_shapes().back().shape, 0.2f)));
            world.set_material(part, world.description(part).material);
            world.set_motion(floor, Motion::Kinematic);
            world.apply_impulse(body, {200, 300, 0}, z_axis);
            run(world, 0.25f);
        }
    };

    static void expect_no_trace(const std::function<void(Scene&)>& bad_calls) {
        Scene scene, untouched;
        bad_calls(scene);
        EXPECT_EQ(scene.world.hash(), untouched.world.hash());
        EXPECT_EQ(scene.world.stats().colliders, untouched.world.stats().colliders);
        for (Scene* each : {&scene, &untouched}) each->go_on();
        EXPECT_EQ(scene.world.hash(), untouched.world.hash());
        EXPECT_TRUE(is_valid(scene.world));
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(EditErrors);

testing::AssertionResult is_refused(std::string_view cause, const std::function<void()>& call) {
    return fails(ErrorCode::InvalidArgument, cause, call);
}

TEST_P(EditErrors, BadValuesForABodyAreRefused) {
    expect_no_trace([](Scene& scene) {
        World& world = scene.world;
        const Body body = scene.body;
        EXPECT_TRUE(is_refused("motion", [&] { world.set_motion(body, Motion(7)); }));
        for (const float bad : {-1.0f, nan}) {
            EXPECT_TRUE(is_refused("mass", [&] { world.set_mass(body, {.mass = bad}); }));
            EXPECT_TRUE(is_refused("mass", [&] { world.set_mass(scene.floor, {.mass = bad}); }));
            EXPECT_TRUE(is_refused("inertia", [&] {
                world.set_mass(body, {.mass = 1, .inertia = Vec3{1, bad, 1}});
            }));
            EXPECT_TRUE(is_refused("sleep_threshold", [&] { world.set_sleep(body, true, bad); }));
            EXPECT_TRUE(is_refused("linear", [&] { world.set_damping(body, bad, 1); }));
            EXPECT_TRUE(is_refused("angular", [&] { world.set_damping(body, 1, bad); }));
        }
        for (const float bad : {infinity, nan}) {
            EXPECT_TRUE(is_refused("center_of_mass", [&] {
                world.set_mass(body, {.center_of_mass = Vec3{bad, 0, 0}});
            }));
            EXPECT_TRUE(is_refused("origin", [&] { world.shift_origin({1, bad, 1}); }));
            EXPECT_TRUE(is_refused("gravity_scale", [&] { world.set_gravity_scale(body, bad); }));
            EXPECT_TRUE(is_refused("target", [&] { world.move_to(scene.lift, {{0, bad, 0}}); }));
        }
        EXPECT_TRUE(is_refused("target", [&] { world.move_to(scene.lift, {x_axis, {0, 0, 0, 0}}); }));
        for (const Body wrong : {body, scene.floor})
            EXPECT_TRUE(is_refused("kinematic", [&] { world.move_to(wrong, {}); }));
        for (const Body wrong : {scene.lift, scene.floor})
            EXPECT_TRUE(is_refused("dynamic", [&] { world.put_to_sleep(wrong); }));
    });
}

TEST_P(EditErrors, BadValuesForAColliderAreRefused) {
    expect_no_trace([](Scene& scene) {
        World& world = scene.world;
        const Collider part = scene.part;
        const std::pair<const char*, Shape> shapes[] = {{"radius", Sphere{-1}},
                                                        {"half extent", Box{{1, nan, 1}}},
                                                        {"hull", Convex{}},
                                                        {"scale", Convex{Hull(cube_corners(1)), {1, 0, 1}}}};
        for (const auto& bad : shapes) {
            EXPECT_TRUE(is_refused(bad.first, [&] { world.set_shape(part, bad.second); }));
            EXPECT_TRUE(is_refused(bad.first, [&] { world.add_collider(scene.body, {bad.second}); }));
        }
        // This shape is sound, but the body's inertia would overflow.
        EXPECT_TRUE(is_refused("inertia", [&] {
            world.set_shape(part, Convex{Hull(cube_corners(1)), {1e8f, 1e8f, 1e8f}});
        }));
        EXPECT_TRUE(
            is_refused("trigger_group", [&] { world.add_collider(scene.body, {.trigger_group = 1}); }));
        EXPECT_TRUE(is_refused("density", [&] { world.set_density(part, nan); }));
        EXPECT_TRUE(is_refused("density", [&] { world.add_collider(scene.body, {.density = -1}); }));
        EXPECT_TRUE(is_refused("position", [&] { world.set_local_pose(part, {{nan, 0, 0}}); }));
        EXPECT_TRUE(is_refused("rotation", [&] { world.set_local_pose(part, {x_axis, {0, 0, 0, 0}}); }));
        EXPECT_TRUE(is_refused("friction", [&] { world.set_material(part, {.friction = -1}); }));
        EXPECT_TRUE(is_refused("restitution", [&] { world.set_material(part, {.restitution = 2}); }));
        EXPECT_TRUE(is_refused("surface_velocity", [&] {
            world.set_surface_velocity(part, {infinity, 0, 0});
        }));
        for (const float bad : {-1.0f, nan})
            EXPECT_TRUE(is_refused("impact_speed", [&] { world.set_reports(part, {.impact_speed = bad}); }));
    });
}

TEST_P(EditErrors, StaleHandlesAreRefusedEverywhere) {
    expect_no_trace([](Scene& scene) {
        World& world = scene.world;
        World other({.device = {.kind = DeviceKind::Cpu, .threads = 1}});
        const Body foreign = other.add_body({.colliders = {ball(1)}});
        for (const Body stale : {scene.gone, Body{}, foreign}) {
            const std::function<void()> calls[] = {
                [&] { world.set_motion(stale, Motion::Static); },
                [&] { world.set_mass(stale, {}); },
                [&] { world.set_damping(stale, 1, 1); },
                [&] { world.set_gravity_scale(stale, 1); },
                [&] { world.set_locks(stale, {}, {}); },
                [&] { world.set_continuous(stale, true); },
                [&] { world.move_to(stale, {}); },
                [&] { world.set_sleep(stale, true); },
                [&] { world.set_report_sleep(stale, true); },
                [&] { (void)world.description(stale); },
                [&] { world.put_to_sleep(stale); },
                [&] { world.add_collider(stale, {}); },
                [&] { (void)world.colliders(stale); },
                [&] { (void)world.contacts(stale); },
            };
            for (const auto& call : calls)
                EXPECT_TRUE(fails(ErrorCode::StaleHandle, "body", call)) << "call " << &call - calls;
        }
        const Collider forged{1'000'000, scene.part.generation, scene.part.world};
        for (const Collider stale :
             {scene.gone_alone, scene.gone_with_body, Collider{}, other.colliders(foreign).front(), forged}) {
            const std::function<void()> calls[] = {
                [&] { (void)world.body_of(stale); },      [&] { (void)world.description(stale); },
                [&] { world.remove_collider(stale); },    [&] { world.set_shape(stale, Box{}); },
                [&] { world.set_local_pose(stale, {}); }, [&] { world.set_material(stale, {}); },
                [&] { world.set_filter(stale, {}); },     [&] { world.set_surface_velocity(stale, {}); },
                [&] { world.set_reports(stale, {}); },    [&] { world.set_density(stale, 1); },
            };
            EXPECT_FALSE(world.contains(stale));
            for (const auto& call : calls)
                EXPECT_TRUE(fails(ErrorCode::StaleHandle, "collider", call)) << "call " << &call - calls;
        }
    });
}

}  // namespace
}  // namespace cairn::test
