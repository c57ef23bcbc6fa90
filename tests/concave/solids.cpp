#include "solids.hpp"

namespace cairn::test {

BoxSoup& BoxSoup::add(Vec3 low, Vec3 high) {
    const Primitive surface = tessellate(Box{});
    for (const std::uint32_t index : surface.indices)
        indices.push_back(index + std::uint32_t(vertices.size()));
    for (const Vec3 p : surface.positions)
        vertices.push_back({p.x < 0 ? low.x : high.x, p.y < 0 ? low.y : high.y, p.z < 0 ? low.z : high.z});
    return *this;
}

ColliderDesc sdf_cube(float size, std::uint32_t resolution) {
    const Vec3 half = 0.5f * Vec3{size, size, size};
    return collider(Mesh{BoxSoup().add(-1 * half, half).cook(resolution)});
}

ColliderDesc sdf_ring() { return collider(Mesh{scenes::ring_mesh(ring_radius, ring_tube, 48)}); }

Colliders colliders_of(std::span<const Hull> hulls) {
    Colliders colliders;
    for (const Hull& hull : hulls) colliders.push_back(collider(Convex{hull}));
    return colliders;
}

Voxels voxel_ground(VoxelIndex size, std::uint32_t height, float voxel) {
    const std::array fill = {VoxelEdit{.count = {size.x, height, size.z}, .value = 1}};
    return {VoxelGrid({.size = size}).edited(fill), {voxel, voxel, voxel}};
}

double volume_of(const ColliderDesc& collider) {
    World world({.device = {.kind = DeviceKind::Cpu, .threads = 1}});
    return world.mass_properties(world.add_body({.colliders = {{.shape = collider.shape, .density = 1}}}))
        .mass;
}

}  // namespace cairn::test
