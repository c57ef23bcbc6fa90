#pragma once

#include <cairn/hull.hpp>
#include <cairn/math.hpp>
#include <cairn/mesh.hpp>
#include <cairn/voxels.hpp>
#include <optional>
#include <variant>

namespace cairn {

struct Sphere {
    float radius = 0.5f;
};

struct Box {
    Vec3 half_extents{0.5f, 0.5f, 0.5f};
};

/// The convex hull of two spheres on the Y axis, at y = ±height / 2.
struct Capsule {
    float radius = 0.5f;
    float height = 1;                   ///< Between the centres of the spheres; may be 0.
    std::optional<float> top_radius{};  ///< Tapers the capsule; `radius` is then the bottom's.
};

/// A true cylinder along Y, from y = -height / 2 to height / 2. With one radius of 0 it is a cone.
struct Cylinder {
    float radius = 0.5f;
    float height = 1;
    std::optional<float> top_radius{};  ///< Tapers the cylinder; `radius` is then the bottom's.
};

/// The plane y = 0, facing +Y. It has no volume, and so no mass.
/// One-sided and infinite, it is solid all the way down. One-sided and finite, it lets bodies whose
/// centre is behind it pass.
struct Plane {
    float half_x = infinity;
    float half_z = infinity;
    bool two_sided = false;
};

/// A hull, scaled along its own axes. Each factor is above zero.
struct Convex {
    Hull hull{};
    Vec3 scale{1, 1, 1};
};

/// A triangle mesh, scaled along its own axes. Each factor is above zero.
struct Mesh {
    TriangleMesh mesh{};
    Vec3 scale{1, 1, 1};
};

/// A height field, centred on the origin in x and z. It has no mass.
struct Terrain {
    HeightField field{};
    Vec3 scale{1, 1, 1};  ///< A cell's width in x, a factor on heights, and a cell's width in z.
};

/// A grid of voxels, whose first corner is at the origin.
struct Voxels {
    VoxelGrid grid{};
    Vec3 scale{1, 1, 1};  ///< A voxel's size.
};

using Shape = std::variant<Sphere, Box, Capsule, Cylinder, Plane, Convex, Mesh, Terrain, Voxels>;

}  // namespace cairn
