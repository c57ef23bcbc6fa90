/// Where published buffers are, how long they last, and what crosses to fill them.
#include "renderer.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Published);

TEST_P(Published, StaysOnTheDeviceThatSimulates) {
    World world = make_world();
    const Frame empty = frame_of(world);
    EXPECT_EQ(empty.poses.device, kind());
    EXPECT_EQ(empty.poses.current.webgpu != nullptr, kind() == DeviceKind::WebGpu);
    EXPECT_EQ(empty.poses.current.data != nullptr, kind() != DeviceKind::WebGpu);
    EXPECT_EQ(empty.poses.cuda_stream != nullptr, kind() == DeviceKind::Cuda);
    EXPECT_EQ(empty.poses.current.offset % 256, 0u);
    EXPECT_EQ(empty.poses.current.size, 32u * empty.poses.poses_per_world);
    EXPECT_EQ(empty.poses.matrices, RenderBuffer{});
    EXPECT_EQ(empty.poses.bounds, RenderBuffer{});
    EXPECT_EQ(std::ranges::count_if(empty.current, &RenderPose::flags), 0);
}

TEST_P(Published, BringsNothingToTheHostAndSendsNothingFromIt) {
    World world = make_world(weightless);
    add_drifter(world);
    const PublishOptions everything = {.matrices = true, .bounds = true};
    world.publish(everything);
    world.step(dt);
    const Transfers before = world.transfers();
    world.publish(everything);
    EXPECT_EQ(world.transfers(), before);
    EXPECT_EQ(before.uploads != 0, kind() != DeviceKind::Cpu);
}

TEST_P(Published, ComesToTheHostInOneReadForEachChange) {
    World world = make_world(weightless);
    const Body body = add_drifter(world);
    world.publish({.on_host = true});
    world.step(dt);
    const std::uint64_t before = world.transfers().readbacks;
    world.publish({.on_host = true});
    const Frame frame = frame_of(world, {.on_host = true});
    EXPECT_EQ(world.transfers().readbacks - before, kind() == DeviceKind::Cpu ? 0u : 1u);
    EXPECT_EQ(frame.poses.device, DeviceKind::Cpu);
    EXPECT_EQ(frame.previous, frame_of(world).previous);
    EXPECT_TRUE(is_at(frame.current[body.index], {{1, 0, 0}}));
}

TEST_P(Published, ChangesOnlyWhenTheWorldPublishesAChange) {
    World world = make_world(weightless);
    const Body body = add_drifter(world);
    const RenderPoses first = world.publish();
    EXPECT_EQ(world.publish().revision, first.revision);
    world.step(dt);
    world.wait();
    EXPECT_TRUE(is_at(Frame(first, world.webgpu().get()).current[body.index], {}));

    const RenderPoses second = world.publish();
    EXPECT_NE(second.revision, first.revision);
    EXPECT_EQ(second.epoch, first.epoch);
    EXPECT_EQ(second.current, first.current);
    EXPECT_TRUE(is_at(Frame(first, world.webgpu().get()).current[body.index], {{1, 0, 0}}));
    EXPECT_NE(world.publish({.matrices = true}).epoch, first.epoch);
}

TEST_P(Published, OutlivesItsEpochAndItsWorld) {
    std::optional world = make_world(weightless);
    const std::shared_ptr<WebGpu> gpu = world->webgpu();
    const Body body = add_drifter(*world, {0, 7, 0});
    const RenderPoses old = world->publish();
    for (int i = 0; i < 40; ++i) add_drifter(*world, {0, 0, 2 * float(i)});
    world->step(dt);
    ASSERT_NE(world->publish().epoch, old.epoch);
    world.reset();
    EXPECT_TRUE(is_at(Frame(old, gpu.get()).current[body.index], {{0, 7, 0}}));
}

TEST_P(Published, GoesIntoTheCallersBuffers) {
    World world = make_world(weightless);
    Body last;
    for (int i = 0; i < 5; ++i) last = add_drifter(world, {0, 2 * float(i), 0});
    world.publish();
    world.step(dt);

    const std::size_t rows = last.index + 1;
    const OwnBuffer previous(rows * sizeof(RenderPose), kind(), world.webgpu());
    const OwnBuffer current(999 * sizeof(RenderPose), kind(), world.webgpu());
    const OwnBuffer matrices(rows * sizeof(Mat4), kind(), world.webgpu());
    world.publish({.matrices = true,
                   .alpha = 0.5f,
                   .previous_into = previous.range(),
                   .current_into = current.range(),
                   .matrices_into = matrices.range(),
                   .cuda_stream = default_stream(kind())});
    EXPECT_TRUE(is_at(previous.items<RenderPose>()[last.index], {{0, 8, 0}}));
    EXPECT_TRUE(is_at(current.items<RenderPose>()[last.index], {{1, 8, 0}}));
    EXPECT_TRUE(is_near(transformed(matrices.items<Mat4>()[last.index], {}), {0.5f, 8, 0}, 1e-4f));
}

TEST_P(Published, BadOptionsAreRefusedBeforeAnythingIsWritten) {
    World world = make_world();
    const Body body = add_drifter(world);
    const OwnBuffer good(64, kind(), world.webgpu()), small(32, kind(), world.webgpu());
    const auto refuses = [&](std::string_view cause, PublishOptions options) {
        options.previous_into = good.range();
        EXPECT_TRUE(fails(ErrorCode::InvalidArgument, cause, [&] { world.publish(options); }));
    };
    RenderBuffer askew = good.range();
    askew.offset = 2;
    refuses("alpha", {.alpha = 1.5f});
    refuses("alpha", {.alpha = std::nanf("")});
    refuses("current_into has 32 bytes, but needs 64", {.current_into = small.range()});
    refuses("current_into must have", {.current_into = {.size = 64}});
    refuses("current_into", {.current_into = askew});
    refuses("`matrices`", {.matrices_into = good.range()});
    world.wait();
    EXPECT_EQ(good.items<RenderPose>()[body.index].flags, 0u);
}

TEST_P(Published, ALeaseLeavesNothingToTheNextTenant) {
    World prototype = make_world(weightless);
    const Body body = add_drifter(prototype);
    Batch batch({.device = options()});
    batch.add_template("one", prototype);

    const Lease first = batch.acquire("one");
    World world = batch.world(first);
    world.set_visual(0, {world.bodies().front()});
    world.publish();
    world.step(dt);
    const Frame old = frame_of(world);
    batch.release(first);
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "", [&] { world.publish(); }));

    World next = batch.world(batch.acquire("one"));
    ASSERT_EQ(batch.stats().reused, 1u);
    const Frame frame = frame_of(next);
    EXPECT_EQ(frame.visual_bodies.at(body.index), body.index);
    EXPECT_TRUE(is_at(frame.current[body.index], {}));
    EXPECT_TRUE(frame.is_still(body.index));
    EXPECT_EQ(Frame(old.poses, next.webgpu().get()).current, old.current);
}

}  // namespace
}  // namespace cairn::test
