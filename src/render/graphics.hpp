/// What drawing needs of WebGPU, on the device that WebGPU worlds simulate on.
#pragma once

#include <cairn/render.hpp>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device/webgpu/gpu.hpp"
#include "render/math.hpp"
#include "render/pixels.hpp"

namespace cairn::render {

using core::webgpu::BindGroup;
using core::webgpu::BindGroupLayout;
using core::webgpu::Buffer;
using core::webgpu::Gpu;
using core::webgpu::Handle;
using core::webgpu::ShaderModule;
using RenderPipeline = Handle<WGPURenderPipelineImpl, wgpuRenderPipelineRelease>;
using Sampler = Handle<WGPUSamplerImpl, wgpuSamplerRelease>;
using TextureHandle = Handle<WGPUTextureImpl, wgpuTextureRelease>;
using TextureView = Handle<WGPUTextureViewImpl, wgpuTextureViewRelease>;

/// Depth runs from 1 at the eye to 0 at infinity, where floats are finest.
inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;

struct ImageDesc {
    uvec2 size{1};
    WGPUTextureFormat format = WGPUTextureFormat_RGBA8Unorm;
    WGPUTextureUsage usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding;
    u32 samples = 1, levels = 1, layers = 1;
};

struct Image {
    TextureHandle texture;
    TextureView view;
    uvec2 size{0};

    [[nodiscard]] TextureView layer(u32 index) const;
};

/// Where a frame goes. Its format has 8 bits to a channel, and is not an sRGB one: shaders encode for it.
struct Target {
    WGPUTextureView view = nullptr;
    uvec2 size{0};
    float scale = 1;  ///< Pixels to a point, which sets the width of lines.
};

enum class Binding {
    Uniform,  ///< With an offset that is given at each use.
    Storage,
    Texture,
    Filter,
    SceneDepth,  ///< Multisampled.
    DepthLayers,
    Comparison,
};

/// One entry of a bind group.
struct Resource {
    Resource(WGPUBuffer buffer, std::uint64_t size = WGPU_WHOLE_SIZE, std::uint64_t offset = 0);
    Resource(const RenderBuffer& range);
    Resource(const Image& image);
    Resource(const Sampler& sampler);
    WGPUBindGroupEntry entry{};
};

/// A vertex buffer of records with no padding. Its fields take the locations from 0 on.
struct Stream {
    WGPUVertexStepMode step = WGPUVertexStepMode_Vertex;
    std::vector<WGPUVertexFormat> fields{};
};

/// Colours blend by the fragment's alpha. These differ in what becomes of the target's.
enum class Blend { None, KeepAlpha, FadeAlpha };

struct PipelineDesc {
    WGPUShaderModule shader = nullptr;
    const char* vertex = nullptr;
    const char* fragment = nullptr;
    std::vector<WGPUBindGroupLayout> groups{};
    Stream stream{};
    WGPUPrimitiveTopology topology = WGPUPrimitiveTopology_TriangleList;
    WGPUCullMode cull = WGPUCullMode_None;
    std::optional<WGPUTextureFormat> color{};
    Blend blend = Blend::None;
    std::optional<WGPUCompareFunction> depth_test{};
    bool depth_write = false;
    u32 samples = 1;
};

/// What a pass draws on. It is cleared to zero, unless it is kept.
struct Attachments {
    WGPUTextureView color = nullptr, resolve = nullptr, depth = nullptr;
    bool keep = false;
};

void render_pass(WGPUCommandEncoder encoder, const Attachments& attachments,
                 const std::function<void(WGPURenderPassEncoder)>& draw);

void set_group(WGPURenderPassEncoder pass, u32 index, const BindGroup& group);
void set_pipeline(WGPURenderPassEncoder pass, const RenderPipeline& pipeline);
void set_stream(WGPURenderPassEncoder pass, const Buffer& buffer);
void set_indices(WGPURenderPassEncoder pass, const Buffer& buffer);

/// Faults throw `cairn::Error`.
class Graphics {
public:
    /// Throws `DeviceUnavailable` if there is no adapter.
    Graphics();

    [[nodiscard]] Gpu& gpu() const { return *gpu_; }
    [[nodiscard]] std::shared_ptr<WebGpu> shared() const { return gpu_; }

    /// Writes the items to the buffer, which is first replaced if it is null or too small.
    template <class T>
    void fill(Buffer& buffer, WGPUBufferUsage usage, const std::vector<T>& items) const {
        fill(buffer, usage, std::as_bytes(std::span(items)));
    }
    void fill(Buffer& buffer, WGPUBufferUsage usage, std::span<const std::byte> bytes) const;

    [[nodiscard]] Image image(const ImageDesc& desc) const;
    void write(const Image& image, u32 level, const Pixels& pixels) const;
    /// Waits for all drawing. The image needs `CopySrc`.
    [[nodiscard]] Pixels read(const Image& image) const;

    /// Filters linearly and clamps, unless `change` says otherwise.
    [[nodiscard]] Sampler sampler(const std::function<void(WGPUSamplerDescriptor&)>& change = {}) const;
    [[nodiscard]] BindGroupLayout layout(std::initializer_list<Binding> bindings) const;
    [[nodiscard]] BindGroup group(const BindGroupLayout& layout,
                                  std::initializer_list<Resource> resources) const;
    /// Joins the files of src/render/shaders with these names.
    [[nodiscard]] ShaderModule shader(std::initializer_list<std::string_view> names) const;
    [[nodiscard]] RenderPipeline pipeline(const PipelineDesc& desc) const;

private:
    /// Calls `create` on the device, and takes what it returns.
    template <class Owner>
    Owner make(const std::string& what, auto create, const auto& descriptor) const;

    std::shared_ptr<Gpu> gpu_;
};

/// The text of a file in src/render/shaders. The build writes this function.
std::string_view shader_source(std::string_view name);

}  // namespace cairn::render
