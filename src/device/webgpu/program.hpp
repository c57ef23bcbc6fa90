#pragma once

#include <cstddef>
#include <vector>

#include "device/device.hpp"
#include "device/webgpu/gpu.hpp"
#include "device/webgpu/memory.hpp"
#include "device/webgpu/stage_clock.hpp"

namespace cairn::core::webgpu {

/// Keeps its arguments on the GPU and its buffers bound, so that a run only records and submits.
class BoundProgram final : public Program {
public:
    BoundProgram(Gpu& gpu, Memory& memory, StageClock& clock, const std::vector<Dispatch>& dispatches);

    void run() override;

private:
    /// A kernel with its arguments. Substeps repeat dispatches, and those share one.
    struct Call {
        Dispatch dispatch;
        Form form;
        const Pipeline* pipeline;
        std::size_t uniform_offset;
        BindGroup bindings;
    };

    struct Launch {
        std::size_t call;
        u32 groups;
    };

    std::size_t call_for(const Dispatch& dispatch, std::vector<u32>& uniforms);
    void bind();
    WGPUBindGroupEntry storage_entry(const Call& call, std::size_t index);

    Gpu& gpu_;
    Memory& memory_;
    StageClock& clock_;

    std::vector<Call> calls_;
    std::vector<const char*> stage_names_;
    std::vector<std::vector<Launch>> stages_;
    Buffer uniforms_;
    std::vector<Buffer> stand_ins_;  ///< For empty spans, since WebGPU binds no less than one element.
    std::size_t bound_arena_size_ = 0;
};

}  // namespace cairn::core::webgpu
