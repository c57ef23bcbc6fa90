/// A cloth hangs from four ropes, and catches a block of jelly.
#include <array>
#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    using namespace cairn;
    World world;

    const auto sheet = DeformableMesh::sheet(1.5f, 1.5f, 12, 12);
    const Deformable cloth = world.add_deformable({.form = Cloth{.mesh = sheet, .density = 1}}, {{0, 1, 0}});
    for (const std::uint32_t corner : {0, 12, 156, 168}) {
        const Vec3 at = {sheet.vertices()[corner].x, 1, sheet.vertices()[corner].z};
        const Body ring = world.add_body({.position = at, .mass = 0.2f});
        const Deformable rope = world.add_deformable(
            {.form = Rope{DeformableMesh::line({2 * at.x, 2, 2 * at.z}, at, 16)}, .filter = {.mask = 0}});
        world.attach(rope, std::array{0u});  // With no body, it is pinned.
        world.attach(rope, std::array{16u}, ring);
        world.attach(cloth, std::array{corner}, ring);
    }

    const SoftBody jelly = {DeformableMesh::block({0.2f, 0.2f, 0.2f}, 3, 3, 3),
                            soft_material(SoftPreset::Jelly)};
    const Deformable block = world.add_deformable({.form = jelly}, {{0, 1.3f, 0}});
    for (int step = 0; step < 180; ++step) world.step(1.0f / 60);

    const DeformableState state = world.state(block);
    std::printf("%.1f kg of jelly lie at a height of %.2f m\n", double(state.mass),
                double(state.center_of_mass.y));
    return state.center_of_mass.y > 0.3f ? 0 : 1;
}
