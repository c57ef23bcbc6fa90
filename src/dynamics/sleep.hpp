/// Bodies that touch or are jointed form an island, which falls asleep and wakes as one.
#pragma once

#include "state/constraints.hpp"
#include "state/events.hpp"
#include "state/islands.hpp"

namespace cairn::core {

CAIRN_INLINE bool is_moving_freely(const Bodies& bodies, u32 body) {
    return has(bodies.flags(body), body_flag::awake | body_flag::dynamic);
}

CAIRN_INLINE bool is_drowsy(const Bodies& bodies, u32 body) {
    return float_of(atomic_load(bodies.rest_time[body])) >= time_to_sleep ||
           has(bodies.flags(body), body_flag::lulled);
}

/// Islands are only searched for if some body has rested for long enough.
CAIRN_INLINE u32 if_any_drowsy(const Bodies& bodies, u32 size) {
    return bodies.counters.get(counter::drowsy_bodies) != 0u ? size : 0u;
}

struct BeginIslands {
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = bodies.active.at(i);
        if (!is_moving_freely(bodies, body)) return;
        atomic_store(bodies.island[body], body);
        if (has(bodies.flags(body), body_flag::island_restless))
            bodies.lower(body, body_flag::island_restless);
        if (is_drowsy(bodies, body)) bodies.counters.raise(counter::drowsy_bodies);
    }
};

struct JoinIslands {
    Bodies bodies;
    Constraints constraints;

    CAIRN_KERNEL u32 size() const { return if_any_drowsy(bodies, constraints.active.size()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = constraints.active.at(i);
        if (!has(constraints.status[slot], constraint_status::solved)) return;
        const u32 a = constraints.ends[slot].a;
        const u32 b = constraints.ends[slot].b;
        if (bodies.is_dynamic(a) && bodies.is_dynamic(b)) {
            join_islands(bodies, a, b);
        } else if (bodies.is_awake(a) && bodies.is_awake(b)) {
            // A kinematic body on the move keeps what it touches awake, however slow it is.
            bodies.raise(bodies.is_dynamic(a) ? a : b, body_flag::island_restless);
        }
    }
};

struct MarkRestlessIslands {
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return if_any_drowsy(bodies, bodies.active.size()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = bodies.active.at(i);
        if (!is_moving_freely(bodies, body)) return;
        if (is_drowsy(bodies, body) && !has(bodies.flags(body), body_flag::island_restless)) return;
        const u32 root = island_root(bodies, body);
        if (!has(bodies.flags(root), body_flag::island_restless))
            bodies.raise(root, body_flag::island_restless);
    }
};

struct PutIslandsToSleep {
    Bodies bodies;
    EventLog events;

    CAIRN_KERNEL u32 size() const { return if_any_drowsy(bodies, bodies.active.size()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = bodies.active.at(i);
        if (!is_moving_freely(bodies, body)) return;
        if (has(bodies.flags(island_root(bodies, body)), body_flag::island_restless)) return;
        bodies.lower(body, body_flag::awake);
        bodies.velocity(body) = no_motion();
        events.note_sleep(bodies, body, EventPhase::Begin);
        bodies.counters.raise(counter::relist_wanted);
    }
};

struct MarkWokenIslands {
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return bodies.wake_requests.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        bodies.raise(island_root(bodies, bodies.wake_requests.at(i)), body_flag::island_woken);
        bodies.counters.raise(counter::relist_wanted);
    }
};

struct WakeIslands {
    Bodies bodies;
    EventLog events;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const {
        return bodies.wake_requests.size() != 0u ? bodies.counters.get(counter::body_slots) : 0u;
    }

    CAIRN_KERNEL void operator()(u32 body) const {
        if (!is_asleep(bodies.flags(body))) return;
        if (!has(bodies.flags(island_root(bodies, body)), body_flag::island_woken)) return;
        bodies.raise(body, body_flag::awake);
        atomic_store(bodies.rest_time[body], 0u);
        events.note_sleep(bodies, body, EventPhase::End);
    }
};

}  // namespace cairn::core
