#include "io/gltf/affine.hpp"

namespace cairn::gltf {
namespace {

/// The first candidate that has a part across `axis`, which is a unit vector or zero: that part, normalised.
Vector first_across(Vector axis, std::initializer_list<Vector> candidates) {
    for (const Vector candidate : candidates) {
        const Vector across = candidate - dot(candidate, axis) * axis;
        if (length(across) > 1e-9 * length(candidate)) return (1 / length(across)) * across;
    }
    return {};
}

}  // namespace

Matrix aligned_rotation(const Matrix& m) {
    const Vector x = first_across({}, {m.x, cross(m.y, m.z), {1, 0, 0}});
    const Vector z = first_across(x, {m.z, cross(x, m.y), {0, 0, 1}, {0, 1, 0}});
    return {x, cross(z, x), z};
}

Quat to_quat(const Matrix& rotation) {
    // Row i is 4 q_i (x, y, z, w). The one with the largest q_i loses the fewest digits (Shepperd, 1978).
    const auto& [x, y, z] = rotation;
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; ++i) {
        if (rows[i][i] > rows[best][best]) best = i;
    }
    const double* row = rows[best];
    const double scale = (row[3] < 0 ? -0.5 : 0.5) / std::sqrt(row[best]);
    const Vec3 axis = narrow(scale * Vector{row[0], row[1], row[2]});
    return {axis.x, axis.y, axis.z, static_cast<float>(scale * row[3])};
}

std::vector<Vec3> narrow(const std::vector<Vector>& points) {
    std::vector<Vec3> narrowed(points.size());
    std::transform(points.begin(), points.end(), narrowed.begin(), [](Vector p) { return narrow(p); });
    return narrowed;
}

std::vector<Vector> box_corners(Vector low, Vector high) {
    std::vector<Vector> corners(8);
    for (std::size_t i = 0; i < 8; ++i) {
        corners[i] = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    }
    return corners;
}

std::vector<Vector> transformed(const Matrix& m, std::vector<Vector> points) {
    for (Vector& point : points) point = m * point;
    return points;
}

Vector read_vector(const Value& value, Vector fallback) {
    if (!value) return fallback;
    const auto [x, y, z] = value.numbers<3>();
    return {x, y, z};
}

Matrix read_rotation(const Value& value) {
    if (!value) return {};
    const auto [x, y, z, w] = value.numbers<4>();
    const double norm = x * x + y * y + z * z + w * w;
    if (norm < std::numeric_limits<double>::min()) value.fail("is zero, which is not a rotation");
    const Vector axis{x, y, z};
    const auto rotate = [&, real = w](Vector v) {
        return v + (2 / norm) * cross(axis, cross(axis, v) + real * v);
    };
    return {rotate({1, 0, 0}), rotate({0, 1, 0}), rotate({0, 0, 1})};
}

}  // namespace cairn::gltf
