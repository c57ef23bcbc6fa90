#include "world/geometry_store.hpp"

#include <algorithm>
#include <utility>

namespace cairn::core {

GeometryStore::Plan GeometryStore::plan(std::span<const cairn::Shape> shapes,
                                        std::span<const GeometryPart> parts) const {
    Plan plan = {ranges_, {}, {}};
    const auto first_cell_of = [&](const void* key) {
        if (const auto entry = entries_.find(key); entry != entries_.end()) return entry->second.first_cell;
        const auto planned = plan.first_cells.find(key);
        return planned != plan.first_cells.end() ? planned->second : none;
    };
    const auto add = [&](Plan::Addition addition) {
        const u32 first_cell = plan.ranges.take(u32(addition.bytes.size() / sizeof(GeometryCell)));
        plan.first_cells[addition.key] = first_cell;
        plan.additions.push_back(std::move(addition));
        return first_cell;
    };
    const auto place = [&](const GeometryPart& part) {
        const u32 known = first_cell_of(part.owner.get());
        return known != none ? known : add({part.owner.get(), part.owner, part.bytes});
    };
    for (const GeometryPart& part : parts) place(part);
    for (const cairn::Shape& shape : shapes) {
        const void* key = geometry_key(shape);
        if (key == nullptr || first_cell_of(key) != none) continue;
        Plan::Addition whole = {key, std::make_shared<cairn::Shape>(shape)};
        std::vector<u32> part_cells;
        for (const GeometryPart& part : geometry_parts(shape)) {
            part_cells.push_back(place(part));
            whole.parts.push_back(part.owner.get());
        }
        whole.cells = pack_geometry(shape, part_cells);
        whole.bytes = std::as_bytes(std::span(whole.cells));
        add(std::move(whole));
    }
    return plan;
}

std::vector<GeometryLease> GeometryStore::carry_out(Plan plan, Device& device, Geometry geometry) {
    ranges_ = std::move(plan.ranges);
    std::vector<GeometryLease> leases;
    leases.reserve(plan.additions.size());
    for (const Plan::Addition& added : plan.additions) {
        Entry& entry = entries_[added.key] = {added.owner, plan.first_cells.at(added.key),
                                              u32(added.bytes.size() / sizeof(GeometryCell))};
        entry.lease =
            leases.emplace_back(&entry.first_cell, [this, key = added.key](const u32*) { retire(key); });
        for (const void* part : added.parts) entry.parts.push_back(lease_for_steps(part));
        device.write(geometry.data, entry.first_cell * sizeof(GeometryCell), added.bytes);
    }
    return leases;
}

GeometryLease GeometryStore::lease_for_collider(const cairn::Shape& shape) {
    const void* key = geometry_key(shape);
    return key != nullptr ? lease_for_steps(key) : nullptr;
}

GeometryLease GeometryStore::lease_for_steps(const void* key) {
    Entry& entry = entries_.at(key);
    entry.read_by_steps = true;
    return entry.lease.lock();
}

void GeometryStore::retire(const void* key) {
    const auto node = entries_.extract(key);
    const Entry& entry = node.mapped();
    try {
        if (entry.read_by_steps) {
            retired_.push_back({entry.first_cell, entry.cell_count, 0});
        } else {
            ranges_.give_back(entry.first_cell, entry.cell_count);
        }
    } catch (const std::bad_alloc&) {
        // A lease ends in a destructor, which must not throw. Its cells merely go unused.
    }
}

void GeometryStore::collect(std::uint64_t steps_submitted, std::uint64_t steps_finished) {
    for (auto last = retired_.rbegin(); last != retired_.rend() && last->step == 0; ++last)
        last->step = steps_submitted + 1;
    for (; !retired_.empty() && retired_.front().step <= steps_finished; retired_.pop_front())
        ranges_.give_back(retired_.front().first_cell, retired_.front().cell_count);
}

}  // namespace cairn::core
