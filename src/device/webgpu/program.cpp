#include "device/webgpu/program.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <cstdint>
#include <cstring>
#include <string>

namespace cairn::core::webgpu {
namespace {

/// Enough to fill the largest GPUs about twice. Sizes are often guessed from capacities, and every further
/// group would cost its launch and a read of the true size.
constexpr u32 max_groups = 4096;

template <class T>
T field_at(const std::vector<std::byte>& arguments, std::size_t offset) {
    T value;
    std::memcpy(static_cast<void*>(&value), &arguments[offset], sizeof(T));
    return value;
}

[[noreturn]] void reject(const WgslKernel& kernel, const std::string& problem) {
    throw Error(ErrorCode::DeviceFailure, std::string("webgpu cannot run ") + kernel.name + ": " + problem);
}

u32 word_for(const WgslKernel& kernel, const WgslArgument& argument, const std::vector<std::byte>& arguments,
             const Memory& memory) {
    if (argument.kind == WgslArgument::Kind::Scalar) return field_at<u32>(arguments, argument.offset);
    if (argument.kind == WgslArgument::Kind::Bool) return field_at<std::uint8_t>(arguments, argument.offset);
    const auto* handle = field_at<const void*>(arguments, argument.offset);
    if (handle == nullptr) return 0;
    const Allocation& words = memory.find(handle);
    if (words.own) reject(kernel, std::string(argument.name) + " was not allocated as words");
    return static_cast<u32>(words.offset / sizeof(u32));
}

/// WebGPU lets a dispatch bind a buffer twice only to read it.
void reject_aliases(const WgslKernel& kernel, std::span<const WGPUBindGroupEntry> entries) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const WgslBuffer& a = kernel.buffers[j];
            const WgslBuffer& b = kernel.buffers[i];
            if (entries[i].buffer == entries[j].buffer && (a.written || b.written)) {
                reject(kernel, std::string(a.name) + " and " + b.name + " are one buffer, which it writes");
            }
        }
    }
}

}  // namespace

BoundProgram::BoundProgram(Gpu& gpu, Memory& memory, StageClock& clock,
                           const std::vector<Dispatch>& dispatches)
    : gpu_(gpu), memory_(memory), clock_(clock) {
    std::vector<u32> uniforms;
    for (const Dispatch& dispatch : dispatches) {
        if (stages_.empty() || stage_names_.back() != dispatch.stage) {
            stage_names_.push_back(dispatch.stage);
            stages_.emplace_back();
        }
        const std::size_t call = call_for(dispatch, uniforms);
        const u32 groups =
            (std::max(dispatch.expected_size, 1u) - 1) / calls_[call].kernel->items_per_group + 1;
        stages_.back().push_back({call, std::min(groups, max_groups)});
    }
    if (!uniforms.empty()) {
        uniforms_ =
            gpu.buffer(uniforms.size() * sizeof(u32), WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst);
        gpu.write(uniforms_.get(), 0, std::as_bytes(std::span(uniforms)));
    }
    bind();
}

std::size_t BoundProgram::call_for(const Dispatch& dispatch, std::vector<u32>& uniforms) {
    const WgslKernel* kernel = dispatch.code->wgsl;
    if (kernel == nullptr) {
        throw Error(ErrorCode::DeviceFailure, std::string(dispatch.code->name) + " was not built for webgpu");
    }
    for (std::size_t i = 0; i < calls_.size(); ++i) {
        if (calls_[i].kernel == kernel && calls_[i].arguments == dispatch.arguments) return i;
    }
    calls_.push_back(
        {kernel, &gpu_.pipeline(*kernel), dispatch.arguments, uniforms.size() * sizeof(u32), nullptr});
    for (const WgslArgument& argument : kernel->arguments) {
        uniforms.push_back(word_for(*kernel, argument, dispatch.arguments, memory_));
    }
    const std::size_t alignment = gpu_.limits().minUniformBufferOffsetAlignment / sizeof(u32);
    uniforms.resize((uniforms.size() + alignment - 1) / alignment * alignment);
    return calls_.size() - 1;
}

void BoundProgram::bind() {
    stand_ins_.clear();
    for (Call& call : calls_) {
        const WgslKernel& kernel = *call.kernel;
        std::vector<WGPUBindGroupEntry> entries;
        for (std::size_t i = 0; i < kernel.buffers.size(); ++i) entries.push_back(storage_entry(call, i));
        reject_aliases(kernel, entries);
        if (!kernel.arguments.empty()) {
            WGPUBindGroupEntry& entry = entries.emplace_back();
            entry.buffer = uniforms_.get();
            entry.offset = call.uniform_offset;
            entry.size = (kernel.arguments.size() + 3) / 4 * 16;  // Drivers read uniforms in vectors.
        }
        call.bindings = gpu_.bind_group(*call.pipeline, entries);
    }
    bound_arena_size_ = memory_.arena_size();
}

WGPUBindGroupEntry BoundProgram::storage_entry(const Call& call, std::size_t index) {
    const WgslBuffer& buffer = call.kernel->buffers[index];
    WGPUBindGroupEntry entry{};
    entry.binding = static_cast<u32>(index + 1);
    entry.size = WGPU_WHOLE_SIZE;
    if (buffer.offset == WgslBuffer::arena) {
        entry.buffer = memory_.arena();
    } else if (const auto* handle = field_at<const void*>(call.arguments, buffer.offset)) {
        const Allocation& records = memory_.find(handle);
        if (!records.own) reject(*call.kernel, std::string(buffer.name) + " was not allocated as records");
        if (records.size >= buffer.element_size) entry.buffer = records.own.get();
    }
    if (entry.buffer == nullptr) {
        entry.buffer =
            stand_ins_.emplace_back(gpu_.buffer(buffer.element_size, WGPUBufferUsage_Storage)).get();
    }
    return entry;
}

void BoundProgram::run() {
    if (bound_arena_size_ != memory_.arena_size()) bind();
    clock_.submit(stage_names_, [this](WGPUComputePassEncoder pass, std::size_t stage) {
        const Pipeline* current = nullptr;
        for (const Launch& launch : stages_[stage]) {
            const Call& call = calls_[launch.call];
            if (call.pipeline != current)
                wgpuComputePassEncoderSetPipeline(pass, call.pipeline->handle.get());
            current = call.pipeline;
            wgpuComputePassEncoderSetBindGroup(pass, 0, call.bindings.get(), 0, nullptr);
            wgpuComputePassEncoderDispatchWorkgroups(pass, launch.groups, 1, 1);
        }
    });
}

}  // namespace cairn::core::webgpu
