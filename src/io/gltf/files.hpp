#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// Bytes that are in memory, or in a file that is read only when they are needed.
class Blob {
public:
    Blob() = default;
    explicit Blob(std::string bytes) : size_(bytes.size()), bytes_(std::move(bytes)) {}

    /// Fails unless the path names a regular file. `subject` starts the messages of its errors.
    static Blob of_file(const std::filesystem::path& path, const std::string& subject);

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// The range must lie inside the blob.
    [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t length) const;
    [[nodiscard]] Blob slice(std::uint64_t offset, std::uint64_t length) const;

private:
    std::uint64_t start_ = 0;
    std::uint64_t size_ = 0;
    std::string bytes_;
    std::filesystem::path path_;
    std::string subject_;
};

/// Opens a base64 data URI, or a path relative to the folder. Fails on any other kind of URI.
Blob open_uri(const Value& uri, const std::filesystem::path& folder, bool allow_outside_folder);

}  // namespace cairn::gltf
