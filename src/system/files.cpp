#include "system/files.hpp"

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

/// Makes a renaming last through a loss of power. Not every file system can.
void flush_folder(const fs::path& folder) {
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    ::fsync(descriptor);
    ::close(descriptor);
}

/// A new file beside the one that it is to replace. It is removed unless it is published.
class Draft {
public:
    explicit Draft(const fs::path& path) : path_(path), target_(final_target(path)) {
        std::error_code error;
        const fs::file_status old = fs::symlink_status(target_, error);
        if (!fs::status_known(old)) fail("write", path, error.message());
        if (!target_.has_filename() || (fs::exists(old) && !fs::is_regular_file(old)))
            fail("write", path, "it is not a regular file");
        if (fs::exists(old) && ::access(target_.c_str(), W_OK) != 0) fail("write", path);
        folder_ = target_.parent_path() / ".";
        name_ = folder_ / (".cairn-" + std::to_string(std::random_device()()) + ".tmp");
        file_.reset(std::fopen(name_.c_str(), "wbx"));
        if (!file_) fail("write", path);
        if (fs::exists(old)) fs::permissions(name_, old.permissions(), error);
    }
    ~Draft() { std::remove(name_.c_str()); }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    void publish(std::span<const std::byte> bytes) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
            std::fflush(file_.get()) != 0 || ::fsync(::fileno(file_.get())) != 0 ||
            std::fclose(file_.release()) != 0 || std::rename(name_.c_str(), target_.c_str()) != 0)
            fail("write", path_);
        flush_folder(folder_);
    }

private:
    fs::path path_, target_, folder_, name_;
    File file_;
};

}  // namespace

fs::path final_target(fs::path path) {
    std::error_code error;
    for (int hops = 0; hops < 40 && fs::is_symlink(path, error); ++hops)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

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

void check_replaceable(const fs::path& path) { const Draft trial(path); }

void replace_file(const fs::path& path, std::span<const std::byte> bytes) { Draft(path).publish(bytes); }

}  // namespace cairn::core
