#include "scene/mesh_shape.hpp"

#include <algorithm>
#include <numbers>

#include "geometry/refusal.hpp"

namespace cairn::core::scene {
namespace {

/// Deviations below this share of a shape's size go unmentioned.
constexpr double negligible_share = 1e-3;

/// An animated shear makes a new variant at every step.
constexpr std::size_t most_variants = 256;

/// How far points stick out of a hull, as a share of its size.
double shortfall(const Hull& hull, const std::vector<Vector>& points) {
    Vector center;
    for (const Vec3 vertex : hull.vertices())
        center = center + widen(vertex) / static_cast<double>(hull.vertices().size());
    double size = 0, worst = 0;
    for (const Vec3 vertex : hull.vertices()) size = std::max(size, 2 * length(widen(vertex) - center));
    for (const Vector point : points) {
        for (const HullFace& face : hull.faces())
            worst = std::max(worst, dot(widen(face.normal), point) - face.offset);
    }
    return worst / size;
}

Wrapping wrap_and_compare(const std::vector<Vec3>& vertices) {
    std::vector<Vector> points(vertices.size());
    std::transform(vertices.begin(), vertices.end(), points.begin(), widen);
    Wrapping wrapping = wrap(points);
    if (wrapping.flat) return wrapping;
    const double share = shortfall(std::get<Convex>(wrapping.fitted.shape).hull, points);
    if (share > negligible_share) {
        wrapping.fitted.approximations = {
            "the hull is cut down to 255 vertices, which moves its surface by less than " +
            std::to_string(std::lround(std::ceil(100 * share))) + "% of its size"};
    }
    return wrapping;
}

/// A map as a mirror and then a scale above zero, if it is no more than that.
struct MirroredScale {
    Matrix mirror;
    Vec3 scale;
};

std::optional<MirroredScale> as_mirrored_scale(const Matrix& map) {
    const Matrix mirror = scaling(signs(diagonal(map))), plain = map * mirror;
    if (!is_plain_scale(plain)) return std::nullopt;
    return MirroredScale{mirror, narrow(diagonal(plain))};
}

}  // namespace

MeshShape::MeshShape(Soup soup) : soup_(std::move(soup)), extents_(soup_.extents()) {
    if (extents_.empty()) refuse("the mesh has no vertices");
    for (const Vec3 point : soup_.points)
        radius_ = std::max(radius_, length(widen(point) - extents_.center()));
    likeness_ = recognize();
}

/// Only a box fills its own bounds. An inside-out mesh, such as a room, has a negative volume.
Fit MeshShape::recognize() const {
    double volume = 0, area = 0, nearest = radius_;
    Vector opening;  // The vector areas of a closed surface add up to zero.
    for (std::size_t i = 0; i < soup_.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return widen(soup_.points[soup_.indices[i + k]]) - extents_.center();
        };
        const Vector a = corner(0), b = corner(1), c = corner(2), normal = 0.5 * cross(b - a, c - a);
        volume += dot(a, normal) / 3;
        area += length(normal);
        opening = opening + normal;
        nearest = std::min({nearest, length(a), length(b), length(c)});
    }
    if (!(volume > 0) || length(opening) > scale_tolerance * area) return Fit::Auto;

    const Vector half = extents_.half();
    if (std::abs(volume / (8 * half.x * half.y * half.z) - 1) < scale_tolerance) return Fit::Box;
    // An icosphere of 80 faces fills 87% of its sphere, and a cylinder at most 58%.
    const double filled = volume / (4 * std::numbers::pi / 3 * radius_ * radius_ * radius_);
    return nearest > 0.99 * radius_ && filled > 0.85 && filled < 1 ? Fit::Sphere : Fit::Auto;
}

template <class Make>
const FittedShape& MeshShape::variant(Variants& variants, const Matrix& map, const Make& make) {
    const auto& [x, y, z] = map;
    const std::array key{x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z};
    if (const auto found = variants.find(key); found != variants.end()) return found->second;
    if (variants.size() == most_variants) variants.clear();
    return variants.emplace(key, make()).first->second;
}

const FittedShape& MeshShape::mapped_hull(const Matrix& map) const {
    if (is_identity(map)) return wrapping_->fitted;
    return variant(hulls_, map, [&] {
        Wrapping mapped = wrap(transformed(map, wrapping_->corners));
        if (wrapping_->flat) return mapped.fitted;
        mapped.fitted.approximations = wrapping_->fitted.approximations;
        if (mapped.flat) {
            mapped.fitted.distortion = "the scale makes the collider flat";
            mapped.fitted.remedy = "a slab up to 1 cm thick covers its convex outline";
        }
        return mapped.fitted;
    });
}

FittedShape MeshShape::hull(const Matrix& map) const {
    const std::lock_guard lock(mutex_);
    if (!wrapping_) wrapping_ = wrap_and_compare(soup_.points);
    // A slab's thickness does not scale.
    const std::optional<MirroredScale> parts = wrapping_->flat ? std::nullopt : as_mirrored_scale(map);
    if (!parts || !mapped_hull(parts->mirror).distortion.empty()) return mapped_hull(map);
    FittedShape fitted = mapped_hull(parts->mirror);
    std::get<Convex>(fitted.shape).scale = parts->scale;
    return fitted;
}

FittedShape MeshShape::triangles(const Matrix& map) const {
    const std::lock_guard lock(mutex_);
    const std::optional<MirroredScale> parts = as_mirrored_scale(map);
    const Matrix& baked = parts ? parts->mirror : map;
    FittedShape fitted = variant(surfaces_, baked, [&] {
        Soup mapped{.options = soup_.options};
        mapped.add(soup_.points, soup_.indices, {.linear = baked});
        return FittedShape{.shape = Mesh{mapped.cook()}};
    });
    if (parts) std::get<Mesh>(fitted.shape).scale = parts->scale;
    return fitted;
}

}  // namespace cairn::core::scene
