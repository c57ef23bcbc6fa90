/// Simulating on the application's device, and in its command encoder.
#include "application.hpp"
#include "renderer.hpp"
#include "state/counters.hpp"

namespace cairn::test {
namespace {

CAIRN_WEBGPU_SUITE(Encoding);

World world_in_application(const Settings& settings = weightless, const MemoryOptions& memory = {}) {
    return World({{.webgpu = Application::shared().gpu()}, settings, memory});
}

void in_one_encoder(auto& source, const std::function<void()>& work) {
    const auto encoder = Application::shared().encoder();
    source.begin_encoding(encoder.get());
    work();
    Application::shared().submit(encoder);
    source.end_encoding();
}

TEST_P(Encoding, NothingRunsUntilTheApplicationSubmits) {
    const Application& application = Application::shared();
    World world = world_in_application();
    ASSERT_EQ(world.webgpu(), application.gpu());
    const Body body = add_drifter(world);
    const RenderPoses poses = world.publish({.renderer = application.gpu()});
    const OwnBuffer own(poses.current.size, kind(), application.gpu());

    in_one_encoder(world, [&] {
        for (int i = 0; i < 12; ++i) world.step(dt);
        world.publish({.current_into = own.range()});
        EXPECT_TRUE(is_at(Frame(poses, application.gpu().get()).current[body.index], {}));
        EXPECT_EQ(own.items<RenderPose>()[body.index].flags, 0u);
    });
    EXPECT_TRUE(is_at(Frame(poses, application.gpu().get()).previous[body.index], {{11, 0, 0}}));
    EXPECT_TRUE(is_at(own.items<RenderPose>()[body.index], {{12, 0, 0}}));
}

TEST_P(Encoding, GivesTheSameBitsThroughEditsAndGrowth) {
    World encoded = world_in_application({}, {.pairs = 1, .contacts = 1}), plain = world_in_application({});
    const auto play_frame = [](World& world, int frame) {
        if (frame == 0) add_floor(world);
        const Body top = add_stack(world, 3, 1, {2 * float(frame), 0, 0}).back();
        world.step(dt);
        world.apply_impulse(top, {0, 0, 500});
        world.step(dt / 2);
        world.set_pose(top, {{2 * float(frame), 6, 0}});
        world.publish({.matrices = true});
    };
    for (int frame = 0; frame < 6; ++frame) {
        in_one_encoder(encoded, [&] { play_frame(encoded, frame); });
        play_frame(plain, frame);
    }
    EXPECT_GT(encoded.stats().repeated_steps, 0u);
    EXPECT_EQ(encoded.hash(), plain.hash());
    EXPECT_EQ(frame_of(encoded).current, frame_of(plain).current);
}

TEST_P(Encoding, AFrameReadsBackTheSameFewCountersHoweverManyBodiesThereAre) {
    const auto traffic_of_a_frame = [](int bodies) {
        World world = world_in_application();
        for (int i = 0; i < bodies; ++i) add_drifter(world, {0, 2 * float(i), 0});
        const auto frame = [&] {
            world.step(dt);
            world.publish({.renderer = world.webgpu(), .matrices = true, .bounds = true});
        };
        in_one_encoder(world, frame);
        world.wait();
        const Transfers before = world.transfers();
        in_one_encoder(world, frame);
        EXPECT_EQ(world.transfers().uploads, before.uploads);
        return world.transfers().read_back_bytes - before.read_back_bytes;
    };
    for (const int bodies : {1, 300}) EXPECT_EQ(traffic_of_a_frame(bodies), 4 * core::counter::count);
}

TEST_P(Encoding, WhatWouldWaitIsRefusedAndTheFrameGoesOn) {
    World world = world_in_application();
    const Body body = add_drifter(world);
    const Checkpoint checkpoint = world.checkpoint();
    const auto refuses = [](const std::function<void()>& call) {
        return fails(ErrorCode::InvalidArgument, "end_encoding", call);
    };
    in_one_encoder(world, [&] {
        world.step(dt);
        EXPECT_TRUE(refuses([&] { (void)world.pose(body); }));
        EXPECT_TRUE(refuses([&] { (void)world.snapshot(); }));
        EXPECT_TRUE(refuses([&] { (void)world.stats(); }));
        EXPECT_TRUE(refuses([&] { world.wait(); }));
        EXPECT_TRUE(refuses([&] { world.restore(checkpoint); }));
        EXPECT_TRUE(refuses([&] { world.publish({.on_host = true}); }));
        EXPECT_TRUE(refuses([&] { world.begin_encoding(Application::shared().encoder().get()); }));
        world.step(dt);
    });
    EXPECT_TRUE(is_near(position(world, body), {2, 0, 0}, 1e-4f));

    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "null", [&] { world.begin_encoding(nullptr); }));
    world.start_recording();
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "recording", [&] { in_one_encoder(world, [] {}); }));
}

