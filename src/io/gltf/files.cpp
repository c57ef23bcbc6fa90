#include "io/gltf/files.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <fstream>

namespace cairn::gltf {
namespace {

namespace fs = std::filesystem;

/// A percent sign that starts no escape stands for itself.
std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = text.data() + i + 1;
        if (text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
            decoded += static_cast<char>(byte);
            i += 2;
        } else {
            decoded += text[i];
        }
    }
    return decoded;
}

/// The digit's value, or -1.
int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

std::string decode_data_uri(const Value& uri) {
    const std::string_view text = uri.text();
    const std::size_t comma = text.find(',');
    if (comma == text.npos || !text.substr(0, comma).ends_with(";base64")) {
        uri.fail("is a data URI that is not in base64");
    }
    std::string bytes;
    std::uint32_t bits = 0, count = 0;
    for (const char letter : percent_decoded(text.substr(comma + 1))) {
        if (letter == '=' || letter == '\r' || letter == '\n') continue;
        const int digit = base64_digit(letter);
        if (digit < 0) uri.fail("holds " + gltf::quoted({&letter, 1}) + ", which is not a base64 digit");
        bits = bits << 6 | static_cast<std::uint32_t>(digit);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

/// In lower case; empty for a relative reference. One letter is a Windows drive, not a scheme.
std::string scheme_of(std::string_view uri) {
    std::string scheme;
    for (const unsigned char letter : uri) {
        if (letter == ':') return scheme.size() > 1 ? scheme : "";
        if (!std::isalnum(letter) && letter != '+' && letter != '-' && letter != '.') break;
        scheme += static_cast<char>(std::tolower(letter));
    }
    return "";
}

fs::path from_utf8(std::string text) {
    std::replace(text.begin(), text.end(), '\\', '/');
    return std::u8string(text.begin(), text.end());
}

/// Follows symbolic links, so that one cannot lead outside.
bool lies_inside(const fs::path& path, const fs::path& folder) {
    std::error_code error;
    const fs::path relative = fs::relative(path, folder, error);
    return !error && !relative.empty() && *relative.begin() != "..";
}

}  // namespace

Blob::Blob(std::string bytes) : owner_(std::make_shared<std::string>(std::move(bytes))), bytes_(*owner_) {}

Blob Blob::of_file(const fs::path& path, const std::string& subject) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!error && !fs::is_regular_file(status)) invalid_file(subject + " is not a regular file");
    const std::uintmax_t size = error ? 0 : fs::file_size(path, error);
    if (error) invalid_file(subject + " cannot be read: " + error.message());
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        invalid_file(subject + " cannot be read");
    return Blob(std::move(bytes));
}

Blob Blob::slice(std::uint64_t offset, std::uint64_t length) const {
    Blob part = *this;
    part.bytes_ = bytes_.substr(offset, length);
    return part;
}

Folder::Folder(const fs::path& path, bool may_leave)
    : path_(path.empty() ? path : fs::absolute(path)), may_leave_(may_leave) {}

std::uint64_t Folder::bytes_read() const {
    std::uint64_t bytes = 0;
    for (const auto& [name, blob] : opened_) bytes += blob.size();
    return bytes;
}

Blob Folder::open(const Value& uri) {
    const std::string& text = uri.text();
    const std::string scheme = scheme_of(text);
    if (scheme == "data") return Blob(decode_data_uri(uri));

    const std::string decoded = percent_decoded(text), shown = gltf::quoted(text);
    const bool names_a_host = decoded.size() > 1 && decoded.find_first_not_of("/\\") > 1;
    if (!scheme.empty() || names_a_host) {
        uri.fail("is " + shown + ", but URIs are never fetched; use a relative path or a data URI");
    }
    if (decoded.empty() || decoded.find('\0') != decoded.npos) uri.fail("is not a path: " + shown);
    if (path_.empty()) uri.fail("names " + shown + ", but the file came as bytes, with no folder");

    // Some exporters write a file's name without escaping it.
    fs::path file = path_ / from_utf8(decoded);
    std::error_code ignored;
    if (!fs::exists(file, ignored) && fs::exists(path_ / from_utf8(text), ignored))
        file = path_ / from_utf8(text);

    const std::string subject = uri.pointer() + " names " + shown + ", which";
    std::error_code error;
    fs::path target = fs::weakly_canonical(file, error);
    // What follows "missing/.." has only been tidied, and may still be a link.
    if (!error) target = fs::weakly_canonical(target, error);
    if (error) invalid_file(subject + " cannot be read: " + error.message());
    if (!may_leave_ && !lies_inside(target, path_)) {
        uri.fail("is " + shown + ", which leaves the file's folder; that needs allow_outside_folder " +
                 "(--allow-outside-folder on the command line)");
    }
    if (!opened_.contains(target)) opened_.emplace(target, Blob::of_file(target, subject));
    files_.emplace(text, target);
    return opened_.at(target);
}

}  // namespace cairn::gltf
