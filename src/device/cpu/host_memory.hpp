#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <unordered_map>

namespace cairn::core {

/// The CPU device's buffers: zeroed, aligned to 64 bytes, and if large, given pages only when first used.
class HostMemory {
public:
    static constexpr std::size_t cache_line = 64;

    /// Null if the machine has not so much.
    void* allocate(std::size_t size);
    void release(void* buffer) noexcept { blocks_.erase(buffer); }

private:
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    std::unordered_map<void*, std::unique_ptr<void, Free>> blocks_;  ///< By the buffer that lies in each.
    std::size_t large_count_ = 0;
};

}  // namespace cairn::core
