/// The command line's grammar. This is the one file that pays for compiling CLI11.
#include <CLI/CLI.hpp>
#include <cairn/version.hpp>
#include <iostream>

#include "apps/cairn/commands.hpp"
#include "apps/cairn/values.hpp"

namespace cairn::cli {
namespace {

using Text = const std::string&;

/// Adds an option, given as "--name VALUE", or an argument, whose reader's complaint becomes a usage error.
CLI::Option* add_option(CLI::App& command, Text usage, Text help, const std::function<void(Text)>& read) {
    const std::string name = usage.substr(0, usage.find(' '));
    const auto callback = [long_name = name.substr(name.find(',') + 1), read](const CLI::results_t& values) {
        try {
            for (Text value : values) read(value);
        } catch (const std::invalid_argument& error) {
            throw CLI::ValidationError(long_name, error.what());
        }
        return true;
    };
    return command.add_option(name, callback, help)
        ->type_name(name == usage ? "" : usage.substr(name.size() + 1));
}

CLI::Option* add_repeated_option(CLI::App& command, Text usage, Text help,
                                 const std::function<void(Text)>& read) {
    return add_option(command, usage, help, read)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void add_device_options(CLI::App& command, DeviceOptions& device) {
    add_option(command, "--device NAME", "auto (the default), cpu, cuda or webgpu",
               [&](Text text) { device.kind = parse_device(text); });
    add_option(command, "--threads N", "CPU threads (default: one per core)",
               [&](Text text) { device.threads = parse_count(text, 0, 1024); });
    add_option(command, "--lanes N", "CPU SIMD width: 1, 4, 8 or 16 (default: the widest)",
               [&](Text text) { device.lanes = parse_lanes(text); });
}

void add_memory_cap(CLI::App& command, MemoryOptions& memory) {
    add_option(command, "--max-memory SIZE", "Cap on device memory, as in 512M or 4G",
               [&](Text text) { memory.max_bytes = parse_bytes(text); });
}

void add_common_options(CLI::App& command, CommonOptions& options, Text steps_help) {
    add_device_options(command, options.device);
    add_option(command, "--reserve PAIRS,CONTACTS", "First sizes of buffers; 1,1 is the smallest",
               [&](Text text) { parse_reserve(text, options.memory); });
    add_memory_cap(command, options.memory);
    add_option(command, "--steps N", steps_help,
               [&](Text text) { options.steps = parse_count(text, 0, max_steps); });
    add_option(command, "--substeps N", "Solver substeps in a step (default: 4)",
               [&](Text text) { options.substeps = parse_count(text, 1, 256); });
}

void add_json_flag(CLI::App& command, bool& json) {
    command.add_flag("--json", json, "Print one JSON object instead of text");
}

void add_input_options(CLI::App& command, RunOptions& options) {
    command
        .add_option("SCENE", options.scene,
                    "A name from `cairn scenes`, a glTF, USD, URDF or MJCF file, or a snapshot")
        ->type_name("")
        ->required();
    FileOptions& file = options.file;
    const char* group = "For a scene file";
    command.add_flag("--infer-bodies", file.infer_bodies, "Make bodies of the meshes that have no physics")
        ->group(group);
    command.add_flag("--articulate", file.articulate, "Simulate jointed bodies as articulations")
        ->group(group);
    const auto decomposition = [&]() -> DecomposeOptions& {
        return file.decompose ? *file.decompose : file.decompose.emplace();
    };
    command
        .add_flag_callback("--decompose", decomposition,
                           "Cover the meshes of dynamic bodies with convex hulls")
        ->group(group);
    add_option(command, "--concavity SHARE", "How closely they fit: from 0.01 to 1 (default 0.05)",
               [=](Text text) { decomposition().concavity = parse_share(text); })
        ->needs("--decompose")
        ->group(group);
    command.add_flag("--exact", file.exact, "Refuse shapes that their scale would distort")->group(group);
    add_option(command, "--gltf-scene N", "Which scene of a glTF file (default: its own choice)",
               [&](Text text) { file.load.scene = parse_count(text, 0, UINT32_MAX); })
        ->group(group);
    command.add_option("--animation", file.animations, "Play just this one, by name or index; may repeat")
        ->type_name("NAME")
        ->allow_extra_args(false)
        ->group(group);
    command.add_flag("--no-animation", file.no_animation, "Play none")->excludes("--animation")->group(group);
    command.add_flag("--loop", file.loop, "Repeat the animations")->group(group);
    command
        .add_flag("--allow-outside-folder", file.load.allow_outside_folder,
                  "Let a glTF file read files outside its own folder")
        ->group(group);
    add_option(command, "--base NAME", "Of a robot: auto (the default), fixed or floating", [&](Text text) {
        file.load.base = parse_base(text);
    })->group(group);
    add_repeated_option(command, "--package-path DIR", "Where a URDF file's packages are; may repeat",
                        [&](Text text) { file.load.package_paths.emplace_back(text); })
        ->group(group);
    add_repeated_option(command, "--variant [/PRIM:]SET=NAME", "Select a USD variant; may repeat",
                        [&](Text text) { parse_variant(text, file.load); })
        ->group(group);
}

CLI::Option* add_scene_output(CLI::App& command, RunOptions& options, Text usage, Text help) {
    CLI::Option* out = add_option(command, usage, help + ": a .glb, .gltf or .usda file", [&](Text text) {
        (void)parse_scene_format(text);
        options.out = text;
    });
    command.add_flag("--y-up", options.y_up, "Turn a scene that has Z up, as glTF viewers expect")
        ->needs(out);
    return out;
}

constexpr const char* steps_to_take = "Steps to take (default: the scene's own)";

void add_simulation_options(CLI::App& command, RunOptions& options, Text steps_help) {
    add_input_options(command, options);
    add_common_options(command, options.common, steps_help);
    add_option(command, "--seconds S", "Time to simulate, instead of --steps", [&](Text text) {
        options.seconds = parse_seconds(text, 0, 1e6);
    })->excludes("--steps");
    add_option(command, "--dt S", "Length of a step (default: 1/60, or the snapshot's)",
               [&](Text text) { options.dt = parse_seconds(text, shortest_dt, longest_dt); });
    add_option(command, "--gravity X,Y,Z", "In m/s² (default: the scene's own, or 0,-9.81,0)",
               [&](Text text) { options.gravity = parse_vector(text); });
    command.add_flag("--no-sleep", options.no_sleep, "Keep resting bodies awake");
}

/// Returns the options that shape the picture.
std::vector<CLI::Option*> add_picture_options(CLI::App& command, RunOptions& options, Text png_help) {
    ViewOptions& view = options.view;
    add_option(command, "--png FILE", png_help, [&](Text text) { options.png = text; });
    return {add_option(command, "--size WxH", "In pixels (default: 1280x720)",
                       [&](Text text) { parse_size(text, view); }),
            add_option(command, "--overlays LIST", "Some of colliders,contacts,joints,sleep",
                       [&](Text text) { view.overlays = parse_overlays(text); }),
            add_option(command, "--camera X,Y,Z", "Where it stands (default: so as to see all)",
                       [&](Text text) { view.camera = parse_vector(text); }),
            add_option(command, "--look-at X,Y,Z", "What it faces (default: the middle)",
                       [&](Text text) { view.look_at = parse_vector(text); })};
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
    CLI::App& command =
        *app.add_subcommand("run", "Simulate a built-in scene or a file, or resume a snapshot");
    add_simulation_options(command, options, steps_to_take);
    command.add_flag("--profile", options.common.profile, "Time each stage of the step");
    add_json_flag(command, options.common.json);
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
    add_scene_output(command, options, "-o,--out FILE", "Write the last step's state");
    for (CLI::Option* option : add_picture_options(command, options, "Write a picture of the last step"))
        option->needs("--png");
    return &command;
}

CLI::App* add_view(CLI::App& app, RunOptions& options) {
    CLI::App& command = *app.add_subcommand("view", "Watch a scene in a window");
    add_simulation_options(command, options, "Steps to take before the first frame (default: 0)");
    add_picture_options(command, options, "Write a picture, and open no window");
    command.add_flag("--paused", options.view.paused, "Start paused")->excludes("--png");
    add_option(command, "--frames N", "Stop after so many frames",
               [&](Text text) { options.view.frames = parse_count(text, 1, max_steps); });
    return &command;
}

CLI::App* add_bake(CLI::App& app, RunOptions& options) {
    CLI::App& command = *app.add_subcommand("bake", "Record a scene's motion as a glTF or USD animation");
    add_scene_output(command, options, "-o,--out FILE", "Where it goes")->required();
    add_simulation_options(command, options, steps_to_take);
    add_option(command, "--every N", "Steps between keys (default: 1)",
               [&](Text text) { options.key_every = parse_count(text, 1, max_steps); });
    add_json_flag(command, options.common.json);
    return &command;
}

CLI::App* add_convert(CLI::App& app, RunOptions& options) {
    CLI::App& command = *app.add_subcommand("convert", "Write a scene, with its physics, in another format");
    add_input_options(command, options);
    add_scene_output(command, options, "OUT", "Where it goes")->required();
    add_json_flag(command, options.common.json);
    return &command;
}

CLI::App* add_inspect(CLI::App& app, RunOptions& options) {
    CLI::App& command =
        *app.add_subcommand("inspect", "Say what a file holds, and what is not simulated exactly");
    add_input_options(command, options);
    add_json_flag(command, options.common.json);
    return &command;
}

CLI::App* add_replay(CLI::App& app, ReplayOptions& options) {
    CLI::App& command = *app.add_subcommand("replay", "Run a recording again, and check its hashes");
    command.add_option("FILE", options.file, "A recording")->type_name("")->required();
    add_device_options(command, options.device);
    add_memory_cap(command, options.memory);
    add_json_flag(command, options.json);
    return &command;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options) {
    CLI::App& command = *app.add_subcommand("bench", "Time built-in scenes and check their quality");
    command.add_option("SCENE", options.scenes, "Names from `cairn scenes` (default: a set for the device)")
        ->type_name("");
    add_common_options(command, options.common, steps_to_take);
    command.add_flag("--no-stages", options.no_stages, "Leave out the second run, which times each stage");
    add_json_flag(command, options.common.json);
    add_option(command, "--peer PATH", "Compare with another engine, such as build/bin/peer-jolt",
               [&](Text text) { options.peer = text; });
    return &command;
}

CLI::App* add_listing(CLI::App& app, Text name, Text help, bool& json) {
    CLI::App* command = app.add_subcommand(name, help);
    add_json_flag(*command, json);
    return command;
}

ExitStatus dispatch(int argc, char** argv) {
    CLI::App app("Cairn: 3D physics on CPUs and GPUs", "cairn");
    app.set_version_flag("--version", std::string("cairn ") + version);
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
    const CLI::App* view_command = add_view(app, run_options);
    const CLI::App* bake_command = add_bake(app, run_options);
    const CLI::App* convert_command = add_convert(app, run_options);
    const CLI::App* inspect_command = add_inspect(app, run_options);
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
    if (*view_command) return view(run_options);
    if (*bake_command) return bake(run_options);
    if (*convert_command) return convert(run_options);
    if (*inspect_command) return inspect(run_options);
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
