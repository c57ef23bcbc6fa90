/// Voxels and destruction.
#include "bindings/web/native/calls.hpp"

namespace cairn::web {

template <class Binder>
void bind_concave(Binder& calls) {
    calls.add("Cairn.createVoxelGrid(desc)", [](const VoxelGridDesc& desc) { return VoxelGrid(desc); });
    calls.add("VoxelGrid.edited(edits)", &VoxelGrid::edited);
    calls.add("VoxelGrid.size", &VoxelGrid::size);
    calls.add("VoxelGrid.at(voxel)", &VoxelGrid::at);
    calls.add("VoxelGrid.voxelOf(triangle)", &VoxelGrid::voxel_of);
    calls.add("VoxelGrid.description", &VoxelGrid::description);
    calls.add("World.setVoxels(collider, edits)", &World::set_voxels);

    calls.add("World.makeBreakable(body, desc?)", &World::make_breakable);
    calls.add("World.fragments(body)", &World::fragments);
    calls.add("World.fracture(body, point, desc?)", &World::fracture, always);
}

CAIRN_FOR_BOTH_BINDERS(bind_concave);

}  // namespace cairn::web
