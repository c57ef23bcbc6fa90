/// What the tests of concave bodies share.
#pragma once

#include <algorithm>
#include <array>

#include "../world/fixture.hpp"
#include "scenes/solids.hpp"

namespace cairn::test {

#ifdef CAIRN_HAS_DECOMPOSE
#define SKIP_WITHOUT_COACD()
#else
#define SKIP_WITHOUT_COACD() GTEST_SKIP() << "cairn-decompose is not built: run `scripts/setup decompose`"
#endif

using Colliders = std::vector<ColliderDesc>;

constexpr float ring_radius = 0.3f, ring_tube = 0.07f;
constexpr scenes::Cup cup;

/// Boxes as one mesh, each from a corner to the opposite one.
struct BoxSoup {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;

    BoxSoup& add(Vec3 low, Vec3 high);
    [[nodiscard]] TriangleMesh cook(std::uint32_t sdf_resolution) const {
        return {vertices, indices, {.sdf_resolution = sdf_resolution}};
    }
};

/// About the origin.
ColliderDesc sdf_cube(float size, std::uint32_t resolution = 24);
ColliderDesc sdf_ring();
Colliders colliders_of(std::span<const Hull> hulls);
/// Of a grid that is solid up to a height, in voxels of this size.
Voxels voxel_ground(VoxelIndex size, std::uint32_t height, float voxel);

double volume_of(const ColliderDesc& collider);

}  // namespace cairn::test
