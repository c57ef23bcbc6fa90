#include "world/range_allocator.hpp"

#include <algorithm>
#include <utility>

namespace cairn::core {

u32 RangeAllocator::take(u32 count) {
    const auto gap = std::ranges::find_if(gaps_, [&](const auto& range) { return range.second >= count; });
    if (gap == gaps_.end()) return std::exchange(extent_, extent_ + count);
    const auto [first, size] = *gap;
    gaps_.erase(gap);
    if (size > count) gaps_[first + count] = size - count;
    return first;
}

void RangeAllocator::give_back(u32 first, u32 count) {
    if (const auto after = gaps_.find(first + count); after != gaps_.end()) {
        count += after->second;
        gaps_.erase(after);
    }
    if (auto before = gaps_.lower_bound(first); before != gaps_.begin()) {
        --before;
        if (before->first + before->second == first) {
            first = before->first;
            count += before->second;
            gaps_.erase(before);
        }
    }
    if (first + count == extent_) {
        extent_ = first;
    } else {
        gaps_[first] = count;
    }
}

u32 RangeAllocator::extent_after(u32 count) const {
    const bool fits = std::ranges::any_of(gaps_, [&](const auto& range) { return range.second >= count; });
    return fits ? extent_ : extent_ + count;
}

bool RangeAllocator::retrace(std::vector<std::pair<u32, u32>> ranges) {
    std::ranges::sort(ranges);
    *this = {};
    for (const auto& [first, count] : ranges) {
        if (first < extent_) return false;
        if (first > extent_) gaps_[extent_] = first - extent_;
        extent_ = first + count;
    }
    return true;
}

}  // namespace cairn::core
