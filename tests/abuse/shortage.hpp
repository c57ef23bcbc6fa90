/// Makes this thread's allocations fail.
#pragma once

#include <cstddef>

namespace cairn::test {

enum class Heap {
    Device,  ///< The buffers of the CPU device.
    Host,    ///< `operator new`.
};

/// While it lasts, the heap grants so many allocations and refuses all the rest.
class Shortage {
public:
    Shortage(Heap heap, std::size_t granted);
    ~Shortage();
    Shortage(const Shortage&) = delete;
    Shortage& operator=(const Shortage&) = delete;

    /// Counts one.
    static bool grants(Heap heap);

private:
    Heap heap_;
    std::size_t left_;
};

/// What `operator new` has handed out and not got back, in all threads.
std::ptrdiff_t host_bytes_in_use();

}  // namespace cairn::test
