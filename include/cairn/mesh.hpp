/// Triangle meshes and height fields. See docs/meshes.md.
#pragma once

#include <cairn/material.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cairn {

namespace core {
struct CookedMesh;
struct CookedField;
struct Inside;
}  // namespace core

struct MeshOptions {
    /// Up to 255, which take the place of the collider's material.
    std::vector<Material> materials{};
    /// For each triangle, its index in `materials`. Give both or neither.
    std::vector<std::uint8_t> triangle_materials{};
    /// From 8 to 512, it gives the mesh a signed distance field with so many cells along its longest side.
    /// The mesh must be closed, and have no materials. See docs/concave.md.
    std::uint32_t sdf_resolution = 0;
};

/// An immutable set of two-sided triangles. Copies share it, and any number of colliders and worlds can use
/// it. A world keeps what its bodies need, so a mesh can be destroyed at any time.
class TriangleMesh {
public:
    /// An empty mesh, which no collider accepts.
    TriangleMesh() = default;

    /// Three indices make a triangle. Vertices need not be shared. Throws if no triangle has an area.
    TriangleMesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                 MeshOptions options = {});

    /// As they were given.
    [[nodiscard]] std::span<const Vec3> vertices() const;
    [[nodiscard]] std::span<const std::uint32_t> indices() const;
    [[nodiscard]] const MeshOptions& options() const;

    /// Whether it encloses a volume, with all triangles wound the same way.
    [[nodiscard]] bool is_closed() const;
    [[nodiscard]] bool empty() const { return cooked_ == nullptr; }

private:
    friend struct core::Inside;
    std::shared_ptr<const core::CookedMesh> cooked_;
};

/// A grid of samples, one unit apart. A cell lies between four of them, and is cut into two triangles from
/// its corner of least x and z to the opposite one.
struct HeightFieldDesc {
    static constexpr std::uint8_t hole = 255;

    std::uint32_t columns = 0;     ///< Samples along x, from 2 to 4097.
    std::uint32_t rows = 0;        ///< Samples along z, likewise.
    std::vector<float> heights{};  ///< At `row * columns + column`.
    /// Up to 255, which take the place of the collider's material.
    std::vector<Material> materials{};
    /// Optional, at `row * (columns - 1) + column`: `hole`, or an index in `materials` (0 if there are none).
    std::vector<std::uint8_t> cells{};
    /// A body whose centre is beneath the surface by less than this, in units of height, is pushed up and
    /// out.
    float thickness = 2;
};

/// An immutable height field, which is shared as a `TriangleMesh` is.
class HeightField {
public:
    /// An empty field, which no collider accepts.
    HeightField() = default;

    explicit HeightField(HeightFieldDesc desc);

    /// As it was given.
    [[nodiscard]] const HeightFieldDesc& description() const;
    [[nodiscard]] bool empty() const { return cooked_ == nullptr; }

private:
    friend struct core::Inside;
    std::shared_ptr<const core::CookedField> cooked_;
};

}  // namespace cairn
