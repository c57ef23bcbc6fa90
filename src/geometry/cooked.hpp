/// What the public handles of meshes, height fields and voxels share. `cooking/` makes it.
#pragma once

#include <array>
#include <cairn/mesh.hpp>
#include <cairn/voxels.hpp>
#include <memory>
#include <vector>

#include "geometry/voxel_layout.hpp"

namespace cairn::core {

struct CookedMesh {
    std::vector<cairn::Vec3> vertices;
    std::vector<u32> indices;
    MeshOptions options;
    std::vector<GeometryCell> cells;
    Aabb bounds{};
    float reach = 0;
    float half_thickness =
        0;  ///< An estimate, from volume and area. Above zero exactly if the mesh is closed.
};

struct CookedField {
    HeightFieldDesc desc;
    std::vector<GeometryCell> cells;
    Aabb bounds{};  ///< With the thickness.
};

/// Sums over solid voxels, of their centres (x, y, z) in half voxels. They are exact, in any order.
struct VoxelMoments {
    std::int64_t count = 0;
    std::array<std::int64_t, 3> first{};
    std::array<std::int64_t, 3> squares{};
    std::array<std::int64_t, 3> products{};  ///< yz, zx, xy
};

/// Its voxels are not all alike. Those beyond the grid are empty.
struct MixedBrick {
    std::array<std::uint8_t, std::size_t{brick_width} * brick_width * brick_width> values;
};

struct CookedVoxels {
    struct Brick {
        std::shared_ptr<const MixedBrick> mixed{};
        std::uint8_t value = 0;  ///< Of all its voxels, unless they are mixed.
    };

    VoxelLayout layout{};
    std::vector<Material> materials;
    std::vector<GeometryCell> head;  ///< The cells before the table.
    std::vector<Brick> bricks;
    VoxelMoments moments;

    /// Outside the grid, all is empty.
    [[nodiscard]] std::uint8_t value_at(const Voxel& at) const {
        if (!layout.holds(at)) return 0;
        const Brick& brick = bricks[layout.brick_number(at)];
        return brick.mixed ? brick.mixed->values[at.place_in_brick()] : brick.value;
    }
};

}  // namespace cairn::core
