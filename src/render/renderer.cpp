#include "render/renderer.hpp"

namespace cairn::render {

Renderer::Renderer(const Graphics& graphics, Assets& assets, WGPUTextureFormat target, Quality quality)
    : graphics_(graphics),
      plain_(assets.texture({})),
      quality_(quality),
      pipelines_(graphics, assets.texture_layout(), target, quality),
      shadows_(graphics.image(
          {.size = uvec2(quality.shadow_size), .format = depth_format, .layers = shadow_layers})) {
    const Sampler nearer = graphics.sampler(
        [](WGPUSamplerDescriptor& descriptor) { descriptor.compare = WGPUCompareFunction_GreaterEqual; });
    shadow_group_ = graphics.group(pipelines_.shadow_layout, {shadows_, nearer});
}

void Renderer::show(const DrawList& list) {
    std::vector<Instance> instances = list.joints;
    calls_.clear();
    for (const Batch& batch : list.batches()) {
        calls_.push_back({batch.style, batch.geometry, batch.texture, static_cast<u32>(instances.size()),
                          static_cast<u32>(batch.instances.size())});
        instances.insert(instances.end(), batch.instances.begin(), batch.instances.end());
    }
    first_deformable_color_ = static_cast<u32>(instances.size());
    instances.insert(instances.end(), list.deformable_colors.begin(), list.deformable_colors.end());
    graphics_.fill(instances_, WGPUBufferUsage_Storage, instances);
    frame_group_.reset();
    hidden_outlines_ = list.has_meshes;
}

void Renderer::show(const std::vector<Line>& marks, const std::vector<Line>& ropes) {
    std::vector<Line> lines = ropes;
    lines.insert(lines.end(), marks.begin(), marks.end());
    graphics_.fill(marks_, WGPUBufferUsage_Vertex, lines);
    rope_count_ = static_cast<u32>(ropes.size());
    mark_count_ = static_cast<u32>(marks.size());
}

void Renderer::draw(const Target& target, const RenderPoses& poses, const Shot& shot) {
    const PassUniforms uniforms =
        uniforms_of(shot, target.size, target.scale, quality_.shadow_size, poses.poses_per_world);
    graphics_.fill(uniforms_, WGPUBufferUsage_Uniform, std::as_bytes(std::span(uniforms)));
    worlds_ = poses.worlds;
    skin_vertices_ = poses.vertices;
    skin_indices_ = poses.indices;
    particles_ = poses.particles;
    if (canvas_.picture.size != target.size) canvas_ = canvas_of(target.size);
    if (std::exchange(epoch_, poses.epoch) != poses.epoch || !frame_group_) {
        frame_group_ = graphics_.group(
            pipelines_.frame_layout,
            {{uniforms_.get(), sizeof(FrameUniforms)}, poses.previous, poses.current, instances_.get()});
    }

    Attachments scene{.color = canvas_.picture.view.get(), .depth = canvas_.depth.view.get()};
    if (canvas_.samples.view) scene.resolve = std::exchange(scene.color, canvas_.samples.view.get());
    graphics_.gpu().submit([&](WGPUCommandEncoder encoder) {
        for (u32 layer = 0; layer < shadow_layers; ++layer) {
            render_pass(encoder, {.depth = shadows_.layer(layer).get()},
                        [&](WGPURenderPassEncoder pass) { draw_shadows(pass, layer); });
        }
        render_pass(encoder, scene, [&](WGPURenderPassEncoder pass) { draw_scene(pass); });
        if (quality_.has_occlusion())
            filter(encoder, pipelines_.occlusion, canvas_.occlusion_inputs, canvas_.occlusion.view.get());
        filter(encoder, pipelines_.finish, canvas_.finish_inputs, target.view);
    });
}

Renderer::Canvas Renderer::canvas_of(uvec2 size) const {
    Canvas canvas;
    canvas.picture = graphics_.image({.size = size, .format = picture_format});
    canvas.depth = graphics_.image({.size = size, .format = depth_format, .samples = quality_.samples});
    canvas.occlusion = graphics_.image({.size = size, .format = occlusion_format});
    canvas.finish_inputs = graphics_.group(pipelines_.finish_layout, {canvas.picture, canvas.occlusion});
    if (quality_.samples > 1) {
        canvas.samples =
            graphics_.image({.size = size, .format = picture_format, .samples = quality_.samples});
        canvas.occlusion_inputs = graphics_.group(pipelines_.occlusion_layout, {canvas.depth});
    }
    return canvas;
}

void Renderer::set_frame(WGPURenderPassEncoder pass, u32 number) const {
    const u32 offset = number * sizeof(FrameUniforms);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, frame_group_.get(), 1, &offset);
}

