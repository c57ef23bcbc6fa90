/// The signed distance field of a closed mesh, in the geometry buffer. Its cells, counted from the first:
///
///     0           the nodes along x, y and z; the number of clusters
///     1           the first node's position, and the spacing of the nodes
///     2           the length that a value of 1 stands for
///     balls       a cell each: the centre and radius of a ball that lies inside the solid
///     clusters    a cell each: the centre and radius of `sdf_cluster_size` samples
///     samples     a cell each: a point of the surface, and the cone of its normals in four bytes
///     values      a signed 16 bits for each node, with x running fastest; negative inside
#pragma once

#include "geometry/axes.hpp"
#include "geometry/shape.hpp"

namespace cairn::core {

constexpr u32 sdf_header_cells = 3;
constexpr u32 sdf_ball_count = 24;
constexpr u32 sdf_cluster_size = 16;
constexpr u32 sdf_sample_bits = 17;
constexpr u32 sdf_values_per_cell = 8;
/// What is added to a value to store it.
constexpr float sdf_value_bias = 32768.0f;
/// The byte of a number from -1 to 1 is this many times one more than it.
constexpr float sdf_byte_scale = 127.0f;

/// How far a point is from a solid, and the direction in which that grows.
struct Clearance {
    float distance;
    Vec3 normal;
};

struct InnerBall {
    Vec3 center;
    float radius;
};

struct SurfaceSample {
    Vec3 position;
    Vec3 axis;     ///< Unit.
    float cosine;  ///< It can touch what lies along a direction with at least this cosine to the axis.
};

/// Its functions work in the shape's scaled frame.
struct Sdf {
    u32 first_cell;
    u32 columns, rows, layers, cluster_count;
    Vec3 origin;
    float spacing, unit;
    Vec3 scale, shrink;

    CAIRN_INLINE u32 cluster_cell(u32 cluster) const {
        return first_cell + sdf_header_cells + sdf_ball_count + cluster;
    }
    CAIRN_INLINE u32 sample_cell(u32 sample) const { return cluster_cell(cluster_count) + sample; }
    CAIRN_INLINE u32 first_value_cell() const { return sample_cell(cluster_count * sdf_cluster_size); }

    CAIRN_INLINE InnerBall ball(u32 number, Geometry geometry) const {
        const GeometryCell cell = geometry[first_cell + sdf_header_cells + number];
        return {scale * cell_vector(cell), smallest(scale) * float_of(cell.w)};
    }

    CAIRN_INLINE SurfaceSample sample(u32 number, Geometry geometry) const {
        const GeometryCell cell = geometry[sample_cell(number)];
        const Vec3 bytes = {float(cell.w & 0xffu), float(cell.w >> 8u & 0xffu), float(cell.w >> 16u & 0xffu)};
        return {scale * cell_vector(cell),
                normalize_or(shrink * (bytes - splat(sdf_byte_scale)), {0.0f, 1.0f, 0.0f}),
                float(cell.w >> 24u) / sdf_byte_scale - 1.0f};
    }

    CAIRN_INLINE float value(u32 node, Geometry geometry) const {
        const u32 word = word_at(first_value_cell(), node / 2u, geometry);
        return float(word >> (16u * (node & 1u)) & 0xffffu) - sdf_value_bias;
    }

    /// Between a node and the next along x: the value in x, and its slope in y.
    CAIRN_INLINE Vec3 along_row(u32 node, float share, Geometry geometry) const {
        const float first = value(node, geometry);
        const float slope = value(node + 1u, geometry) - first;
        return {first + share * slope, slope, 0.0f};
    }

    /// Trilinear, and unscaled. Beyond the grid, it goes by the surface that is nearest to the grid's border.
    CAIRN_INLINE Clearance unscaled_clearance(const Vec3& point, Geometry geometry) const {
        const Vec3 last = {float(columns - 1u), float(rows - 1u), float(layers - 1u)};
        const Vec3 place = (1.0f / spacing) * (point - origin);
        const Vec3 within = max(min(place, last), splat(0.0f));
        const Vec3 cell = min(within, last - splat(1.0f));
        const Vec3 share = within - Vec3{float(u32(cell.x)), float(u32(cell.y)), float(u32(cell.z))};
        const u32 node = (u32(cell.z) * rows + u32(cell.y)) * columns + u32(cell.x);

        // The value, and its slopes along x and y, in each of the two layers.
        Vec3 in_layer[2];
        for (u32 k = 0u; k < 2u; ++k) {
            const Vec3 low = along_row(node + k * rows * columns, share.x, geometry);
            const Vec3 rise = along_row(node + (k * rows + 1u) * columns, share.x, geometry) - low;
            in_layer[k] = {low.x + share.y * rise.x, low.y + share.y * rise.y, rise.x};
        }
        const Vec3 rise = in_layer[1] - in_layer[0];
        const Vec3 mixed = in_layer[0] + share.z * rise;
        const Vec3 gradient = (unit / spacing) * Vec3{mixed.y, mixed.z, rise.x};
        const float inner = unit * mixed.x;
        const Vec3 beyond = spacing * (place - within);
        if (length_squared(beyond) == 0.0f) return {inner, normalize_or(gradient, {0.0f, 1.0f, 0.0f})};
        // The law of cosines. On a ridge of the field the gradient is short, which makes it true there too.
        const float square = inner * inner + dot(beyond, beyond + (2.0f * inner) * gradient);
        return {sqrt(max(square, 0.0f)), normalize_or(beyond + inner * gradient, {0.0f, 1.0f, 0.0f})};
    }

    /// Under an uneven scale, the distance is that to the tangent plane.
    CAIRN_KERNEL Clearance clearance(const Vec3& point, Geometry geometry) const {
        const Clearance plain = unscaled_clearance(shrink * point, geometry);
        const Vec3 gradient = shrink * plain.normal;
        const float stretch = 1.0f / length(gradient);
        return {stretch * plain.distance, stretch * gradient};
    }
};

CAIRN_INLINE Sdf sdf_at(u32 first_cell, const Vec3& scale, Geometry geometry) {
    const GeometryCell counts = geometry[first_cell];
    const GeometryCell grid = geometry[first_cell + 1u];
    return {first_cell, counts.x,          counts.y,         counts.z,
            counts.w,   cell_vector(grid), float_of(grid.w), float_of(geometry[first_cell + 2u].x),
            scale,      reciprocal(scale)};
}

}  // namespace cairn::core
