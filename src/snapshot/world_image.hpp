#pragma once

#include <memory>

#include "snapshot/state_image.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// All of one world, on no device.
struct WorldImage {
    Contents contents{};  ///< Its colliders lease no geometry.
    std::uint64_t steps = 0;
    std::uint64_t hash = 0;
    StateImage state{};

    [[nodiscard]] std::size_t memory_bytes() const;
};

/// Refuses, either way, a world that is not finite.
void describe(Archive& io, WorldImage& image);
void describe(Archive& io, std::shared_ptr<const WorldImage>& image);

/// A copy that shares nothing with the registry's world or its device.
Registry without_leases(const Registry& registry);

std::shared_ptr<const WorldImage> capture(Simulation& world);

/// If it throws, the world is as it was.
void restore(Simulation& world, const WorldImage& image);

}  // namespace cairn::core
