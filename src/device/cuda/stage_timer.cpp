#include "device/cuda/stage_timer.hpp"

#include "device/stage_times.hpp"

namespace cairn::core::cuda {

void StageTimer::start(const char* stage) {
    if (spare_events_.empty()) spare_events_.push_back(make_event(cudaEventDefault));
    check(cudaEventRecord(spare_events_.back().get(), stream_), "record an event");
    marks_.push_back({std::move(spare_events_.back()), stage});
    spare_events_.pop_back();
}

void StageTimer::stop() {
    start(nullptr);
    collect_finished();
}

std::vector<StageTime> StageTimer::totals() {
    check(cudaStreamSynchronize(stream_), "finish queued work");
    collect_finished();
    return totals_;
}

void StageTimer::clear() {
    marks_.clear();
    totals_.clear();
}

void StageTimer::collect_finished() {
    for (; marks_.size() >= 2 && has_happened(marks_[1].event); marks_.pop_front()) {
        if (marks_[0].stage != nullptr) {
            float milliseconds = 0;
            check(cudaEventElapsedTime(&milliseconds, marks_[0].event.get(), marks_[1].event.get()),
                  "time a stage");
            add_stage_time(totals_, marks_[0].stage, milliseconds);
        }
        spare_events_.push_back(std::move(marks_[0].event));
    }
}

}  // namespace cairn::core::cuda
