/// Articulations on the device. Their links are bodies, and the joints of their trees are joints.
#pragma once

#include "state/joints.hpp"

namespace cairn::core {

struct Articulations {
    Span<u32> addresses;  ///< By id: that of its skeleton, or `none`.
    List astray;          ///< Leaders, some of which may since have ceased to be.

    CAIRN_INLINE u32 slots() const { return astray.counters.get(counter::articulation_slots); }

    /// Has the link's articulation aligned before the next step. `doubts` may be `placed` and `pushed`.
    CAIRN_INLINE void disturb(const Bodies& bodies, u32 link, u32 doubts) const {
        bodies.raise(link, doubts);
        const u32 leader = bodies.links.leader(link);
        if (!has(bodies.raise(leader, body_flag::astray), body_flag::astray)) astray.push(leader);
    }
};

}  // namespace cairn::core
