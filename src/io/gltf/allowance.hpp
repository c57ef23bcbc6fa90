#pragma once

#include <algorithm>
#include <cstdint>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// The memory that reading may still take. Counts, sharing and compression would otherwise let a small file
/// ask for any amount.
class Allowance {
public:
    explicit Allowance(std::uint64_t file_bytes) : left_((std::uint64_t{64} << 20) + 256 * file_bytes) {
        left_ = std::min({left_, std::uint64_t{8} << 30, std::uint64_t{PTRDIFF_MAX}});
    }

    /// Fails at the place that asks for too much.
    void take(std::uint64_t bytes, const Value& place) {
        if (bytes > left_) place.fail("asks for more data than a file of this size can hold");
        left_ -= bytes;
    }

private:
    std::uint64_t left_;
};

}  // namespace cairn::gltf
