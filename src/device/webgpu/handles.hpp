/// Owners of WebGPU's objects.
#pragma once

#include <wgpu.h>

#include <memory>
#include <string>
#include <string_view>

namespace cairn::core::webgpu {

template <auto release>
struct Releaser {
    void operator()(auto* object) const { release(object); }
};

template <class Object, void (*release)(Object*)>
using Handle = std::unique_ptr<Object, Releaser<release>>;

using AdapterHandle = Handle<WGPUAdapterImpl, wgpuAdapterRelease>;
using BindGroup = Handle<WGPUBindGroupImpl, wgpuBindGroupRelease>;
using BindGroupLayout = Handle<WGPUBindGroupLayoutImpl, wgpuBindGroupLayoutRelease>;
using Buffer = Handle<WGPUBufferImpl, wgpuBufferRelease>;
using CommandBuffer = Handle<WGPUCommandBufferImpl, wgpuCommandBufferRelease>;
using ComputePass = Handle<WGPUComputePassEncoderImpl, wgpuComputePassEncoderRelease>;
using ComputePipeline = Handle<WGPUComputePipelineImpl, wgpuComputePipelineRelease>;
using DeviceHandle = Handle<WGPUDeviceImpl, wgpuDeviceRelease>;
using Encoder = Handle<WGPUCommandEncoderImpl, wgpuCommandEncoderRelease>;
using Instance = Handle<WGPUInstanceImpl, wgpuInstanceRelease>;
using PipelineLayout = Handle<WGPUPipelineLayoutImpl, wgpuPipelineLayoutRelease>;
using QuerySet = Handle<WGPUQuerySetImpl, wgpuQuerySetRelease>;
using Queue = Handle<WGPUQueueImpl, wgpuQueueRelease>;
using ShaderModule = Handle<WGPUShaderModuleImpl, wgpuShaderModuleRelease>;

inline WGPUStringView view_of(std::string_view text) { return {text.data(), text.size()}; }

inline std::string text_of(WGPUStringView view) {
    if (view.data == nullptr) return {};
    return view.length == WGPU_STRLEN ? std::string(view.data) : std::string(view.data, view.length);
}

}  // namespace cairn::core::webgpu