TEST_P(Encoding, EndingBeforeTheSubmissionIsAnErrorAndNotACrash) {
    World world = world_in_application();
    add_drifter(world);
    const auto encoder = Application::shared().encoder();
    world.begin_encoding(encoder.get());
    world.step(dt);
    world.end_encoding();
    Application::shared().submit(encoder);
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "before the command encoder", [&] { world.wait(); }));
}

TEST_P(Encoding, StagesAreStillTimed) {
    World world = make_world(weightless);
    add_drifter(world);
    world.set_profiling(true);
    const core::webgpu::Encoder encoder(wgpuDeviceCreateCommandEncoder(world.webgpu()->device(), nullptr));
    world.begin_encoding(encoder.get());
    world.step(dt);
    const core::webgpu::CommandBuffer commands(wgpuCommandEncoderFinish(encoder.get(), nullptr));
    WGPUCommandBuffer list = commands.get();
    wgpuQueueSubmit(world.webgpu()->queue(), 1, &list);
    world.end_encoding();
    const bool has_clock =
        wgpuDeviceHasFeature(world.webgpu()->device(), WGPUFeatureName_TimestampQuery) != 0;
    EXPECT_EQ(!world.stats().stages.empty(), has_clock);
}

TEST_P(Encoding, AnEnsembleThatCannotGrowReadsBackNothing) {
    World prototype({.device = {.kind = DeviceKind::Cpu}, .settings = weightless});
    const Body body = add_drifter(prototype);
    const DeviceOptions device = {.webgpu = Application::shared().gpu()};
    Ensemble ensemble(prototype, 3, {.device = device, .grow = false}),
        growing(prototype, 3, {.device = device});
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "grow", [&] { in_one_encoder(growing, [] {}); }));

    const std::uint32_t rows = ensemble.publish().poses_per_world;
    const std::uint64_t before = ensemble.transfers().readbacks;
    in_one_encoder(ensemble, [&] {
        ensemble.step(dt);
        ensemble.reset(1);
        ensemble.step(dt);
        ensemble.publish();
    });
    EXPECT_EQ(ensemble.transfers().readbacks, before);
    const Frame frame = frame_of(ensemble);
    EXPECT_TRUE(is_at(frame.current[rows + body.index], {{1, 0, 0}}));
    EXPECT_TRUE(is_at(frame.current[2 * rows + body.index], {{2, 0, 0}}));
}

TEST_P(Encoding, BadDevicesAndBuffersAreRefused) {
    World world = world_in_application();
    const std::shared_ptr<WebGpu> gpu = world.webgpu();
    const auto refuses = [](std::string_view cause, const std::function<void()>& call) {
        return fails(ErrorCode::InvalidArgument, cause, call);
    };
    EXPECT_TRUE(refuses("null", [&] { (void)WebGpu::adopt(gpu->adapter(), nullptr); }));
    EXPECT_TRUE(refuses("kind is cpu", [&] { World({.device = {.kind = DeviceKind::Cpu, .webgpu = gpu}}); }));
    EXPECT_TRUE(refuses("not both", [&] { world.publish({.renderer = gpu, .on_host = true}); }));

    const auto unwritable = make_buffer(*gpu, 256, WGPUBufferUsage_Storage);
    const auto writable = make_buffer(*gpu, 256, WGPUBufferUsage_CopyDst);
    const auto publish_into = [&](const RenderBuffer& target) {
        return [&world, target] { world.publish({.current_into = target}); };
    };
    EXPECT_TRUE(refuses("CopyDst", publish_into({.webgpu = unwritable.get(), .size = 256})));
    EXPECT_TRUE(refuses("past the end", publish_into({.webgpu = writable.get(), .offset = 4, .size = 256})));
    EXPECT_TRUE(refuses("published buffer", publish_into(world.publish().previous)));
}

}  // namespace
}  // namespace cairn::test
