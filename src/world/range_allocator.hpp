#pragma once

#include <map>
#include <utility>
#include <vector>

#include "kernel/base.hpp"

namespace cairn::core {

/// Hands out ranges of an array, first fit.
class RangeAllocator {
public:
    u32 take(u32 count);
    void give_back(u32 first, u32 count);
    /// Becomes one that has handed out these ranges, each a first and a count. Returns false if they overlap.
    [[nodiscard]] bool retrace(std::vector<std::pair<u32, u32>> ranges);
    [[nodiscard]] u32 extent() const { return extent_; }
    [[nodiscard]] u32 extent_after(u32 count) const;

private:
    u32 extent_ = 0;
    std::map<u32, u32> gaps_;  ///< From first to count. No two are adjacent, and none ends the array.
};

}  // namespace cairn::core
