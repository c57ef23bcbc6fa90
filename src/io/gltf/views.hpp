#pragma once

#include "io/gltf/allowance.hpp"
#include "io/gltf/document.hpp"

namespace cairn::gltf {

/// The bytes of buffer views, decompressed if need be.
class Views {
public:
    /// Checks that every view lies in its buffer, used or not.
    Views(const Document& document, Allowance& allowance);

    [[nodiscard]] const Value& list() const { return views_; }
    /// As many as the view's `byteLength`.
    const Blob& bytes(const Value& reference);

private:
    /// The range that a view, or its compressed form, names. Empty if the buffer only reserves room.
    [[nodiscard]] std::optional<Blob> range(const Value& view) const;

    const Document& document_;
    Allowance& allowance_;
    Value views_, buffers_;
    std::vector<std::optional<Blob>> bytes_;
};

}  // namespace cairn::gltf
