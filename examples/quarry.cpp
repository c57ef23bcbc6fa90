// A slab rests on a pillar of voxels. The pillar is dug away, and the slab shatters on the ground.
#include <cairn/cairn.hpp>
#include <cstdio>
#include <vector>

int main() {
    cairn::World world;
    const cairn::VoxelEdit ground = {.count = {16, 1, 16}, .value = 1};
    cairn::VoxelEdit pillar = {.first = {7, 1, 7}, .count = {2, 8, 2}, .value = 1};
    const cairn::VoxelGrid grid = cairn::VoxelGrid({.size = {16, 9, 16}}).edited(std::vector{ground, pillar});
    const cairn::Body quarry = world.add_body(
        {.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Voxels{grid, {0.5f, 0.5f, 0.5f}}}}});

    const cairn::Body slab =
        world.add_body({.position = {4, 4.7f, 4}, .colliders = {{.shape = cairn::Box{{1, 0.2f, 1}}}}});
    const std::vector<cairn::Fragment> fragments = world.make_breakable(slab, {.pieces = 12});
    for (int i = 0; i < 60; ++i) world.step(1.0f / 60);

    pillar.value = 0;
    world.set_voxels(world.colliders(quarry).front(), std::vector{pillar});
    for (int i = 0; i < 120; ++i) world.step(1.0f / 60);

    for (const cairn::FractureEvent& event : world.take_events().fractures)
        std::printf("A blow of %.0f kN s breaks the slab into %zu\n", event.impulse / 1000, fragments.size());
}
