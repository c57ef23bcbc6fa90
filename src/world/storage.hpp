#pragma once

#include <cairn/world.hpp>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "world/arrays.hpp"

namespace cairn::core {

struct Allocation {
    ArrayDeclaration declaration;
    void* buffer;
};

inline bool is_own_state(const ArrayDeclaration& array) { return array.role == Role::State && !array.shared; }

/// Owns the arrays of a host's worlds, and grows them. All of the worlds have the same room.
class Storage {
public:
    Storage(Device& device, const MemoryOptions& options, u32 worlds, float margin);
    ~Storage();
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    [[nodiscard]] const Arrays& arrays() const { return arrays_; }
    [[nodiscard]] const Capacities& capacities() const { return capacities_; }
    [[nodiscard]] std::span<const Allocation> allocations() const { return allocations_; }
    [[nodiscard]] const MemoryOptions& options() const { return options_; }
    [[nodiscard]] u32 worlds() const { return layout_.worlds; }
    [[nodiscard]] std::uint64_t bytes() const;
    /// Changes whenever the views in `arrays()` do.
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    /// Makes room for at least so much, with some to spare if that can be had.
    /// Throws `OutOfMemory`, and then has changed nothing.
    void reserve(Capacities needed);
    void set_margin(float margin);
    /// The gate is told each new total of bytes beforehand, and returns what stands in its way, or nothing.
    using Gate = std::function<std::string(std::uint64_t bytes)>;
    void set_gate(Gate gate) { gate_ = std::move(gate); }

    /// Copies a world's state arrays into `memory`, and returns views that the host can read.
    Arrays download(Device& world, std::vector<std::vector<GeometryCell>>& memory) const;

private:
    [[nodiscard]] Capacities with_estimates(Capacities room) const;
    [[nodiscard]] std::uint64_t bytes_of(const ArrayDeclaration& array) const;
    /// Returns what stood in the way, or nothing.
    std::string try_resize(const Capacities& capacities);
    [[nodiscard]] Arrays views_of(const Capacities& capacities,
                                  std::span<const Allocation> allocations) const;

    Device& device_;
    MemoryOptions options_;
    Gate gate_;
    Layout layout_;
    Capacities capacities_;
    std::vector<Allocation> allocations_;
    Arrays arrays_{};
    std::uint64_t epoch_ = 0;
};

template <class T>
void upload(Device& device, Span<T> to, std::size_t first, std::span<const T> items) {
    device.write(to.data, first * sizeof(T), std::as_bytes(items));
}

/// Waits for the bytes.
template <class T>
std::vector<T> items_of(Readback& readback) {
    const std::span<const std::byte> bytes = readback.bytes();
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
}

template <class T>
std::unique_ptr<Readback> request_range(Device& device, Span<T> array, std::size_t first, std::size_t count) {
    return device.read(array.data, first * sizeof(T), count * sizeof(T));
}

template <class T>
std::vector<T> download(Device& device, Span<T> from, std::size_t count) {
    if (count == 0) return {};
    return items_of<T>(*device.read(from.data, 0, count * sizeof(T)));
}

inline std::unique_ptr<Readback> request_counters(Device& device, const Counters& counters) {
    return device.read(counters.words.data, 0, counter::count * sizeof(u32));
}

inline std::uint64_t wide_counter(std::span<const u32> counters, u32 first) {
    return std::uint64_t{counters[first + 1]} << 32u | counters[first];
}

}  // namespace cairn::core
