#include "render/graphics.hpp"

#include <algorithm>
#include <cairn/error.hpp>

namespace cairn::render {
namespace {

using core::webgpu::view_of;

u32 size_of(WGPUVertexFormat format) {
    switch (format) {
        case WGPUVertexFormat_Float32x2:
        case WGPUVertexFormat_Uint16x4:
        case WGPUVertexFormat_Unorm16x4:
            return 8;
        case WGPUVertexFormat_Float32x3:
            return 12;
        default:
            return 4;
    }
}

WGPUBindGroupLayoutEntry layout_entry(u32 index, Binding binding) {
    WGPUBindGroupLayoutEntry entry{};
    entry.binding = index;
    entry.visibility = WGPUShaderStage_Fragment;
    switch (binding) {
        case Binding::Uniform:
        case Binding::Storage:
            entry.visibility |= WGPUShaderStage_Vertex;
            entry.buffer.hasDynamicOffset = binding == Binding::Uniform;
            entry.buffer.type = binding == Binding::Uniform ? WGPUBufferBindingType_Uniform
                                                            : WGPUBufferBindingType_ReadOnlyStorage;
            break;
        case Binding::Texture:
            entry.texture = {nullptr, WGPUTextureSampleType_Float, WGPUTextureViewDimension_2D, false};
            break;
        case Binding::SceneDepth:
            entry.texture = {nullptr, WGPUTextureSampleType_Depth, WGPUTextureViewDimension_2D, true};
            break;
        case Binding::DepthLayers:
            entry.texture = {nullptr, WGPUTextureSampleType_Depth, WGPUTextureViewDimension_2DArray, false};
            break;
        case Binding::Filter:
            entry.sampler.type = WGPUSamplerBindingType_Filtering;
            break;
        case Binding::Comparison:
            entry.sampler.type = WGPUSamplerBindingType_Comparison;
            break;
    }
    return entry;
}

WGPUVertexBufferLayout stream_layout(const Stream& stream, std::vector<WGPUVertexAttribute>& attributes) {
    std::uint64_t offset = 0;
    for (const WGPUVertexFormat format : stream.fields) {
        attributes.push_back({format, offset, static_cast<u32>(attributes.size())});
        offset += size_of(format);
    }
    return {stream.step, offset, attributes.size(), attributes.data()};
}

WGPUDepthStencilState depth_state(WGPUCompareFunction test, bool write) {
    constexpr WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                              WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    WGPUDepthStencilState state{};
    state.format = depth_format;
    state.depthWriteEnabled = write ? WGPUOptionalBool_True : WGPUOptionalBool_False;
    state.depthCompare = test;
    state.stencilFront = state.stencilBack = no_stencil;
    return state;
}

WGPUTexelCopyTextureInfo level_of(const Image& image, u32 level) {
    return {image.texture.get(), level, {}, WGPUTextureAspect_All};
}

}  // namespace

TextureView Image::layer(u32 index) const {
    WGPUTextureViewDescriptor descriptor{};
    descriptor.dimension = WGPUTextureViewDimension_2D;
    descriptor.aspect = WGPUTextureAspect_All;
    descriptor.mipLevelCount = descriptor.arrayLayerCount = 1;
    descriptor.baseArrayLayer = index;
    return TextureView(wgpuTextureCreateView(texture.get(), &descriptor));
}

Resource::Resource(WGPUBuffer buffer, std::uint64_t size, std::uint64_t offset) {
    entry.buffer = buffer;
    entry.size = size;
    entry.offset = offset;
}
Resource::Resource(const RenderBuffer& range) : Resource(range.webgpu, range.size, range.offset) {}
Resource::Resource(const Image& image) { entry.textureView = image.view.get(); }
Resource::Resource(const Sampler& sampler) { entry.sampler = sampler.get(); }

void render_pass(WGPUCommandEncoder encoder, const Attachments& attachments,
                 const std::function<void(WGPURenderPassEncoder)>& draw) {
    const WGPULoadOp load = attachments.keep ? WGPULoadOp_Load : WGPULoadOp_Clear;
    WGPURenderPassColorAttachment color{};
    color.view = attachments.color;
    color.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
    color.resolveTarget = attachments.resolve;
    color.loadOp = load;
    color.storeOp = WGPUStoreOp_Store;
    WGPURenderPassDepthStencilAttachment depth{};
    depth.view = attachments.depth;
    depth.depthLoadOp = load;
    depth.depthStoreOp = WGPUStoreOp_Store;

    WGPURenderPassDescriptor descriptor{};
    descriptor.colorAttachments = &color;
    descriptor.colorAttachmentCount = attachments.color ? 1 : 0;
    descriptor.depthStencilAttachment = attachments.depth ? &depth : nullptr;
    const Handle<WGPURenderPassEncoderImpl, wgpuRenderPassEncoderRelease> pass(
        wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
    draw(pass.get());
    wgpuRenderPassEncoderEnd(pass.get());
}

void set_group(WGPURenderPassEncoder pass, u32 index, const BindGroup& group) {
    wgpuRenderPassEncoderSetBindGroup(pass, index, group.get(), 0, nullptr);
}

void set_pipeline(WGPURenderPassEncoder pass, const RenderPipeline& pipeline) {
    wgpuRenderPassEncoderSetPipeline(pass, pipeline.get());
}

void set_stream(WGPURenderPassEncoder pass, const Buffer& buffer) {
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, buffer.get(), 0, WGPU_WHOLE_SIZE);
}

void set_indices(WGPURenderPassEncoder pass, const Buffer& buffer) {
    wgpuRenderPassEncoderSetIndexBuffer(pass, buffer.get(), WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
}

Graphics::Graphics() : gpu_(Gpu::open(/*allow_software=*/true)) {}

template <class Owner>
Owner Graphics::make(const std::string& what, auto create, const auto& descriptor) const {
    Owner made(create(gpu_->device(), &descriptor));
    gpu_->check("make " + what);
    return made;
}

void Graphics::fill(Buffer& buffer, WGPUBufferUsage usage, std::span<const std::byte> bytes) const {
    constexpr std::size_t least = 256;  // A binding holds at least one record.
    if (!buffer || wgpuBufferGetSize(buffer.get()) < bytes.size()) {
        buffer = gpu_->buffer(std::max(bytes.size(), least), usage | WGPUBufferUsage_CopyDst);
    }
    if (!bytes.empty()) gpu_->write(buffer.get(), 0, bytes);
}

Image Graphics::image(const ImageDesc& desc) const {
    WGPUTextureDescriptor descriptor{};
    descriptor.usage = desc.usage;
    descriptor.dimension = WGPUTextureDimension_2D;
    descriptor.size = {desc.size.x, desc.size.y, desc.layers};
    descriptor.format = desc.format;
    descriptor.mipLevelCount = desc.levels;
    descriptor.sampleCount = desc.samples;
    auto texture = make<TextureHandle>(
        "an image of " + std::to_string(desc.size.x) + " by " + std::to_string(desc.size.y),
        wgpuDeviceCreateTexture, descriptor);
    TextureView view(wgpuTextureCreateView(texture.get(), nullptr));
    return {std::move(texture), std::move(view), desc.size};
}

void Graphics::write(const Image& image, u32 level, const Pixels& pixels) const {
    const auto& [size, texels] = pixels;
    const WGPUTexelCopyTextureInfo to = level_of(image, level);
    const WGPUTexelCopyBufferLayout layout{0, 4 * size.x, size.y};
    const WGPUExtent3D extent{size.x, size.y, 1};
    wgpuQueueWriteTexture(gpu_->queue(), &to, texels.data(), texels.size(), &layout, &extent);
    gpu_->check("write a texture");
}

Pixels Graphics::read(const Image& image) const {
    constexpr u32 row_alignment = 256;
    const u32 row = 4 * image.size.x;
    const u32 stride = (row + row_alignment - 1) / row_alignment * row_alignment;
    const std::size_t size = std::size_t{stride} * image.size.y;
    const Buffer staging = gpu_->buffer(size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    gpu_->submit([&](WGPUCommandEncoder encoder) {
        const WGPUTexelCopyTextureInfo from = level_of(image, 0);
        const WGPUTexelCopyBufferInfo to{{0, stride, image.size.y}, staging.get()};
        const WGPUExtent3D extent{image.size.x, image.size.y, 1};
        wgpuCommandEncoderCopyTextureToBuffer(encoder, &from, &to, &extent);
    });

    WGPUBufferMapCallbackInfo ignored{};
    ignored.mode = WGPUCallbackMode_AllowSpontaneous;
    ignored.callback = [](WGPUMapAsyncStatus, WGPUStringView, void*, void*) {};
    gpu_->map(staging.get(), size, ignored);
    gpu_->finish();  // WebGPU completes earlier mappings first.

    const auto* mapped =
        static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(staging.get(), 0, size));
    if (!mapped) throw Error(ErrorCode::DeviceFailure, "webgpu could not read the picture back");
    std::vector<std::uint8_t> bytes;
    bytes.reserve(std::size_t{row} * image.size.y);
    for (std::size_t at = 0; at < size; at += stride)
        bytes.insert(bytes.end(), mapped + at, mapped + at + row);
    gpu_->unmap(staging.get());
    return {image.size, std::move(bytes)};
}

Sampler Graphics::sampler(const std::function<void(WGPUSamplerDescriptor&)>& change) const {
    WGPUSamplerDescriptor descriptor{};
    descriptor.addressModeU = descriptor.addressModeV = descriptor.addressModeW = WGPUAddressMode_ClampToEdge;
    descriptor.magFilter = descriptor.minFilter = WGPUFilterMode_Linear;
    descriptor.mipmapFilter = WGPUMipmapFilterMode_Linear;
    descriptor.lodMaxClamp = 32;
    descriptor.maxAnisotropy = 1;
    if (change) change(descriptor);
    return make<Sampler>("a sampler", wgpuDeviceCreateSampler, descriptor);
}

BindGroupLayout Graphics::layout(std::initializer_list<Binding> bindings) const {
    std::vector<WGPUBindGroupLayoutEntry> entries;
    for (const Binding binding : bindings) entries.push_back(layout_entry(entries.size(), binding));
    const WGPUBindGroupLayoutDescriptor descriptor{nullptr, {}, entries.size(), entries.data()};
    return make<BindGroupLayout>("a layout", wgpuDeviceCreateBindGroupLayout, descriptor);
}

BindGroup Graphics::group(const BindGroupLayout& layout, std::initializer_list<Resource> resources) const {
    std::vector<WGPUBindGroupEntry> entries;
    for (const Resource& resource : resources) {
        entries.push_back(resource.entry);
        entries.back().binding = entries.size() - 1;
    }
    const WGPUBindGroupDescriptor descriptor{nullptr, {}, layout.get(), entries.size(), entries.data()};
    return make<BindGroup>("a bind group", wgpuDeviceCreateBindGroup, descriptor);
}

ShaderModule Graphics::shader(std::initializer_list<std::string_view> names) const {
    std::string text;
    for (const std::string_view name : names) text += shader_source(name);
    const WGPUShaderSourceWGSL source{{nullptr, WGPUSType_ShaderSourceWGSL}, view_of(text)};
    const WGPUShaderModuleDescriptor descriptor{&source.chain, {}};
    return make<ShaderModule>("a shader", wgpuDeviceCreateShaderModule, descriptor);
}

RenderPipeline Graphics::pipeline(const PipelineDesc& desc) const {
    const WGPUPipelineLayoutDescriptor groups{nullptr, {}, desc.groups.size(), desc.groups.data()};
    const auto layout =
        make<core::webgpu::PipelineLayout>("a layout", wgpuDeviceCreatePipelineLayout, groups);

    std::vector<WGPUVertexAttribute> attributes;
    const WGPUVertexBufferLayout stream = stream_layout(desc.stream, attributes);

    const WGPUBlendFactor kept =
        desc.blend == Blend::KeepAlpha ? WGPUBlendFactor_One : WGPUBlendFactor_OneMinusSrcAlpha;
    const WGPUBlendState over{
        {WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
        {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, kept}};
    const WGPUColorTargetState target{nullptr, desc.color.value_or(WGPUTextureFormat_Undefined),
                                      desc.blend == Blend::None ? nullptr : &over, WGPUColorWriteMask_All};
    WGPUFragmentState fragment{};
    fragment.module = desc.shader;
    fragment.entryPoint = view_of(desc.fragment ? desc.fragment : "");
    fragment.targets = &target;
    fragment.targetCount = desc.color ? 1 : 0;
    const WGPUDepthStencilState depth =
        depth_state(desc.depth_test.value_or(WGPUCompareFunction_Always), desc.depth_write);

    WGPURenderPipelineDescriptor descriptor{};
    descriptor.layout = layout.get();
    descriptor.vertex = {nullptr, desc.shader, view_of(desc.vertex), 0, nullptr, attributes.empty() ? 0u : 1u,
                         &stream};
    descriptor.primitive.topology = desc.topology;
    descriptor.primitive.frontFace = WGPUFrontFace_CCW;
    descriptor.primitive.cullMode = desc.cull;
    descriptor.depthStencil = desc.depth_test ? &depth : nullptr;
    descriptor.multisample = {nullptr, desc.samples, ~0u, false};
    descriptor.fragment = desc.fragment ? &fragment : nullptr;
    return make<RenderPipeline>(std::string("the pipeline ") + desc.vertex, wgpuDeviceCreateRenderPipeline,
                                descriptor);
}

}  // namespace cairn::render
