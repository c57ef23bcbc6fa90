#include <cairn/cairn.hpp>
#include <cstdint>
#include <cstdio>
#include <vector>

int main() {
    // A valley, 32 m across, with a material of its own.
    cairn::HeightFieldDesc valley{.columns = 65, .rows = 65, .materials = {{.friction = 0.05f}}};
    for (int z = -32; z <= 32; ++z) {
        for (int x = -32; x <= 32; ++x) valley.heights.push_back(0.003f * float(x * x + z * z));
    }
    const cairn::Terrain ground{cairn::HeightField(valley), {0.5f, 1, 0.5f}};

    const std::vector<cairn::Vec3> corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::vector<std::uint32_t> triangles = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const cairn::Mesh tetrahedron{cairn::TriangleMesh(corners, triangles)};

    cairn::World world;
    world.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = ground}}});
    const cairn::Body rock = world.add_body({.position = {14, 4, 5}, .colliders = {{.shape = tetrahedron}}});
    for (int i = 0; i < 600; ++i) world.step(1.0f / 60);

    const cairn::Vec3 p = world.pose(rock).position;
    std::printf("The rock is at (%.1f, %.1f, %.1f)\n", p.x, p.y, p.z);
}
