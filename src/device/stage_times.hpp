#pragma once

#include <cairn/world.hpp>
#include <string_view>
#include <vector>

namespace cairn::core {

/// Adds to a stage's total, or starts one at the end of the list.
inline void add_stage_time(std::vector<StageTime>& times, std::string_view stage, double milliseconds) {
    for (StageTime& time : times) {
        if (time.name == stage) {
            time.milliseconds += milliseconds;
            return;
        }
    }
    times.push_back({std::string(stage), milliseconds});
}

}  // namespace cairn::core
