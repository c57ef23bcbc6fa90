/// Whole files. Faults throw `InvalidFile`, with the path and the system's reason.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace cairn::core {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

class InputFile {
public:
    explicit InputFile(std::filesystem::path path);

    /// These append. The first returns whether there was so much.
    bool read(std::vector<std::byte>& bytes, std::size_t size);
    void read_rest(std::vector<std::byte>& bytes);

private:
    std::filesystem::path path_;
    File file_;
};

/// Writes a temporary file, flushes it to the disk, and renames it, so that a fault or a crash leaves either
/// the old file or the new. A link is followed, and the old file's permissions are kept.
void replace_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// Throws what `replace_file` would before it writes.
void check_replaceable(const std::filesystem::path& path);

/// Where the links end, though there may be no file yet.
std::filesystem::path final_target(std::filesystem::path path);

/// In quotes, for a message.
std::string name_of(const std::filesystem::path& path);

}  // namespace cairn::core
