#include "io/gltf/write/resources.hpp"

#include <cctype>

#include "io/gltf/parse.hpp"

namespace cairn::gltf::write {
namespace {

namespace fs = std::filesystem;

std::string data_uri(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string uri = "data:application/octet-stream;base64,";
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count; ++i)
            bits |= std::uint32_t(std::uint8_t(bytes[first + i])) << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i) uri += i <= count ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return uri;
}

std::string percent_encoded(std::string_view name) {
    constexpr std::string_view digits = "0123456789ABCDEF", plain = "-._~";
    std::string uri;
    for (const char letter : name) {
        const auto byte = std::uint8_t(letter);
        if (byte < 128 && (std::isalnum(byte) || plain.find(letter) != plain.npos)) {
            uri += letter;
        } else {
            uri += {'%', digits[byte / 16], digits[byte % 16]};
        }
    }
    return uri;
}

bool is_embedded(const Value& uri) { return uri.is_text() && uri.text().starts_with("data:"); }

bool holds(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    return fs::file_size(file, error) == bytes.size() && Blob::of_file(file, file.string()).bytes() == bytes;
}

/// The URI of the first buffer of the file that is about to be replaced, if it is glTF and has one.
std::string buffer_uri_in(const fs::path& target) {
    try {
        const std::shared_ptr<const Json> json = parse_json(Blob::of_file(target, "it").bytes());
        return Value(*json)["buffers"].element(0)["uri"].text("");
    } catch (const Error&) {
        return "";
    }
}

bool belongs_to(const Source* source, const fs::path& file) {
    const auto is_it = [&](const auto& opened) { return same_file(opened.second, file); };
    return source && (same_file(source->file, file) || std::ranges::any_of(source->files, is_it));
}

BufferHome numbered_home(const fs::path& target, int number) {
    const std::string name =
        target.stem().string() + (number == 0 ? "" : "-" + std::to_string(number)) + ".bin";
    return {percent_encoded(name), target.parent_path() / name};
}

bool is_vacant(const BufferHome& home) {
    std::error_code error;
    return !fs::exists(fs::symlink_status(home.file, error));
}

}  // namespace

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing);
}

std::string media_type(std::string_view image) {
    if (image.starts_with("\x89PNG")) return "image/png";
    if (image.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
    if (image.starts_with("\xABKTX 20")) return "image/ktx2";
    return image.starts_with("RIFF") && image.find("WEBP") == 8 ? "image/webp" : "";
}

void embed_images(Draft& draft) {
    for (std::size_t index = 0; draft.source && index < draft.source->images.size(); ++index) {
        const Value image = draft.original["images"].element(index);
        if (!image.is_object() || !image["uri"] || is_embedded(image["uri"])) continue;
        const auto& bytes = draft.source->images[index];
        std::string type = bytes ? media_type(bytes_of(*bytes)) : "";
        if (type.empty() && bytes && !bytes->empty() && image["mimeType"].is_text())
            type = image["mimeType"].text();
        if (type.empty()) {
            draft.notices.add(NoticeKind::Unsupported, image.pointer(),
                              "the image was not read, or is of an unknown type, so only its URI is kept");
            continue;
        }
        Json json = carried(image, {"uri"});
        json["bufferView"] = draft.binary.add_view(bytes_of(*bytes));
        json["mimeType"] = type;
        draft.root["images"][index] = std::move(json);
    }
}

BufferHome find_buffer_home(const Draft& draft, const fs::path& target) {
    const std::string& bytes = draft.binary.bytes();
    const Value first = draft.original["buffers"].element(0)["uri"];
    if (bytes.empty()) return {};
    if (is_embedded(first)) return {data_uri(bytes)};

    const Source* source = source_of(draft.scene);
    const bool in_place =
        source && same_file(source->file, target) && same_file(source->folder, target.parent_path());
    if (in_place && first && source->files.contains(first.text())) {
        // The new bytes begin with the old, so the old JSON holds until it is replaced too, and so does any
        // other file that shares the buffer. A buffer outside the folder was only lent for reading.
        const fs::path& file = source->files.at(first.text());
        if (holds(file, bytes)) return {first.text()};
        std::error_code error;
        if (same_file(file.parent_path(), source->folder) && fs::is_regular_file(file, error) &&
            bytes.starts_with(Blob::of_file(file, file.string()).bytes()))
            return {first.text(), file};
    }

    const std::string replaced = buffer_uri_in(target);
    for (int attempt = 0;; ++attempt) {
        BufferHome home = numbered_home(target, attempt);
        if (is_vacant(home)) return home;
        if (holds(home.file, bytes)) return {home.uri};
        home.in_use = home.uri == replaced && (in_place || !belongs_to(source, home.file));
        if (home.in_use) return home;
    }
}

BufferHome find_vacant_home(const fs::path& target) {
    for (int attempt = 0;; ++attempt) {
        if (BufferHome home = numbered_home(target, attempt); is_vacant(home)) return home;
    }
}

}  // namespace cairn::gltf::write
