/// How bodies look that have no meshes, in the viewer and in exported files alike.
#pragma once

#include <array>
#include <cairn/body.hpp>
#include <cairn/visuals.hpp>
#include <cmath>
#include <cstdint>

namespace cairn::core {

inline float linear_from_srgb(float value) {
    return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
}

/// From 0xRRGGBB, as a colour picker gives it.
inline Color color_from_hex(std::uint32_t hex, float alpha = 1) {
    const auto channel = [&](int shift) { return linear_from_srgb(float((hex >> shift) & 0xFFu) / 255); };
    return {channel(16), channel(8), channel(0), alpha};
}

inline constexpr float body_roughness = 0.42f;

/// Dynamic bodies take a few colours, scattered so that rows and columns of them make no stripes.
inline Color body_color(Motion motion, std::uint32_t index) {
    constexpr std::array<std::uint32_t, 6> colors{0xE4603F, 0xF2B13C, 0x2A9D94, 0x35618F, 0xF1E6D2, 0xF08C4B};
    if (motion == Motion::Static) return color_from_hex(0xB4B9C1);
    if (motion == Motion::Kinematic) return color_from_hex(0x77719E);
    const std::uint32_t mixed = index * 0x9E3779B1u;
    return color_from_hex(colors[((mixed ^ (mixed >> 15)) * 0x85EBCA6Bu >> 16) % colors.size()]);
}

inline constexpr float deformable_roughness = 0.7f;
inline constexpr std::uint32_t deformable_colors = 6;

inline Color deformable_color(std::uint32_t index) {
    constexpr std::array<std::uint32_t, deformable_colors> colors{0xD1495B, 0xEDAE49, 0x3E8FB0,
                                                                  0x66A182, 0x8D6A9F, 0xE07A3F};
    return color_from_hex(colors[index % deformable_colors]);
}

inline constexpr Color glass_color{0.75f, 0.85f, 0.95f, 0.05f};

/// Whether a static box is a wall that rises above all that moves, and so is better shown as glass. It is
/// given by the half extents of its bounds in the world, and the height of its top.
inline bool hides_the_action(Vec3 half, float top, float top_of_moving) {
    const float thickness = std::fmin(half.x, half.z), length = std::fmax(half.x, half.z);
    return top > top_of_moving && 4 * thickness < half.y && 2 * thickness < length;
}

}  // namespace cairn::core
