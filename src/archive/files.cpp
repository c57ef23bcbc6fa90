#include "archive/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cairn/error.hpp>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace cairn::core {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const char* verb, const fs::path& path,
                       const std::string& reason = std::generic_category().message(errno)) {
    throw Error(ErrorCode::InvalidFile, std::string("cannot ") + verb + " " + name_of(path) + ": " + reason);
}

/// Where the links end, though there may be no file yet.
fs::path final_target(fs::path path) {
    std::error_code error;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

/// Makes a renaming last through a loss of power. Not every file system can.
void flush_folder(const fs::path& folder) {
    const int descriptor = ::open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    ::fsync(descriptor);
    ::close(descriptor);
}

}  // namespace

std::string name_of(const fs::path& path) { return "'" + path.string() + "'"; }

InputFile::InputFile(fs::path path) : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb")) {
    if (!file_) fail("read", path_);
}

bool InputFile::read(std::vector<std::byte>& bytes, std::size_t size) {
    const std::size_t before = bytes.size();
    bytes.resize(before + size);
    const std::size_t arrived = std::fread(&bytes[before], 1, size, file_.get());
    if (std::ferror(file_.get()) != 0) fail("read", path_);
    bytes.resize(before + arrived);
    return arrived == size;
}

void InputFile::read_rest(std::vector<std::byte>& bytes) {
    constexpr std::size_t chunk = 1u << 16u;
    std::error_code unknown;
    if (const std::uintmax_t size = fs::file_size(path_, unknown); !unknown) bytes.reserve(size + chunk);
    while (read(bytes, chunk)) {
    }
}

void check_replaceable(const fs::path& path) {
    const fs::path target = final_target(path);
    std::error_code ignored;
    const fs::file_status old = fs::symlink_status(target, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) fail("write", path, "it is not a regular file");
    if (::access((fs::exists(old) ? target : target.parent_path() / ".").c_str(), W_OK) != 0)
        fail("write", path);
}

void replace_file(const fs::path& path, std::span<const std::byte> bytes) {
    check_replaceable(path);
    const fs::path target = final_target(path);
    std::error_code ignored;
    const fs::file_status old = fs::symlink_status(target, ignored);
    const fs::path temporary =
        target.parent_path() / (".cairn-" + std::to_string(std::random_device()()) + ".tmp");
    File file(std::fopen(temporary.c_str(), "wbx"));
    if (!file) fail("write", path);
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        std::fflush(file.get()) != 0 || ::fsync(::fileno(file.get())) != 0 ||
        std::fclose(file.release()) != 0 || std::rename(temporary.c_str(), target.c_str()) != 0) {
        const std::string reason = std::generic_category().message(errno);
        fs::remove(temporary, ignored);
        fail("write", path, reason);
    }
    flush_folder(target.parent_path());
}

}  // namespace cairn::core
