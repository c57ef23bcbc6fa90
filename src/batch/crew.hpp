#pragma once

#include <atomic>
#include <cairn/device.hpp>
#include <functional>
#include <memory>

#include "device/cpu/team.hpp"

namespace cairn::core {

/// The one set of threads that a batch's worlds share on the CPU. They either step a world each, or all work
/// on one world, whose job system they are.
class Crew final : public JobSystem {
public:
    explicit Crew(const DeviceOptions& options);

    /// Calls `task` for each number below `count`. A world that it steps gets only the thread that it is on.
    /// The task must not throw.
    void spread(u32 count, const std::function<void(u32)>& task);

    [[nodiscard]] u32 concurrency() const override { return size_; }
    void run(u32 count, const std::function<void()>& job) override;

private:
    u32 size_;
    Team team_;
    std::atomic<bool> busy_{false};
};

}  // namespace cairn::core
