/// What the public handles of meshes and height fields share. `cooking/` makes it.
#pragma once

#include <cairn/mesh.hpp>
#include <vector>

#include "geometry/shape.hpp"

namespace cairn::core {

struct CookedMesh {
    std::vector<cairn::Vec3> vertices;
    std::vector<u32> indices;
    MeshOptions options;
    std::vector<GeometryCell> cells;
    Aabb bounds{};
    float reach = 0;
    float half_thickness =
        0;  ///< An estimate, from volume and area. Above zero exactly if the mesh is closed.
};

struct CookedField {
    HeightFieldDesc desc;
    std::vector<GeometryCell> cells;
    Aabb bounds{};  ///< With the thickness.
};

}  // namespace cairn::core
