/// A grid of voxels as files hold it.
#pragma once

#include <cairn/voxels.hpp>
#include <vector>

namespace cairn::core {

struct VoxelRuns {
    VoxelIndex size{};
    /// By turns a count, and the value of so many voxels, in the order of `VoxelGridDesc::voxels`.
    std::vector<std::uint32_t> runs{};
    std::vector<Material> materials{};
};

VoxelRuns runs_of(const VoxelGrid& grid);
/// Throws `InvalidArgument` unless the runs fill the grid.
VoxelGrid grid_of(const VoxelRuns& stored);

}  // namespace cairn::core
