/// Shapes and poses for the tests of geometry, and a way to collide public shapes.
#pragma once

#include <cairn/shape.hpp>
#include <random>
#include <string>
#include <vector>

#include "geometry/manifold.hpp"
#include "geometry/shape.hpp"

namespace cairn::test {

constexpr float margin = 0.02f;

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}
    /// The standard distributions differ between libraries.
    float between(float low, float high) { return low + (high - low) * float(engine_() >> 8u) / 16777216.0f; }
    unsigned below(unsigned count) { return unsigned(engine_() % count); }
    Vec3 within(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }
    /// Often a multiple of a quarter turn, or nearly one: that is how things rest, and where ties arise.
    Quat rotation();

private:
    std::mt19937 engine_;
};

enum class Family { Sphere, Capsule, Box, TaperedCapsule, Cylinder, Cone, Hull, Plane };

constexpr Family families[] = {Family::Sphere,   Family::Capsule, Family::Box,  Family::TaperedCapsule,
                               Family::Cylinder, Family::Cone,    Family::Hull, Family::Plane};

std::string name_of(Family family);

/// A shape that reaches about `size` from its origin. A finite plane is two-sided.
Shape random_shape(Family family, float size, Random& random);

Hull cube_hull(float half);
Hull prism_hull(unsigned sides, float radius, float half_height);

Quat turn(const Vec3& axis, float angle);
/// Rotates by b, then by a.
Quat compose(const Quat& a, const Quat& b);
core::Transform to_transform(const Pose& pose);

/// Packs shapes into one geometry buffer.
struct Packer {
    std::vector<core::GeometryCell> cells = std::vector<core::GeometryCell>(3);
    core::Shape pack(const Shape& shape);
};

core::Manifold collide_packed(const core::Shape& a, const core::Shape& b, const core::Transform& b_in_a,
                              float contact_margin, core::Geometry geometry);

core::Manifold collide(const Shape& a, const Shape& b, const Pose& b_in_a, float contact_margin = margin);

float least_separation(const core::Manifold& manifold);

/// The pose of A in B's frame.
Pose inverse_of(const Pose& b_in_a);

}  // namespace cairn::test
