#include "archive/envelope.hpp"

#include <cairn/error.hpp>

#include "archive/checksum.hpp"
#include "system/files.hpp"

namespace cairn::core {
namespace {

constexpr std::size_t signature_size = 8;
constexpr std::size_t version_place = 8;
constexpr std::size_t size_place = 12;
constexpr std::size_t header_size = 20;
constexpr std::size_t checksum_size = 4;

template <class Number>
Number number_at(std::span<const std::byte> bytes, std::size_t place) {
    Number number = 0;
    std::memcpy(&number, bytes.data() + place, sizeof number);
    return number;
}

/// Bytes that end within the signature count, as they may be a truncated file.
bool may_be(const FileFormat& format, std::span<const std::byte> bytes) {
    const std::size_t size = std::min(bytes.size(), signature_size);
    return size == 0 || std::memcmp(bytes.data(), format.signature.data(), size) == 0;
}

/// Says what is wrong, as the rest of a sentence; or nothing.
std::string fault_in(const FileFormat& format, std::span<const std::byte> bytes) {
    using std::to_string;
    if (!may_be(format, bytes))
        return "is not a Cairn " + std::string(format.noun) + ", or its signature is corrupted";
    if (bytes.size() < header_size + checksum_size)
        return "is truncated: it has only " + to_string(bytes.size()) + " bytes";

    const auto version = number_at<u32>(bytes, version_place);
    const auto size = number_at<std::uint64_t>(bytes, size_place);
    const std::size_t checked = bytes.size() - checksum_size;
    const bool intact = crc32(bytes.first(checked)) == number_at<u32>(bytes, checked);
    if (version > format.version) {
        return "has format version " + to_string(version) + ", which is newer than this engine's " +
               to_string(format.version) + (intact ? "" : ", or it is corrupted");
    }
    if (bytes.size() != size) {
        return std::string(bytes.size() < size ? "is truncated" : "is corrupted") + ": it has " +
               to_string(bytes.size()) + " bytes, and its header says " + to_string(size);
    }
    if (!intact) return "is corrupted: its checksum does not match";
    return version == 0 ? "is corrupted: there is no format version 0" : "";
}

}  // namespace

Archive begin_contents(const FileFormat& format) {
    Archive io(format.version);
    for (const char letter : format.signature) io.write(letter);
    io.write(format.version, std::uint64_t{0});
    return io;
}

std::vector<std::byte> seal(Archive& io) {
    std::vector<std::byte> bytes = io.take_bytes();
    bytes.resize(std::max(bytes.size(), header_size + io.least_size()) + checksum_size);
    const std::uint64_t size = bytes.size();
    std::memcpy(&bytes[size_place], &size, sizeof size);
    const u32 checksum = crc32(std::span(bytes).first(size - checksum_size));
    std::memcpy(&bytes[size - checksum_size], &checksum, checksum_size);
    return bytes;
}

Archive contents_of(std::span<const std::byte> bytes) {
    return {number_at<u32>(bytes, version_place),
            bytes.subspan(header_size, bytes.size() - header_size - checksum_size)};
}

void unseal(const FileFormat& format, std::span<const std::byte> bytes, const std::string& subject,
            const std::function<void(Archive&)>& read) {
    if (const std::string fault = fault_in(format, bytes); !fault.empty())
        refuse_contents(subject + " " + fault);
    try {
        Archive io = contents_of(bytes);
        const std::size_t size = io.bytes_left();
        read(io);
        require(io.bytes_left() == 0 || size == io.least_size(),
                "there is more after the end of the contents");
    } catch (const Error& error) {
        if (error.code() == ErrorCode::DeviceUnavailable) throw;
        refuse_contents(subject + " is inconsistent: " + error.what());
    }
}

std::vector<std::byte> read_file_of(const FileFormat& format, const std::filesystem::path& path) {
    InputFile file(path);
    std::vector<std::byte> bytes;
    file.read(bytes, signature_size);
    if (may_be(format, bytes)) file.read_rest(bytes);
    return bytes;
}

bool has_signature(const FileFormat& format, const std::filesystem::path& path) {
    // A look into a pipe would use up what it saw.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    try {
        std::vector<std::byte> bytes;
        InputFile(path).read(bytes, signature_size);
        return bytes.size() == signature_size && may_be(format, bytes);
    } catch (const Error&) {
        return false;
    }
}

}  // namespace cairn::core
