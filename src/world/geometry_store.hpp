#pragma once

#include <cairn/body.hpp>
#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "device/device.hpp"
#include "geometry/shape.hpp"

namespace cairn::core {

/// Hands out ranges of an array, first fit.
class RangeAllocator {
public:
    u32 take(u32 count);
    void give_back(u32 first, u32 count);
    [[nodiscard]] u32 extent() const { return extent_; }

private:
    u32 extent_ = 0;
    std::map<u32, u32> gaps_;  ///< From first to count. No two are adjacent, and none ends the array.
};

/// Keeps one copy of each hull, mesh and height field on the device for as long as a collider uses it.
class GeometryStore {
public:
    /// Where a batch's new geometry would go. Making a plan changes nothing.
    struct Plan {
        struct Addition {
            cairn::Shape shape;
            u32 first_cell;
            std::vector<GeometryCell> cells;
        };
        RangeAllocator ranges;
        std::unordered_map<const void*, Addition> additions;
    };

    [[nodiscard]] Plan plan(std::span<const BodyDesc> descs) const;
    void carry_out(Plan plan, Device& device, Geometry geometry);

    /// Counts one more user, and returns the first cell.
    u32 acquire(const void* key);
    /// Steps that are still queued may read the cells, so they stay until `step` has finished.
    void release(const void* key, std::uint64_t step);
    void collect(std::uint64_t steps_finished);

private:
    struct Entry {
        cairn::Shape shape;  ///< Held, so that no other can come to have its key.
        u32 first_cell;
        u32 cell_count;
        u32 users;
    };
    struct Retired {
        u32 first_cell;
        u32 cell_count;
        std::uint64_t step;
    };

    RangeAllocator ranges_;
    std::unordered_map<const void*, Entry> entries_;
    std::deque<Retired> retired_;
};

}  // namespace cairn::core
