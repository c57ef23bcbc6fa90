#include "geometry/cooking/voxel_runs.hpp"

#include <algorithm>

#include "geometry/refusal.hpp"

namespace cairn::core {

VoxelRuns runs_of(const VoxelGrid& grid) {
    const VoxelGridDesc desc = grid.description();
    VoxelRuns stored = {.size = desc.size, .materials = desc.materials};
    for (auto first = desc.voxels.begin(); first != desc.voxels.end();) {
        const auto end =
            std::find_if(first, desc.voxels.end(), [&](std::uint8_t value) { return value != *first; });
        stored.runs.insert(stored.runs.end(), {std::uint32_t(end - first), *first});
        first = end;
    }
    return stored;
}

VoxelGrid grid_of(const VoxelRuns& stored) {
    VoxelGridDesc desc = {.size = stored.size, .materials = stored.materials};
    // An empty grid checks the size, before any run claims memory.
    const VoxelIndex size = VoxelGrid(desc).size();
    std::uint64_t count = 0;
    bool sound = stored.runs.size() % 2 == 0;
    for (std::size_t i = 0; sound && i < stored.runs.size(); i += 2) {
        count += stored.runs[i];
        sound = stored.runs[i + 1] <= 255;
    }
    if (!sound || count != std::uint64_t{size.x} * size.y * size.z)
        refuse("the runs of voxels do not fill their grid with values up to 255");
    desc.voxels.reserve(count);
    for (std::size_t i = 0; i < stored.runs.size(); i += 2)
        desc.voxels.insert(desc.voxels.end(), stored.runs[i], std::uint8_t(stored.runs[i + 1]));
    return VoxelGrid(desc);
}

}  // namespace cairn::core
