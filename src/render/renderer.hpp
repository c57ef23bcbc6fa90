/// The passes of a frame: shadows, the scene with its overlays, ambient occlusion, and the finish.
#pragma once

#include <vector>

#include "render/draw_list.hpp"
#include "render/pipelines.hpp"
#include "render/uniforms.hpp"

namespace cairn::render {

class Renderer {
public:
    Renderer(const Graphics& graphics, Assets& assets, WGPUTextureFormat target, Quality quality);

    /// Each of these is uploaded once, and drawn until it is replaced.
    void show(const DrawList& list);
    /// Marks show through what is in front of them, and ropes do not.
    void show(const std::vector<Line>& marks, const std::vector<Line>& ropes);

    /// Submits a frame, and does not wait.
    void draw(const Target& target, const RenderPoses& poses, const Shot& shot);

private:
    struct Call {
        Style style;
        const Geometry* geometry;
        const BindGroup* texture;
        u32 first, count;
    };

    /// The images that have the size of the target.
    struct Canvas {
        Image samples, picture, depth, occlusion;
        BindGroup occlusion_inputs, finish_inputs;
    };

    [[nodiscard]] Canvas canvas_of(uvec2 size) const;
    void set_frame(WGPURenderPassEncoder pass, u32 number) const;
    void draw_calls(WGPURenderPassEncoder pass, const RenderPipeline& pipeline, Style style) const;
    void draw_deformables(WGPURenderPassEncoder pass, const RenderPipeline& pipeline) const;
    void draw_particles(WGPURenderPassEncoder pass, const RenderPipeline& pipeline) const;
    void draw_shadows(WGPURenderPassEncoder pass, u32 layer) const;
    void draw_scene(WGPURenderPassEncoder pass) const;
    void draw_marks(WGPURenderPassEncoder pass) const;
    void filter(WGPUCommandEncoder encoder, const RenderPipeline& pipeline, const BindGroup& inputs,
                WGPUTextureView output) const;

    const Graphics& graphics_;
    const BindGroup& plain_;
    Quality quality_;
    Pipelines pipelines_;
    Image shadows_;
    BindGroup shadow_group_;
    Canvas canvas_;

    Buffer uniforms_, instances_, marks_;
    BindGroup frame_group_;  ///< Null when it must be made again.
    std::uint64_t epoch_ = 0;
    std::vector<Call> calls_;
    RenderBuffer skin_vertices_, skin_indices_, particles_;  ///< Of the frame that is being drawn.
    u32 first_deformable_color_ = 0;
    bool hidden_outlines_ = false;
    u32 mark_count_ = 0, rope_count_ = 0, worlds_ = 1;
};

}  // namespace cairn::render
