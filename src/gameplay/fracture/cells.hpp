#pragma once

#include <span>

#include "gameplay/fracture/polyhedron.hpp"

namespace cairn::core::cooking {

/// What one solid has of one cell. The name of each of its cuts is the neighbouring cell.
struct Shard {
    Polyhedron shape;
    u32 cell, solid;
};

/// Shards of one cell that hang together.
using Chunk = std::vector<Shard>;

/// Cuts the solids along the Voronoi diagram of the sites.
std::vector<Chunk> cut_into_cells(std::span<const Polyhedron> solids, std::span<const Vector> sites);

}  // namespace cairn::core::cooking
