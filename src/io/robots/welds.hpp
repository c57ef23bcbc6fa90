/// Which links make one body.
#pragma once

#include "io/robots/robot.hpp"

namespace cairn::robots {

/// Where a link stands among the bodies. A body goes by its head, the link that the others are welded to.
struct Weld {
    std::size_t head = 0;
    Frame in_head{}, in_world{};
    bool is_static = true;
    std::size_t root = 0;  ///< The head of the first body of its tree of joints.
};

/// One for each link. What is welded to the world joins it, but for a base: a child of the world that bears
/// joints is a static body of its own, and their root.
std::vector<Weld> find_welds(const Robot& robot);

/// Whether joints hang from the link, or from one that is welded to it.
std::vector<bool> find_bearers(const Robot& robot);

}  // namespace cairn::robots
