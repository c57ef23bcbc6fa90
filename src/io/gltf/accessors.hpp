#pragma once

#include <vector>

#include "io/gltf/affine.hpp"
#include "io/gltf/document.hpp"

namespace cairn::gltf {

/// Reads typed arrays: strided, sparse and normalised. Each reader takes the value that names the accessor.
class Accessors {
public:
    /// Checks that every view lies in its buffer and every accessor in its view, used or not.
    explicit Accessors(const Document& document);

    std::vector<Vector> vectors(const Value& reference);
    std::vector<std::uint32_t> indices(const Value& reference);

    /// The corners of the box between the accessor's `min` and `max`.
    [[nodiscard]] std::vector<Vector> bounds(const Value& reference) const;

    [[nodiscard]] bool has_view(const Value& reference) const {
        return static_cast<bool>(reference.look_up(accessors_)["bufferView"]);
    }

    /// Whether the data is only there in meshopt's encoding.
    [[nodiscard]] bool is_compressed(const Value& reference) const;

private:
    /// How a run of elements is stored.
    struct Layout;

    [[nodiscard]] Layout layout(const Value& source, const Value& component_type, std::uint64_t width,
                                std::uint64_t count) const;
    [[nodiscard]] std::vector<double> decode(const Layout& layout) const;
    std::vector<double> components(const Value& accessor, std::string_view type);

    const Document& document_;
    Value accessors_, views_, buffers_;
    /// Elements that may still be read: a small file must not be able to ask for billions.
    std::uint64_t allowance_ = 0;
};

}  // namespace cairn::gltf
