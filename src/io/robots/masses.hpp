/// The mass of links, and of the bodies that they make.
#pragma once

#include "io/robots/robot.hpp"
#include "io/robots/welds.hpp"

namespace cairn::robots {

/// For a body between two joints, which an articulation carries along.
inline constexpr MassDesc massless{1e-9f, Vec3{}, Vec3{1e-12f, 1e-12f, 1e-12f}};

/// The same in the frame's parent.
Inertia operator*(const Frame& frame, const Inertia& inertia);
Inertia operator+(const Inertia& a, const Inertia& b);

/// Gives each link the nearest inertia that a body can have, with a notice. Throws for a negative mass.
void mend_inertias(Robot& robot);

/// One for each link, which counts if that is the head of a dynamic body.
std::vector<NodeBody> weigh_bodies(const Robot& robot, const std::vector<Weld>& welds, Notices& notices);

}  // namespace cairn::robots
