#include "world/geometry_store.hpp"

#include <algorithm>
#include <utility>

namespace cairn::core {

GeometryStore::Plan GeometryStore::plan(std::span<const cairn::Shape> shapes) const {
    Plan plan = {ranges_, {}};
    for (const cairn::Shape& shape : shapes) {
        const void* key = geometry_key(shape);
        if (key == nullptr || entries_.contains(key) || plan.additions.contains(key)) continue;
        std::vector<GeometryCell> cells = pack_geometry(shape);
        const u32 first_cell = plan.ranges.take(u32(cells.size()));
        plan.additions[key] = {shape, first_cell, std::move(cells)};
    }
    return plan;
}

std::vector<GeometryLease> GeometryStore::carry_out(Plan plan, Device& device, Geometry geometry) {
    ranges_ = std::move(plan.ranges);
    std::vector<GeometryLease> leases;
    leases.reserve(plan.additions.size());
    for (const auto& [key, added] : plan.additions) {
        Entry& entry = entries_[key] = {added.shape, added.first_cell, u32(added.cells.size())};
        entry.lease =
            leases.emplace_back(&entry.first_cell, [this, retired = key](const u32*) { retire(retired); });
        device.write(geometry.data, added.first_cell * sizeof(GeometryCell),
                     std::as_bytes(std::span(added.cells)));
    }
    return leases;
}

GeometryLease GeometryStore::lease_for_collider(const cairn::Shape& shape) {
    const void* key = geometry_key(shape);
    if (key == nullptr) return nullptr;
    Entry& entry = entries_.at(key);
    entry.read_by_steps = true;
    return entry.lease.lock();
}

void GeometryStore::retire(const void* key) {
    const auto node = entries_.extract(key);
    const Entry& entry = node.mapped();
    if (entry.read_by_steps) {
        retired_.push_back({entry.first_cell, entry.cell_count, 0});
    } else {
        ranges_.give_back(entry.first_cell, entry.cell_count);
    }
}

void GeometryStore::collect(std::uint64_t steps_submitted, std::uint64_t steps_finished) {
    for (auto last = retired_.rbegin(); last != retired_.rend() && last->step == 0; ++last)
        last->step = steps_submitted + 1;
    for (; !retired_.empty() && retired_.front().step <= steps_finished; retired_.pop_front())
        ranges_.give_back(retired_.front().first_cell, retired_.front().cell_count);
}

}  // namespace cairn::core
