#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <optional>

#include "io/gltf/files.hpp"
#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// A glTF 2 file's JSON and buffers, in memory. Opening it checks that each buffer is as long as it claims.
class Document {
public:
    Document(const Blob& file, Folder& folder);

    /// As it is written, whatever its dialect.
    [[nodiscard]] const Json& json() const { return *json_; }
    [[nodiscard]] const std::shared_ptr<const Json>& shared_json() const { return json_; }
    [[nodiscard]] Value root() const { return Value(*json_); }
    Value operator[](std::string_view key) const { return root()[key]; }

    /// Empty if the buffer only reserves room for data that an extension stores compressed.
    [[nodiscard]] const std::optional<Blob>& buffer(std::size_t index) const { return buffers_[index]; }

private:
    std::shared_ptr<const Json> json_;
    std::vector<std::optional<Blob>> buffers_;
};

template <class T>
T read_little_endian(const char* bytes) {
    static_assert(std::endian::native == std::endian::little);
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

}  // namespace cairn::gltf
