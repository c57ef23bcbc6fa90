/// Times the steps of a scene of 10,000 nodes against those of a world that does the same with no scene.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cairn/scene.hpp>
#include <cstdio>
#include <functional>
#include <vector>

#include "bench/program.hpp"
#include "scenes/timing.hpp"

namespace {

using namespace cairn;

constexpr float dt = 1.0f / 60;
constexpr int side = 70, rounds = 9, steps_in_round = 20;
constexpr float lift_seconds = 100;

/// A cube's place at a time, if it is lifted.
Vec3 lifted(int cube, float time) {
    const int row = cube / side;
    return {2 * float(cube % side), 0.5f + time, 2 * float(row)};
}

/// Node 0 is the ground. Cubes rest on it, awake, but for the first few, which tracks lift. Each carries a
/// plain node, and more of those make up the number.
SceneDesc field(int animated) {
    SceneDesc desc{.settings = {.sleep = false}, .shapes = {Box{}}, .animations = {{.autoplay = true}}};
    desc.add_collider(desc.add_node({}), {.shape = Plane{}});
    for (int cube = 0; cube < side * side; ++cube) {
        const Vec3 from = lifted(cube, 0), to = lifted(cube, lift_seconds);
        const NodeIndex node = desc.add_node(
            {.transform = {from}, .body = NodeBody{}, .colliders = {{.geometry = SharedShape{0}}}});
        desc.add_node({.parent = node});
        if (cube >= animated) continue;
        desc.animations[0].tracks.push_back({.pointer = "/nodes/" + std::to_string(node) + "/translation",
                                             .times = {0, lift_seconds},
                                             .values = {from.x, from.y, from.z, to.x, to.y, to.z}});
    }
    desc.nodes.resize(10'000);
    return desc;
}

double time_of(int repeats, World& world, const std::function<void()>& action) {
    const scenes::Stopwatch watch;
    for (int i = 0; i < repeats; ++i) action();
    world.wait();
    return watch.milliseconds() / repeats;
}

void time_steps(const DeviceOptions& device, int animated) {
    Scene scene(field(animated), {.device = device});
    World world(scene.world().snapshot(), device);
    const std::vector<Body> bodies = world.bodies();
    float time = 0;
    const auto step_world = [&] {
        time += dt;
        for (int cube = 0; cube < animated; ++cube) world.move_to(bodies[cube + 1], {lifted(cube, time)});
        world.step(dt);
    };

    double bare = infinity, staged = infinity;
    for (int round = 0; round < rounds; ++round) {
        bare = std::min(bare, time_of(steps_in_round, world, step_world));
        staged = std::min(staged, time_of(steps_in_round, scene.world(), [&] { scene.step(); }));
    }
    std::printf("%8d  %10.3f  %10.3f\n", animated, bare, staged);
}

void time_calls(const DeviceOptions& device) {
    Scene scene(field(100), {.device = device});
    scene.step();
    const Capture capture = scene.capture();
    const auto print = [&](const char* name, int repeats, const std::function<void()>& call) {
        double best = infinity;
        for (int round = 0; round < rounds; ++round)
            best = std::min(best, time_of(repeats, scene.world(), call));
        std::printf("%-15s %9.3f ms\n", name, best);
    };
    double mass = 1;
    print("set", 100, [&] { scene.set("/nodes/999/motion/mass", ++mass); });
    print("world_matrices", 1, [&] { (void)scene.world_matrices(0.5f); });
    print("play and stop", 1, [&] {
        scene.stop(0);
        scene.play(0);
    });
    print("clone", 1, [&] { scene.clone(999, {}, {{0, 9, 0}}); });
    print("capture", 1, [&] { (void)scene.capture(); });
    print("restore", 1, [&] { scene.restore(capture); });
    print("reset", 1, [&] { scene.reset(); });
}

void declare(CLI::App& app, DeviceOptions& device) {
    device.threads = 1;
    bench::add_device_option(app, device.kind);
}

void run(const DeviceOptions& device) {
    std::puts("animated  world (ms)  scene (ms)");
    for (const int animated : {0, 100, 1000, side * side}) time_steps(device, animated);
    time_calls(device);
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, "bench-scene",
                              "Times a scene of 10,000 nodes against a bare world of its bodies", declare,
                              run);
}
