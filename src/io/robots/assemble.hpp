#pragma once

#include "io/robots/robot.hpp"

namespace cairn::robots {

/// Makes a node of each link, a body of each set of welded links, and an articulation of each tree of joints.
SceneDesc assemble(Robot robot);

}  // namespace cairn::robots
