#pragma once

#include <array>
#include <cairn/render.hpp>

#include "render/camera.hpp"
#include "render/framing.hpp"

namespace cairn::render {

/// How one frame looks at what is drawn.
struct Shot {
    Camera camera{};
    Bounds action{};  ///< Of all worlds. Shadows and haze keep clear of it.
    Tiling tiling{};
    float alpha = 1;  ///< From the previous poses to the current ones.
    bool shows_sleep = false;
    u32 held_world = 0, held_body = no_body;
    bool hides_disabled = false;  ///< A scene's nodes say for themselves whether they are seen.
};

inline constexpr u32 shadow_layers = 2;

/// `Frame` in shaders/frame.wgsl, spaced as WebGPU wants the offsets of uniforms.
struct alignas(256) FrameUniforms {
    mat4 clip_from_world;
    std::array<mat4, shadow_layers> shadow_from_world;
    glm::mat3x4 upright;
    vec3 right;
    float nearest;
    vec3 up;
    float distance;
    vec3 back;
    float alpha;
    vec3 eye;
    float haze_distance;
    vec3 sun;
    float line_scale;
    vec2 slopes, size, shadow_texels, pitch, cell_low, cell_high;
    u32 worlds, columns, poses_per_world, held_row, shows_sleep, hides_disabled;
};

/// For the camera, and then for each of the sun's maps.
using PassUniforms = std::array<FrameUniforms, 1 + shadow_layers>;

PassUniforms uniforms_of(const Shot& shot, vec2 screen, float line_scale, u32 shadow_size,
                         u32 poses_per_world);

}  // namespace cairn::render
