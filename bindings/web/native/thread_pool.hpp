#pragma once

#include <atomic>
#include <cairn/device.hpp>
#include <cstdint>

namespace cairn::web {

/// The threads that all worlds share. A browser starts a thread only while its page is idle, so they start
/// once, with the module, and end with it.
class ThreadPool final : public JobSystem {
public:
    /// The caller's thread is one of them.
    explicit ThreadPool(std::uint32_t size);

    [[nodiscard]] std::uint32_t concurrency() const override { return size_; }
    void run(std::uint32_t count, const std::function<void()>& job) override;

private:
    /// Runs jobs until none is unclaimed.
    void work();
    [[noreturn]] void serve();

    std::uint32_t size_;
    const std::function<void()>* job_ = nullptr;  ///< Read only by a thread that has claimed one.
    std::atomic<std::uint32_t> unclaimed_ = 0;
    std::atomic<std::uint32_t> unfinished_ = 0;
};

}  // namespace cairn::web
