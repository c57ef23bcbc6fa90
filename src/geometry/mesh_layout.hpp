/// A triangle mesh, height field or grid of voxels in the geometry buffer. Its cells, counted from the first:
///
///     0   the `MeshForm`; where the materials, the vertices and the triangles start
///     1   where the tree starts; then the first leaf's number and where a distance field starts, or a
///         height field's columns, rows and levels, or the number of voxels along each axis
///     2   the bounds' low corner, and a field's thickness
///     3   the bounds' high corner
///     4   a mesh's centre
///
///                 Mesh                                        Height field
///     materials   two cells each; absent if they start at 0   the same
///     vertices    a cell each                                 a word each: the height
///     triangles   two cells each: three vertices and the      a byte for each cell of the grid: its
///                 user's index; three wings and a material    material; absent if they start at 0
///     tree        a cell for each node: see `MeshNode`        a cell for each level: its start and width;
///                                                             then two words for each block: `HeightRange`
///
/// Voxels have materials, and the table of voxel_layout.hpp for a tree.
/// An edge's *wing* is the far vertex of the triangle on its other side.
#pragma once

#include "geometry/sdf_layout.hpp"
#include "geometry/surface.hpp"
#include "geometry/voxel_layout.hpp"

namespace cairn::core {

/// The triangles of a closed mesh face outwards.
enum class MeshForm : u32 { Open, Closed, Field, Voxels };

constexpr u32 mesh_header_cells = 5;
constexpr u32 field_hole = 255;

/// A block at level k of a field's tree is 2^(k + `field_block_shift`) cells wide.
constexpr u32 field_block_shift = 2;

/// A mesh's boxes are counted in steps of its bounds, from 0 to this.
constexpr float tree_steps = 65535.0f;

/// Where the parts lie in the buffer.
struct MeshLayout {
    MeshForm form;
    u32 first_cell, materials, vertices, triangles, tree;  ///< An absent part is at `first_cell`.
    u32 columns, rows, levels;                             ///< A mesh has other uses for the first two.
    Vec3 scale;

