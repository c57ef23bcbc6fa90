/// Times the same sheet as a soft body of Jolt's, on one thread.
#include "bench/hanging_cloth.hpp"
#include "bench/jolt_world.hpp"
#include "bench/program.hpp"

namespace cairn::bench {
namespace {

void run(const HangingCloth& cloth) {
    JoltWorld world({.settings = {.sleep = false}, .bodies = {}}, 1);
    world.hang({cloth.mesh(), cloth.cells + 1, cloth.substeps, HangingCloth::damping, cloth.bending});
    world.step(HangingCloth::dt);
    cloth.run([&] { world.step(HangingCloth::dt); }, [&] { return world.cloth_positions(); });
}

void declare(CLI::App& app, HangingCloth& cloth) { cloth.declare(app); }

}  // namespace
}  // namespace cairn::bench

int main(int argc, char** argv) {
    using namespace cairn::bench;
    return run_program(argc, argv, "peer-jolt-cloth", "Times the sheet of bench-cloth on Jolt", declare, run);
}
