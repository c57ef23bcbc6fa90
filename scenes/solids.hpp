/// Concave solids about the Y axis, as closed meshes and as hulls.
#pragma once

#include <cairn/body.hpp>
#include <cstdint>
#include <vector>

namespace cairn::scenes {

TriangleMesh ring_mesh(float radius, float tube_radius, std::uint32_t sdf_resolution);
std::vector<ColliderDesc> ring_hulls(float radius, float tube_radius);

/// It stands on y = 0.
struct Cup {
    float radius = 0.5f, height = 0.8f, wall = 0.08f;

    [[nodiscard]] TriangleMesh mesh(std::uint32_t sdf_resolution) const;
    [[nodiscard]] std::vector<ColliderDesc> hulls() const;
};

/// A thread of a V's profile. A nut fits at any whole number of pitches above a bolt's origin, which is its
/// foot. It sinks by a pitch for each turn about +Y.
struct Thread {
    float root = 0.22f, crest = 0.32f, pitch = 0.16f;
    float clearance = 0.015f;  ///< Between the radii of nut and bolt.

    [[nodiscard]] TriangleMesh bolt(std::uint32_t turns, std::uint32_t sdf_resolution) const;
    [[nodiscard]] TriangleMesh nut(std::uint32_t turns, std::uint32_t sdf_resolution) const;
};

}  // namespace cairn::scenes
