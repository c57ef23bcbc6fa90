#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// Bytes in memory. Copies and slices share them.
class Blob {
public:
    Blob() = default;
    explicit Blob(std::string bytes);

    /// Fails unless the path names a regular file. `subject` starts the messages of its errors.
    static Blob of_file(const std::filesystem::path& path, const std::string& subject);

    [[nodiscard]] std::uint64_t size() const { return bytes_.size(); }
    [[nodiscard]] std::string_view bytes() const { return bytes_; }

    /// The range must lie inside the blob.
    [[nodiscard]] Blob slice(std::uint64_t offset, std::uint64_t length) const;

private:
    std::shared_ptr<const std::string> owner_;
    std::string_view bytes_;
};

/// What a file's URIs can reach.
class Folder {
public:
    /// With an empty path, they reach no files.
    Folder(const std::filesystem::path& path, bool may_leave);

    /// Absolute, or empty.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Opens a base64 data URI, or a relative path. Fails on any other kind of URI.
    Blob open(const Value& uri);

    /// Of the files opened so far. Each is read once, however often and however it is named.
    [[nodiscard]] std::uint64_t bytes_read() const;
    /// The canonical path of each file opened so far, by its URI as written.
    [[nodiscard]] const std::map<std::string, std::filesystem::path>& files() const { return files_; }

private:
    std::filesystem::path path_;
    bool may_leave_;
    std::map<std::filesystem::path, Blob> opened_;
    std::map<std::string, std::filesystem::path> files_;
};

}  // namespace cairn::gltf
