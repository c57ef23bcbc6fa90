/// Points with whole coordinates, for which the side of a plane is decided without rounding.
#pragma once

#include <cairn/math.hpp>
#include <cstdint>

#include "geometry/cooking/precise.hpp"

namespace cairn::core::cooking {

/// Coordinates run from 0 to 2³⁰: 64 times finer than a float, and coarse enough for 64-bit products.
constexpr int lattice_bits = 30;

struct LatticePoint {
    std::int32_t x = 0, y = 0, z = 0;
    std::uint32_t source = 0;  ///< Its index among the points that the user gave.

    [[nodiscard]] Vector position() const { return {double(x), double(y), double(z)}; }
};

/// The plane through three points that are not in line, facing the side from which they run anticlockwise.
class LatticePlane {
public:
    LatticePlane(const LatticePoint& a, const LatticePoint& b, const LatticePoint& c) : origin_(a) {
        const Whole u = offset(b), v = offset(c);
        normal_ = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        inverse_length_ = 1 / length(area_normal());
    }

    /// The normal, with twice the triangle's area as its length.
    [[nodiscard]] Vector area_normal() const {
        return {double(normal_.x), double(normal_.y), double(normal_.z)};
    }

    /// The signed distance of a point. Its size is rounded, but its sign is exact.
    [[nodiscard]] double height(const LatticePoint& point) const {
        // The dot product needs 93 bits, so it is summed as two digits of base 2³¹.
        constexpr std::int64_t base = std::int64_t{1} << 31, mask = base - 1;
        const Whole d = offset(point);
        const std::int64_t low =
            (normal_.x & mask) * d.x + (normal_.y & mask) * d.y + (normal_.z & mask) * d.z;
        const std::int64_t high = (normal_.x >> 31) * d.x + (normal_.y >> 31) * d.y + (normal_.z >> 31) * d.z;
        return (double(high + (low >> 31)) * double(base) + double(low & mask)) * inverse_length_;
    }

private:
    struct Whole {
        std::int64_t x = 0, y = 0, z = 0;
    };

    [[nodiscard]] Whole offset(const LatticePoint& point) const {
        return {point.x - origin_.x, point.y - origin_.y, point.z - origin_.z};
    }

    LatticePoint origin_;
    Whole normal_;
    double inverse_length_ = 0;
};

}  // namespace cairn::core::cooking
