#include "device/cpu/team.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <chrono>
#include <exception>
#include <string>
#include <system_error>

#include "device/cpu/float_mode.hpp"

namespace cairn::core {
namespace {

/// Waits without the cost of sleeping: spins at first, then offers the core to other threads.
class Patience {
public:
    void wait() {
        if (spins_ < spin_limit) {
            relax();
            if (++spins_ == spin_limit) yielding_since_ = Clock::now();
        } else {
            std::this_thread::yield();
        }
    }

    [[nodiscard]] bool exhausted() const {
        return spins_ == spin_limit && Clock::now() - yielding_since_ > yield_limit;
    }

private:
    using Clock = std::chrono::steady_clock;

    static constexpr u32 spin_limit = 256;  ///< A few microseconds.
    /// Outlasts the serial stretches of a step, and is a small part of a frame.
    static constexpr std::chrono::microseconds yield_limit{200};

    static void relax() {
#if defined(__x86_64__)
        __builtin_ia32_pause();
#elif defined(__aarch64__)
        asm volatile("isb");
#endif
    }

    u32 spins_ = 0;
    Clock::time_point yielding_since_;
};

}  // namespace

Team::Team(u32 size, std::shared_ptr<JobSystem> jobs) : size_(size), jobs_(std::move(jobs)), seats_(size) {}

Team::~Team() {
    stopping_ = true;
    for (Seat& seat : seats_) wake(seat);
    for (std::thread& thread : threads_) thread.join();
}

void Team::assemble(const std::function<void()>& lead) {
    if (jobs_ && size_ > 1) {
        borrow_threads(lead);
    } else {
        start_threads();
        lead();
    }
}

void Team::start_threads() {
    try {
        while (threads_.size() + 1 < size_)
            threads_.emplace_back(&Team::serve, this, u32(threads_.size() + 1));
    } catch (const std::system_error&) {
        // The system has no more threads to give. Those that it gave do the work, with the same result.
        size_ = u32(threads_.size() + 1);
    }
}

void Team::borrow_threads(const std::function<void()>& lead) {
    std::atomic<u32> arrivals{0};
    std::atomic<bool> done{false};
    std::exception_ptr failure;
    // The first job to start leads, so that jobs run in turn finish too.
    jobs_->run(size_, [&] {
        const DefaultFloatMode float_mode;
        const u32 seat = arrivals++;
        if (seat == 0) {
            try {
                lead();
            } catch (...) {
                failure = std::current_exception();
            }
            done = true;
        }
        for (Patience patience; seat < size_ && !done; patience.wait()) {
            if (work(seat)) patience = {};
        }
    });
    if (!done) throw Error(ErrorCode::DeviceFailure, "the job system returned before it had run its jobs");
    if (failure) std::rethrow_exception(failure);
}

void Team::share(const Loop& loop) {
    const u32 blocks = (loop.count - 1) / loop.grain + 1;
    const u32 seats = std::min(size_, loop.count / loop.grain);
    loop_ = loop;
    seats_dealt_ = seats;
    unfinished_blocks_.store(blocks, std::memory_order_relaxed);

    const auto first_block = [&](u32 seat) { return u32(std::uint64_t{blocks} * seat / seats); };
    for (u32 seat = 0; seat < seats; ++seat) {
        seats_[seat].unclaimed.store({first_block(seat), first_block(seat + 1)}, std::memory_order_release);
    }
    // This can miss a thread that is just falling asleep. The others then take its blocks.
    for (u32 seat = 1; seat < seats; ++seat) {
        if (seats_[seat].asleep.load(std::memory_order_relaxed)) wake(seats_[seat]);
    }

    u32 finished = 0;
    for (u32 seat = 0; seat < seats; ++seat)
        finished += drain(seats_[seat], seat == 0 ? End::Front : End::Back);
    for (Patience patience; unfinished_blocks_.load(std::memory_order_acquire) != finished;) patience.wait();
}

/// A helper's part in one loop. Returns false if its seat was empty.
bool Team::work(u32 seat) {
    const Blocks dealt = seats_[seat].unclaimed.load(std::memory_order_relaxed);
    if (dealt.begin == dealt.end) return false;
    const u32 finished = drain(seats_[seat], End::Front);
    if (finished == 0) return true;
    const u32 seats = seats_dealt_;
    unfinished_blocks_.fetch_sub(finished, std::memory_order_release);

    for (u32 step = 1; step < seats; ++step) {
        const Blocks next_loop = seats_[seat].unclaimed.load(std::memory_order_relaxed);
        if (next_loop.begin != next_loop.end) break;
        const u32 taken = drain(seats_[(seat + step) % seats], End::Back);
        if (taken > 0) unfinished_blocks_.fetch_sub(taken, std::memory_order_release);
    }
    return true;
}

/// Runs blocks from one end of a seat until it has none, and returns how many. Claims shrink as the seat
/// empties: few atomic operations at first, and a fine balance at the end.
u32 Team::drain(Seat& seat, End end) {
    u32 finished = 0;
    Blocks left = seat.unclaimed.load(std::memory_order_relaxed);
    while (left.begin != left.end) {
        const u32 count = std::max(1u, (left.end - left.begin) / 4);
        const u32 first = end == End::Front ? left.begin : left.end - count;
        const Blocks rest = end == End::Front ? Blocks{first + count, left.end} : Blocks{left.begin, first};
        if (!seat.unclaimed.compare_exchange_weak(left, rest, std::memory_order_acquire,
                                                  std::memory_order_relaxed))
            continue;

        const std::uint64_t limit = std::uint64_t{first + count} * loop_.grain;
        loop_.function(loop_.context, first * loop_.grain, u32(std::min<std::uint64_t>(limit, loop_.count)));
        finished += count;
        left = seat.unclaimed.load(std::memory_order_relaxed);
    }
    return finished;
}

void Team::serve(u32 seat) {
    const DefaultFloatMode float_mode;
    Patience patience;
    while (!stopping_.load(std::memory_order_relaxed)) {
        if (work(seat)) {
            patience = {};
        } else if (patience.exhausted()) {
            sleep(seats_[seat]);
            patience = {};
        } else {
            patience.wait();
        }
    }
}

void Team::sleep(Seat& seat) {
    std::unique_lock lock(seat.mutex);
    seat.asleep = true;
    seat.alarm.wait(lock, [&] { return !seat.asleep || stopping_; });
}

void Team::wake(Seat& seat) {
    {
        const std::lock_guard lock(seat.mutex);
        seat.asleep = false;
    }
    seat.alarm.notify_one();
}

}  // namespace cairn::core
