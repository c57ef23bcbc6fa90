/// Times a hanging sheet.
#include <cairn/world.hpp>
#include <numeric>

#include "bench/hanging_cloth.hpp"
#include "bench/program.hpp"

namespace cairn::bench {
namespace {

struct Options {
    HangingCloth cloth;
    DeviceOptions device{.threads = 1};
};

void run(const Options& options) {
    const HangingCloth& cloth = options.cloth;
    World world({.device = options.device, .settings = {.sleep = false}});
    const Deformable sheet = world.add_deformable({.form = Cloth{.mesh = cloth.mesh(),
                                                                 .stretch = infinity,
                                                                 .shear = infinity,
                                                                 .bending = cloth.bending ? 1e-4f : 0},
                                                   .substeps = cloth.substeps,
                                                   .linear_damping = HangingCloth::damping,
                                                   .air_density = 0});
    std::vector<std::uint32_t> edge(cloth.cells + 1);
    std::iota(edge.begin(), edge.end(), 0);
    world.attach(sheet, edge);
    const auto step = [&] {
        world.step(HangingCloth::dt);
        world.wait();
    };
    step();
    cloth.run(step, [&] { return world.state(sheet).positions; });
}

void declare(CLI::App& app, Options& options) {
    options.cloth.declare(app);
    add_device_option(app, options.device.kind);
    app.add_option("--threads", options.device.threads, "On the CPU (default: 1)")
        ->check(CLI::Range(0, 1024));
    app.add_option("--lanes", options.device.lanes, "On the CPU (default: the most it has)");
}

}  // namespace
}  // namespace cairn::bench

int main(int argc, char** argv) {
    using namespace cairn::bench;
    return run_program(argc, argv, "bench-cloth", "Times a sheet that hangs from one edge", declare, run);
}
