/// What OpenUSD's physics parser finds in a stage. It is in the stage's units, and in degrees.
#pragma once

#include <cfloat>
// It uses FLT_MAX, and does not include that.
#include <pxr/usd/usdPhysics/parseDesc.h>

#include <memory>

#include "io/usd/reading.hpp"

namespace cairn::usd {

/// Each list is in the order of the stage's prims.
struct Parsed {
    std::vector<UsdPhysicsSceneDesc> scenes{};
    std::vector<UsdPhysicsRigidBodyDesc> bodies{};
    std::vector<UsdPhysicsShapeDesc> shapes{};  ///< Without their sizes, in which the parser has the scale.
    std::vector<std::shared_ptr<const UsdPhysicsJointDesc>> joints{};
    std::vector<UsdPhysicsArticulationDesc> articulations{};
    std::vector<UsdPhysicsCollisionGroupDesc> groups{};
};

Parsed parse_physics(const Reading& in, const std::vector<UsdPrim>& prims);

}  // namespace cairn::usd
