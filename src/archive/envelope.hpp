/// What surrounds the contents of every file, in every version. Numbers are little-endian.
///
///     8 bytes   the signature
///     4         the format's version
///     8         the size of the whole file
///     ...       the contents, with zeros up to `Archive::least_size`
///     4         the CRC-32 of all that comes before
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "archive/archive.hpp"

namespace cairn::core {

struct FileFormat {
    std::string_view noun;
    std::string_view signature;
    u32 version;  ///< The newest.
};

/// An archive to write the contents to, which `seal` then makes the bytes of a file.
Archive begin_contents(const FileFormat& format);
std::vector<std::byte> seal(Archive& io);

/// Checks the envelope, and has `read` take all the contents. Any fault becomes an `InvalidFile` that begins
/// with `subject`.
void unseal(const FileFormat& format, std::span<const std::byte> bytes, const std::string& subject,
            const std::function<void(Archive&)>& read);

/// For bytes that have passed `unseal`, or come from `seal`.
Archive contents_of(std::span<const std::byte> bytes);

/// Refuses a file with another signature before reading all of it.
std::vector<std::byte> read_file_of(const FileFormat& format, const std::filesystem::path& path);
bool has_signature(const FileFormat& format, const std::filesystem::path& path);

}  // namespace cairn::core
