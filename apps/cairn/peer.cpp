#include "apps/cairn/peer.hpp"

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <vector>

#include "system/processes.hpp"

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string output_of(const std::vector<std::string>& command) {
    const core::File output = core::temporary_file();
    const auto [status, signal] = core::run_program(command, {.output = output.get()});
    if (status != 0 || signal != 0) {
        throw std::runtime_error("the peer '" + command[0] + "' failed on " + command[1] +
                                 (status != 0 ? " with status " + std::to_string(status)
                                              : " with signal " + std::to_string(signal)));
    }
    return core::whole_text_of(output.get());
}

}  // namespace

void check_peer(const std::string& path) {
    if (!core::is_program(path))
        throw std::runtime_error("cannot run the peer '" + path + "': there is no such program");
}

Json run_peer(const std::string& path, const std::string& scene, std::uint32_t steps, std::uint32_t threads) {
    Json report = Json::parse(output_of({path, scene, "--steps", std::to_string(steps), "--threads",
                                         std::to_string(threads), "--json"}),
                              nullptr, false);
    const auto field = [&](const char* pointer) {
        const Json::json_pointer where(pointer);
        return report.contains(where) ? report[where] : Json();
    };
    if (!field("/engine").is_string() || !field("/ms_per_step/mean").is_number() ||
        !field("/quality/verdict").is_string()) {
        throw std::runtime_error("the peer '" + path +
                                 "' did not print JSON with engine, ms_per_step.mean and quality.verdict");
    }
    return report;
}

}  // namespace cairn::cli
