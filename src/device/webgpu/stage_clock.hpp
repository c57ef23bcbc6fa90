#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "device/device.hpp"
#include "device/webgpu/commands.hpp"
#include "device/webgpu/readback.hpp"

namespace cairn::core::webgpu {

/// Submits stages of work, and times each one while profiling is on.
class StageClock {
public:
    using Recorder = std::function<void(WGPUComputePassEncoder pass, std::size_t stage)>;

    StageClock(Commands& commands, ReadbackPool& readbacks)
        : commands_(commands), gpu_(commands.gpu()), readbacks_(readbacks) {}

    void set_profiling(bool on);
    void submit(std::span<const char* const> stages, const Recorder& record);
    /// Waits for the device.
    std::vector<StageTime> times();

private:
    struct Measurement {
        std::vector<const char*> stages;
        std::unique_ptr<Readback> ticks;  ///< The start and end of each.
    };

    void submit_with_timestamps(std::span<const char* const> stages, std::size_t first,
                                const Recorder& record);
    void submit_with_host_clock(std::span<const char* const> stages, const Recorder& record);
    void collect(bool wait);

    Commands& commands_;
    Gpu& gpu_;
    ReadbackPool& readbacks_;
    bool profiling_ = false;
    QuerySet queries_;
    Buffer resolved_;
    std::deque<Measurement> pending_;
    std::vector<StageTime> times_;
};

}  // namespace cairn::core::webgpu
