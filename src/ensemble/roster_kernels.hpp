/// Decides on the device which worlds take a step, and keeps track of how they fare. Most of these kernels
/// have one item in each world.
#pragma once

#include "state/contacts.hpp"
#include "state/features.hpp"
#include "state/step_parameters.hpp"

namespace cairn::core {

/// A count, and then world numbers in no order.
struct WorldList {
    Span<Atomic> words;

    CAIRN_INLINE void push(u32 world) const { atomic_store(words[1u + atomic_add(words[0u], 1u)], world); }
    CAIRN_INLINE void clear() const { atomic_store(words[0u], 0u); }
};

struct StepLists {
    WorldList stepping;
    WorldList lulled;      ///< Those of them in which some body has been told to sleep.
    WorldList drowsy;      ///< Those that end the step with a search for islands that can sleep.
    WorldList overflowed;  ///< Those that ran out of room in it.
};

/// The world that a kernel runs in, and tables with a word for each world.
struct Member {
    Span<u32> own_number;
    Counters counters;
    Span<u32> steps, failures, active;

    CAIRN_INLINE u32 number() const { return own_number[0u]; }
    /// Unlike `Counters::get`, it sees what this kernel has written.
    CAIRN_INLINE u32 current(u32 index) const { return atomic_load(counters.words[index]); }

    CAIRN_INLINE void publish_status() const {
        steps[number()] = current(counter::steps);
        failures[number()] = current(counter::failure);
    }
};

struct AddToNumber {
    Span<u32> number;
    u32 amount;

    CAIRN_KERNEL u32 size() const { return 1u; }
    CAIRN_KERNEL void operator()(u32 /*item*/) const { number[0u] += amount; }
};

/// Takes up to four, and may be given one twice.
struct EmptyLists {
    WorldList a, b, c, d;

    CAIRN_KERNEL u32 size() const { return 1u; }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        a.clear();
        b.clear();
        c.clear();
        d.clear();
    }
};

/// Lists the world for the step, unless it has failed or the step would only count itself.
struct Enroll {
    Member world;
    Span<StepSettings> settings;
    StepLists lists;

    CAIRN_KERNEL u32 size() const { return 1u; }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        const bool sound = world.counters.get(counter::failure) == 0u;
        const bool active = sound && has_work();
        world.active[world.number()] = u32(active);
        if (active) {
            lists.stepping.push(world.number());
            if (world.counters.get(counter::lull_wanted) != 0u && has(settings[0u].features, feature::sleep))
                lists.lulled.push(world.number());
            return;
        }
        if (sound) {
            world.counters.count_step();
            world.counters.set(counter::lull_wanted, 0u);
        }
        world.publish_status();
    }

    CAIRN_INLINE bool has_work() const {
        const Counters& c = world.counters;
        // These look for themselves whether they have been told to move.
        const u32 controllers = settings[0u].features & (feature::vehicles | feature::characters |
                                                         feature::deformables | feature::continuum);
        return (controllers | c.get(counter::active_bodies) | c.get(counter::active_pairs) |
                c.get(counter::active_contacts) | c.get(counter::active_joints) |
                c.get(counter::moved_colliders) | c.get(counter::wake_requests) |
                c.get(counter::stirred_bodies) | c.get(counter::relist_wanted) |
                c.get(counter::scan_wanted)) != 0u;
    }
};

/// A world that halted has changed nothing. It fails, but takes edits again, and the host may pardon it.
struct CloseStep {
    Member world;
    Span<StepSettings> settings;
    Pool pairs, contacts;
    StepLists lists;

    CAIRN_KERNEL u32 size() const { return 1u; }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        const Counters& counters = world.counters;
        if (counters.get(counter::halted) != 0u) {
            const bool for_pairs = pairs.needed() > pairs.capacity;
            counters.fail(for_pairs ? Fault::OutOfPairs : Fault::OutOfContacts);
            counters.set(counter::room_needed, for_pairs ? pairs.needed() : contacts.needed());
            counters.set(counter::halted, 0u);
            lists.overflowed.push(world.number());
        } else {
            counters.set(counter::lull_wanted, 0u);
            if (counters.get(counter::steps) % steps_between_sleep_checks == 0u &&
                has(settings[0u].features, feature::sleep))
                lists.drowsy.push(world.number());
        }
        world.publish_status();
    }
};

struct Pardon {
    Counters counters;

    CAIRN_KERNEL u32 size() const { return 1u; }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        counters.fail(Fault::None);
        counters.set(counter::room_needed, 0u);
    }
};

/// Turns a mask into a list of worlds, and one of moves from their starts. An item is a world.
struct ChooseMasked {
    Span<u32> mask;
    Span<u32> start_of;
    Span<u32> resets;
    WorldList chosen;
    Span<Atomic> moves;
    u32 worlds;

    static constexpr u32 cpu_grain = 8192;

    CAIRN_KERNEL u32 size() const { return worlds; }

    CAIRN_KERNEL void operator()(u32 world) const {
        if (mask[world] == 0u) return;
        mask[world] = 0u;
        resets[world] += 1u;
        chosen.push(world);
        const u32 place = atomic_add(moves[0u], 1u);
        atomic_store(moves[1u + 2u * place], world);
        atomic_store(moves[2u + 2u * place], start_of[world]);
    }
};

struct PublishStatus {
    Member world;

    CAIRN_KERNEL u32 size() const { return 1u; }
    CAIRN_KERNEL void operator()(u32 /*item*/) const { world.publish_status(); }
};

struct alignas(16) WorldReport {
    u32 steps[2];
    u32 digest[2];  ///< This and the next are as a pass before the report left them.
    u32 awake_bodies;
    u32 failure, room_needed, active;
    u32 pairs, contacts;
    u32 has_events;
    u32 padding;
};

struct ReportWorld {
    Member world;
    Span<WorldReport> reports;

    CAIRN_KERNEL u32 size() const { return 1u; }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        const Counters& c = world.counters;
        reports[world.number()] = {{c.get(counter::steps), c.get(counter::steps + 1u)},
                                   {c.get(counter::digest), c.get(counter::digest + 1u)},
                                   c.get(counter::awake_tally),
                                   c.get(counter::failure),
                                   c.get(counter::room_needed),
                                   world.active[world.number()],
                                   c.get(counter::pair_slots) - c.get(counter::free_pairs),
                                   c.get(counter::contact_slots) - c.get(counter::free_contacts),
                                   u32(c.get(counter::events) != 0u),
                                   0u};
    }
};

}  // namespace cairn::core
