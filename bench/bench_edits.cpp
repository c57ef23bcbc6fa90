/// Times steps with one edit each, beside more and more sleepers, which should make no difference.
#include <CLI/CLI.hpp>
#include <cairn/cairn.hpp>
#include <cstdio>
#include <functional>
#include <vector>

#include "bench/program.hpp"
#include "scenes/timing.hpp"

namespace {

using namespace cairn;

constexpr float dt = 1.0f / 60;
constexpr int timed_steps = 600;

BodyDesc cube_at(Vec3 position) { return {.position = position, .colliders = {{.shape = Box{}}}}; }

/// 100 cubes that stay awake, and side² that sleep.
void fill(World& world, int side) {
    std::vector<BodyDesc> descs = {{.motion = Motion::Static, .colliders = {{.shape = Plane{}}}}};
    for (int x = 0; x < side; ++x) {
        for (int z = 0; z < side; ++z)
            descs.emplace_back(cube_at({2 * float(x), 0.5f, 10 + 2 * float(z)})).asleep = true;
    }
    for (int x = 0; x < 10; ++x) {
        for (int y = 0; y < 10; ++y)
            descs.emplace_back(cube_at({2 * float(x), 0.5f + float(y), 0})).may_sleep = false;
    }
    world.add_bodies(descs);
}

double mean_step(World& world, const std::function<void(int)>& edit) {
    const scenes::Stopwatch watch;
    for (int i = 0; i < timed_steps; ++i) {
        edit(i);
        world.step(dt);
        world.wait();
    }
    return watch.milliseconds() / timed_steps;
}

void time_edits(const DeviceOptions& device, int side) {
    World world({.device = device});
    fill(world, side);
    const BodyDesc lone = cube_at({-5, 0.5f, 0});
    Body body = world.add_body(lone);
    const Body wall = world.add_body({.motion = Motion::Static, .colliders = {{.position = {-9, 1, 0}}}});

    const auto nothing = [](int) {};
    const auto toggle = [&](int i) { i % 2 == 0 ? world.wake(body) : world.put_to_sleep(body); };
    const auto move = [&](int i) { world.set_pose(wall, {.position = {0, 0, float(i % 5)}}); };
    const auto replace = [&](int) {
        world.remove_body(body);
        body = world.add_body(lone);
    };
    mean_step(world, nothing);
    std::printf("%9d", side * side);
    for (const auto& edit : std::vector<std::function<void(int)>>{nothing, toggle, move, replace})
        std::printf("  %13.3f", mean_step(world, edit));
    std::puts("");
}

void declare(CLI::App& app, DeviceOptions& device) {
    device.threads = 1;
    bench::add_device_option(app, device.kind);
}

void run(const DeviceOptions& device) {
    std::puts(" sleepers   no edit (ms)  wake or sleep  move a static  remove and add");
    for (const int side : {0, 100, 316}) time_edits(device, side);
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, "bench-edits",
                              "Times a step of 100 awake cubes and one edit, beside more and more sleepers",
                              declare, run);
}
