#include "geometry/cooking/solid.hpp"

#include <numbers>

#include "geometry/cooked.hpp"
#include "geometry/inside.hpp"

namespace cairn::core::cooking {
namespace {

using std::numbers::pi;

/// Sums the discs of a solid of revolution about Y. A disc of radius ρ has
///   dm = π ρ² dy,   ∫ x² dm = ∫ z² dm = π ρ⁴ / 4 dy.
/// On spheres and cones ρ² is quadratic in y, so no integrand is above the fourth degree, and Gauss's
/// three-point rule is exact.
class Lathe {
public:
    template <class RadiusSquared>
    void add(double bottom, double top, RadiusSquared radius_squared) {
        constexpr double node = 0.7745966692414834;  // √(3/5)
        const double middle = (bottom + top) / 2, half = (top - bottom) / 2;
        const auto add_disc = [&](double y, double weight) {
            const double squared = radius_squared(y), mass = pi * squared * weight * half;
            mass_ += mass;
            y_ += mass * y;
            yy_ += mass * y * y;
            xx_ += mass * squared / 4;
        };
        add_disc(middle - node * half, 5.0 / 9);
        add_disc(middle, 8.0 / 9);
        add_disc(middle + node * half, 5.0 / 9);
    }

    void add_frustum(double bottom, double top, double bottom_radius, double top_radius) {
        if (top <= bottom) return;
        const double slope = (top_radius - bottom_radius) / (top - bottom);
        add(bottom, top, [&](double y) {
            const double radius = bottom_radius + slope * (y - bottom);
            return radius * radius;
        });
    }

    void add_sphere_slice(double bottom, double top, double center, double radius) {
        add(bottom, top, [&](double y) { return radius * radius - (y - center) * (y - center); });
    }

    /// Rounding must not move the centre of a symmetric solid off the origin.
    [[nodiscard]] Solid solid(bool symmetric) const {
        const double center = symmetric || mass_ == 0 ? 0 : y_ / mass_;
        return {mass_, {0, center, 0}, {.diagonal = {xx_, yy_ - center * y_, xx_}}};
    }

private:
    double mass_ = 0, y_ = 0, yy_ = 0, xx_ = 0;
};

Solid ball(double radius, double y) {
    const double mass = 4 * pi / 3 * radius * radius * radius, spread = mass * radius * radius / 5;
    return {mass, {0, y, 0}, {.diagonal = {spread, spread, spread}}};
}

Solid fill(const cairn::Plane&) { return {}; }

Solid fill(const cairn::Sphere& sphere) { return ball(sphere.radius, 0); }

Solid fill(const cairn::Box& box) {
    const Vector half = widen(box.half_extents);
    const double mass = 8 * half.x * half.y * half.z;
    return {mass, {}, {.diagonal = (mass / 3) * outer(half).diagonal}};
}

Solid fill(const cairn::Cylinder& cylinder) {
    const double half = double(cylinder.height) / 2;
    const double bottom = cylinder.radius, top = cylinder.top_radius.value_or(cylinder.radius);
    Lathe lathe;
    lathe.add_frustum(-half, half, bottom, top);
    return lathe.solid(bottom == top);
}

Solid fill(const cairn::Capsule& capsule) {
    const double height = capsule.height, half = height / 2;
    const double bottom = capsule.radius, top = capsule.top_radius.value_or(capsule.radius);
    if (bottom - top >= height) return ball(bottom, -half);
    if (top - bottom >= height) return ball(top, half);

    // The cone touches both spheres at the latitude whose sine is this.
    const double sine = (bottom - top) / height, cosine = std::sqrt(1 - sine * sine);
    const double low = -half + bottom * sine, high = half + top * sine;
    Lathe lathe;
    lathe.add_sphere_slice(-half - bottom, low, -half, bottom);
    lathe.add_frustum(low, high, bottom * cosine, top * cosine);
    lathe.add_sphere_slice(high, half + top, half, top);
    return lathe.solid(bottom == top);
}

/// Sums tetrahedra or triangles. For a simplex of mass m whose n corners p add up to s,
///   ∫ r dm = m s / n,   ∫ r rᵀ dm = m (Σ p pᵀ + s sᵀ) / (n (n + 1)).
class Simplices {
public:
    /// Points are measured from `origin`, which should lie near them. It is each tetrahedron's fourth corner.
    explicit Simplices(Vector origin) : origin_(origin) {}

