#pragma once

#include <cairn/body.hpp>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "device/device.hpp"
#include "geometry/packing.hpp"
#include "geometry/shape.hpp"
#include "world/range_allocator.hpp"

namespace cairn::core {

/// The first cell of a shape's geometry, which stays on the device while a copy of this exists.
using GeometryLease = std::shared_ptr<const u32>;

/// Keeps one copy of each on the device, whichever worlds and checkpoints use it. It must outlive its leases.
class GeometryStore {
public:
    /// Where a batch's new geometry would go. Making a plan changes nothing.
    struct Plan {
        struct Addition {
            const void* key;
            std::shared_ptr<const void> owner;
            std::span<const std::byte> bytes{};  ///< Those of `cells`, or a part's own.
            std::vector<GeometryCell> cells{};
            std::vector<const void*> parts{};
        };
        RangeAllocator ranges;
        std::vector<Addition> additions;  ///< Each comes after its parts.
        std::unordered_map<const void*, u32> first_cells;
    };

    GeometryStore() = default;
    GeometryStore(const GeometryStore&) = delete;
    GeometryStore& operator=(const GeometryStore&) = delete;

    [[nodiscard]] Plan plan(std::span<const cairn::Shape> shapes,
                            std::span<const GeometryPart> parts = {}) const;
    /// Returns the only leases of the additions.
    [[nodiscard]] std::vector<GeometryLease> carry_out(Plan plan, Device& device, Geometry geometry);

    /// Null for a shape without geometry. Any other must have a lease already.
    GeometryLease lease_for_collider(const cairn::Shape& shape);
    /// By the key of a shape or a part.
    GeometryLease lease_for_steps(const void* key);
    GeometryLease lease_for_query(const cairn::Shape& shape) {
        return entries_.at(geometry_key(shape)).lease.lock();
    }

    /// Frees cells without a lease once the steps that may read them, up to the next, have finished.
    void collect(std::uint64_t steps_submitted, std::uint64_t steps_finished);

private:
    struct Entry {
        std::shared_ptr<const void> owner;  ///< Held, so that no other can come to have its key.
        u32 first_cell;
        u32 cell_count;
        std::weak_ptr<const u32> lease{};
        std::vector<GeometryLease> parts{};
        bool read_by_steps = false;
    };
    struct Retired {
        u32 first_cell;
        u32 cell_count;
        std::uint64_t step;  ///< Zero until `collect` has seen it.
    };

    void retire(const void* key);

    RangeAllocator ranges_;
    std::unordered_map<const void*, Entry> entries_;
    std::deque<Retired> retired_;
};

}  // namespace cairn::core
