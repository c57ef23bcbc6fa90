/// What the arrays of state/continuum.hpp and scratch.hpp hold.
#pragma once

#include "continuum/table.hpp"
#include "deformable/records.hpp"
#include "kernel/vec4.hpp"

namespace cairn::core {

/// A material point. To users it is a particle, but here that word belongs to the deformables.
struct alignas(16) Mote {
    Vec3 position;
    float mass;  ///< Zero if the slot is free.
    Vec3 velocity;
    u32 substance;
    Mat3 affine;              ///< The gradient of the velocity around it, per cell.
    Symmetric<float> strain;  ///< The elastic (F Fᵀ - I) / 2.
    float swell;              ///< A gain of volume: all of a liquid's, and the plastic part of the others'.
};

struct alignas(16) Warmth {
    float temperature;
    float latent_heat;  ///< J/kg
    float residue;      ///< The J/kg that rounding has kept out of the temperature.
    u32 group;
};

/// An emitter. For any other group, `count` is zero.
struct Nozzle {
    Vec3 position;
    u32 first;
    Vec3 velocity;
    u32 count;
    float radius;
    float rate;  ///< Particles in a second.
    float mass, temperature;
    u32 substance, recycles;
    u32 padding[2];
};

struct NozzleMemory {
    float owed;  ///< The part of a particle that has yet to leave.
    u32 next;    ///< Its place in the group. It equals the count once all have left, until one is recycled.
    u32 serial;  ///< Of the same, wrapping round.
    u32 padding[5];
};

struct GroupRecord {
    Nozzle nozzle;
    NozzleMemory memory;
};

/// What the air does to a body that the lattice resolves. See wind/loads.hpp.
struct WindLoad {
    Vec3 force, torque;
    u32 generation;  ///< Of the body that it was for.
    u32 padding;
};

/// A node before bodies have given way. See particles/coupling.hpp, where `hold` is K.
struct alignas(16) NodeTrial {
    Vec3 velocity;
    float fill;
    Symmetric<float> hold;
    u32 body;
    u32 is_near;  ///< Whether its motes may meet a collider.
    Vec3 relative;
    float mass;
};

/// More indices into `ContinuumScratch::tallies`. They start afresh in each part.
namespace tally {
constexpr u32 bins = count;
constexpr u32 tiles = bins + 1;
constexpr u32 ordered = tiles + 1;
constexpr u32 touched_nodes = ordered + 1;
constexpr u32 strays = touched_nodes + 1;
constexpr u32 crowded_bins = strays + 1;  ///< Seven: those with at least 1, 2, 4 and so on to 64 motes.
constexpr u32 continuum_count = crowded_bins + 7;
}  // namespace tally

/// A *bin* holds the motes whose nearest nodes are in one block of 4³. Its *tile* has all 6³ that they reach.
constexpr u32 tile_width = 6;
constexpr u32 tile_nodes = tile_width * tile_width * tile_width;

namespace bin_word {
constexpr u32 key = 0;
constexpr u32 motes = 1;
constexpr u32 tile = 2;  ///< One more than it, or zero.
constexpr u32 near = 3;  ///< Whether a collider is.
constexpr u32 count = 4;
}  // namespace bin_word

namespace tile_word {
constexpr u32 bin = 0;
constexpr u32 start = 1;      ///< Of its motes in the order.
constexpr u32 neighbors = 2;  ///< 27 tiles, or `none`.
constexpr u32 count = 29;
}  // namespace tile_word

/// All but the last are a tile's own sums. Their count is odd, which spreads them over a GPU's banks.
namespace node_word {
constexpr u32 momentum = 0;  ///< Three.
constexpr u32 mass = 3;
/// Three: of the mass about the node. These and the next two are zero unless a collider is near.
constexpr u32 moment = 4;
constexpr u32 friction = 7;
constexpr u32 pressure = 8;
constexpr u32 volume = 9;
constexpr u32 leader = 10;  ///< Of the copies of a node in several tiles, the one that is solved.
constexpr u32 count = 11;
}  // namespace node_word

/// Nine vectors in fixed point: the nodes' impulse on a body, and their inertia as it feels that.
constexpr u32 words_per_shove = 54;
/// Two: the same of the air's momentum.
constexpr u32 words_per_gust = 12;
/// The heat that each ply gains by conduction, and the point's share of its neighbours' flames.
constexpr u32 words_per_fiber_gain = strand_plies + 1;

/// There are never more bins with 64 motes than this.
CAIRN_INLINE u32 tiles_for(u32 motes) { return min(motes, 256u + motes / 64u); }

constexpr u32 lattice_directions = 19;

/// From one direction's populations to the next's. It leaves room for the last lanes to overrun, and is an
/// odd number of 128 bytes, or all directions would contend for the same few places in a cache.
CAIRN_INLINE u32 lattice_stride(u32 cells) { return cells == 0u ? 0u : 32u * ((cells / 32u + 2u) | 1u); }

}  // namespace cairn::core
