#include "world/geometry_store.hpp"

#include <algorithm>
#include <utility>

#include "geometry/packing.hpp"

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

GeometryStore::Plan GeometryStore::plan(std::span<const BodyDesc> descs) const {
    Plan plan = {ranges_, {}};
    for (const BodyDesc& desc : descs) {
        for (const ColliderDesc& collider : desc.colliders) {
            const void* key = geometry_key(collider.shape);
            if (key == nullptr || entries_.contains(key) || plan.additions.contains(key)) continue;
            std::vector<GeometryCell> cells = pack_geometry(collider.shape);
            const u32 first_cell = plan.ranges.take(u32(cells.size()));
            plan.additions[key] = {collider.shape, first_cell, std::move(cells)};
        }
    }
    return plan;
}

void GeometryStore::carry_out(Plan plan, Device& device, Geometry geometry) {
    for (const auto& [key, added] : plan.additions) {
        device.write(geometry.data, added.first_cell * sizeof(GeometryCell),
                     std::as_bytes(std::span(added.cells)));
        entries_[key] = {added.shape, added.first_cell, u32(added.cells.size()), 0};
    }
    ranges_ = std::move(plan.ranges);
}

u32 GeometryStore::acquire(const void* key) {
    Entry& entry = entries_.at(key);
    ++entry.users;
    return entry.first_cell;
}

void GeometryStore::release(const void* key, std::uint64_t step) {
    Entry& entry = entries_.at(key);
    if (--entry.users != 0) return;
    retired_.insert(std::ranges::upper_bound(retired_, step, {}, &Retired::step),
                    {entry.first_cell, entry.cell_count, step});
    entries_.erase(key);
}

void GeometryStore::collect(std::uint64_t steps_finished) {
    for (; !retired_.empty() && retired_.front().step <= steps_finished; retired_.pop_front()) {
        ranges_.give_back(retired_.front().first_cell, retired_.front().cell_count);
    }
}

}  // namespace cairn::core
