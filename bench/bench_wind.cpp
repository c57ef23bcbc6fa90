/// Times the wind's ticks, against a plain copy of as many bytes on the same device.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "bench/program.hpp"
#include "continuum/wind/flow.hpp"
#include "device/device.hpp"
#include "scenes/scene.hpp"

namespace cairn::bench {
namespace {

/// A tick reads each population, and writes it.
constexpr std::size_t cell_bytes = core::lattice_directions * sizeof(float);

struct Options {
    std::string cells = "4m";
    DeviceOptions device;
};

/// Of bytes read and written, in GB/s.
double copy_bandwidth(const DeviceOptions& options, std::size_t size) {
    constexpr int copies = 50;
    const std::unique_ptr<core::Device> device = core::open_device(options);
    void* from = device->allocate(size, core::Elements::Records);
    void* to = device->allocate(size, core::Elements::Records);
    if (from == nullptr || to == nullptr)
        throw Error(ErrorCode::OutOfMemory, "the copy does not fit the device");
    const auto copy = [&](int times) {
        for (int i = 0; i < times; ++i, std::swap(to, from)) device->copy(to, from, size);
        device->read(nullptr, 0, 0)->bytes();
        return std::chrono::steady_clock::now();
    };
    const auto start = copy(2);
    const std::chrono::duration<double> time = copy(copies) - start;
    device->release(from);
    device->release(to);
    return 2e-9 * copies * double(size) / time.count();
}

void run(const Options& options) {
    const scenes::Scene scene = scenes::make_scene("tunnel:" + options.cells);
    const Wind& wind = *scene.continuum.wind;
    World world({.device = options.device, .settings = scene.settings});
    scenes::add_scene(world, scene);
    world.set_profiling(true);
    for (std::uint32_t step = 0; step < scene.steps; ++step) world.step(float(scene.dt));
    const std::vector<StageTime> stages = world.stats().stages;

    const double cells = std::round(wind.size.x * wind.size.y * wind.size.z / std::pow(wind.cell_size, 3));
    const double ticks = scene.dt * wind.max_speed / (core::top_lattice_speed * wind.cell_size);
    const double tick = std::ranges::find(stages, "wind", &StageTime::name)->milliseconds / ticks;
    const double reached = 2e-6 * cells * cell_bytes / tick;
    const double copied = copy_bandwidth({.kind = world.device().kind}, std::size_t(cells) * cell_bytes);
    std::printf("%.0f cells: %.3f ms a tick, %.1f GB/s; a copy moves %.1f GB/s, so %.0f %%\n", cells, tick,
                reached, copied, 100 * reached / copied);
}

void declare(CLI::App& app, Options& options) {
    app.add_option("cells", options.cells, "About how many (default: 4m)");
    add_device_option(app, options.device.kind);
}

}  // namespace
}  // namespace cairn::bench

int main(int argc, char** argv) {
    using namespace cairn::bench;
    return run_program(argc, argv, "bench-wind", "Times the wind against the device's memory", declare, run);
}
