/// Lists and slot pools that kernels fill with atomics. Their order and their slot numbers vary from run to
/// run, so no result may depend on either.
#pragma once

#include "kernel/append.hpp"
#include "state/counters.hpp"

namespace cairn::core {

/// Its array is sized from a proven bound, so a push cannot overflow.
struct List {
    Span<u32> items;
    Counters counters;
    u32 length;  ///< Which counter holds it.

    CAIRN_INLINE u32 size() const { return counters.size(length); }
    CAIRN_INLINE u32 at(u32 i) const { return items[i]; }
    CAIRN_INLINE void push(u32 item) const { append(counters.words[length], items, 0u, item); }
    CAIRN_INLINE void clear() const { counters.set(length, 0u); }
};

/// Several lists in one array, with their lengths in a run of counters.
struct Queues {
    Span<u32> items;
    Counters counters;
    u32 first_length;
    u32 room;  ///< For each.

    CAIRN_INLINE u32 size(u32 queue) const { return counters.size(first_length + queue); }
    /// For a kernel that has itself pushed to the queue, before a barrier.
    CAIRN_INLINE u32 current_size(u32 queue) const {
        return atomic_load(counters.words[first_length + queue]);
    }
    CAIRN_INLINE u32 at(u32 queue, u32 i) const { return items[queue * room + i]; }
    CAIRN_INLINE void push(u32 queue, u32 item) const {
        append(counters.words[first_length + queue], items, queue * room, item);
    }
    CAIRN_INLINE void clear(u32 queue) const { counters.set(first_length + queue, 0u); }
};

/// The slots that a step visits. Slots leave it only when it is listed afresh, so it may also hold some that
/// are free or asleep, and kernels check for themselves.
struct ActiveSet {
    List list;
    Span<Atomic> listed;

    CAIRN_INLINE u32 size() const { return list.size(); }
    CAIRN_INLINE u32 at(u32 i) const { return list.at(i); }
    CAIRN_INLINE bool holds(u32 slot) const { return atomic_load(listed[slot]) != 0u; }

    CAIRN_INLINE void add(u32 slot) const {
        if (!holds(slot) && atomic_exchange(listed[slot], 1u) == 0u) list.push(slot);
    }

    /// For every slot that it held, once the list has been cleared.
    CAIRN_INLINE void relist(u32 slot, bool active) const {
        atomic_store(listed[slot], active ? 1u : 0u);
        if (active) list.push(slot);
    }
};

/// Stable slots for records. A step borrows free slots before its commit point, and writes them as scratch;
/// only `commit` makes them its own, so a step that finds too few has nothing to undo.
struct Pool {
    Counters counters;
    List free;
    List borrowed;
    ActiveSet active;
    u32 extent;  ///< Which counter holds the number of slots ever used.
    u32 capacity;

    /// A free slot, or `none` if they have run out. The demand is counted either way.
    CAIRN_INLINE u32 borrow() const {
        const u32 ticket = counters.add(borrowed.length, 1u);
        const u32 spare = counters.get(free.length);
        const u32 slot =
            ticket < spare ? free.at(spare - 1u - ticket) : counters.get(extent) + (ticket - spare);
        if (slot >= capacity) return none;
        borrowed.items[ticket] = slot;
        return slot;
    }

    CAIRN_INLINE u32 needed() const {
        return counters.get(extent) - counters.get(free.length) + counters.get(borrowed.length);
    }

    CAIRN_INLINE void commit() const {
        const u32 spare = counters.get(free.length);
        const u32 wanted = counters.get(borrowed.length);
        const u32 reused = min(spare, wanted);
        counters.set(free.length, spare - reused);
        counters.add(extent, wanted - reused);
    }
};

}  // namespace cairn::core
