#include "system/processes.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cairn/error.hpp>
#include <cerrno>
#include <cstdlib>
#include <sstream>
#include <system_error>

extern char** environ;

namespace cairn::core {
namespace {

[[noreturn]] void cannot(const std::string& deed, int fault = errno) {
    throw Error(ErrorCode::InvalidFile, "cannot " + deed + ": " + std::generic_category().message(fault));
}

}  // namespace

File temporary_file() {
    File file(std::tmpfile());
    if (!file || ::fcntl(::fileno(file.get()), F_SETFD, FD_CLOEXEC) != 0) cannot("make a temporary file");
    return file;
}

void overwrite(std::FILE* file, std::span<const std::byte> bytes) {
    const int descriptor = ::fileno(file);
    if (::ftruncate(descriptor, 0) != 0) cannot("use a temporary file");
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t count = ::pwrite(descriptor, &bytes[done], bytes.size() - done, off_t(done));
        if (count < 0) cannot("use a temporary file");
        done += std::size_t(count);
    }
}

std::string whole_text_of(std::FILE* file) {
    const int descriptor = ::fileno(file);
    const off_t size = ::lseek(descriptor, 0, SEEK_END);
    if (size < 0) cannot("use a temporary file");
    std::string text(std::size_t(size), '\0');
    for (std::size_t done = 0; done < text.size();) {
        const ssize_t count = ::pread(descriptor, &text[done], text.size() - done, off_t(done));
        if (count <= 0) cannot("use a temporary file");
        done += std::size_t(count);
    }
    return text;
}

std::vector<std::filesystem::path> folders_in(const char* variable) {
    const char* value = std::getenv(variable);
    std::istringstream list(value ? value : "");
    std::vector<std::filesystem::path> folders;
    for (std::string folder; std::getline(list, folder, ':');) {
        if (!folder.empty()) folders.emplace_back(folder);
    }
    return folders;
}

bool is_program(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

Ending run_program(std::vector<std::string> command, const Streams& streams) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    const auto redirect = [&](std::FILE* file, int descriptor) {
        if (file != nullptr) ::posix_spawn_file_actions_adddup2(&actions, ::fileno(file), descriptor);
    };
    redirect(streams.input, STDIN_FILENO);
    redirect(streams.output, STDOUT_FILENO);
    redirect(streams.errors, STDERR_FILENO);
    pid_t child = 0;
    const int fault = ::posix_spawn(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (fault != 0) cannot("run " + name_of(command[0]), fault);

    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) return {};
    }
    return WIFSIGNALED(status) ? Ending{.signal = WTERMSIG(status)} : Ending{.status = WEXITSTATUS(status)};
}

}  // namespace cairn::core
