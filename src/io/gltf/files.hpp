#pragma once

#include <cstdint>
#include <filesystem>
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

/// Opens a base64 data URI, or a path relative to the folder. Fails on any other kind of URI.
Blob open_uri(const Value& uri, const std::filesystem::path& folder, bool allow_outside_folder);

}  // namespace cairn::gltf
