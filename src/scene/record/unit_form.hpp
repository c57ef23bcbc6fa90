/// Shapes as scaled copies of a few, so that they can share meshes.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/affine.hpp"
#include "scene/record/identity.hpp"

namespace cairn::core::scene {

struct ScaledShape {
    Shape shape;
    Vec3 scale{1, 1, 1};
};

/// To within 1 %, so that nearly equal proportions share a mesh.
inline float rounded_ratio(float ratio) {
    return ratio > 0 ? std::exp2(std::round(64 * std::log2(ratio)) / 64) : 0;
}

template <class Round>
ScaledShape with_unit_radius(const Round& round, float unit_height, float height_scale) {
    const float top = round.top_radius.value_or(round.radius), radius = std::max(round.radius, top);
    return {Round{rounded_ratio(round.radius / radius), unit_height, rounded_ratio(top / radius)},
            {radius, height_scale, radius}};
}

inline ScaledShape unit_form(Shape shape) {
    if (const auto* ball = std::get_if<Sphere>(&shape))
        return {Sphere{1}, {ball->radius, ball->radius, ball->radius}};
    if (const auto* box = std::get_if<Box>(&shape)) return {Box{{1, 1, 1}}, box->half_extents};
    if (const auto* cylinder = std::get_if<Cylinder>(&shape))
        return with_unit_radius(*cylinder, 1, cylinder->height);
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        const float radius = std::max(capsule->radius, capsule->top_radius.value_or(0));
        return with_unit_radius(*capsule, rounded_ratio(capsule->height / radius), radius);
    }
    Vec3* own_scale = scale_in(shape);
    const Vec3 scale = own_scale ? std::exchange(*own_scale, {1, 1, 1}) : Vec3{1, 1, 1};
    return {std::move(shape), scale};
}

}  // namespace cairn::core::scene
