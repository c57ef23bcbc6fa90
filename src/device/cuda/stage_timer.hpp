#pragma once

#include <cairn/world.hpp>
#include <deque>
#include <vector>

#include "device/cuda/runtime.hpp"

namespace cairn::core::cuda {

/// Times stretches of a stream by the GPU's clock.
class StageTimer {
public:
    explicit StageTimer(cudaStream_t stream) : stream_(stream) {}

    /// Work queued from now on belongs to this stage.
    void start(const char* stage);
    /// Work queued from now on is not timed.
    void stop();

    /// Waits for the timed work.
    std::vector<StageTime> totals();
    void clear();

private:
    struct Mark {
        Event event;
        const char* stage;  ///< Of the work that follows; null if that is not timed.
    };

    void collect_finished();

    cudaStream_t stream_;
    std::deque<Mark> marks_;
    std::vector<Event> spare_events_;
    std::vector<StageTime> totals_;
};

}  // namespace cairn::core::cuda
