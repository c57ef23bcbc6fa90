/// Seeded clouds of points.
#pragma once

#include <cairn/math.hpp>
#include <numbers>
#include <random>
#include <vector>

#include "geometry/cooking/tensor.hpp"

namespace cairn::test {

using core::cooking::narrow;
using core::cooking::Rotation;
using core::cooking::Vector;
using core::cooking::widen;
using std::numbers::pi;

using Cloud = std::vector<Vec3>;

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) { return low + (high - low) * (double(engine_()) / 0x1p32); }
    int below(int count) { return int(between(0, count)); }
    Vector in_cube() { return {between(-1, 1), between(-1, 1), between(-1, 1)}; }
    Vector in_ball() {
        for (;;) {
            if (const Vector v = in_cube(); length(v) <= 1 && length(v) > 1e-3) return v;
        }
    }
    Vector on_sphere() { return normalize(in_ball()); }
    Quat rotation() {
        const Vec3 axis = narrow(in_ball());
        return {axis.x, axis.y, axis.z, float(between(-1, 1))};
    }

private:
    std::mt19937 engine_;
};

template <class Make>
Cloud cloud_of(int count, Make make) {
    Cloud cloud;
    for (int i = 0; i < count; ++i) cloud.push_back(narrow(make(i)));
    return cloud;
}

/// Scales, then rotates, then moves.
inline Cloud placed(Cloud cloud, Vector scale, Quat rotation = {}, Vector offset = {}) {
    for (Vec3& p : cloud) {
        p = narrow(rotate(widen(rotation), Vector{scale.x * p.x, scale.y * p.y, scale.z * p.z}) + offset);
    }
    return cloud;
}

inline Cloud jittered(Cloud cloud, double noise, Dice& dice) {
    for (Vec3& p : cloud) p = narrow(widen(p) + noise * dice.in_cube());
    return cloud;
}

inline Cloud shuffled(Cloud cloud, Dice& dice) {
    for (std::size_t i = cloud.size(); i > 1; --i)
        std::swap(cloud[i - 1], cloud[std::size_t(dice.below(int(i)))]);
    return cloud;
}

/// side³ points that fill the cube from -1 to 1.
inline Cloud grid(int side) {
    return cloud_of(side * side * side, [&](int i) {
        const int x = i % side, y = i / side % side, z = i / side / side;
        return (2.0 / (side - 1)) * Vector{double(x), double(y), double(z)} - Vector{1, 1, 1};
    });
}

/// Rings from y = -1, where the radius is 1, to y = 1.
inline Cloud frustum(int segments, int rings, double top_radius) {
    return cloud_of(segments * rings, [&](int i) {
        const int ring = i / segments;
        const double angle = 2 * pi * (i % segments) / segments, up = double(ring) / (rings - 1);
        const double radius = 1 + (top_radius - 1) * up;
        return Vector{radius * std::cos(angle), 2 * up - 1, radius * std::sin(angle)};
    });
}

}  // namespace cairn::test
