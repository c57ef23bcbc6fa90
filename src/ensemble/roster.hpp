#pragma once

#include <span>
#include <vector>

#include "ensemble/roster_kernels.hpp"
#include "world/device_array.hpp"

namespace cairn::core {

/// A list of worlds that kernels fill.
class DeviceList {
public:
    DeviceList(Device& device, std::size_t words) : words_(device, "a list of worlds") {
        words_.reserve(1 + words);
    }

    [[nodiscard]] WorldList view() const { return {words_.span()}; }
    [[nodiscard]] Span<u32> words() const { return {reinterpret_cast<u32*>(words_.span().data)}; }

private:
    DeviceArray<Atomic> words_;
};

/// Which worlds an ensemble has, which of them are paused, and how each fares.
class Roster {
public:
    Roster(Device& device, const Storage& storage);

    [[nodiscard]] u32 size() const { return storage_.worlds(); }
    [[nodiscard]] Member member() const;

    [[nodiscard]] bool is_paused(u32 world) const { return paused_[world]; }
    void set_paused(u32 world, bool paused);

    [[nodiscard]] Worlds all() const;
    /// Those that are not paused. `expected` is a power of two, or their number if all run.
    [[nodiscard]] Worlds running();
    [[nodiscard]] Worlds listed(const DeviceList& list, u32 expected) const;

    /// Adds a report on each world to the pass, runs it, and waits for those of so many from `first` on.
    std::vector<WorldReport> report(Pass& pass, u32 first, u32 count) const;

private:
    void number_worlds() const;

    Device& device_;
    const Storage& storage_;
    std::vector<bool> paused_;
    u32 running_count_ = none;  ///< `none` while the list on the device is out of date.
    DeviceArray<u32> all_{device_, "all worlds"};
    DeviceArray<u32> running_{device_, "running worlds"};
    DeviceArray<u32> steps_{device_, "worlds' steps"};
    DeviceArray<u32> failures_{device_, "worlds' failures"};
    DeviceArray<u32> active_{device_, "active worlds"};
    DeviceArray<WorldReport> reports_{device_, "worlds' reports"};
};

/// The numbers below `count`.
std::vector<u32> every_world(u32 count);

}  // namespace cairn::core
