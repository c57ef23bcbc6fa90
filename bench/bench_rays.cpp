/// Times rays into a built-in scene, once it has run its steps.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cairn/cairn.hpp>
#include <cmath>
#include <cstdio>
#include <random>

#include "bench/program.hpp"
#include "scenes/scene.hpp"
#include "scenes/timing.hpp"

namespace cairn::bench {
namespace {

struct Options {
    std::string scene = "pile:100k";
    DeviceOptions device{};
    std::optional<std::uint32_t> steps;
    std::uint32_t side = 1024;
    std::uint32_t repeats = 10;
};

struct Region {
    Vec3 low{infinity, infinity, infinity}, high{-infinity, -infinity, -infinity};

    /// Each share runs from 0 to 1 across the region.
    [[nodiscard]] Vec3 at(float x, float y, float z) const {
        return {std::lerp(low.x, high.x, x), std::lerp(low.y, high.y, y), std::lerp(low.z, high.z, z)};
    }
};

/// Around the dynamic bodies.
Region region_of(const scenes::Scene& scene, const std::vector<BodyState>& states) {
    Region region;
    auto& [low, high] = region;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (scene.bodies[i].motion != Motion::Dynamic) continue;
        const auto [x, y, z] = states[i].pose.position;
        low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
        high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
    }
    return region;
}

/// From above one edge of the region, row by row across its floor.
std::vector<Ray> camera_rays(const Region& region, std::uint32_t side) {
    Vec3 eye = region.at(0.5f, 1, 0);
    eye.y += 1 + 0.4f * (region.high.x - region.low.x);
    std::vector<Ray> rays;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const Vec3 aim = region.at(float(column) / float(side), 0, float(row) / float(side));
            rays.push_back({eye, {aim.x - eye.x, aim.y - eye.y, aim.z - eye.z}});
        }
    }
    return rays;
}

/// Between random points, from `lift` times the region's height above it to within it.
std::vector<Ray> random_rays(const Region& region, std::size_t count, float lift) {
    std::mt19937 engine(1);
    const auto share = [&] { return float(engine() >> 8u) / 16777216.0f; };
    std::vector<Ray> rays(count);
    for (Ray& ray : rays) {
        const std::array<float, 6> s = {share(), share(), share(), share(), share(), share()};
        const Vec3 from = region.at(s[0], s[1] + lift, s[2]);
        const Vec3 to = region.at(s[3], s[4], s[5]);
        ray = {from, {to.x - from.x, to.y - from.y, to.z - from.z}};
    }
    return rays;
}

void measure(const char* name, Queries& queries, const std::vector<Ray>& rays, std::uint32_t repeats) {
    // Reading one hit waits for the device.
    RayBatch batch(queries, rays);
    batch.cast();
    const auto hits = std::ranges::count_if(batch.hits(), [](const auto& hit) { return hit.has_value(); });
    const scenes::Stopwatch resident;
    for (std::uint32_t i = 0; i < repeats; ++i) batch.cast();
    std::ignore = batch.hits(0, 1);
    const double resident_ms = resident.milliseconds() / repeats;

    const scenes::Stopwatch round_trip;
    std::ignore = queries.closest(rays);
    const double round_trip_ms = round_trip.milliseconds();

    const std::size_t singles = std::min<std::size_t>(rays.size(), 1000);
    const scenes::Stopwatch singly;
    for (std::size_t i = 0; i < singles; ++i)
        std::ignore = queries.closest(rays[i * (rays.size() / singles)]);
    std::printf("%-14s %7.1f %% %11.3f ms %11.1f ms %9.2f us\n", name,
                100.0 * double(hits) / double(rays.size()), resident_ms, round_trip_ms,
                1000 * singly.milliseconds() / double(singles));
}

void run(const Options& options) {
    const scenes::Scene scene = scenes::make_scene(options.scene);
    World world({.device = options.device, .settings = scene.settings});
    const std::vector<Body> bodies = scenes::add_scene(world, scene);
    const std::uint32_t steps = options.steps.value_or(scene.steps);
    for (std::uint32_t step = 0; step < steps; ++step) world.step(float(scene.dt));

    const Region region = region_of(scene, world.states(bodies));
    const std::size_t count = std::size_t{options.side} * options.side;
    std::printf("%zu rays into %s after %u steps, on %s\n", count, options.scene.c_str(), steps,
                world.device().description.c_str());
    std::printf("%-14s %9s %14s %14s %12s\n", "rays", "hit", "on the device", "from the host", "one ray");
    Queries queries(world);
    measure("camera", queries, camera_rays(region, options.side), options.repeats);
    measure("random, above", queries, random_rays(region, count, 1), options.repeats);
    measure("random, within", queries, random_rays(region, count, 0), options.repeats);
}

void declare(CLI::App& app, Options& options) {
    app.add_option("SCENE", options.scene, "A built-in scene (default: pile:100k)");
    add_device_option(app, options.device.kind);
    app.add_option("--threads", options.device.threads, "CPU threads (default: one per core)");
    app.add_option("--steps", options.steps, "Steps to take first (default: the scene's own)");
    app.add_option("--side", options.side, "The square root of the number of rays (default: 1024)")
        ->check(CLI::Range(1, 8192));
    app.add_option("--repeats", options.repeats, "Casts to average over (default: 10)")
        ->check(CLI::Range(1, 100'000));
}

}  // namespace
}  // namespace cairn::bench

int main(int argc, char** argv) {
    using namespace cairn::bench;
    return run_program(argc, argv, "bench-rays", "Times rays into one of Cairn's built-in scenes", declare,
                       run);
}
