/// Bodies that touch or are jointed form an island, which falls asleep and wakes as one.
#pragma once

#include "dynamics/active_sets.hpp"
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
            join_islands(bodies, a, b, false);
            return;
        }
        const u32 body = bodies.is_dynamic(a) ? a : b;
        // All branches of a fixed base sleep together.
        if (bodies.is_link(body)) join_islands(bodies, body, bodies.links.leader(body), false);
        // A kinematic body on the move keeps what it touches awake, however slow it is.
        if (bodies.is_awake(a) && bodies.is_awake(b)) bodies.raise(body, body_flag::island_restless);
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
        const u32 root = island_root(bodies, body);
        if (has(bodies.flags(root), body_flag::island_restless)) return;
        if (body != root) add_member(bodies, body, root);
        bodies.lower(body, body_flag::awake);
        bodies.velocity(body) = no_motion();
        if (bodies.is_link(body)) bodies.links.set_rates(body, splat(0.0f));
        events.note_sleep(bodies, body, EventPhase::Begin);
        bodies.counters.raise(counter::relist_wanted);
    }
};

CAIRN_INLINE void wake_body(const Bodies& bodies, const EventLog& events, u32 body) {
    bodies.raise(body, body_flag::awake);
    atomic_store(bodies.rest_time[body], 0u);
    events.note_sleep(bodies, body, EventPhase::End);
}

/// The first request to reach an island walks its members.
struct WakeIslands {
    Bodies bodies;
    EventLog events;
    Patience patience;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return bodies.wake_requests.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 root = island_root(bodies, bodies.wake_requests.at(i));
        if (has(bodies.raise(root, body_flag::island_woken), body_flag::island_woken)) return;

        u32 hops = patience.hops(bodies.counters, counter::body_slots);
        bodies.next_member[root] = none;
        for (u32 body = root; body != none; body = bodies.next_member[body]) {
            if (is_asleep(bodies.flags(body))) {
                wake_body(bodies, events, body);
                bodies.stir(body);
            }
            // Its own members come next.
            const u32 first = atomic_exchange(bodies.first_member[body], none);
            if (first == none) continue;
            u32 last = first;
            for (; patience.allows(bodies.counters, hops); last = bodies.next_member[last]) {
                if (bodies.next_member[last] == none) break;
            }
            if (hops == 0u) return;
            bodies.next_member[last] = bodies.next_member[body];
            bodies.next_member[body] = first;
        }
    }
};

/// Wakes what is left of the islands that were too large to walk.
struct WakeByScan {
    Bodies bodies;
    EventLog events;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const {
        return bodies.counters.get(counter::scan_wanted) != 0u ? bodies.counters.size(counter::body_slots)
                                                               : 0u;
    }

    CAIRN_KERNEL void operator()(u32 body) const {
        if (is_asleep(bodies.flags(body))) {
            if (!has(bodies.flags(island_root(bodies, body)), body_flag::island_woken)) return;
            wake_body(bodies, events, body);
        }
        atomic_store(bodies.first_member[body], none);
    }
};

}  // namespace cairn::core
