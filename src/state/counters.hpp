/// Every count that a step keeps on the device, in one array that the host reads back in one piece.
#pragma once

#include "geometry/pair_kind.hpp"
#include "kernel/atomic.hpp"
#include "state/tuning.hpp"

namespace cairn::core {

/// Indices into the array. Those that are followed by a gap start a run of counters.
namespace counter {

/// Set when a step ran out of room. Until the host clears it, every queued step and edit does nothing.
constexpr u32 halted = 0;
constexpr u32 body_slots = 1;
constexpr u32 active_bodies = 2;
constexpr u32 moved_colliders = 3;
constexpr u32 pair_slots = 4;
constexpr u32 free_pairs = 5;
constexpr u32 active_pairs = 6;
constexpr u32 contact_slots = 7;
constexpr u32 free_contacts = 8;
constexpr u32 active_contacts = 9;
constexpr u32 wake_requests = 10;
constexpr u32 relist_wanted = 11;
constexpr u32 scan_wanted = 12;  ///< A list was too long for one thread to walk.
constexpr u32 digest = 13;       ///< Two words.
constexpr u32 awake_tally = 15;
constexpr u32 joint_slots = 16;
constexpr u32 active_joints = 17;
constexpr u32 selected = 18;
constexpr u32 step_length = 19;  ///< The bits of dt, for kernels that have no binding left.
/// These four count from when events were last taken.
constexpr u32 steps_begun = 20;
constexpr u32 events = 21;
constexpr u32 first_lost_step = 22;  ///< Inverted, so that zero means none.
constexpr u32 last_lost_step = 23;
constexpr u32 stirred_bodies = 24;
constexpr u32 scanning = 25;
constexpr u32 relisted = 26;  ///< How many bodies, pairs, contacts and joints to look at.
constexpr u32 steps = 30;     ///< Two words.
/// Only an ensemble heeds these three.
constexpr u32 failure = 32;
constexpr u32 room_needed = 33;
constexpr u32 lull_wanted = 34;
constexpr u32 articulation_slots = 35;

/// From here on, each step starts at zero.
constexpr u32 first_per_step = 36;
constexpr u32 new_pairs = first_per_step;
constexpr u32 lost_pairs = new_pairs + 1;
constexpr u32 new_contacts = lost_pairs + 1;
constexpr u32 split_bodies = new_contacts + 1;
constexpr u32 drowsy_bodies = split_bodies + 1;
constexpr u32 relay_round = drowsy_bodies + 1;
constexpr u32 braced_bodies = relay_round + 1;
constexpr u32 astray_articulations = braced_bodies + 1;
constexpr u32 awake_articulations = astray_articulations + 1;
constexpr u32 internal_contacts = awake_articulations + 1;
constexpr u32 shared_contacts = internal_contacts + 1;
constexpr u32 shared_joints = shared_contacts + 1;
constexpr u32 shared_colors = shared_joints + 1;  ///< A bit for each that those two have.
constexpr u32 bodies_underfoot = shared_colors + 1;
constexpr u32 sdf_pairs = bodies_underfoot + 1;
constexpr u32 struck_breakables = sdf_pairs + 1;
constexpr u32 any_fracture = struck_breakables + 1;
constexpr u32 repaid_bodies = any_fracture + 1;
constexpr u32 uncolored_contacts = repaid_bodies + 1;
constexpr u32 uncolored_joints = uncolored_contacts + 2;
constexpr u32 doubtful_contacts = uncolored_joints + 2;
constexpr u32 swept_bodies = doubtful_contacts + 1;
constexpr u32 approaching_pairs = swept_bodies + 2;
constexpr u32 worn_pairs = approaching_pairs + pair_kind_count + 1;
constexpr u32 contact_buckets = worn_pairs + pair_kind_count;
constexpr u32 joint_buckets = contact_buckets + bucket_count;
constexpr u32 count = joint_buckets + bucket_count;

}  // namespace counter

/// In the order of `cairn::Failure`.
enum class Fault : u32 { None, NotFinite, OutOfPairs, OutOfContacts };

struct Counters {
    Span<Atomic> words;

    CAIRN_INLINE u32 get(u32 index) const { return settled(words[index]); }
    CAIRN_INLINE void set(u32 index, u32 value) const { atomic_store(words[index], value); }
    CAIRN_INLINE u32 add(u32 index, u32 amount) const { return atomic_add(words[index], amount); }

    /// Sets a flag without making its cache line bounce between threads.
    CAIRN_INLINE void raise(u32 index) const {
        if (atomic_load(words[index]) == 0u) set(index, 1u);
    }

    CAIRN_INLINE void fail(Fault fault) const { set(counter::failure, u32(fault)); }

    CAIRN_INLINE void count_step() const {
        add(counter::steps_begun, 1u);
        if (add(counter::steps, 1u) == none) add(counter::steps + 1u, 1u);
    }

    CAIRN_INLINE float step_length() const { return float_of(get(counter::step_length)); }

    /// What every kernel's size goes through, so that a halt stops them all.
    CAIRN_INLINE u32 unless_halted(u32 size) const { return get(counter::halted) != 0u ? 0u : size; }
    CAIRN_INLINE u32 size(u32 index) const { return unless_halted(get(index)); }
};

struct ClearCounters {
    Counters counters;
    u32 first;
    u32 count;

    CAIRN_KERNEL u32 size() const { return counters.unless_halted(count); }
    CAIRN_KERNEL void operator()(u32 i) const { counters.set(first + i, 0u); }
};

}  // namespace cairn::core
