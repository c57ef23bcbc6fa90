/// Pictures in host memory, and their files.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "render/math.hpp"

namespace cairn::render {

/// Red, green and blue in sRGB, and alpha, in rows from the top.
struct Pixels {
    uvec2 size{0};
    std::vector<std::uint8_t> bytes{};
};

/// Reads a PNG or a JPEG. Throws `InvalidArgument` with the cause.
Pixels decode_image(std::span<const std::byte> file);

/// Half as wide and high, as the next level of a texture is.
Pixels halved(const Pixels& pixels);

/// The bytes of a file, without alpha.
std::string encode_png(const Pixels& pixels);

}  // namespace cairn::render
