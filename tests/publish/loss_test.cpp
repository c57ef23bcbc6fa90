/// Drawing on another device than the one that simulates, and losing either.
#include "application.hpp"
#include "renderer.hpp"

namespace cairn::test {
namespace {

class DrawnElsewhere : public WithWebGpu {};
CAIRN_TEST_ON_EVERY_DEVICE(DrawnElsewhere);

TEST_P(DrawnElsewhere, EachChangeIsOneUpload) {
    World world = make_world(weightless);
    const Body body = add_drifter(world);
    PublishOptions options = {.renderer = Application::shared().gpu(), .matrices = true, .bounds = true};
    const RenderPoses first = world.publish(options);
    const auto uploaded_by_publishing = [&] {
        world.wait();
        const Transfers before = world.transfers();
        EXPECT_EQ(world.publish(options).epoch, first.epoch);
        const Transfers after = world.transfers();
        EXPECT_LE(after.uploads - before.uploads, 1u);
        return after.uploaded_bytes - before.uploaded_bytes;
    };
    EXPECT_EQ(uploaded_by_publishing(), 0u);
    world.step(dt);
    world.step(dt);
    EXPECT_GT(uploaded_by_publishing(), first.matrices.size);
    EXPECT_EQ(uploaded_by_publishing(), 0u);
    options.alpha = 0.5f;
    EXPECT_EQ(uploaded_by_publishing(), first.matrices.size);

    const Frame frame(first, options.renderer.get());
    EXPECT_EQ(first.device, DeviceKind::WebGpu);
    EXPECT_TRUE(is_at(frame.previous[body.index], {{1, 0, 0}}));
    EXPECT_TRUE(is_near(transformed(frame.matrices[body.index], {}), {1.5f, 0, 0}, 1e-4f));

    const OwnBuffer own(first.current.size, DeviceKind::WebGpu, options.renderer);
    options.current_into = own.range();
    EXPECT_EQ(uploaded_by_publishing(), 0u);
    EXPECT_EQ(own.items<RenderPose>(), frame.current);
}

TEST_P(DrawnElsewhere, LosingTheRendererLosesNoState) {
    const Application doomed;
    World world = make_world(weightless), twin = make_world(weightless);
    const Body body = add_drifter(world);
    add_drifter(twin);
    const std::uint64_t epoch = world.publish({.renderer = doomed.gpu()}).epoch;
    doomed.lose_device();
    for (int i = 0; i < 2; ++i) {
        world.step(dt);
        twin.step(dt);
        EXPECT_TRUE(fails(ErrorCode::DeviceLost, "lost", [&] { world.publish({.renderer = doomed.gpu()}); }));
    }
    EXPECT_TRUE(doomed.gpu()->is_lost());

    const Frame frame = frame_of(world, {.renderer = Application::shared().gpu()});
    EXPECT_NE(frame.poses.epoch, epoch);
    EXPECT_TRUE(is_at(frame.previous[body.index], {{1, 0, 0}}));
    EXPECT_TRUE(is_at(frame.current[body.index], {{2, 0, 0}}));
    EXPECT_EQ(world.hash(), twin.hash());
}

CAIRN_WEBGPU_SUITE(LostDevice);

TEST_P(LostDevice, IsAClearErrorAndASnapshotResumesElsewhere) {
    const Application doomed;
    const auto add_worlds = [&] {
        std::vector<World> worlds;
        for (int i = 0; i < 4; ++i) {
            add_drifter(worlds.emplace_back(WorldOptions{{.webgpu = doomed.gpu()}, weightless}));
            worlds.back().publish();
            worlds.back().step(dt);
        }
        return worlds;
    };
    std::vector<World> worlds = add_worlds();
    const Body body = worlds[0].bodies().front();
    const Snapshot snapshot = worlds[0].snapshot();
    worlds[0].step(dt);
    doomed.lose_device();

    const auto is_lost = [](const std::function<void()>& call) {
        return fails(ErrorCode::DeviceLost, "the webgpu device was lost", call);
    };
    EXPECT_TRUE(is_lost([&] { worlds[0].step(dt); }));
    EXPECT_TRUE(is_lost([&] { worlds[1].publish(); }));
    EXPECT_TRUE(is_lost([&] { (void)worlds[2].snapshot(); }));
    EXPECT_TRUE(is_lost([&] { worlds[3].restore(snapshot); }));
    EXPECT_TRUE(is_lost([&] { World(snapshot, {.webgpu = doomed.gpu()}); }));

    for (const DeviceKind elsewhere : {DeviceKind::Cpu, DeviceKind::WebGpu}) {
        World resumed(snapshot, {.kind = elsewhere});
        resumed.step(dt);
        EXPECT_TRUE(is_near(position(resumed, body), {2, 0, 0}, 1e-4f));
    }
}

}  // namespace
}  // namespace cairn::test
