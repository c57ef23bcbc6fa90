#pragma once

#include <span>
#include <vector>

#include "scene/affine.hpp"

namespace cairn::core::scene {

/// Points, and triangles among them, before cooking.
struct Soup {
    std::vector<Vec3> points{};
    std::vector<std::uint32_t> indices{};
    MeshOptions options{};

    /// A mirror reverses the winding, which is turned back. Throws if a point leaves the range of floats.
    void add(std::span<const Vec3> positions, std::span<const std::uint32_t> corners, const Affine& map = {});

    [[nodiscard]] Extents extents() const;
    /// With only the points that its triangles use.
    [[nodiscard]] TriangleMesh cook() const;
};

/// In the field's own units, with the materials of its cells.
Soup soup_of(const HeightField& field);
/// The same for the faces that voxels show. Each has four points of its own.
Soup soup_of(const VoxelGrid& grid);

/// All primitives, morphed and skinned as by `deform`.
Soup soup_of(const SceneMesh& mesh, std::span<const float> weights, std::span<const Affine> palette = {});

}  // namespace cairn::core::scene
