/// Grids of voxels as values.
#include <random>

#include "solids.hpp"

namespace cairn::test {
namespace {

TEST(VoxelGrids, RandomEditsMatchThoseOfAPlainArrayAndLeaveTheOldGridAlone) {
    constexpr VoxelIndex size = {37, 16, 20};
    std::mt19937 engine(3);
    const auto below = [&](std::uint32_t limit) { return std::uint32_t(engine() % limit); };
    std::vector<std::uint8_t> plain(std::size_t{size.x} * size.y * size.z);
    VoxelGrid grid({.size = size});
    for (int round = 0; round < 40; ++round) {
        const std::vector<std::uint8_t> before = plain;
        std::vector<VoxelEdit> edits(1 + below(3));
        for (auto& [first, count, value] : edits) {
            first = round % 4 == 0 ? VoxelIndex{} : VoxelIndex{below(size.x), below(size.y), below(size.z)};
            count = {below(size.x - first.x + 1), round % 8 == 0 ? size.y : below(size.y - first.y + 1),
                     below(size.z - first.z + 1)};
            value = std::uint8_t(below(3));
            for (std::uint32_t i = 0; i < plain.size(); ++i) {
                if (i % size.x - first.x < count.x && i / size.x % size.y - first.y < count.y &&
                    i / size.x / size.y - first.z < count.z)
                    plain[i] = value;
            }
        }
        const VoxelGrid old = std::exchange(grid, grid.edited(edits));
        ASSERT_EQ(grid.description().voxels, plain);
        ASSERT_EQ(old.description().voxels, before);
        ASSERT_EQ(grid.at({36, 15, 19}), plain.back());
    }
    EXPECT_EQ(VoxelGrid({size, plain}).description().voxels, plain);
}

TEST(VoxelGrids, TheyWeighAsTheBoxesThatTheyFill) {
    const std::array edits = {VoxelEdit{{0, 0, 0}, {20, 3, 5}, 1}, VoxelEdit{{0, 3, 0}, {4, 17, 18}, 2},
                              VoxelEdit{{0, 3, 5}, {4, 17, 13}, 0}};
    const Vec3 voxel = {0.1f, 0.2f, 0.05f};
    World world({.device = {.kind = DeviceKind::Cpu}});
    const Body voxels = world.add_body(
        {.colliders = {{.shape = Voxels{VoxelGrid({.size = {20, 20, 20}}).edited(edits), voxel}}}});
    const Body boxes =
        world.add_body({.colliders = {moved(box(times(voxel, {20, 3, 5})), times(voxel, {10, 1.5f, 2.5f})),
                                      moved(box(times(voxel, {4, 17, 5})), times(voxel, {2, 11.5f, 2.5f}))}});
    EXPECT_NEAR(world.mass_properties(voxels).mass, world.mass_properties(boxes).mass, 1e-3f);
    EXPECT_TRUE(is_near(world.mass_properties(voxels).center_of_mass,
                        world.mass_properties(boxes).center_of_mass, 1e-5f));
    for (const Body body : {voxels, boxes}) world.set_velocity(body, {.angular = {1, 2, 3}});
    EXPECT_TRUE(is_near(spin_momentum(world, voxels), spin_momentum(world, boxes), 0.02f));
}

TEST(VoxelGrids, BadGridsAndEditsAreRefusedWithTheCause) {
    const auto refused = [](const char* cause, const std::function<void()>& call) {
        return fails(ErrorCode::InvalidArgument, cause, call);
    };
    EXPECT_TRUE(refused("from 1 to 4096", [] { VoxelGrid({.size = {4, 0, 4}}); }));
    EXPECT_TRUE(refused("at most 268435456", [] { VoxelGrid({.size = {4096, 4096, 17}}); }));
    EXPECT_TRUE(refused("needs 8 voxels, got 7", [] {
        VoxelGrid({{2, 2, 2}, std::vector<std::uint8_t>(7)});
    }));
    EXPECT_TRUE(refused("voxel (1, 0, 0) has the value 2", [] {
        VoxelGrid({{2, 1, 1}, {1, 2}, {Material{}}});
    }));
    const VoxelGrid grid({.size = {4, 4, 4}, .materials = {Material{}}});
    EXPECT_TRUE(refused("outside", [&] { (void)grid.at({0, 4, 0}); }));
    EXPECT_TRUE(refused("no triangle", [&] { (void)grid.voxel_of(12 * 64); }));

    World world({.device = {.kind = DeviceKind::Cpu}});
    const std::vector<Collider> colliders =
        world.colliders(world.add_body({.colliders = {{Voxels{grid}}, cube(1)}}));
    const std::uint64_t hash = world.hash();
    const auto edit = [&](Collider collider, VoxelEdit second) {
        return [&world, collider, second] {
            world.set_voxels(collider, std::array{VoxelEdit{.value = 1}, second});
        };
    };
    EXPECT_TRUE(
        refused("edit 1, of (2, 1, 1) voxels from (3, 0, 0)", edit(colliders[0], {{3, 0, 0}, {2, 1, 1}})));
    EXPECT_TRUE(refused("does not fit", edit(colliders[0], {{~0u, 0, 0}, {2, 1, 1}})));
    EXPECT_TRUE(refused("edit 1 has the value 2", edit(colliders[0], {.value = 2})));
    EXPECT_TRUE(refused("not Voxels", edit(colliders[1], {})));
    EXPECT_TRUE(refused("an empty mesh, height field or voxel grid",
                        [&] { world.add_body({.colliders = {{Voxels{}}}}); }));
    EXPECT_EQ(std::get<Voxels>(world.description(colliders[0]).shape).grid.at({}), 0);
    EXPECT_EQ(world.hash(), hash);
}

TEST(VoxelGrids, TheyAndDistanceFieldsComeBackFromGltf) {
    const VoxelGridDesc desc = {{3, 2, 1}, {0, 1, 1, 2, 0, 0}, {{.friction = 0.1f}, {.restitution = 0.5f}}};
    World world({.device = {.kind = DeviceKind::Cpu}});
    add_static(world, collider(Voxels{VoxelGrid(desc), {1, 2, 3}}));
    add_static(world, collider(Voxels{VoxelGrid({.size = {5, 5, 5}})}));
    world.add_body({.colliders = {sdf_cube(1, 12)}});
    const std::vector<BodyDesc> bodies = resolve(load_gltf(to_glb(describe(world)).bytes)).bodies;
    ASSERT_EQ(bodies.size(), 3u);
    const auto& voxels = std::get<Voxels>(bodies[0].colliders.at(0).shape);
    EXPECT_EQ(voxels.grid.description().voxels, desc.voxels);
    EXPECT_EQ(voxels.grid.description().materials.at(1).restitution, 0.5f);
    EXPECT_EQ(voxels.scale, (Vec3{1, 2, 3}));
    EXPECT_EQ(std::get<Voxels>(bodies[1].colliders.at(0).shape).grid.size(), (VoxelIndex{5, 5, 5}));
    EXPECT_EQ(std::get<Mesh>(bodies[2].colliders.at(0).shape).mesh.options().sdf_resolution, 12u);
}

}  // namespace
}  // namespace cairn::test
