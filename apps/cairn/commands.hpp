/// What each subcommand is asked for, and its entry point. Entry points return the exit status.
#pragma once

#include <cairn/cairn.hpp>
#include <cairn/decompose.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "apps/cairn/view.hpp"

namespace cairn::cli {

enum ExitStatus : int { Done = 0, Failure = 1, BadUsage = 2 };

/// Options that `run` and `bench` share.
struct CommonOptions {
    DeviceOptions device{};
    MemoryOptions memory{};
    std::optional<std::uint32_t> steps{};
    std::optional<std::uint32_t> substeps{};
    bool profile = false;
    bool json = false;
};

/// How a scene's file is taken.
struct FileOptions {
    LoadOptions load{};
    bool infer_bodies = false;
    bool articulate = false;
    std::optional<DecomposeOptions> decompose{};
    bool exact = false;
    std::vector<std::string> animations{};  ///< Names or indices, in place of those that play by themselves.
    bool no_animation = false;
    bool loop = false;
};

/// For `run`, and the parts of it that `view`, `bake`, `convert` and `inspect` take.
struct RunOptions {
    std::string scene{};
    CommonOptions common{};
    std::optional<double> seconds{};
    std::optional<double> dt{};
    std::optional<Vec3> gravity{};
    bool no_sleep = false;
    FileOptions file{};
    std::optional<std::string> trace{};
    std::optional<std::string> events{};
    std::optional<std::string> save{};
    std::optional<std::string> record{};
    RecordingOptions recording{};
    std::optional<std::string> out{};
    bool y_up = false;
    std::uint32_t key_every = 1;
    std::optional<std::string> png{};
    ViewOptions view{};
};

struct ReplayOptions {
    std::string file{};
    DeviceOptions device{};
    MemoryOptions memory{};
    bool json = false;
};

struct BenchOptions {
    std::vector<std::string> scenes{};
    CommonOptions common{};
    std::optional<std::string> peer{};
    bool no_stages = false;
};

ExitStatus run(const RunOptions& options);
ExitStatus view(RunOptions options);
ExitStatus bake(const RunOptions& options);
ExitStatus convert(const RunOptions& options);
ExitStatus inspect(const RunOptions& options);
ExitStatus replay(const ReplayOptions& options);
ExitStatus bench(const BenchOptions& options);
ExitStatus list_scenes(bool json);
ExitStatus list_devices(bool json);

}  // namespace cairn::cli
