#include "apps/cairn/peer.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <nlohmann/json.hpp>
#include <system_error>
#include <vector>

extern char** environ;

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;

[[noreturn]] void cannot_run(const std::string& path, int error) {
    throw std::system_error(error, std::generic_category(), "cannot run the peer '" + path + "'");
}

/// Runs a program, without a shell, and returns its standard output.
std::string output_of(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& argument : command) arguments.push_back(argument.data());
    arguments.push_back(nullptr);

    int ends[2];
    if (pipe(ends) != 0) cannot_run(command[0], errno);
    const auto [read_end, write_end] = ends;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, write_end, STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, read_end);
    pid_t child = 0;
    const int error = posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(write_end);

    std::string output;
    char block[4096];
    for (ssize_t size; (size = read(read_end, block, sizeof block)) > 0;) output.append(block, block + size);
    close(read_end);
    if (error != 0) cannot_run(command[0], error);

    int status = 0;
    if (waitpid(child, &status, 0) != child) cannot_run(command[0], errno);
    if (status != 0) {
        throw std::runtime_error("the peer '" + command[0] + "' failed on " + command[1] +
                                 (WIFEXITED(status) ? " with status " + std::to_string(WEXITSTATUS(status))
                                                    : " with signal " + std::to_string(WTERMSIG(status))));
    }
    return output;
}

}  // namespace

void check_peer(const std::string& path) {
    if (access(path.c_str(), X_OK) != 0) cannot_run(path, errno);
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
