/// Which parts collide: MuJoCo's rules, put in terms of joints, ignored pairs and filters.
#pragma once

#include <set>

#include "io/robots/robot.hpp"
#include "io/robots/welds.hpp"

namespace cairn::robots {

struct ContactPlan {
    /// Bodies of one tree that do not collide, by their heads, with the lesser first.
    std::set<IndexPair> apart{};
    std::vector<Filter> filters{};
    std::vector<std::uint32_t> part_filters{};
};

ContactPlan plan_contacts(const Robot& robot, const std::vector<Weld>& welds, Notices& notices);

}  // namespace cairn::robots
