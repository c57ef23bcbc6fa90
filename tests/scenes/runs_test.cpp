/// Runs the built-in scenes to their ends: for quality on every device, and for equal bits.
#include <cairn/cairn.hpp>

#include "scenes/result.hpp"
#include "support/devices.hpp"

namespace cairn::test {
namespace {

constexpr MemoryOptions smallest{.pairs = 1, .contacts = 1};
constexpr MemoryOptions ample_for(std::uint32_t bodies) {
    return {.pairs = 20 * bodies, .contacts = 10 * bodies};
}

struct Outcome {
    scenes::Result result;
    std::uint64_t hash = 0;
    Stats stats;
};

Outcome simulate(std::string_view name, const DeviceOptions& device, const MemoryOptions& memory = {}) {
    const scenes::Scene scene = scenes::make_scene(name);
    World world({.device = device, .settings = scene.settings, .memory = memory});
    const std::vector<Body> bodies = scenes::add_scene(world, scene);
    for (std::uint32_t step = 0; step < scene.steps; ++step) world.step(static_cast<float>(scene.dt));

    Outcome outcome{.result = {}, .hash = world.hash(), .stats = world.stats()};
    outcome.result.judge(scene, world.states(bodies), scene.steps * scene.dt,
                         scenes::deformable_states(world), scenes::continuum_state(world, scene));
    return outcome;
}

void expect_passed(const Outcome& outcome) {
    EXPECT_TRUE(outcome.result.verdict == scenes::Verdict::Passed) << quality_text(outcome.result);
}

class SceneRuns : public OnEveryDevice {
protected:
    static void check_full_size(std::string_view name) {
        if (software()) GTEST_SKIP() << "too slow on a software adapter";
        expect_passed(simulate(name, options()));
    }

    static void check_large(std::string_view name) {
        if (!large_tests_wanted()) GTEST_SKIP() << "set CAIRN_TEST_LARGE=1 to run it";
        check_full_size(name);
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(SceneRuns);

TEST_P(SceneRuns, Shapes) { expect_passed(simulate("shapes", options())); }
TEST_P(SceneRuns, Spheres500) { expect_passed(simulate("spheres:500", options())); }
TEST_P(SceneRuns, Loads) { expect_passed(simulate("loads", options())); }

TEST_P(SceneRuns, Cradle) { expect_passed(simulate("cradle", options())); }
TEST_P(SceneRuns, Pool) { check_full_size("pool"); }
TEST_P(SceneRuns, Bullets) { expect_passed(simulate("bullets", options())); }
TEST_P(SceneRuns, Net) { check_full_size("net"); }
TEST_P(SceneRuns, Rovers) { check_full_size("rovers"); }
TEST_P(SceneRuns, Vehicles) { check_full_size("vehicles:100"); }
TEST_P(SceneRuns, Crowd) { check_full_size("crowd"); }
TEST_P(SceneRuns, Concave) { check_full_size("concave"); }
TEST_P(SceneRuns, Fracture) { check_full_size("fracture"); }
TEST_P(SceneRuns, Soft) { check_full_size("soft"); }
TEST_P(SceneRuns, Cloth) { check_full_size("cloth"); }
TEST_P(SceneRuns, Rope) { check_full_size("rope"); }
TEST_P(SceneRuns, Drapes1m) { check_large("drapes:1m"); }
TEST_P(SceneRuns, Laundry10k) { check_large("laundry:10k"); }
TEST_P(SceneRuns, Jellies1m) { check_large("jellies:1m"); }
TEST_P(SceneRuns, Sand) { check_full_size("sand"); }
TEST_P(SceneRuns, Wind) { check_full_size("wind"); }
TEST_P(SceneRuns, Melt) { check_full_size("melt"); }
TEST_P(SceneRuns, Dunes100k) { check_large("dunes:100k"); }
TEST_P(SceneRuns, Tunnel1m) { check_large("tunnel:1m"); }
TEST_P(SceneRuns, Ragdolls) { check_full_size("ragdolls"); }
TEST_P(SceneRuns, Terrain) { check_full_size("terrain"); }
TEST_P(SceneRuns, Pyramid) { check_full_size("pyramid"); }
TEST_P(SceneRuns, Pyramids) { check_full_size("pyramids"); }
TEST_P(SceneRuns, Pile10k) { check_full_size("pile:10k"); }
TEST_P(SceneRuns, Pile100k) { check_large("pile:100k"); }
TEST_P(SceneRuns, Pile1m) { check_large("pile:1m"); }
TEST_P(SceneRuns, Spheres1m) { check_large("spheres:1m"); }

TEST_P(SceneRuns, APileRepeatsItsHashWhateverTheBuffers) {
    const bool small = software() || kind() == DeviceKind::Cpu;
    const char* name = small ? "pile:500" : "pile:10k";
    const Outcome grown = simulate(name, options(), smallest);
    const Outcome roomy = simulate(name, options(), ample_for(small ? 500 : 10'000));
    EXPECT_GT(grown.stats.repeated_steps, 0u);
    EXPECT_EQ(roomy.stats.repeated_steps, 0u);
    EXPECT_EQ(grown.hash, roomy.hash);
    expect_passed(roomy);
}

/// Each run differs from the reference in several ways at once, which covers them all in four runs.
TEST(SameBits, Pile10kForAnyThreadsLanesAndBuffers) {
    const auto hash = [](std::uint32_t threads, std::uint32_t lanes, const MemoryOptions& memory) {
        return simulate("pile:10k", {.kind = DeviceKind::Cpu, .threads = threads, .lanes = lanes}, memory)
            .hash;
    };
    const std::uint64_t reference = hash(1, 8, ample_for(10'000));
    EXPECT_EQ(hash(2, 1, ample_for(10'000)), reference) << "2 threads, 1 lane";
    EXPECT_EQ(hash(2, 4, {}), reference) << "2 threads, 4 lanes, default buffers";
    EXPECT_EQ(hash(2, 16, smallest), reference) << "2 threads, 16 lanes, smallest buffers";
}

TEST(SameBits, ShapesForAnyLanes) {
    const auto hash = [](std::uint32_t lanes) {
        return simulate("shapes", {.kind = DeviceKind::Cpu, .lanes = lanes}).hash;
    };
    const std::uint64_t reference = hash(1);
    for (const std::uint32_t lanes : {4, 8, 16}) EXPECT_EQ(hash(lanes), reference) << lanes << " lanes";
    EXPECT_NE(simulate("pile:25", {.kind = DeviceKind::Cpu}).hash, reference);
}

TEST(SameBits, CudaEqualsTheCpu) {
    const DeviceInfo& cuda = device_info(DeviceKind::Cuda);
    if (!cuda.available) GTEST_SKIP() << cuda.description;
    for (const char* name :
         {"shapes", "pyramid", "pile:10k",   "net",          "ragdolls", "terrain", "bullets",  "loads",
          "rovers", "cradle",  "pool",       "vehicles:100", "crowd",    "concave", "fracture", "soft",
          "cloth",  "rope",    "laundry:2k", "sand",         "wind",     "melt"}) {
        EXPECT_EQ(simulate(name, {.kind = DeviceKind::Cuda}).hash,
                  simulate(name, {.kind = DeviceKind::Cpu}).hash)
            << name;
    }
}

}  // namespace
}  // namespace cairn::test
