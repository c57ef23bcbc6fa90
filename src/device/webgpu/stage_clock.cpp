#include "device/webgpu/stage_clock.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <cstring>

#include "device/stage_times.hpp"

namespace cairn::core::webgpu {
namespace {

constexpr u32 stages_per_submit = 512;

using Interval = std::array<std::uint64_t, 2>;

void record_pass(WGPUCommandEncoder encoder, const WGPUComputePassTimestampWrites* timestamps,
                 const StageClock::Recorder& record, std::size_t first_stage, std::size_t count) {
    WGPUComputePassDescriptor descriptor{};
    descriptor.timestampWrites = timestamps;
    const ComputePass pass(wgpuCommandEncoderBeginComputePass(encoder, &descriptor));
    for (std::size_t i = 0; i < count; ++i) record(pass.get(), first_stage + i);
    wgpuComputePassEncoderEnd(pass.get());
}

}  // namespace

void StageClock::set_profiling(bool on) {
    if (on && !queries_ && gpu_.milliseconds_per_tick() > 0) {
        resolved_ = gpu_.buffer(stages_per_submit * sizeof(Interval),
                                WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
        queries_ = gpu_.timestamps(2 * stages_per_submit);
    }
    profiling_ = on;
    pending_.clear();
    times_.clear();
}

void StageClock::submit(std::span<const char* const> stages, const Recorder& record) {
    if (stages.empty()) return;
    // The host's clock cannot time what is not submitted.
    if (!profiling_ || (!queries_ && commands_.is_encoding())) {
        commands_.add(
            [&](WGPUCommandEncoder encoder) { record_pass(encoder, nullptr, record, 0, stages.size()); });
    } else if (queries_) {
        for (std::size_t first = 0; first < stages.size(); first += stages_per_submit) {
            const std::size_t count = std::min<std::size_t>(stages_per_submit, stages.size() - first);
            submit_with_timestamps(stages.subspan(first, count), first, record);
        }
        collect(/*wait=*/false);
    } else {
        submit_with_host_clock(stages, record);
    }
}

void StageClock::submit_with_timestamps(std::span<const char* const> stages, std::size_t first,
                                        const Recorder& record) {
    const auto count = static_cast<u32>(stages.size());
    commands_.add([&](WGPUCommandEncoder encoder) {
        for (u32 i = 0; i < count; ++i) {
            const WGPUComputePassTimestampWrites timestamps = {queries_.get(), 2 * i, 2 * i + 1};
            record_pass(encoder, &timestamps, record, first + i, 1);
        }
        wgpuCommandEncoderResolveQuerySet(encoder, queries_.get(), 0, 2 * count, resolved_.get(), 0);
    });
    pending_.push_back(
        {{stages.begin(), stages.end()}, readbacks_.read(resolved_.get(), 0, count * sizeof(Interval))});
}

void StageClock::submit_with_host_clock(std::span<const char* const> stages, const Recorder& record) {
    gpu_.finish();
    for (std::size_t i = 0; i < stages.size(); ++i) {
        const auto start = std::chrono::steady_clock::now();
        gpu_.submit([&](WGPUCommandEncoder encoder) { record_pass(encoder, nullptr, record, i, 1); });
        gpu_.finish();
        const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
        add_stage_time(times_, stages[i], taken.count());
    }
}

void StageClock::collect(bool wait) {
    for (; !pending_.empty() && (wait || pending_.front().ticks->ready()); pending_.pop_front()) {
        const Measurement& measurement = pending_.front();
        const std::span<const std::byte> bytes = measurement.ticks->bytes();
        for (std::size_t i = 0; i < measurement.stages.size(); ++i) {
            Interval ticks{};
            std::memcpy(ticks.data(), &bytes[i * sizeof(Interval)], sizeof(Interval));
            // WebGPU allows a clock to step back.
            const std::uint64_t taken = std::max(ticks[0], ticks[1]) - ticks[0];
            add_stage_time(times_, measurement.stages[i],
                           static_cast<double>(taken) * gpu_.milliseconds_per_tick());
        }
    }
}

std::vector<StageTime> StageClock::times() {
    gpu_.finish();
    collect(/*wait=*/true);
    return times_;
}

}  // namespace cairn::core::webgpu
