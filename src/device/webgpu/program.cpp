#include "device/webgpu/program.hpp"

#include <cairn/error.hpp>
#include <string>

#include "device/webgpu/arguments.hpp"

namespace cairn::core::webgpu {
namespace {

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
        stages_.back().push_back({call, groups_for(dispatch, memory, gpu.info().software)});
    }
    gpu.await_pipelines();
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
        const Dispatch& other = calls_[i].dispatch;
        if (other.code == dispatch.code && other.worlds == dispatch.worlds &&
            other.arguments == dispatch.arguments)
            return i;
    }
    const Form form = form_of(dispatch, memory_, gpu_.limits(), gpu_.info().software);
    calls_.push_back({dispatch, form, &gpu_.pipeline(*kernel, form), uniforms.size() * sizeof(u32), nullptr});
    append_uniforms(uniforms, dispatch, form, memory_);
    const std::size_t alignment = gpu_.limits().minUniformBufferOffsetAlignment / sizeof(u32);
    uniforms.resize((uniforms.size() + alignment - 1) / alignment * alignment);
    return calls_.size() - 1;
}

void BoundProgram::bind() {
    stand_ins_.clear();
    for (Call& call : calls_) {
        const WgslKernel& kernel = *call.dispatch.code->wgsl;
        std::vector<WGPUBindGroupEntry> entries;
        for (std::size_t i = 0; i < kernel.buffers.size(); ++i) entries.push_back(storage_entry(call, i));
        reject_aliases(kernel, entries);
        WGPUBindGroupEntry& entry = entries.emplace_back();
        entry.buffer = uniforms_.get();
        entry.offset = call.uniform_offset;
        entry.size = (kernel.uniform_words() + 3) / 4 * 16;  // Drivers read uniforms in vectors.
        call.bindings = gpu_.bind_group(*call.pipeline, entries);
    }
    bound_arena_size_ = memory_.arena_size();
}

WGPUBindGroupEntry BoundProgram::storage_entry(const Call& call, std::size_t index) {
    const WgslKernel& kernel = *call.dispatch.code->wgsl;
    const WgslBuffer& buffer = kernel.buffers[index];
    WGPUBindGroupEntry entry{};
    entry.binding = static_cast<u32>(index + 1);
    entry.size = WGPU_WHOLE_SIZE;
    if (buffer.offset == WgslBuffer::arena) {
        entry.buffer = memory_.arena();
    } else if (const Allocation* records = allocation_at(call.dispatch, buffer.offset, memory_)) {
        if (!records->own) reject(kernel, std::string(buffer.name) + " was not allocated as records");
        if (records->parts.size >= buffer.element_size) {
            entry.buffer = records->own.get();
            entry.offset = records->start_of(first_world(call.dispatch, call.form));
        }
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
