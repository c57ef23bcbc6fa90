/// Rays that are cast in all of an ensemble's worlds at once. See docs/ensembles.md.
#pragma once

#include <cairn/ensemble.hpp>
#include <cairn/queries.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace cairn {

namespace core {
class SensorState;
}

/// A lidar, a depth camera or a scan of the ground, whose readings stay on the device. It keeps its
/// ensemble's state alive, and belongs to its thread.
class RaySensor {
public:
    /// The rays are in the frame of `carrier`, or without one in the world's. World 0 must have all the
    /// bodies that are named. In a world without the carrier, the rays hit nothing.
    RaySensor(const Ensemble& ensemble, std::span<const Ray> rays, Body carrier = {},
              const QueryFilter& filter = {});

    /// Of the rays in one world.
    [[nodiscard]] std::size_t size() const;

    /// Flushes the ensemble, and casts the rays in every world. It does not wait for them.
    void cast();

    /// (world, ray) floats: how far each ray got in the last cast. That is its `max_distance` if it hit
    /// nothing.
    [[nodiscard]] ArrayView distances() const;
    /// These two wait, and copy to the host.
    [[nodiscard]] std::vector<float> read_distances() const;
    [[nodiscard]] std::vector<std::optional<Hit>> hits(std::uint32_t world) const;

    RaySensor(RaySensor&&) noexcept = default;
    RaySensor& operator=(RaySensor&&) noexcept = default;

private:
    [[nodiscard]] core::SensorState& state() const;

    std::shared_ptr<core::SensorState> state_;
};

}  // namespace cairn
