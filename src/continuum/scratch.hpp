/// The scratch of particles, wind and heat.
#pragma once

#include "state/lists.hpp"

namespace cairn::core {

struct NodeTrial;
struct Proxy;
struct Vec4;

struct GridScratch {
    Counters tallies;        ///< Their own: see `tally` in records.hpp.
    Span<Atomic> bin_words;  ///< A hash table, which is empty between parts.
    u32 bin_mask;
    List bins;
    Span<u32> berths;  ///< By mote: its bin, and its rank there.
    Span<u32> order;
    Span<u32> tile_words;
    Span<u32> node_words;
    Span<NodeTrial> trials;
    Span<Vec4> flows;  ///< The velocity at each node, and how full it is there.
    List touched_nodes;
    List strays;  ///< Motes that may meet a collider.
};

struct WindScratch {
    Span<u32> covers;      ///< By cell: see wind/obstacles.hpp.
    Span<u32> pushes;      ///< By cell: the momentum that its body has taken in this step.
    Span<u32> velocities;  ///< By cell, in m/s.
    Span<Atomic> sums;     ///< By body.
};

struct ContinuumScratch {
    GridScratch grid;
    List bodies;  ///< Those that a mote may meet in this step.
    Span<Proxy> proxies;
    Span<Atomic> body_words;
    Span<Atomic> shoves;
    Span<u32> yields;  ///< By body: the change of its velocity in this part.
    WindScratch wind;
    Span<u32> fiber_gains;  ///< By particle of a deformable: see heat/fibers.hpp.
};

}  // namespace cairn::core
