#include "render/pipelines.hpp"

namespace cairn::render {
namespace {

/// These four follow `Vertex`, `RenderVertex`, `RenderParticle` and `Line`.
Stream vertex_stream() {
    return {WGPUVertexStepMode_Vertex,
            {WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32x2,
             WGPUVertexFormat_Unorm8x4, WGPUVertexFormat_Uint16x4, WGPUVertexFormat_Unorm16x4}};
}

Stream deformable_stream() {
    return {WGPUVertexStepMode_Vertex,
            {WGPUVertexFormat_Float32x3, WGPUVertexFormat_Uint32, WGPUVertexFormat_Float32x3,
             WGPUVertexFormat_Float32}};
}

Stream particle_stream() {
    return {WGPUVertexStepMode_Instance,
            {WGPUVertexFormat_Float32x3, WGPUVertexFormat_Float32, WGPUVertexFormat_Uint32,
             WGPUVertexFormat_Uint32, WGPUVertexFormat_Uint32, WGPUVertexFormat_Float32}};
}

Stream line_stream() {
    return {WGPUVertexStepMode_Instance,
            {WGPUVertexFormat_Float32x3, WGPUVertexFormat_Uint32, WGPUVertexFormat_Float32x3,
             WGPUVertexFormat_Uint32, WGPUVertexFormat_Uint32, WGPUVertexFormat_Float32,
             WGPUVertexFormat_Uint32}};
}

}  // namespace

Pipelines::Pipelines(const Graphics& graphics, const BindGroupLayout& texture_layout,
                     WGPUTextureFormat target, Quality quality)
    : frame_layout(graphics.layout({Binding::Uniform, Binding::Storage, Binding::Storage, Binding::Storage})),
      shadow_layout(graphics.layout({Binding::DepthLayers, Binding::Comparison})),
      occlusion_layout(graphics.layout({Binding::SceneDepth})),
      finish_layout(graphics.layout({Binding::Texture, Binding::Texture})) {
    const ShaderModule shader =
        graphics.shader({"frame", "poses", "light", "surfaces", "particles", "lines"});
    PipelineDesc desc{.shader = shader.get(),
                      .vertex = "surface_vertex",
                      .groups = {frame_layout.get(), texture_layout.get()},
                      .stream = vertex_stream(),
                      .depth_test = WGPUCompareFunction_Greater,
                      .depth_write = true};
    // Each pipeline differs from the one before in a field or two.
    const auto with = [&](const char* fragment, WGPUCullMode cull = WGPUCullMode_None) {
        desc.fragment = fragment;
        desc.cull = cull;
        return graphics.pipeline(desc);
    };
    const auto for_deformables = [&](const char* fragment) {
        PipelineDesc own = desc;
        own.vertex = "deformable_vertex";
        own.fragment = fragment;
        own.stream = deformable_stream();
        return graphics.pipeline(own);
    };
    const auto for_particles = [&](const char* vertex, const char* fragment) {
        PipelineDesc own = desc;
        own.vertex = vertex;
        own.fragment = fragment;
        own.stream = particle_stream();
        own.topology = WGPUPrimitiveTopology_TriangleStrip;
        return graphics.pipeline(own);
    };
    solid_shadow = with(nullptr, WGPUCullMode_Back);
    surface_shadow = with("shadow_fragment");
    deformable_shadow = for_deformables(nullptr);
    particle_shadow = for_particles("particle_vertex", "particle_shadow_fragment");

    desc.groups.push_back(shadow_layout.get());
    desc.color = picture_format;
    desc.samples = quality.samples;
    solid = with("solid_fragment", WGPUCullMode_Back);
    surface = with("surface_fragment");
    deformable = for_deformables("deformable_fragment");
    particle = for_particles("particle_vertex", "particle_fragment");

    desc.depth_write = false;
    desc.blend = Blend::FadeAlpha;
    blended = with("blended_fragment");
    gas = for_particles("gas_vertex", "gas_fragment");
    glass = with("blended_fragment", WGPUCullMode_Back);

    desc.vertex = "outline_vertex";
    outline = with("line_fragment");
    desc.depth_test = WGPUCompareFunction_LessEqual;
    hidden_outline = with("hidden_outline_fragment");

    desc.vertex = "mark_vertex";
    desc.stream = line_stream();
    desc.topology = WGPUPrimitiveTopology_TriangleStrip;
    hidden_mark = with("hidden_mark_fragment");
    desc.depth_test = WGPUCompareFunction_Greater;
    mark = with("line_fragment");

    desc.vertex = "whole_screen";
    desc.stream = {};
    desc.blend = Blend::None;
    desc.depth_test = WGPUCompareFunction_GreaterEqual;
    sky = with("sky_fragment");

    const auto over_screen = [&](const char* file, const char* fragment, const BindGroupLayout& inputs,
                                 WGPUTextureFormat format) {
        const ShaderModule own = graphics.shader({"frame", file});
        return graphics.pipeline({.shader = own.get(),
                                  .vertex = "whole_screen",
                                  .fragment = fragment,
                                  .groups = {frame_layout.get(), inputs.get()},
                                  .color = format});
    };
    occlusion = over_screen("occlusion", "occlusion_fragment", occlusion_layout, occlusion_format);
    finish = over_screen("finish", quality.has_occlusion() ? "occluded_fragment" : "plain_fragment",
                         finish_layout, target);
}

}  // namespace cairn::render
