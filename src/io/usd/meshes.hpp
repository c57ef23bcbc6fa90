#pragma once

#include <pxr/usd/usdGeom/mesh.h>
#include <pxr/usd/usdGeom/subset.h>

#include "io/usd/appearances.hpp"

namespace cairn::usd {

/// A corner of a triangle, by its places in the mesh's arrays.
struct Corner {
    std::size_t face = 0, face_vertex = 0, point = 0;
};

/// A mesh's polygons as triangles, which are anticlockwise from outside.
struct Triangles {
    std::vector<Vec3> points{};  ///< In metres.
    std::vector<Corner> corners{};
    /// For each face, its place among the subsets that were given, or their number if it is in none.
    std::vector<std::size_t> subset_of{};
};

/// Empty, with a notice, if the mesh has no points or its arrays do not agree.
std::optional<Triangles> triangles_of(Reading& in, const UsdGeomMesh& mesh,
                                      const std::vector<UsdGeomSubset>& subsets);

/// Adds to the scene's meshes, each once.
class Meshes {
public:
    explicit Meshes(Reading& in) : in_(in), appearances_(in) {}

    /// Of a mesh or a simple shape.
    std::optional<std::uint32_t> mesh_of(const UsdPrim& gprim);

private:
    std::optional<std::uint32_t> of_polygons(const UsdGeomMesh& mesh);
    std::uint32_t add(const std::string& identity, SceneMesh mesh);

    Reading& in_;
    Appearances appearances_;
    std::map<std::string, std::uint32_t> known_;
};

/// Gives the nodes their meshes, but for guides and proxies.
void read_visuals(Reading& in, Meshes& meshes);

}  // namespace cairn::usd