void Renderer::draw_calls(WGPURenderPassEncoder pass, const RenderPipeline& pipeline, Style style) const {
    for (const Call& call : calls_) {
        if (call.style != style) continue;
        set_pipeline(pass, pipeline);
        set_group(pass, 1, *call.texture);
        set_stream(pass, call.geometry->vertices);
        set_indices(pass, call.geometry->indices);
        wgpuRenderPassEncoderDrawIndexed(pass, call.geometry->count, call.count * worlds_, 0, 0,
                                         call.first * worlds_);
    }
}

void Renderer::draw_deformables(WGPURenderPassEncoder pass, const RenderPipeline& pipeline) const {
    if (skin_vertices_.size == 0) return;
    set_pipeline(pass, pipeline);
    set_group(pass, 1, plain_);
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, skin_vertices_.webgpu, skin_vertices_.offset,
                                         skin_vertices_.size);
    wgpuRenderPassEncoderSetIndexBuffer(pass, skin_indices_.webgpu, WGPUIndexFormat_Uint32,
                                        skin_indices_.offset, skin_indices_.size);
    const auto vertices = static_cast<u32>(skin_vertices_.size / sizeof(RenderVertex) / worlds_);
    const auto indices = static_cast<u32>(skin_indices_.size / sizeof(u32) / worlds_);
    for (u32 world = 0; world < worlds_; ++world)
        wgpuRenderPassEncoderDrawIndexed(pass, indices, 1, world * indices,
                                         static_cast<int>(world * vertices),
                                         first_deformable_color_ * worlds_ + world);
}

void Renderer::draw_particles(WGPURenderPassEncoder pass, const RenderPipeline& pipeline) const {
    if (particles_.size == 0) return;
    set_pipeline(pass, pipeline);
    set_group(pass, 1, plain_);
    const std::uint64_t size = particles_.size / worlds_;
    for (u32 world = 0; world < worlds_; ++world) {
        wgpuRenderPassEncoderSetVertexBuffer(pass, 0, particles_.webgpu, particles_.offset + world * size,
                                             size);
        wgpuRenderPassEncoderDraw(pass, 4, static_cast<u32>(size / sizeof(RenderParticle)), 4 * world, 0);
    }
}

void Renderer::draw_shadows(WGPURenderPassEncoder pass, u32 layer) const {
    set_frame(pass, 1 + layer);
    draw_calls(pass, pipelines_.solid_shadow, Style::Solid);
    draw_calls(pass, pipelines_.surface_shadow, Style::Surface);
    draw_calls(pass, pipelines_.surface_shadow, Style::Blended);
    draw_deformables(pass, pipelines_.deformable_shadow);
    draw_particles(pass, pipelines_.particle_shadow);
}

void Renderer::draw_scene(WGPURenderPassEncoder pass) const {
    set_frame(pass, 0);
    set_group(pass, 1, plain_);
    set_group(pass, 2, shadow_group_);
    draw_calls(pass, pipelines_.solid, Style::Solid);
    draw_calls(pass, pipelines_.surface, Style::Surface);
    draw_calls(pass, pipelines_.surface, Style::Blended);
    draw_deformables(pass, pipelines_.deformable);
    draw_particles(pass, pipelines_.particle);
    set_pipeline(pass, pipelines_.sky);
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);

    draw_calls(pass, pipelines_.blended, Style::Blended);
    draw_calls(pass, pipelines_.glass, Style::Glass);
    draw_particles(pass, pipelines_.gas);
    if (hidden_outlines_) draw_calls(pass, pipelines_.hidden_outline, Style::Outline);
    draw_calls(pass, pipelines_.outline, Style::Outline);
    draw_marks(pass);
}

void Renderer::draw_marks(WGPURenderPassEncoder pass) const {
    if (rope_count_ + mark_count_ == 0) return;
    set_stream(pass, marks_);
    set_pipeline(pass, pipelines_.hidden_mark);
    wgpuRenderPassEncoderDraw(pass, 4, mark_count_, 0, rope_count_);
    set_pipeline(pass, pipelines_.mark);
    wgpuRenderPassEncoderDraw(pass, 4, rope_count_ + mark_count_, 0, 0);
}

void Renderer::filter(WGPUCommandEncoder encoder, const RenderPipeline& pipeline, const BindGroup& inputs,
                      WGPUTextureView output) const {
    render_pass(encoder, {.color = output}, [&](WGPURenderPassEncoder pass) {
        set_pipeline(pass, pipeline);
        set_frame(pass, 0);
        set_group(pass, 1, inputs);
        wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
    });
}

}  // namespace cairn::render
