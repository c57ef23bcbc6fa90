/// The command line's grammar. This is the one file that pays for compiling CLI11.
#include <CLI/CLI.hpp>
#include <iostream>

#include "apps/cairn/commands.hpp"
#include "apps/cairn/values.hpp"

namespace cairn::cli {
namespace {

using Text = const std::string&;

/// Adds an option, given as "--name VALUE", whose reader's complaint becomes a usage error.
CLI::Option* add_option(CLI::App& command, Text usage, Text help, const std::function<void(Text)>& read) {
    const std::string name = usage.substr(0, usage.find(' '));
    const auto callback = [name, read](const CLI::results_t& values) {
        try {
            read(values.back());
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(name, error.what());
        }
        return true;
    };
    return command.add_option(name, callback, help)->type_name(usage.substr(name.size() + 1));
}

void add_device_options(CLI::App& command, DeviceOptions& device) {
    add_option(command, "--device NAME", "auto (the default), cpu, cuda or webgpu",
               [&](Text text) { device.kind = parse_device(text); });
    add_option(command, "--threads N", "CPU threads (default: one per core)",
               [&](Text text) { device.threads = parse_count(text, 0, 1024); });
    add_option(command, "--lanes N", "CPU SIMD width: 1, 4, 8 or 16 (default: the widest)",
               [&](Text text) { device.lanes = parse_lanes(text); });
}

void add_common_options(CLI::App& command, CommonOptions& options) {
    add_device_options(command, options.device);
    add_option(command, "--reserve PAIRS,CONTACTS", "First sizes of buffers; 1,1 is the smallest",
               [&](Text text) { parse_reserve(text, options.memory); });
    add_option(command, "--max-memory SIZE", "Cap on device memory, as in 512M or 4G",
               [&](Text text) { options.memory.max_bytes = parse_bytes(text); });
    add_option(command, "--steps N", "Steps to take (default: the scene's own)",
               [&](Text text) { options.steps = parse_count(text, 0, max_steps); });
    add_option(command, "--substeps N", "Solver substeps in a step (default: 4)",
               [&](Text text) { options.substeps = parse_count(text, 1, 256); });
    command.add_flag("--profile", options.profile, "Time each stage of the step");
    command.add_flag("--json", options.json, "Print one JSON object instead of text");
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
    CLI::App& command =
        *app.add_subcommand("run", "Simulate a built-in scene or a glTF file, or resume a snapshot");
    command
        .add_option("SCENE", options.scene, "A name from `cairn scenes`, a .gltf or .glb file, or a snapshot")
        ->type_name("")
        ->required();
    add_common_options(command, options.common);
    add_option(command, "--seconds S", "Time to simulate, instead of --steps", [&](Text text) {
        options.seconds = parse_seconds(text, 0, 1e6);
    })->excludes("--steps");
    add_option(command, "--dt S", "Length of a step (default: 1/60, or the snapshot's)",
               [&](Text text) { options.dt = parse_seconds(text, shortest_dt, longest_dt); });
    add_option(command, "--gravity X,Y,Z", "In m/s² (default: the scene's own, or 0,-9.81,0)",
               [&](Text text) { options.gravity = parse_vector(text); });
    command.add_flag("--no-sleep", options.no_sleep, "Keep resting bodies awake");
    add_option(command, "--trace FILE", "Write every step's poses and velocities as CSV",
               [&](Text text) { options.trace = text; });
    add_option(command, "--events FILE", "Write who enters and leaves each trigger as CSV",
               [&](Text text) { options.events = text; });
    add_option(command, "--save FILE", "Write a snapshot of the last step, for `cairn run FILE`",
               [&](Text text) { options.save = text; });
    add_option(command, "--record FILE", "Write a recording, for `cairn replay FILE`",
               [&](Text text) { options.record = text; });
    add_option(command, "--hash-every N", "Steps between a recording's hashes (default: 1)", [&](Text text) {
        options.recording.hash_every = parse_count(text, 1, max_steps);
    })->needs("--record");
    command.add_flag("--allow-outside-folder", options.allow_outside_folder,
                     "Let a glTF file read buffers outside its own folder");
    return &command;
}

CLI::App* add_replay(CLI::App& app, ReplayOptions& options) {
    CLI::App& command = *app.add_subcommand("replay", "Run a recording again, and check its hashes");
    command.add_option("FILE", options.file, "A recording")->type_name("")->required();
    add_device_options(command, options.device);
    command.add_flag("--json", options.json, "Print one JSON object instead of text");
    return &command;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
    CLI::App& command = *app.add_subcommand("bench", "Time built-in scenes and check their quality");
    command.add_option("SCENE", options.scenes, "Names from `cairn scenes` (default: a set for the device)")
        ->type_name("");
    add_common_options(command, options.common);
    add_option(command, "--peer PATH", "Compare with another engine, such as build/bin/peer-jolt",
               [&](Text text) { options.peer = text; });
    return &command;
}

CLI::App* add_listing(CLI::App& app, Text name, Text help, bool& json) {
    CLI::App* command = app.add_subcommand(name, help);
    command->add_flag("--json", json, "Print one JSON object instead of text");
    return command;
}

ExitStatus dispatch(int argc, char** argv) {
    CLI::App app("Cairn: 3D physics on CPUs and GPUs", "cairn");
    app.set_version_flag("--version", "cairn " CAIRN_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return "cairn: " + std::string(error.what()) + "\nRun with --help for the usage.\n";
    });

    RunOptions run_options;
    ReplayOptions replay_options;
    BenchOptions bench_options;
    bool json = false;
    const CLI::App* run_command = add_run(app, run_options);
    const CLI::App* replay_command = add_replay(app, replay_options);
    const CLI::App* bench_command = add_bench(app, bench_options);
    const CLI::App* scenes_command = add_listing(app, "scenes", "List the built-in scenes", json);
    const CLI::App* devices_command = add_listing(app, "devices", "List this machine's devices", json);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Done : BadUsage;
    }

    if (*run_command) return run(run_options);
    if (*replay_command) return replay(replay_options);
    if (*bench_command) return bench(bench_options);
    if (*scenes_command) return list_scenes(json);
    if (*devices_command) return list_devices(json);
    std::cerr << app.help();
    return BadUsage;
}

}  // namespace
}  // namespace cairn::cli

int main(int argc, char** argv) {
    try {
        const int status = cairn::cli::dispatch(argc, argv);
        if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
        return status;
    } catch (const std::bad_alloc&) {
        std::cerr << "cairn: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "cairn: " << error.what() << '\n';
    }
    return cairn::cli::Failure;
}
