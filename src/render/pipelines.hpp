#pragma once

#include "render/graphics.hpp"

namespace cairn::render {

struct Quality {
    u32 samples = 4;  ///< 1 or 4. Ambient occlusion comes with 4.
    u32 shadow_size = 4096;

    [[nodiscard]] bool has_occlusion() const { return samples > 1; }
};

/// For a window on a GPU that is emulated.
inline constexpr Quality draft_quality{.samples = 1, .shadow_size = 1024};

/// Its alpha is the share of the light that ambient occlusion can take.
inline constexpr WGPUTextureFormat picture_format = WGPUTextureFormat_RGBA8UnormSrgb;
inline constexpr WGPUTextureFormat occlusion_format = WGPUTextureFormat_RG16Float;

struct Pipelines {
    Pipelines(const Graphics& graphics, const BindGroupLayout& texture_layout, WGPUTextureFormat target,
              Quality quality);

    BindGroupLayout frame_layout, shadow_layout, occlusion_layout, finish_layout;
    RenderPipeline solid_shadow, surface_shadow, deformable_shadow, deformable;
    RenderPipeline particle_shadow, particle, gas;
    RenderPipeline solid, surface, sky, blended, glass;
    RenderPipeline outline, hidden_outline, mark, hidden_mark;
    RenderPipeline occlusion, finish;
};

}  // namespace cairn::render
