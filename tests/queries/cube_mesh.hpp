#pragma once

#include <array>
#include <cairn/mesh.hpp>
#include <vector>

namespace cairn::test {

/// The surface of the cube from -1 to 1, with each face cut into `cuts` × `cuts` squares.
inline TriangleMesh cube_mesh(unsigned cuts) {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (unsigned face = 0; face < 6; ++face) {
        const float side = face % 2 == 0 ? 1 : -1;
        for (unsigned square = 0; square < cuts * cuts; ++square) {
            const unsigned column = square % cuts;
            const unsigned row = square / cuts;
            for (const unsigned corner : {0u, 1u, 3u, 0u, 3u, 2u}) {
                std::array<float, 3> p{};
                p[face / 2] = side;
                p[(face / 2 + 1) % 3] =
                    side * (float(2 * (column + (corner & 1u))) - float(cuts)) / float(cuts);
                p[(face / 2 + 2) % 3] = (float(2 * (row + (corner >> 1u))) - float(cuts)) / float(cuts);
                indices.push_back(std::uint32_t(vertices.size()));
                vertices.push_back({p[0], p[1], p[2]});
            }
        }
    }
    return {vertices, indices};
}

}  // namespace cairn::test
