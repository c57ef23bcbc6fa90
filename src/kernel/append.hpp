/// Adding to a list from many threads. CPU cores that all counted in one word would spend their time passing
/// its cache line round, so each holds its items back, and claims room for many at once.
#pragma once

#include "kernel/atomic.hpp"

namespace cairn::core {

#if defined(__CUDACC__) || defined(CAIRN_LOWERING)

CAIRN_INLINE void append(Atomic& length, Span<u32> items, u32 start, u32 item) {
    items[start + atomic_add(length, 1u)] = item;
}

#else

/// While one exists and `holds`, this thread's appends may wait for its end.
class HeldAppends {
public:
    explicit HeldAppends(bool holds) : holds_(holds) {
        if (holds) begin();
    }
    ~HeldAppends() {
        if (holds_) end();
    }
    HeldAppends(const HeldAppends&) = delete;
    HeldAppends& operator=(const HeldAppends&) = delete;

    [[gnu::noinline]] static void append(Atomic& length, u32* items, u32 item) {
        if (current) {
            current->hold(length, items, item);
        } else {
            items[atomic_add(length, 1u)] = item;
        }
    }

private:
    static constexpr u32 batch_count = 16;
    static constexpr u32 batch_size = 123;  ///< Makes a batch 512 bytes.

    struct Batch {
        Atomic* length;
        u32* items;
        u32 count;
        u32 held[batch_size];
    };

    [[gnu::noinline]] void begin() { current = this; }

    [[gnu::noinline]] void end() {
        current = nullptr;
        for (u32 rest = in_use_; rest != 0u; rest &= rest - 1u) flush(batches_[lowest_bit(rest)]);
    }

    static void flush(Batch& batch) {
        const u32 first = atomic_add(*batch.length, batch.count);
        for (u32 i = 0; i < batch.count; ++i) batch.items[first + i] = batch.held[i];
    }

    /// The lengths of a kernel's lists lie close together, so they seldom want the same batch.
    void hold(Atomic& length, u32* items, u32 item) {
        const u32 index = u32(reinterpret_cast<__UINTPTR_TYPE__>(&length) / sizeof(Atomic)) % batch_count;
        Batch& batch = batches_[index];
        const bool in_use = (in_use_ & (1u << index)) != 0u;
        if (!in_use || batch.length != &length || batch.count == batch_size) {
            if (in_use) flush(batch);
            in_use_ |= 1u << index;
            batch.length = &length;
            batch.items = items;
            batch.count = 0;
        }
        batch.held[batch.count++] = item;
    }

    static inline thread_local HeldAppends* current = nullptr;

    bool holds_;
    u32 in_use_ = 0;  ///< A bit for each batch.
    Batch batches_[batch_count];
};

/// The list begins at `items[start]`. The item is there, and counted, once the dispatch has ended. In a
/// kernel of groups, or of one item, it is there at once.
CAIRN_INLINE void append(Atomic& length, Span<u32> items, u32 start, u32 item) {
    HeldAppends::append(length, &items[start], item);
}

#endif

}  // namespace cairn::core
