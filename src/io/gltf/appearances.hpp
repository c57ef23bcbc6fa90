/// Materials, as far as the viewer shows them. No fault in them stops a file from loading.
#pragma once

#include <cairn/visuals.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

using Image = std::shared_ptr<const std::vector<std::byte>>;

/// Null for each that cannot be read.
std::vector<Image> read_images(Reading& in, Folder& folder);

/// Which of a primitive's coordinates a texture takes, and where KHR_texture_transform moves them.
struct TextureMapping {
    std::uint64_t set = 0;
    std::array<float, 2> offset{0, 0}, u_axis{1, 0}, v_axis{0, 1};

    std::array<float, 2> operator()(float u, float v) const {
        return {offset[0] + u * u_axis[0] + v * v_axis[0], offset[1] + u * u_axis[1] + v * v_axis[1]};
    }
};

/// Both follow /materials.
struct Appearances {
    std::vector<Appearance> list{};
    std::vector<TextureMapping> mappings{};
};

Appearances read_appearances(Reading& in, const std::vector<Image>& images);

}  // namespace cairn::gltf