    void add_tetrahedron(Vector a, Vector b, Vector c) {
        add(dot(a - origin_, cross(b - origin_, c - origin_)) / 6, 4, a - origin_, b - origin_, c - origin_);
    }

    void add_sheet(Vector a, Vector b, Vector c, double thickness) {
        add(thickness * length(cross(b - a, c - a)) / 2, 3, a - origin_, b - origin_, c - origin_);
    }

    /// A surface that is wound inside out gives the same.
    [[nodiscard]] Solid solid() const {
        if (mass_ == 0) return {};
        const Vector center = first_ / mass_;
        return {std::abs(mass_), origin_ + center,
                std::copysign(1.0, mass_) * (second_ + -mass_ * outer(center))};
    }

private:
    void add(double mass, double n, Vector a, Vector b, Vector c) {
        const Vector sum = a + b + c;
        mass_ += mass;
        first_ = first_ + (mass / n) * sum;
        second_ = second_ + (mass / (n * (n + 1))) * (outer(a) + outer(b) + outer(c) + outer(sum));
    }

    Vector origin_;
    double mass_ = 0;
    Vector first_;
    Tensor second_;
};

Solid fill(const cairn::Convex& convex) {
    if (convex.hull.empty()) return {};
    const auto vertex = [&](std::uint32_t i) {
        return times(widen(convex.scale), widen(convex.hull.vertices()[i]));
    };
    Simplices parts(vertex(0));
    for (const HullFace& face : convex.hull.faces()) {
        for (std::size_t i = 2; i < face.corners.size(); ++i)
            parts.add_tetrahedron(vertex(face.corners[0]), vertex(face.corners[i - 1]),
                                  vertex(face.corners[i]));
    }
    return parts.solid();
}

/// An open mesh weighs as a sheet that is a hundredth as thick as its bounds' diagonal is long.
Solid fill(const cairn::Mesh& mesh) {
    if (mesh.mesh.empty()) return {};
    const std::span<const cairn::Vec3> vertices = mesh.mesh.vertices();
    const std::span<const std::uint32_t> indices = mesh.mesh.indices();
    const Vector scale = widen(mesh.scale);
    const auto corner = [&](std::size_t i) { return times(scale, widen(vertices[indices[i]])); };
    const Aabb& bounds = cooked_of(mesh.mesh)->bounds;
    const Vec3 extent = bounds.high - bounds.low;
    const double thickness = length(times(scale, {extent.x, extent.y, extent.z})) / 100;
    const bool closed = mesh.mesh.is_closed();
    Simplices parts(corner(0));
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        if (closed) {
            parts.add_tetrahedron(corner(i), corner(i + 1), corner(i + 2));
        } else {
            parts.add_sheet(corner(i), corner(i + 1), corner(i + 2), thickness);
        }
    }
    return parts.solid();
}

Solid fill(const cairn::Terrain&) { return {}; }

/// Points of unit mass at the voxels' centres, each with a cube's own spread of 1/12.
Solid fill(const cairn::Voxels& voxels) {
    if (voxels.grid.empty() || cooked_of(voxels.grid)->moments.count == 0) return {};
    const VoxelMoments& sums = cooked_of(voxels.grid)->moments;
    const auto count = double(sums.count);
    const auto mean = [&](const std::array<std::int64_t, 3>& sum, double halves) {
        return Vector{double(sum[0]), double(sum[1]), double(sum[2])} / (halves * count);
    };
    const Vector center = mean(sums.first, 2), scale = widen(voxels.scale);
    const Tensor spread =
        Tensor{mean(sums.squares, 4) + Vector{1, 1, 1} / 12, mean(sums.products, 4)} + -1 * outer(center);
    const Tensor stretch = outer(scale);
    const double mass = count * scale.x * scale.y * scale.z;
    return {
        mass, times(scale, center),
        mass * Tensor{times(stretch.diagonal, spread.diagonal), times(stretch.products, spread.products)}};
}

}  // namespace

Solid solid_of(const cairn::Shape& shape) {
    return std::visit([](const auto& kind) { return fill(kind); }, shape);
}

}  // namespace cairn::core::cooking
