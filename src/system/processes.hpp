/// Other programs, and the files through which they are spoken to. Faults throw `InvalidFile`.
#pragma once

#include "system/files.hpp"

namespace cairn::core {

/// It has no name. Unlike a pipe, it cannot fill up and stall either side.
File temporary_file();
/// These two bypass the stream's buffer, which another process would not see.
void overwrite(std::FILE* file, std::span<const std::byte> bytes);
std::string whole_text_of(std::FILE* file);

/// Those of a variable such as PATH.
std::vector<std::filesystem::path> folders_in(const char* variable);
bool is_program(const std::filesystem::path& path);

/// Each that is null stays this process's own.
struct Streams {
    std::FILE* input = nullptr;
    std::FILE* output = nullptr;
    std::FILE* errors = nullptr;
};

/// Both are zero if the program succeeded, or if this process ignores SIGCHLD and so cannot tell.
struct Ending {
    int status = 0;
    int signal = 0;
};

/// Runs a program, without a shell, and waits for it.
Ending run_program(std::vector<std::string> command, const Streams& streams);

}  // namespace cairn::core
