#pragma once

#include <atomic>
#include <cairn/device.hpp>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "device/cpu/cpu_kernel.hpp"
#include "kernel/base.hpp"

namespace cairn::core {

/// Threads that share loops. One, the leader, deals each loop's blocks evenly to the seats, so that a thread
/// meets the same items, warm in its cache, loop after loop. A thread works through its own seat from the
/// front, then takes from the back of the others. The leader waits for blocks and never for threads, so a
/// helper that is asleep, descheduled or never started delays nothing.
class Team {
public:
    /// Borrows its threads from `jobs` if that is given, and otherwise starts them when it first needs them.
    Team(u32 size, std::shared_ptr<JobSystem> jobs);
    ~Team();

    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;

    [[nodiscard]] u32 size() const { return size_; }
    [[nodiscard]] bool would_share(u32 count, u32 grain) const { return size_ > 1 && count / 2 >= grain; }

    /// Runs `lead`, perhaps on a borrowed thread, with the others standing by for its loops.
    void assemble(const std::function<void()>& lead);

    /// Covers the items below `count` with calls of `function`, and returns when all have returned.
    /// Ranges start at multiples of `grain`.
    void for_ranges(u32 count, u32 grain, RangeFunction function, const void* context) {
        if (would_share(count, grain)) {
            share({function, context, count, grain});
        } else if (count > 0) {
            function(context, 0, count);
        }
    }

    template <class Function>
    void for_each(u32 count, const Function& function) {
        const RangeFunction loop = [](const void* context, u32 begin, u32 end) {
            for (u32 item = begin; item < end; ++item) (*static_cast<const Function*>(context))(item);
        };
        for_ranges(count, 1, loop, &function);
    }

private:
    /// Processors fetch cache lines in pairs.
    static constexpr std::size_t apart = 128;

    struct Loop {
        RangeFunction function;
        const void* context;
        u32 count;
        u32 grain;
    };

    struct alignas(8) Blocks {
        u32 begin;
        u32 end;
    };

    struct alignas(apart) Seat {
        std::atomic<Blocks> unclaimed{};
        std::atomic<bool> asleep{false};
        std::mutex mutex;
        std::condition_variable alarm;
    };

    enum class End { Front, Back };

    void share(const Loop& loop);
    bool work(u32 seat);
    u32 drain(Seat& seat, End end);
    void serve(u32 seat);
    void sleep(Seat& seat);
    static void wake(Seat& seat);
    void start_threads();
    void borrow_threads(const std::function<void()>& lead);

    u32 size_;
    std::shared_ptr<JobSystem> jobs_;
    std::vector<Seat> seats_;
    std::vector<std::thread> threads_;
    std::atomic<bool> stopping_{false};

    /// Read only by a thread that holds a block, which keeps the leader from starting the next loop.
    alignas(apart) Loop loop_{};
    u32 seats_dealt_ = 0;
    alignas(apart) std::atomic<u32> unfinished_blocks_{0};
};

}  // namespace cairn::core
