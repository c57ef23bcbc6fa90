#include <numbers>

#include "render/studio.hpp"

namespace cairn::render {
namespace {

class Drawing : public test::OnEveryDevice {
protected:
    void SetUp() override {
        CAIRN_SKIP_WITHOUT_RENDERER();
        OnEveryDevice::SetUp();
    }

    static World weightless() { return World({options(), {.gravity = {}}}); }
    static BodyDesc ball(Vec3 position, Vec3 velocity = {}) {
        return {.position = position, .linear_velocity = velocity, .colliders = {{.shape = Sphere{0.5f}}}};
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Drawing);

TEST_P(Drawing, ABallIsDrawnBetweenItsLastTwoPoses) {
    World world = weightless();
    world.add_body(ball({-1, 1, 0}, {20, -10, 0}));
    Studio studio(world);
    const Pixels sky = studio.sky();
    world.step(0.1f);

    for (const float alpha : {0.0f, 0.5f, 1.0f})
        expect_at(difference(sky, studio.picture(alpha)), {-1 + 2 * alpha, 1 - alpha, 0});
    const float radius = pixel_of({0.5f, 0, 0}).x - side / 2.0f, area = std::numbers::pi * radius * radius;
    EXPECT_NEAR(difference(sky, studio.picture()).area, area, 0.05f * area);
}

TEST(Drawn, AClothShowsFromBothSidesAndFollowsItsVertices) {
    CAIRN_SKIP_WITHOUT_RENDERER();
    World world({.device = {.kind = DeviceKind::Cpu}, .settings = {.gravity = {}}});
    Studio studio(world);
    const Pixels sky = studio.sky();
    const float width = pixel_of({2, 0, 0}).x - side / 2.0f;
    for (const float turn : {0.70710678f, -0.70710678f}) {
        const Deformable cloth =
            world.add_deformable({.form = Cloth{DeformableMesh::sheet(2, 2, 3, 3)}, .linear_damping = 0},
                                 {{-1, 1, 0}, {turn, 0, 0, 0.70710678f}}, {{20, -10, 0}});
        expect_at(difference(sky, studio.picture()), {-1, 1, 0});
        world.step(0.1f);
        expect_at(difference(sky, studio.picture()), {1, 0, 0});
        EXPECT_NEAR(difference(sky, studio.picture()).area, width * width, 0.08f * width * width);
        world.remove_deformable(cloth);
    }
    EXPECT_EQ(difference(sky, studio.picture()).area, 0u);
}

TEST(Drawn, ParticlesOfEachKindShowWhereTheyAre) {
    CAIRN_SKIP_WITHOUT_RENDERER();
    World world({.device = {.kind = DeviceKind::Cpu}, .settings = {.gravity = {}}});
    world.set_medium(
        {.cell_size = 1, .substances = {{}, {.kind = SubstanceKind::Gas, .drag = 0}}, .max_speed = 30});
    Studio studio(world);
    const Pixels sky = studio.sky();
    for (const std::uint32_t substance : {0, 1}) {
        const ParticleGroup drop = world.add_particles({.substance = substance,
                                                        .positions = {{-1, 1, 0}},
                                                        .velocity = {{20, -10, 0}},
                                                        .temperature = 1200.0f});
        expect_at(difference(sky, studio.picture()), {-1, 1, 0});
        world.step(0.1f);
        expect_at(difference(sky, studio.picture()), {1, 0, 0});
        world.remove_particles(drop);
    }
    EXPECT_EQ(difference(sky, studio.picture()).area, 0u);
}

TEST_P(Drawing, DrawingFollowsBuffersThatMove) {
    World world = weightless();
    const Body first = world.add_body(ball({}));
    Studio studio(world);
    const Pixels sky = studio.sky();
    const std::uint64_t epoch = world.publish({.renderer = studio.graphics.shared()}).epoch;

    for (int i = 0; i < 300; ++i) world.add_body(ball({100.0f + 2.0f * float(i), 0, 0}));
    world.set_pose(first, {{1, -2, 0}});
    expect_at(difference(sky, studio.picture()), {1, -2, 0});
    EXPECT_NE(world.publish({.renderer = studio.graphics.shared()}).epoch, epoch);

    world.remove_body(first);
    EXPECT_EQ(difference(sky, studio.picture()).area, 0u);
}

TEST_P(Drawing, OnlyCudaReadsPosesBackForAFrame) {
    constexpr u32 bodies = 400, frames = 4;
    World world = weightless();
    for (u32 i = 0; i < bodies; ++i) {
        const u32 column = i % 20, row = i / 20;
        world.add_body(ball({2.0f * float(column), 2.0f * float(row), 0}, {6, 0, 0}));
    }
    Studio studio(world);
    studio.view.overlays = {.colliders = true, .joints = true, .sleep = true};
    world.step(1.0f / 60);
    const Pixels first = studio.picture();
    const Image image = studio.view.offscreen(uvec2(side));

    const Transfers start = world.transfers();
    for (u32 frame = 0; frame < frames; ++frame) {
        world.step(1.0f / 60);
        world.wait();
        const Transfers before = world.transfers();
        studio.view.draw({image.view.get(), image.size}, 0.5f);
        studio.view.draw({image.view.get(), image.size}, 1);
        const Transfers after = world.transfers();
        EXPECT_EQ(after.readbacks - before.readbacks, kind() == DeviceKind::Cuda ? 1u : 0u);
        EXPECT_EQ(after.uploads - before.uploads, kind() == DeviceKind::WebGpu ? 0u : 1u);
    }
    EXPECT_GT(difference(first, studio.graphics.read(image)).area, 500u) << "the frames showed no motion";
    // Nor do the steps fetch them: their counters come to less than one number for each body.
    if (kind() != DeviceKind::Cuda) {
        EXPECT_LT((world.transfers().read_back_bytes - start.read_back_bytes) / frames,
                  sizeof(float) * bodies);
    }
}

TEST_P(Drawing, EachWorldOfAnEnsembleHasItsOwnCellAndPoses) {
    World prototype({{.kind = DeviceKind::Cpu}, {.gravity = {}}});
    const Body body = prototype.add_body(ball({}));
    Ensemble ensemble(prototype, 3, {options()});
    std::vector<World> worlds;
    for (u32 i = 0; i < ensemble.size(); ++i) worlds.push_back(ensemble.world(i));
    Studio studio({worlds, nullptr, &ensemble});
    const Pixels sky = studio.sky();

    for (u32 i : {0, 2}) worlds[i].set_pose(body, {{0, 500, 0}});
    worlds[1].set_pose(body, {{0, -1, 0}});
    const vec3 cell = studio.view.tiling().offset(1);
    EXPECT_GT(cell.x, 1);
    expect_at(difference(sky, studio.picture()), cell + vec3(0, -1, 0));
}

TEST_P(Drawing, OverlaysMarkWhatTheyName) {
    World world({options()});
    world.add_body({.motion = Motion::Static, .position = {-2, -1, 0}, .colliders = {{.shape = Box{}}}});
    const Body resting = world.add_body(ball({-2, 0, 0}));
    BodyDesc bob = ball({2, 0, 0});
    bob.may_sleep = false;
    world.add_joint({.type = BallJoint{}, .b = world.add_body(bob), .anchor = Pose{{2, 2, 0}}});
    world.step(1.0f / 60);
    Studio studio(world);
    const auto with = [&](Overlays overlays) {
        studio.view.overlays = overlays;
        return studio.picture();
    };
    const Pixels plain = with({});

    expect_at(difference(plain, with({.contacts = true})), {-2, -0.5f, 0}, 3);
    const Pixels joints = with({.joints = true});
    EXPECT_NE(color_at(joints, pixel_of({2, 2, 0})), color_at(plain, pixel_of({2, 2, 0})));
    EXPECT_NEAR(difference(plain, joints).center.x, pixel_of({2, 2, 0}).x, 3);
    const Pixels outlines = with({.colliders = true});
    EXPECT_NE(color_at(outlines, pixel_of({-1.5f, -1, 0.5f})), color_at(plain, pixel_of({-1.5f, -1, 0.5f})));
    EXPECT_EQ(color_at(outlines, pixel_of({-2, -1, 0.5f})), color_at(plain, pixel_of({-2, -1, 0.5f})));
    EXPECT_EQ(difference(plain, with({})).area, 0u);

    const Pixels awake = with({.sleep = true});
    for (int step = 0; step < 60 && world.state(resting).awake; ++step) world.step(1.0f / 60);
    ASSERT_FALSE(world.state(resting).awake);
    const Pixels asleep = studio.picture();
    const auto is_warm = [](vec3 color) { return color.r > color.b; };
    EXPECT_TRUE(is_warm(color_at(awake, pixel_of({-2, 0, 0.5f}))));
    EXPECT_FALSE(is_warm(color_at(asleep, pixel_of({-2, 0, 0.5f}))));
    EXPECT_TRUE(is_warm(color_at(asleep, pixel_of({2, 0, 0.5f}))));
}

}  // namespace
}  // namespace cairn::render
