#include "render/pixels.hpp"

#include <stb_image.h>
#include <stb_image_resize.h>
#include <zlib.h>

#include <algorithm>
#include <cairn/error.hpp>
#include <climits>
#include <cstdlib>
#include <memory>

namespace cairn::render {
namespace {

/// Makes files a third smaller than stb's own does.
unsigned char* deflated(unsigned char* bytes, int count, int* deflated_count, int /*quality*/) {
    uLongf size = compressBound(count);
    auto* result = static_cast<unsigned char*>(std::malloc(size));
    if (result) compress(result, &size, bytes, count);
    *deflated_count = static_cast<int>(size);
    return result;
}

}  // namespace
}  // namespace cairn::render

#define STBIW_ZLIB_COMPRESS cairn::render::deflated
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace cairn::render {

Pixels decode_image(std::span<const std::byte> file) {
    constexpr int largest_side = 16384;
    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const int count = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
    int width = 0, height = 0;
    if (!stbi_info_from_memory(bytes, count, &width, &height, nullptr))
        throw Error(ErrorCode::InvalidArgument, "it is neither a PNG nor a JPEG");
    if (std::max(width, height) > largest_side)
        throw Error(ErrorCode::InvalidArgument,
                    "it has over " + std::to_string(largest_side) + " pixels to a side");

    const std::unique_ptr<stbi_uc, void (*)(void*)> texels(
        stbi_load_from_memory(bytes, count, &width, &height, nullptr, 4), stbi_image_free);
    if (!texels) throw Error(ErrorCode::InvalidArgument, "it is damaged");
    return {uvec2(width, height), {texels.get(), texels.get() + std::size_t{4} * width * height}};
}

Pixels halved(const Pixels& pixels) {
    const glm::ivec2 from = pixels.size, to = glm::max(from / 2, 1);
    Pixels half{to, std::vector<std::uint8_t>(std::size_t{4} * to.x * to.y)};
    if (!stbir_resize_uint8_srgb(pixels.bytes.data(), from.x, from.y, 0, half.bytes.data(), to.x, to.y, 0,
                                 /*num_channels=*/4, /*alpha_channel=*/3, 0)) {
        throw std::bad_alloc();
    }
    return half;
}

std::string encode_png(const Pixels& pixels) {
    std::vector<std::uint8_t> rgb;
    rgb.reserve(pixels.bytes.size() / 4 * 3);
    for (auto pixel = pixels.bytes.begin(); pixel != pixels.bytes.end(); pixel += 4)
        rgb.insert(rgb.end(), pixel, pixel + 3);

    std::string file;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    };
    const glm::ivec2 size = pixels.size;
    if (!stbi_write_png_to_func(append, &file, size.x, size.y, 3, rgb.data(), 0)) throw std::bad_alloc();
    return file;
}

}  // namespace cairn::render
