#pragma once

#include <cstddef>
#include <cstdint>

namespace cairn::core {

/// More than any device allocates.
constexpr std::size_t too_large = std::size_t{PTRDIFF_MAX} + 1;

/// A product of sizes, or `too_large`. WebAssembly's sizes have 32 bits, and would wrap round to ones that
/// fit.
constexpr std::size_t capped_product(std::size_t a, std::size_t b) {
    return b != 0 && a > too_large / b ? too_large : a * b;
}

}  // namespace cairn::core
