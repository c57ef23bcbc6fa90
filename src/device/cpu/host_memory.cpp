#include "device/cpu/host_memory.hpp"

#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace cairn::core {
namespace {

constexpr std::size_t page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20;

/// The system may promise more than this, but kills the process that uses it.
std::size_t physical_memory() {
#ifdef __linux__
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
#else
    return PTRDIFF_MAX;
#endif
}

/// Gathers from all over a large array would otherwise miss the TLB at nearly every record.
void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t size) {
#ifdef __linux__
    if (std::align(huge_page, huge_page, start, size)) madvise(start, size - size % huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace

void* HostMemory::allocate(std::size_t size) {
    if (size > huge_page && size > physical_memory()) return nullptr;

    // Large blocks all start at one offset in a page, so arrays walked in step would contend for one cache
    // set.
    const std::size_t stagger = size >= 16 * page ? ++large_count_ * 5 * cache_line % page : 0;
    std::size_t space = size + stagger + cache_line;
    std::unique_ptr<void, Free> block(std::calloc(space, 1));
    if (!block) return nullptr;

    void* start = block.get();
    void* buffer = static_cast<std::byte*>(std::align(cache_line, size + stagger, start, space)) + stagger;
    prefer_huge_pages(buffer, size);
    blocks_.emplace(buffer, std::move(block));
    return buffer;
}

}  // namespace cairn::core
