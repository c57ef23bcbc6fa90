/// Grids of solid and empty boxes. See docs/voxels.md.
#pragma once

#include <cairn/material.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cairn {

namespace core {
struct CookedVoxels;
struct Inside;
}  // namespace core

/// A voxel's place in its grid, or a count of voxels along each axis.
struct VoxelIndex {
    std::uint32_t x = 0, y = 0, z = 0;
    friend bool operator==(const VoxelIndex&, const VoxelIndex&) = default;
};

/// A voxel of value 0 is empty. Any other is solid, and of `materials[value - 1]` if there are materials.
struct VoxelGridDesc {
    VoxelIndex size{};  ///< From 1 to 4096 along each axis, and at most 2²⁸ in all.
    /// At `(z * size.y + y) * size.x + x`. With none, all voxels are empty.
    std::vector<std::uint8_t> voxels{};
    /// Up to 255, which take the place of the collider's material.
    std::vector<Material> materials{};
};

/// Gives one value to a block of voxels.
struct VoxelEdit {
    VoxelIndex first{};
    VoxelIndex count{1, 1, 1};
    std::uint8_t value = 0;
};

/// An immutable grid, which is shared as a `TriangleMesh` is. Voxel (x, y, z) fills the unit cube that starts
/// at that point.
class VoxelGrid {
public:
    /// An empty handle, which no collider accepts.
    VoxelGrid() = default;

    explicit VoxelGrid(const VoxelGridDesc& desc);

    /// A grid with these edits, made in order. It shares with this one what they leave alone.
    [[nodiscard]] VoxelGrid edited(std::span<const VoxelEdit> edits) const;

    [[nodiscard]] VoxelIndex size() const;
    [[nodiscard]] std::uint8_t at(VoxelIndex voxel) const;
    /// The voxel that a query has hit.
    [[nodiscard]] VoxelIndex voxel_of(std::uint32_t triangle) const;
    /// With every voxel.
    [[nodiscard]] VoxelGridDesc description() const;
    [[nodiscard]] bool empty() const { return cooked_ == nullptr; }

private:
    friend struct core::Inside;
    std::shared_ptr<const core::CookedVoxels> cooked_;
};

}  // namespace cairn
