#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/cairn/commands.hpp"
#include "apps/cairn/progress.hpp"
#include "apps/cairn/report.hpp"

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;
using std::to_string;

Recording load_recording(const std::string& path) {
    if (Snapshot::recognizes(path))
        throw Error(ErrorCode::InvalidArgument, "'" + path + "' is a snapshot; `cairn run` resumes it");
    return Recording::load(path);
}

void run_to_divergence(Replay& replay, std::uint64_t steps) {
    ProgressBar progress("replaying", static_cast<std::uint32_t>(steps));
    while (!replay.divergence() && replay.step())
        progress.show(static_cast<std::uint32_t>(replay.steps_replayed()));
}

std::string verdict_text(const std::optional<Divergence>& divergence) {
    if (!divergence) return "every hash matches";
    std::string text = "step " + to_string(divergence->step) + " is the first whose hash differs: recorded " +
                       hash_text(divergence->recorded_hash) + ", replayed " +
                       hash_text(divergence->replayed_hash);
    if (divergence->step > divergence->last_agreed + 1)
        text += "; the last hash before it, at step " + to_string(divergence->last_agreed) + ", matches";
    return text;
}

Json to_json(const std::optional<Divergence>& divergence) {
    if (!divergence) return nullptr;
    return {{"step", divergence->step},
            {"last_agreed", divergence->last_agreed},
            {"recorded_hash", hash_text(divergence->recorded_hash)},
            {"replayed_hash", hash_text(divergence->replayed_hash)}};
}

}  // namespace

ExitStatus replay(const ReplayOptions& options) {
    const Recording recording = load_recording(options.file);
    Replay replay(recording, options.device, options.memory);
    const DeviceInfo device = replay.world().device();
    const std::string recorded_on = to_string(recording.device());
    std::vector<std::string> warnings;
    if (!replay.is_comparable()) {
        warnings.push_back("this was recorded on " + recorded_on + " and is replayed on " +
                           to_string(device.kind) +
                           ", but WebGPU's hashes are its own: expect them to differ");
    }
    for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';

    run_to_divergence(replay, recording.steps());
    const std::optional<Divergence> divergence = replay.divergence();
    if (divergence && replay.is_comparable() && device.kind == DeviceKind::WebGpu) {
        warnings.emplace_back("WebGPU repeats its hashes only on one adapter and driver");
        std::cerr << "warning: " << warnings.back() << '\n';
    }

    const std::string hash = hash_text(replay.world().hash());
    if (options.json) {
        print_json({{"recording", options.file},
                    {"recorded_on", recorded_on},
                    {"recorded_steps", recording.steps()},
                    {"device", to_string(device.kind)},
                    {"device_description", device.description},
                    {"steps", replay.steps_replayed()},
                    {"hashes_checked", replay.hashes_checked()},
                    {"hash", hash},
                    {"matches", !divergence},
                    {"divergence", to_json(divergence)},
                    {"warnings", warnings}});
    } else {
        std::cout << "recording " << options.file << ", " << recording.steps() << " steps on " << recorded_on
                  << "\ndevice    " << to_string(device.kind) << ": " << device.description  //
                  << "\nreplayed  " << replay.steps_replayed() << " steps, " << replay.hashes_checked()
                  << " hashes checked\nhash      " << hash  //
                  << "\nresult    " << verdict_text(divergence) << '\n';
    }
    return divergence ? Failure : Done;
}

}  // namespace cairn::cli
