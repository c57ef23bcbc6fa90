#pragma once

#include "io/usd/parsed.hpp"

namespace cairn::usd {

struct AxialJoint {
    JointType type{};
    std::size_t axis = 0;  ///< The one of USD's frames that is the type's X, with the others in their cycle.
    Passive passive{};
    std::vector<Actuator> actuators{};  ///< One for each drive on an axis that moves.
};

/// The simplest type that moves as the joint does, in SI units.
AxialJoint joint_type(Reading& in, const UsdPhysicsJointDesc& desc);

inline bool is_shut(const Freedom& freedom) { return freedom.limit.low == 0 && freedom.limit.high == 0; }

/// For "no limit", files have infinity, the largest float, or just a very large one.
float scaled_bound(float value, double unit);

}  // namespace cairn::usd
