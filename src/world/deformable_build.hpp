#pragma once

#include "deformable/cooking/cooked.hpp"
#include "geometry/inside.hpp"
#include "world/deformable_registry.hpp"

namespace cairn::core {

/// Checks the description. It has yet to be given its places.
DeformableBuild build_deformable(const DeformableDesc& desc);
/// Null if it has none.
const Fibers* fibers_of(const DeformableDesc& desc);
/// For one that has leased its geometry.
DeformableBuild placed_build(const DeformableModel& model);

inline const CookedDeformable& cooked_of(const DeformableModel& model) {
    return *cooked_of(mesh_of(model.desc));
}

}  // namespace cairn::core
