#include "apps/cairn/report.hpp"

#include <iomanip>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;
using scenes::rounded;

std::string counts_text(const Report& report) {
    const Stats& stats = report.stats;
    const std::optional<EnsembleStats>& ensemble = report.ensemble;
    std::ostringstream text;
    if (ensemble) {
        text << "worlds    " << ensemble->worlds << " (" << ensemble->active_worlds << " active, "
             << ensemble->paused_worlds << " paused, " << ensemble->failed_worlds << " failed)\n";
    }
    text << "bodies    " << stats.bodies << " (" << stats.awake_bodies << " awake), ";
    if (!ensemble) text << stats.colliders << " colliders, ";
    text << stats.joints << " joints\ncontacts  " << stats.contacts << " of " << stats.pairs << " pairs";
    if (!ensemble) text << ", in " << stats.colors << " colours, " << stats.split_contacts << " split";
    if (stats.braced != 0) text << "; " << stats.braced << " braced";
    return text.str() + '\n';
}

}  // namespace

Json to_json(const Report& report) {
    const Stats& stats = report.stats;
    Json json = scenes::to_json(report.result);
    json["device"] = to_string(report.device.kind);
    json["device_description"] = report.device.description;
    if (report.device.kind == DeviceKind::Cpu) json["threads"] = report.threads;
    json["last_step"] = stats.steps;
    json["dt"] = report.dt;
    json["substeps"] = report.substeps;
    json["bodies"] = stats.bodies;
    json["awake"] = stats.awake_bodies;
    json["joints"] = stats.joints;
    json["pairs"] = stats.pairs;
    json["contacts"] = stats.contacts;
    if (const auto& ensemble = report.ensemble) {
        json["worlds"] = ensemble->worlds;
        json["active_worlds"] = ensemble->active_worlds;
        json["paused_worlds"] = ensemble->paused_worlds;
        json["failed_worlds"] = ensemble->failed_worlds;
    } else {
        json["colliders"] = stats.colliders;
        json["colors"] = stats.colors;
        json["split_contacts"] = stats.split_contacts;
        json["braced"] = stats.braced;
    }
    json["repeated_steps"] = stats.repeated_steps;
    json["memory_bytes"] = stats.memory_bytes;
    json["hash"] = hash_text(report.hash);
    for (const StageTime& stage : stats.stages) {
        json["stages"].push_back({{"name", stage.name}, {"ms", stage.milliseconds}});
    }
    json["warnings"] = report.warnings;
    return json;
}

std::string to_text(const Report& report) {
    const Stats& stats = report.stats;
    const scenes::Result& result = report.result;
    const std::uint64_t resumed_at = stats.steps - result.steps;
    std::ostringstream text;
    text << "scene     " << result.scene << ", " << result.steps << " steps ("
         << rounded(result.steps * report.dt) << " s)"
         << (resumed_at != 0 ? " from step " + std::to_string(resumed_at) : "") << '\n'
         << "device    " << to_string(report.device.kind) << ": " << report.device.description << '\n'
         << counts_text(report)  //
         << "memory    " << memory_text(stats.memory_bytes) << ", " << stats.repeated_steps
         << " steps repeated to grow it\n"
         << scenes::timing_text(result.timing)  //
         << "hash      " << hash_text(report.hash) << '\n'
         << scenes::quality_text(result);
    if (!stats.stages.empty()) text << '\n' << profile_text(stats);
    return text.str();
}

std::string profile_text(const Stats& stats) {
    double total = 0;
    std::size_t width = 8;
    for (const StageTime& stage : stats.stages) {
        total += stage.milliseconds;
        width = std::max(width, stage.name.size());
    }
    std::ostringstream text;
    text << align_left("stage", width) << "   ms/step   share\n" << std::fixed;
    const auto add_row = [&](const std::string& name, double milliseconds) {
        text << align_left(name, width) << std::setw(10) << milliseconds_text(milliseconds) << std::setw(7)
             << std::setprecision(1) << (total > 0 ? 100 * milliseconds / total : 0) << "%\n";
    };
    for (const StageTime& stage : stats.stages) add_row(stage.name, stage.milliseconds);
    add_row("total", total);
    return text.str();
}

std::string milliseconds_text(double milliseconds) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(3) << milliseconds;
    return text.str();
}

std::string memory_text(std::uint64_t bytes) {
    return rounded(static_cast<double>(bytes) / (1 << 20)) + " MiB";
}

std::string hash_text(std::uint64_t hash) {
    std::ostringstream text;
    text << std::hex << std::setw(16) << std::setfill('0') << hash;
    return text.str();
}

void print_json(const Json& json) {
    // A file's name need not be valid UTF-8.
    std::cout << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
}

std::string counted(std::uint64_t count, const std::string& noun) {
    return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string shown;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (code >= ' ' && code != 0x7f) {
            shown += letter;
        } else {
            shown += {'\\', 'x', digits[code / 16], digits[code % 16]};
        }
    }
    return shown;
}

std::string align_left(std::string text, std::size_t width) {
    return text.append(width - std::min(width, text.size()), ' ');
}

std::string align_right(std::string text, std::size_t width) {
    return text.insert(0, width - std::min(width, text.size()), ' ');
}

}  // namespace cairn::cli
