#include "io/gltf/document.hpp"

#include <cairn/error.hpp>

#include "io/gltf/parse.hpp"

namespace cairn::gltf {
namespace {

struct Chunks {
    std::string_view json;
    std::optional<Blob> binary{};
};

std::uint32_t read_word(const Blob& file, std::uint64_t offset) {
    return read_little_endian<std::uint32_t>(&file.bytes()[offset]);
}

Chunks split_glb(const Blob& file) {
    constexpr std::uint64_t header_size = 12, chunk_header_size = 8;
    if (file.size() < header_size) invalid_file("the GLB header is cut short");
    if (const std::uint32_t version = read_word(file, 4); version != 2) {
        invalid_file("GLB version " + std::to_string(version) + " is not supported; only 2 is");
    }
    const std::uint64_t end = read_word(file, 8);
    if (end > file.size()) {
        invalid_file("the file is cut short: its header says " + std::to_string(end) + " bytes, but it has " +
                     std::to_string(file.size()));
    }

    // Only the first two chunks have a meaning.
    std::uint64_t offset = header_size;
    const auto next_chunk = [&](std::string_view type) -> std::optional<Blob> {
        if (offset >= end) return {};
        const std::uint64_t header = offset, data = offset + chunk_header_size;
        offset = data <= end ? data + read_word(file, header) : data;
        if (offset > end) {
            invalid_file("the GLB chunk at byte " + std::to_string(header) +
                         " runs past the end of the file");
        }
        if (file.bytes().substr(header + 4, 4) != type) return {};
        return file.slice(data, offset - data);
    };
    const std::optional<Blob> json = next_chunk("JSON");
    if (!json) invalid_file("the first GLB chunk is not JSON");
    return {.json = json->bytes(), .binary = next_chunk({"BIN\0", 4})};
}

/// Goes by the contents, whatever the file's extension.
Chunks split(const Blob& file) {
    if (file.size() == 0) invalid_file("the file is empty");
    const std::string_view start = file.bytes().substr(0, 4);
    if (start == "glTF") return split_glb(file);
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        invalid_file("the file is in UTF-16, but glTF must be saved as UTF-8");
    }
    if (std::string_view("{ \t\r\n\xEF").find(start[0]) == std::string_view::npos) {
        invalid_file("the file is not glTF: it starts with neither a JSON object nor a GLB header");
    }
    return {.json = file.bytes()};
}

bool is_meshopt_placeholder(const Value& buffer) {
    const Value extensions = buffer["extensions"];
    return extensions["EXT_meshopt_compression"] || extensions["KHR_meshopt_compression"];
}

std::optional<Blob> open_if_there(const Value& uri, Folder& folder) {
    try {
        return folder.open(uri);
    } catch (const Error&) {
        return {};
    }
}

bool requires_meshopt(const Value& root) {
    for (const Value& name : root["extensionsRequired"].elements()) {
        if (name.text().ends_with("_meshopt_compression")) return true;
    }
    return false;
}

}  // namespace

Document::Document(const Blob& file, Folder& folder) {
    const Chunks chunks = split(file);
    json_ = parse_json(chunks.json);

    const Value version = root()["asset"]["version"];
    if (!version.text().starts_with("2."))
        version.fail("is " + gltf::quoted(version.text()) + "; only glTF 2 is read");

    const bool compressed = requires_meshopt(root());
    for (const Value& buffer : root()["buffers"].elements()) {
        std::optional<Blob> blob;
        if (!buffer["uri"] && buffers_.empty() && chunks.binary) {
            blob = chunks.binary;
        } else if (is_meshopt_placeholder(buffer)) {
            blob = open_if_there(buffer["uri"], folder);
        } else if (buffer["uri"] || !compressed) {
            blob = folder.open(buffer["uri"]);
        }
        if (const std::uint64_t length = buffer["byteLength"].whole(); blob && length > blob->size()) {
            buffer["byteLength"].fail("is " + std::to_string(length) + ", but the buffer is cut short at " +
                                      std::to_string(blob->size()) + " bytes");
        }
        buffers_.push_back(std::move(blob));
    }
}

}  // namespace cairn::gltf
