#include "bindings/web/native/thread_pool.hpp"

#include <cmath>
#include <thread>

// Emscripten's own. Its `std::atomic::wait` polls.
extern "C" {
int emscripten_futex_wait(volatile void* word, std::uint32_t value, double milliseconds);
int emscripten_futex_wake(volatile void* word, int count);
}

namespace cairn::web {

ThreadPool::ThreadPool(std::uint32_t size) : size_(size) {
    for (std::uint32_t i = 1; i < size; ++i) std::thread(&ThreadPool::serve, this).detach();
}

void ThreadPool::run(std::uint32_t count, const std::function<void()>& job) {
    job_ = &job;
    unfinished_ = count;
    unclaimed_ = count;
    if (count > 1) emscripten_futex_wake(&unclaimed_, int(count - 1));
    work();
    // A page's own thread may not sleep.
    while (unfinished_ != 0) {
    }
}

void ThreadPool::work() {
    for (std::uint32_t left = unclaimed_; left != 0; left = unclaimed_) {
        if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
        (*job_)();
        --unfinished_;
    }
}

void ThreadPool::serve() {
    for (;;) {
        work();
        emscripten_futex_wait(&unclaimed_, 0, INFINITY);
    }
}

}  // namespace cairn::web
