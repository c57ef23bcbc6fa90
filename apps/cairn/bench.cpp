#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "apps/cairn/peer.hpp"
#include "apps/cairn/simulation.hpp"

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;
using scenes::rounded;

constexpr std::size_t scene_width = 15;

/// Sets that take a minute or two. A peer runs on the CPU, where the largest piles would take hours.
std::vector<std::string> default_scenes(const DeviceInfo& device, bool with_peer) {
    if (device.software) return {"shapes", "pile:500"};
    if (device.kind == DeviceKind::Cpu || with_peer)
        return {"pyramid", "pyramids", "pile:10k", "net", "ragdolls", "terrain"};
    return {"pyramid", "pyramids",  "pile:10k", "net",        "ragdolls",
            "terrain", "pile:100k", "pile:1m",  "spheres:1m", "ensemble:4096"};
}

std::string table_row(const std::vector<std::string>& cells) {
    constexpr std::size_t widths[] = {scene_width, 8, 8, 7, 7, 7, 10, 9, 9, 9, 7};
    std::string row = align_left(cells[0], widths[0]);
    for (std::size_t i = 1; i < cells.size(); ++i) row += align_right(" " + cells[i], widths[i]);
    return row + '\n';
}

std::string table_head(const DeviceInfo& device, bool with_peer) {
    std::vector<std::string> cells{"scene",  "bodies", "ms/step", "p95",
                                   "set-up", "step 1", "memory",  "quality"};
    if (with_peer) cells.insert(cells.end(), {"peer ms", "quality", "speed"});
    return std::string(to_string(device.kind)) + ": " + device.description + "\n\n" + table_row(cells);
}

std::string table_row(const Report& report, const Json& entry) {
    const scenes::Timing& timing = report.result.timing;
    std::vector<std::string> cells{report.result.scene,
                                   std::to_string(report.stats.bodies),
                                   rounded(timing.mean),
                                   rounded(timing.p95),
                                   rounded(timing.setup),
                                   rounded(timing.first_step),
                                   memory_text(report.stats.memory_bytes),
                                   to_string(report.result.verdict)};
    if (entry.contains("peer")) {
        cells.push_back(rounded(entry["peer"]["ms_per_step"]["mean"]));
        cells.push_back(entry["peer"]["quality"]["verdict"]);
        cells.push_back(rounded(entry["speedup"]) + "x");
    }
    return table_row(cells);
}

Report run_once(const RunOptions& options) {
    Simulation simulation(options);
    simulation.run();
    return simulation.report();
}

/// Timing the stages slows a step, so they get a run of their own.
Report measure(const std::string& scene, DeviceKind device, const BenchOptions& bench) {
    RunOptions options = {.scene = scene, .common = bench.common};
    options.common.device.kind = device;
    Report report = run_once(options);
    options.common.profile = true;
    if (!bench.no_stages) report.stats.stages = run_once(options).stats.stages;
    return report;
}

/// A row for each stage, and a column for each scene.
std::string stage_table(const std::vector<Report>& reports) {
    std::vector<std::string> names;
    for (const Report& report : reports) {
        auto next = names.begin();
        for (const StageTime& stage : report.stats.stages) {
            const auto known = std::ranges::find(names, stage.name);
            next = (known != names.end() ? known : names.insert(next, stage.name)) + 1;
        }
    }
    if (names.empty()) return {};

    std::string text = '\n' + align_left("ms/step", scene_width);
    const auto add_cell = [&](const Report& report, const std::string& cell) {
        text += align_right(cell, std::max<std::size_t>(report.result.scene.size(), 7) + 2);
    };
    for (const Report& report : reports) add_cell(report, report.result.scene);
    for (const std::string& name : names) {
        text += '\n' + align_left(name, scene_width);
        for (const Report& report : reports) {
            const auto stage = std::ranges::find(report.stats.stages, name, &StageTime::name);
            add_cell(report,
                     stage == report.stats.stages.end() ? "-" : milliseconds_text(stage->milliseconds));
        }
    }
    return text + '\n';
}

}  // namespace

ExitStatus bench(const BenchOptions& options) {
    // Mistakes should show before minutes of measuring.
    for (const std::string& name : options.scenes) scenes::check_name(name);
    if (options.peer) check_peer(*options.peer);
    const DeviceInfo device = World({.device = options.common.device}).device();

    const bool with_peer = options.peer.has_value(), as_text = !options.common.json;
    if (as_text) std::cout << table_head(device, with_peer) << std::flush;

    Json entries = Json::array();
    std::vector<Report> reports;
    std::string failures, peer_note;
    for (const std::string& name :
         options.scenes.empty() ? default_scenes(device, with_peer) : options.scenes) {
        const Report& report = reports.emplace_back(measure(name, device.kind, options));
        Json entry = to_json(report);
        if (with_peer) {
            const Json peer = run_peer(*options.peer, name, report.result.steps, report.threads);
            entry["peer"] = peer;
            entry["speedup"] = peer["ms_per_step"]["mean"].get<double>() / report.result.timing.mean;
            peer_note = "\nThe peer is " + peer["engine"].get<std::string>() + " with --threads " +
                        std::to_string(report.threads) + "; speed is its time over Cairn's.\n";
        }
        if (as_text) std::cout << table_row(report, entry) << std::flush;
        entries.push_back(entry);
        if (report.result.verdict == scenes::Verdict::Failed)
            failures += '\n' + name + '\n' + scenes::quality_text(report.result);
    }

    if (as_text) {
        std::cout << peer_note << stage_table(reports) << failures << std::flush;
    } else {
        print_json({{"device", to_string(device.kind)}, {"scenes", entries}});
    }
    if (failures.empty()) return Done;
    std::cerr << "cairn: a quality check failed, so its time does not count\n";
    return Failure;
}

}  // namespace cairn::cli
