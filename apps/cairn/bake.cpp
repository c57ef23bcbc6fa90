#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/cairn/outputs.hpp"
#include "apps/cairn/progress.hpp"
#include "apps/cairn/simulation.hpp"

namespace cairn::cli {
namespace {

SceneDesc bake_with_progress(Scene& scene, const BakeOptions& options) {
    ProgressBar progress("baking", options.steps);
    std::uint32_t done = 0;
    const std::uint32_t callback = scene.before_step([&](Scene&) { progress.show(done++); });
    SceneDesc baked = cairn::bake(scene, options);
    scene.remove_callback(callback);
    return baked;
}

}  // namespace

ExitStatus bake(const RunOptions& options) {
    check_outputs(options);
    Simulation simulation(options, load_live_tree);
    Subject& subject = simulation.subject();
    const std::uint32_t steps = simulation.steps();
    SceneDesc baked = bake_with_progress(*subject.scene(), {.steps = steps, .every = options.key_every});
    simulation.pass_on_messages();
    std::size_t tracks = 0;
    for (const Animation& animation : baked.animations) tracks += animation.tracks.size();
    simulation.save(std::move(baked));

    const std::uint64_t bytes = std::filesystem::file_size(*options.out);
    const DeviceInfo device = subject.worlds().front().device();
    if (options.common.json) {
        print_json({{"scene", options.scene},
                    {"out", *options.out},
                    {"bytes", bytes},
                    {"tracks", tracks},
                    {"steps", steps},
                    {"dt", subject.dt()},
                    {"device", to_string(device.kind)},
                    {"hash", hash_text(subject.hash())},
                    {"warnings", simulation.warnings()}});
    } else {
        std::cout << "scene     " << options.scene << ", " << steps << " steps ("
                  << scenes::rounded(steps * subject.dt()) << " s)\n"
                  << "device    " << to_string(device.kind) << ": " << device.description << '\n'
                  << "wrote     " << *options.out << ", " << memory_text(bytes) << ", with an animation of "
                  << counted(tracks, "track") << '\n';
    }
    return Done;
}

}  // namespace cairn::cli
