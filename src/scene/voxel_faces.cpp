/// The faces that voxels show, as triangles.
#include "geometry/cooked.hpp"
#include "geometry/inside.hpp"
#include "scene/soup.hpp"

namespace cairn::core::scene {

Soup soup_of(const VoxelGrid& grid) {
    const CookedVoxels& cooked = *cooked_of(grid);
    const VoxelLayout& layout = cooked.layout;
    Soup soup{.options = {.materials = cooked.materials}};
    for (u32 number = 0; number < layout.size.x * layout.size.y * layout.size.z; ++number) {
        const Voxel voxel = layout.numbered(number);
        const std::uint8_t value = cooked.value_at(voxel);
        for (u32 face = 0; value != 0 && face < faces_per_voxel; ++face) {
            if (cooked.value_at(voxel.moved(face_direction(face))) != 0) continue;
            const u32 triangle = triangles_per_voxel * number + 2 * face, first = u32(soup.points.size());
            const Triangle half = layout.half_face(triangle).triangle(splat(1));
            for (const auto& [x, y, z] : {half.a, half.b, half.c, half.a + half.c - half.b})
                soup.points.push_back({x, y, z});
            soup.indices.insert(soup.indices.end(),
                                {first, first + 1, first + 2, first + 2, first + 3, first});
            if (!cooked.materials.empty())
                soup.options.triangle_materials.resize(soup.indices.size() / 3, value - 1);
        }
    }
    return soup;
}

}  // namespace cairn::core::scene
