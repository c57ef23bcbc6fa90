#include "io/importers/program.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>

#include "archive/files.hpp"
#include "io/importers/exchange.hpp"

namespace cairn::core {
namespace {

namespace fs = std::filesystem;

constexpr const char* folders_variable = "CAIRN_IMPORTERS";

[[noreturn]] void cannot_import(const std::string& reason) { throw Error(ErrorCode::InvalidFile, reason); }

/// Those of a variable such as PATH.
std::vector<fs::path> folders_in(const char* variable) {
    const char* value = std::getenv(variable);
    std::istringstream list(value ? value : "");
    std::vector<fs::path> folders;
    for (std::string folder; std::getline(list, folder, ':');) {
        if (!folder.empty()) folders.emplace_back(folder);
    }
    return folders;
}

std::vector<fs::path> usual_folders() {
    std::vector<fs::path> folders;
    std::error_code unknown;
    const fs::path program = fs::read_symlink("/proc/self/exe", unknown);
    // In a program, and not a library, the name is only what the program was called by.
    if (Dl_info code; ::dladdr(folders_variable, &code) != 0 && fs::path(code.dli_fname).has_parent_path()) {
        const fs::path folder = fs::path(code.dli_fname).parent_path();
        folders = {folder, folder / ".." / "bin"};
    }
    if (!unknown) folders.push_back(program.parent_path());
    for (fs::path& folder : folders_in("PATH")) folders.push_back(std::move(folder));
    return folders;
}

fs::path find_program(const std::string& part) {
    const std::string name = "cairn-" + part;
    const std::vector<fs::path> given = folders_in(folders_variable);
    for (const fs::path& folder : given.empty() ? usual_folders() : given) {
        std::error_code ignored;
        fs::path path = folder / name;
        if (fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0) return path;
    }
    cannot_import("this needs the program " + name + ", which is not " +
                  (given.empty() ? "installed" : std::string("in ") + folders_variable) +
                  "; in Cairn's source folder, run `scripts/setup " + part +
                  "`, and then build or `pip install .` again");
}

File temporary_file() {
    File file(std::tmpfile());
    if (!file || ::fcntl(::fileno(file.get()), F_SETFD, FD_CLOEXEC) != 0)
        cannot_import("cannot make a temporary file: " + std::generic_category().message(errno));
    return file;
}

/// Returns how it ended, in words.
std::string run_to_end(const fs::path& program, std::FILE* input, std::FILE* output) {
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ::fileno(input), STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, ::fileno(output), STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, ::fileno(output), STDERR_FILENO);
    std::string name = program.string(), argument = importer_argument();
    char* const arguments[] = {name.data(), argument.data(), nullptr};
    pid_t child = 0;
    const int fault = ::posix_spawn(&child, name.c_str(), &actions, nullptr, arguments, environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (fault != 0)
        cannot_import("cannot run " + name_of(program) + ": " + std::generic_category().message(fault));

    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        // A process that ignores SIGCHLD learns only that its child is gone.
        if (errno != EINTR) return "ended";
    }
    if (WIFSIGNALED(status)) return "was stopped by signal " + std::to_string(WTERMSIG(status));
    return "ended with status " + std::to_string(WEXITSTATUS(status));
}

std::string last_words(std::FILE* output) {
    constexpr std::size_t most = 600;
    std::string text = whole_text_of(output);
    text.erase(text.find_last_not_of(" \n") + 1);
    if (text.size() > most) text = "..." + text.substr(text.size() - most);
    return text.empty() ? "" : ": " + text;
}

}  // namespace

SceneDesc import_with(const std::string& part, const ImportRequest& request) {
    const fs::path program = find_program(part);
    // Unlike pipes, files cannot fill up and stall either side.
    const File exchange = temporary_file(), output = temporary_file();
    write_request(exchange.get(), request);
    const std::string ending = run_to_end(program, exchange.get(), output.get());

    std::optional<ImportReply> reply = read_reply(exchange.get());
    if (!reply)
        cannot_import(name_of(program) + " " + ending + " and gave no scene" + last_words(output.get()));
    if (const auto* failure = std::get_if<ImportFailure>(&*reply))
        throw Error(failure->code, failure->message);
    return std::get<SceneDesc>(std::move(*reply));
}

}  // namespace cairn::core
