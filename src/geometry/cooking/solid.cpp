#include "geometry/cooking/solid.hpp"

#include <numbers>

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

/// Sums the tetrahedra between the first vertex and the faces. With edges a, b, c from there and s = a + b +
/// c,
///   6 V = a · (b × c),   ∫ r dm = V s / 4,   ∫ r rᵀ dm = V (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / 20.
Solid fill(const cairn::Convex& convex) {
    const std::span<const cairn::Vec3> vertices = convex.hull.vertices();
    if (vertices.empty()) return {};
    const Vector apex = widen(vertices.front());
    double volume = 0;
    Vector first;
    Tensor second;
    for (const HullFace& face : convex.hull.faces()) {
        const Vector a = widen(vertices[face.corners[0]]) - apex;
        Vector b = widen(vertices[face.corners[1]]) - apex;
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            const Vector c = widen(vertices[face.corners[i]]) - apex, sum = a + b + c;
            const double part = dot(a, cross(b, c));
            volume += part;
            first = first + part * sum;
            second = second + part * (outer(a) + outer(b) + outer(c) + outer(sum));
            b = c;
        }
    }
    const Vector center = first / (4 * volume);
    const Tensor spread = (1.0 / 120) * second + (-volume / 6) * outer(center);

    const Vector scale = widen(convex.scale);
    const auto times = [](Vector a, Vector b) { return Vector{a.x * b.x, a.y * b.y, a.z * b.z}; };
    const double growth = scale.x * scale.y * scale.z;
    const Tensor stretch = growth * outer(scale);
    return {growth * volume / 6,
            times(scale, apex + center),
            {times(stretch.diagonal, spread.diagonal), times(stretch.products, spread.products)}};
}

}  // namespace

Solid solid_of(const cairn::Shape& shape) {
    return std::visit([](const auto& kind) { return fill(kind); }, shape);
}

}  // namespace cairn::core::cooking
