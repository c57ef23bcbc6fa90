/// Shapes in double precision, from their public descriptions, sharing no code with the kernels.
#pragma once

#include <array>
#include <cairn/shape.hpp>
#include <cmath>
#include <vector>

namespace cairn::test {

struct Point {
    double x = 0, y = 0, z = 0;
};

inline Point operator+(const Point& a, const Point& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Point operator*(double s, const Point& a) { return {s * a.x, s * a.y, s * a.z}; }
inline double dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point cross(const Point& a, const Point& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double norm(const Point& a) { return std::sqrt(dot(a, a)); }
inline Point unit(const Point& a) { return (1 / norm(a)) * a; }

template <class Floats>
Point point_of(const Floats& v) {
    return {v.x, v.y, v.z};
}

/// A shape at a pose. A plane without end is cut off at the `horizon`.
class Solid {
public:
    explicit Solid(const Shape& shape, const Pose& pose = {}, double horizon = 1e3);

    /// The largest dot(direction, x) over the shape, for a unit direction.
    [[nodiscard]] double extent(const Point& direction) const;
    /// Zero on the surface and negative inside. Outside an edge it may fall short of the distance.
    [[nodiscard]] double level(const Point& point) const;
    [[nodiscard]] const std::array<Point, 3>& axes() const { return axes_; }

private:
    enum class Form { Box, Spheres, Discs, Hull };
    struct Side {
        Point normal;
        double offset;
    };

    [[nodiscard]] Point local(const Point& direction) const;

    Form form_ = Form::Box;
    Point size_;  // Half extents; or bottom radius, half height, top radius.
    std::vector<Point> vertices_;
    std::vector<Side> sides_;
    std::array<Point, 3> axes_;
    Point position_;
};

struct Separation {
    Point normal;
    double distance;
};

/// How far apart the shapes are along a unit normal from a to b.
double separation_along(const Solid& a, const Solid& b, const Point& normal);

/// The signed distance: the largest separation along any normal, by a dense search over directions.
Separation signed_distance(const Solid& a, const Solid& b);

}  // namespace cairn::test