    CAIRN_INLINE bool is_field() const { return form == MeshForm::Field; }
    CAIRN_INLINE bool is_voxels() const { return form == MeshForm::Voxels; }
    CAIRN_INLINE bool has_sdf() const { return form == MeshForm::Closed && rows != 0u; }
    CAIRN_INLINE u32 first_leaf() const { return columns; }
    CAIRN_INLINE VoxelLayout voxels() const { return {{columns, rows, levels}, tree}; }
    CAIRN_INLINE Sdf sdf(Geometry geometry) const { return sdf_at(first_cell + rows, scale, geometry); }
    /// The cell for `surface_at`, or `none` if the collider's material applies.
    CAIRN_INLINE u32 material_cell(u32 material) const {
        return select(materials == first_cell, none, materials + cells_per_surface * material);
    }
    /// From a field's first sample to its origin, in cells.
    CAIRN_INLINE Vec3 grid_center() const {
        return {0.5f * float(columns - 1u), 0.0f, 0.5f * float(rows - 1u)};
    }
};

CAIRN_INLINE MeshLayout mesh_layout(const Shape& shape, Geometry geometry) {
    const u32 first = shape.data;
    const GeometryCell parts = geometry[first];
    const GeometryCell tree = geometry[first + 1u];
    return {MeshForm(parts.x), first,  first + parts.y, first + parts.z, first + parts.w,
            first + tree.x,    tree.y, tree.z,          tree.w,          shape.size};
}

CAIRN_INLINE bool has_sdf(const Shape& shape, Geometry geometry) {
    return shape.kind == ShapeKind::Mesh && mesh_layout(shape, geometry).has_sdf();
}

/// The scaled bounds, with a field's thickness.
CAIRN_INLINE Aabb mesh_extent(const MeshLayout& mesh, Geometry geometry) {
    return {mesh.scale * cell_vector(geometry[mesh.first_cell + 2u]),
            mesh.scale * cell_vector(geometry[mesh.first_cell + 3u])};
}

/// The middle of a mesh's area.
CAIRN_INLINE Vec3 mesh_center(const MeshLayout& mesh, Geometry geometry) {
    return mesh.scale * cell_vector(geometry[mesh.first_cell + 4u]);
}

CAIRN_INLINE Vec3 mesh_vertex(const MeshLayout& mesh, u32 vertex, Geometry geometry) {
    return mesh.scale * cell_vector(geometry[mesh.vertices + vertex]);
}

/// A mesh's tree is binary and complete. The root is node 1, and the children of n are 2n and 2n + 1, so a
/// search needs no stack.
struct MeshNode {
    Aabb box;  ///< In steps.
    u32 link;  ///< Leaf: 8 × its first triangle + their count. Otherwise the axis along which its children
               ///< lie.
};

CAIRN_INLINE MeshNode tree_node(const MeshLayout& mesh, u32 node, Geometry geometry) {
    const GeometryCell cell = geometry[mesh.tree + node];
    return {{{float(cell.x & 0xffffu), float(cell.y & 0xffffu), float(cell.z & 0xffffu)},
             {float(cell.x >> 16u), float(cell.y >> 16u), float(cell.z >> 16u)}},
            cell.w};
}

/// Steps per unit of length, in the frame of the bounds. Along an axis with no extent, all is at step 0.
CAIRN_INLINE Vec3 steps_per_length(const Aabb& bounds) {
    const Vec3 size = bounds.high - bounds.low;
    const Vec3 width = max(size, splat(1e-3f * largest(size)));
    return {tree_steps / width.x, tree_steps / width.y, tree_steps / width.z};
}

CAIRN_INLINE float field_thickness(const MeshLayout& field, Geometry geometry) {
    return field.scale.y * float_of(geometry[field.first_cell + 2u].w);
}

CAIRN_INLINE Vec3 field_vertex(const MeshLayout& field, u32 x, u32 z, Geometry geometry) {
    const float height = float_of(word_at(field.vertices, z * field.columns + x, geometry));
    return field.scale * (Vec3{float(x), height, float(z)} - field.grid_center());
}

/// The cell's material, or `field_hole`.
CAIRN_INLINE u32 field_cell(const MeshLayout& field, u32 x, u32 z, Geometry geometry) {
    if (field.triangles == field.first_cell) return 0u;
    return byte_at(field.triangles, z * (field.columns - 1u) + x, geometry);
}

/// Unscaled. A block that is all holes has low > high.
struct HeightRange {
    float low, high;
};

CAIRN_INLINE HeightRange field_block(const MeshLayout& field, u32 level, u32 x, u32 z, Geometry geometry) {
    const GeometryCell table = geometry[field.tree + level];
    const u32 block = z * table.y + x;
    const GeometryCell cell = geometry[field.first_cell + table.x + block / 2u];
    const bool odd = (block & 1u) != 0u;
    return {float_of(select(odd, cell.z, cell.x)), float_of(select(odd, cell.w, cell.y))};
}

/// A field's triangles are indexed by cell and half. Half 0 lies towards +z of the diagonal.
CAIRN_INLINE u32 field_index(u32 x, u32 z, u32 half) { return (z << 13u) | (x << 1u) | half; }
CAIRN_INLINE u32 field_column(u32 index) { return (index >> 1u) & 0xfffu; }
CAIRN_INLINE u32 field_row(u32 index) { return index >> 13u; }

/// In the shape's scaled frame. A field's triangles face up.
CAIRN_INLINE Triangle triangle_at(const MeshLayout& mesh, u32 index, Geometry geometry) {
    if (mesh.is_field()) {
        const u32 x = field_column(index);
        const u32 z = field_row(index);
        const u32 half = index & 1u;
        return {field_vertex(mesh, x, z, geometry), field_vertex(mesh, x + half, z + 1u, geometry),
                field_vertex(mesh, x + 1u, z + 1u - half, geometry)};
    }
    if (mesh.is_voxels()) return mesh.voxels().half_face(index).triangle(mesh.scale);
    const GeometryCell corners = geometry[mesh.triangles + 2u * index];
    return {mesh_vertex(mesh, corners.x, geometry), mesh_vertex(mesh, corners.y, geometry),
            mesh_vertex(mesh, corners.z, geometry)};
}

CAIRN_INLINE Triangle triangle_at(const Shape& shape, u32 index, Geometry geometry) {
    return triangle_at(mesh_layout(shape, geometry), index, geometry);
}

/// The number by which the user knows a triangle. In a field, it is twice the cell's, plus the half.
CAIRN_INLINE u32 user_triangle(const MeshLayout& mesh, u32 index, Geometry geometry) {
    if (mesh.is_voxels()) return index;
    if (!mesh.is_field()) return geometry[mesh.triangles + 2u * index].w;
    return 2u * (field_row(index) * (mesh.columns - 1u) + field_column(index)) + (index & 1u);
}

/// As from `MeshLayout::material_cell`.
CAIRN_INLINE u32 triangle_material(const MeshLayout& mesh, u32 index, Geometry geometry) {
    if (mesh.materials == mesh.first_cell) return none;
    if (mesh.is_voxels()) {
        const VoxelLayout grid = mesh.voxels();
        return mesh.material_cell(grid.value_at(grid.numbered(index / triangles_per_voxel), geometry) - 1u);
    }
    return mesh.material_cell(mesh.is_field()
                                  ? field_cell(mesh, field_column(index), field_row(index), geometry)
                                  : geometry[mesh.triangles + 2u * index + 1u].w);
}

}  // namespace cairn::core
