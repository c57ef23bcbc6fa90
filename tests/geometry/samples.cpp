#include "samples.hpp"

#include <cmath>

#include "geometry/packing.hpp"
#include "kernels.hpp"

namespace cairn::test {
namespace {

Hull cloud_hull(unsigned count, const Vec3& center) {
    Random random(count);
    std::vector<Vec3> points;
    for (unsigned i = 0; i < count; ++i) {
        const Vec3 v = random.within(1);
        const float scale = 1 / std::hypot(v.x, v.y, v.z);
        points.push_back({center.x + scale * v.x, center.y + scale * v.y, center.z + scale * v.z});
    }
    return Hull(points, {.max_vertices = 255});
}

const Hull& random_hull(Random& random) {
    static const std::vector<Hull> hulls = {
        cube_hull(0.7f),   prism_hull(3, 0.8f, 0.6f),       prism_hull(40, 0.8f, 0.6f),
        cloud_hull(5, {}), cloud_hull(12, {0.9f, 0.7f, 0}), cloud_hull(24, {})};
    static const Hull largest = cloud_hull(255, {});
    return random.below(16) == 0 ? largest : hulls[random.below(unsigned(hulls.size()))];
}

}  // namespace

Quat Random::rotation() {
    // One draw to a statement, as compilers evaluate arguments in different orders.
    const unsigned style = below(4);
    if (style < 2) {
        const float angle = between(0, 2 * core::pi);
        return turn(within(1), angle);
    }
    const Quat rolled = turn({0, 0, 1}, float(below(4)) * core::pi / 2);
    const Quat square = compose(turn({1, 0, 0}, float(below(4)) * core::pi / 2), rolled);
    const Quat upright = compose(turn({0, 1, 0}, below(2) == 0 ? 0 : between(0, 7)), square);
    if (style == 2) return upright;
    const Vec3 axis = within(1);
    return compose(turn(axis, std::pow(10.0f, between(-6, -1))), upright);
}

std::string name_of(Family family) {
    constexpr const char* names[] = {"Sphere",   "Capsule", "Box",  "TaperedCapsule",
                                     "Cylinder", "Cone",    "Hull", "Plane"};
    return names[int(family)];
}

Shape random_shape(Family family, float size, Random& random) {
    const Vec3 v = {size * random.between(0.2f, 1), size * random.between(0.2f, 1),
                    size * random.between(0.2f, 1)};
    const unsigned variety = random.below(4);
    switch (family) {
        case Family::Sphere:
            return Sphere{v.x};
        case Family::Capsule:
            return Capsule{0.5f * v.x, 2 * v.y};
        case Family::Box:
            return Box{v};
        case Family::TaperedCapsule:
            return Capsule{0.6f * v.x, 1.5f * v.y, 0.6f * v.z};
        case Family::Cylinder:
            return Cylinder{v.x, 2 * v.y};
        case Family::Cone:
            return Cylinder{variety == 0 ? 0 : v.x, 2 * v.y, variety == 1 ? 0 : v.z};
        case Family::Hull:
            return Convex{random_hull(random), v};
        case Family::Plane:
            break;
    }
    if (variety < 2) return Plane{.two_sided = variety == 1};
    return Plane{2 * v.x, 2 * v.z, true};
}

Hull cube_hull(float half) {
    std::vector<Vec3> points;
    for (unsigned i = 0; i < 8; ++i)
        points.push_back({i & 1u ? half : -half, i & 2u ? half : -half, i & 4u ? half : -half});
    return Hull(points);
}

Hull prism_hull(unsigned sides, float radius, float half_height) {
    std::vector<Vec3> points;
    for (unsigned i = 0; i < sides; ++i) {
        const float angle = 2 * core::pi * float(i) / float(sides);
        for (const float y : {-half_height, half_height})
            points.push_back({radius * std::cos(angle), y, radius * std::sin(angle)});
    }
    return Hull(points, {.max_vertices = 255});
}

Quat turn(const Vec3& axis, float angle) {
    const float scale = std::sin(angle / 2) / std::hypot(axis.x, axis.y, axis.z);
    return {scale * axis.x, scale * axis.y, scale * axis.z, std::cos(angle / 2)};
}

Quat compose(const Quat& a, const Quat& b) {
    const core::Quat q = normalize(core::Quat{a.x, a.y, a.z, a.w} * core::Quat{b.x, b.y, b.z, b.w});
    return {q.x, q.y, q.z, q.w};
}

core::Transform to_transform(const Pose& pose) {
    const auto& [p, q] = pose;
    return {{q.x, q.y, q.z, q.w}, {p.x, p.y, p.z}};
}

Pose inverse_of(const Pose& b_in_a) {
    const auto [q, p] = inverse(to_transform(b_in_a));
    return {{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}};
}

core::Shape Packer::pack(const Shape& shape) {
    const core::Shape packed = core::make_shape(shape, core::u32(cells.size()));
    const std::vector<core::GeometryCell> own = core::pack_geometry(shape);
    cells.insert(cells.end(), own.begin(), own.end());
    return packed;
}

core::Manifold collide_packed(const core::Shape& a, const core::Shape& b, const core::Transform& b_in_a,
                              float contact_margin, core::Geometry geometry) {
    return collide_any(a, b, b_in_a, contact_margin, geometry);
}

float least_separation(const core::Manifold& manifold) {
    float least = core::huge;
    for (unsigned i = 0; i < manifold.count; ++i) least = core::min(least, manifold.points[i].separation);
    return least;
}

core::Manifold collide(const Shape& a, const Shape& b, const Pose& b_in_a, float contact_margin) {
    Packer packer;
    const core::Shape packed_a = packer.pack(a);
    const core::Shape packed_b = packer.pack(b);
    return collide_packed(packed_a, packed_b, to_transform(b_in_a), contact_margin, {packer.cells.data()});
}

}  // namespace cairn::test
