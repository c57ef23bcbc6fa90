/// Grids of voxels.
#pragma once

#include <cairn/c/bodies.h>

typedef struct cairn_voxel_index {
    uint32_t x, y, z;
} cairn_voxel_index;

typedef struct cairn_voxel_grid_desc {
    size_t struct_size;
    cairn_voxel_index size;
    CAIRN_LIST(uint8_t) voxels;
    CAIRN_LIST(cairn_material) materials;
} cairn_voxel_grid_desc;
CAIRN_HAS_DEFAULT(cairn_voxel_grid_desc)

typedef struct cairn_voxel_edit {
    cairn_voxel_index first, count;
    uint8_t value;
} cairn_voxel_edit;
CAIRN_HAS_DEFAULT(cairn_voxel_edit)

CAIRN_API cairn_status cairn_voxel_grid_create(const cairn_voxel_grid_desc* desc, cairn_voxel_grid** grid);
CAIRN_API cairn_status cairn_voxel_grid_copy(const cairn_voxel_grid* grid, cairn_voxel_grid** copy);
CAIRN_API cairn_status cairn_voxel_grid_edited(const cairn_voxel_grid* grid, const cairn_voxel_edit* edits,
                                               size_t count, cairn_voxel_grid** edited);
CAIRN_API cairn_status cairn_voxel_grid_size(const cairn_voxel_grid* grid, cairn_voxel_index* size);
CAIRN_API cairn_status cairn_voxel_grid_at(const cairn_voxel_grid* grid, cairn_voxel_index voxel,
                                           uint8_t* value);
CAIRN_API cairn_status cairn_voxel_grid_voxel_of(const cairn_voxel_grid* grid, uint32_t triangle,
                                                 cairn_voxel_index* voxel);
CAIRN_API cairn_status cairn_voxel_grid_description(const cairn_voxel_grid* grid,
                                                    cairn_voxel_grid_desc** desc);

CAIRN_API cairn_status cairn_collider_set_voxels(cairn_world* world, cairn_collider collider,
                                                 const cairn_voxel_edit* edits, size_t count);
