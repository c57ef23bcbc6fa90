/// The order in which elements are solved, which is the same on every device.
///
/// The particles are cut into *patches* that fit a cache, and each patch takes the elements that lie wholly
/// in it. Those left over are cut up anew, at other angles, in the next *phase*. The patches of a phase share
/// no particle, so each gets a CPU thread or a group of GPU threads. Within one, elements are coloured into
/// *batches* that share none.
#pragma once

#include "deformable/cooking/draft.hpp"

namespace cairn::core::cooking {

/// Orders the items so that each run of `run` lies close together, and longer runs too.
void order_by_place(std::span<u32> items, std::span<const Vector> places, u32 run);

/// Appends the phases, patches, batches and elements of mesh_tables.hpp.
void add_patches(const Draft& draft, std::vector<GeometryCell>& cells, MeshTables& tables);

}  // namespace cairn::core::cooking
