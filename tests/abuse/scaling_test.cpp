/// Loading ten times the scene costs about ten times as much.
#include <algorithm>
#include <ctime>
#include <iostream>

#include "snapshots/support.hpp"

namespace cairn::test {
namespace {

struct Files {
    Bytes glb, snapshot, recording;
};

/// Jointed pairs of bodies, each pair with a hull of its own, and every tenth pair an articulation.
Files files_of(int pairs) {
    World world({.device = cpu()});
    world.start_recording();
    for (int i = 0; i < pairs; ++i) {
        const int row = i / 100;
        const Vec3 place = {float(i % 100), 0, float(row)};
        const Convex hull{Hull(cube_corners(0.2f + 1e-5f * float(i)))};
        const Body a = world.add_body({.position = place, .colliders = {collider(hull)}});
        const Body b = world.add_body({.position = place + y_axis, .colliders = {ball(0.1f)}});
        world.add_joint({.type = HingeJoint{}, .a = a, .b = b, .frame_a = {y_axis}});
        if (i % 10 == 0) world.add_articulation({a});
    }
    world.step(dt);
    return {to_glb(describe(world)).bytes, world.snapshot().bytes(), world.stop_recording().bytes()};
}

/// The least processor time of a few runs, which other work on the machine hardly changes.
double cost_of(const std::function<void()>& work) {
    std::clock_t least = std::numeric_limits<std::clock_t>::max();
    for (int run = 0; run < 3; ++run) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(least, std::clock() - start);
    }
    return double(least);
}

TEST(Scaling, LoadingIsLinear) {
    const Files small = files_of(500), large = files_of(5000);
    const std::pair<const char*, void (*)(const Files&)> loaders[] = {
        {"glTF", [](const Files& files) { Scene(load_gltf(files.glb), {cpu()}).world().wait(); }},
        {"snapshot", [](const Files& files) { World(Snapshot::from_bytes(files.snapshot), cpu()).wait(); }},
        {"recording",
         [](const Files& files) { Replay(Recording::from_bytes(files.recording), cpu()).run(); }},
    };
    for (const auto& loader : loaders) {
        const double ratio = cost_of([&] { loader.second(large); }) / cost_of([&] { loader.second(small); });
        std::cout << loader.first << ": " << ratio << " times\n";
        // What is quadratic would come near 100. The larger scene also outgrows the processor's caches.
        EXPECT_LT(ratio, 25) << loader.first;
    }
}

}  // namespace
}  // namespace cairn::test
