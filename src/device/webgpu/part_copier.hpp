#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "device/webgpu/copy_kernels.hpp"
#include "device/webgpu/program.hpp"

namespace cairn::core::webgpu {

/// Copies between worlds in one submission: a dispatch for all words, and one for each buffer of records.
/// The last few sets of buffers stay bound, since a learning loop resets the same ones in every step.
class PartCopier {
public:
    /// The clock must be one that is never started.
    PartCopier(Gpu& gpu, Memory& memory, StageClock& clock) : gpu_(gpu), memory_(memory), clock_(clock) {}

    void copy_worlds(std::span<const BufferCopy> buffers, Span<u32> moves, u32 expected);
    void copy_parts(const BufferCopy& buffers, u32 worlds);
    /// For when a buffer is released.
    void forget(const void* buffer) noexcept;

private:
    struct Plan {
        std::vector<BufferCopy> buffers;
        Moves moves;
        u32 expected;
        Scratch table;
        std::unique_ptr<BoundProgram> program;
    };

    Plan make_plan(std::span<const BufferCopy> buffers, Moves moves, u32 expected);

    Gpu& gpu_;
    Memory& memory_;
    StageClock& clock_;
    std::deque<Plan> plans_;  ///< The oldest first.
};

}  // namespace cairn::core::webgpu
