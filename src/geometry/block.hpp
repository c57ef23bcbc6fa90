/// Boxes and planes collide alike, as axis-aligned blocks: a plane is a block that is flat or bottomless.
#pragma once

#include "geometry/axes.hpp"
#include "geometry/shape.hpp"

namespace cairn::core {

CAIRN_INLINE bool is_block(ShapeKind kind) { return kind == ShapeKind::Box || kind == ShapeKind::Plane; }

CAIRN_INLINE bool is_one_sided(const Shape& shape) {
    return shape.kind == ShapeKind::Plane && shape.data == 0u;
}

CAIRN_INLINE bool is_half_space(const Shape& shape) {
    return is_one_sided(shape) && min(shape.size.x, shape.size.z) >= huge;
}

/// Whether a shape with this centre, in the block's frame, passes through it.
CAIRN_INLINE bool lets_pass(const Shape& block, const Vec3& center) {
    return is_one_sided(block) && center.y < 0.0f && !is_half_space(block);
}

CAIRN_INLINE Aabb block_extent(const Shape& block) {
    return {{-block.size.x, select(is_half_space(block), -huge, -block.size.y), -block.size.z}, block.size};
}

CAIRN_INLINE Vec3 nearest_in(const Aabb& box, const Vec3& point) {
    return min(max(point, box.low), box.high);
}

/// Per axis, how far the point lies outside the box; negative inside.
CAIRN_INLINE Vec3 outside_by(const Aabb& box, const Vec3& point) {
    return max(point - box.high, box.low - point);
}

/// The outward normal of the face that the point is farthest outside, or least inside.
CAIRN_INLINE Vec3 facing_normal(const Aabb& box, const Vec3& point) {
    const u32 axis = leading_axis(outside_by(box, point), 0.0f);
    return along_axis(axis, sign_of(component((point - box.high) - (box.low - point), axis)));
}

/// A shape that overlaps a box by less than this along two of the box's axes only grazes an edge, and gets
/// no points. It then slides over flush tiles without tripping, and diagonal neighbours in a stack cost
/// nothing.
CAIRN_INLINE float graze_depth(float margin, float inner_radius) {
    return min(0.1f * margin, 0.05f * inner_radius);
}

struct Block {
    Vec3 center, half;
};

/// The part of a block that matters to a shape within `reach` of `point`. The cuts lie too far out to be
/// the nearest face or the shortest way out, and what is left is small enough to keep a float's precision.
CAIRN_INLINE Block crop_block(const Shape& block, const Vec3& point, float reach) {
    const Aabb whole = block_extent(block);
    const Vec3 nearest = nearest_in(whole, point);
    const Vec3 window = splat(3.0f * reach + max(-largest(outside_by(whole, point)), 0.0f));
    const Vec3 low = max(whole.low, nearest - window);
    const Vec3 high = min(whole.high, nearest + window);
    return {0.5f * (low + high), 0.5f * (high - low)};
}

}  // namespace cairn::core
