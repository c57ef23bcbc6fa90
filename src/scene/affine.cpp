#include "scene/affine.hpp"

#include <algorithm>

namespace cairn::core::scene {
namespace {

/// The first candidate that has a part across `axis`, which is a unit vector or zero: that part, normalised.
Vector first_across(Vector axis, std::initializer_list<Vector> candidates) {
    for (const Vector candidate : candidates) {
        const Vector across = candidate - dot(candidate, axis) * axis;
        if (length(across) > 1e-9 * length(candidate)) return (1 / length(across)) * across;
    }
    return {};
}

bool is_sheared(const Matrix& map) {
    const Matrix plain = scaling(diagonal(map));
    return length(map.x - plain.x) > scale_tolerance * length(plain.x) ||
           length(map.y - plain.y) > scale_tolerance * length(plain.y) ||
           length(map.z - plain.z) > scale_tolerance * length(plain.z);
}

}  // namespace

bool is_plain_scale(const Matrix& map) {
    return map.x.x > 0 && map.y.y > 0 && map.z.z > 0 && !is_sheared(map);
}

bool is_identity(const Matrix& map) {
    const Matrix one;
    return length(map.x - one.x) + length(map.y - one.y) + length(map.z - one.z) == 0;
}

bool same_factor(double a, double b) { return std::abs(a - b) <= scale_tolerance * std::max(a, b); }

bool is_uniform_scale(const Matrix& map) {
    return is_plain_scale(map) && same_factor(map.x.x, map.y.y) && same_factor(map.x.x, map.z.z);
}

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
    return {axis.x, axis.y, axis.z, narrow(scale * row[3])};
}

Matrix to_matrix(Quat rotation) {
    const Vector axis{rotation.x, rotation.y, rotation.z};
    const double real = rotation.w, norm = dot(axis, axis) + real * real;
    const auto rotate = [&](Vector v) { return v + (2 / norm) * cross(axis, cross(axis, v) + real * v); };
    return {rotate({1, 0, 0}), rotate({0, 1, 0}), rotate({0, 0, 1})};
}

std::optional<Affine> inverse(const Affine& map) {
    const Matrix& m = map.linear;
    const double volume = determinant(m);
    if (!(std::abs(volume) > 1e-12 * length(m.x) * length(m.y) * length(m.z))) return std::nullopt;
    const Matrix rows = cofactors(m);
    const Matrix back = transpose({rows.x / volume, rows.y / volume, rows.z / volume});
    return Affine{back, Vector{} - back * map.translation};
}

Affine to_affine(const Transform& transform) {
    return {to_matrix(transform.rotation) * scaling(widen(transform.scale)), widen(transform.translation)};
}

Affine to_affine(const Mat4& matrix) {
    const auto column = [&](std::size_t i) { return Vector{matrix[i], matrix[i + 1], matrix[i + 2]}; };
    return {{column(0), column(4), column(8)}, column(12)};
}

Mat4 to_mat4(const Affine& map) {
    const Vec3 x = narrow(map.linear.x), y = narrow(map.linear.y), z = narrow(map.linear.z);
    const Vec3 t = narrow(map.translation);
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1};
}

Decomposed decompose(const Affine& map, Vec3 like) {
    Vector mirror = signs(widen(like));
    if (determinant(map.linear * scaling(mirror)) < 0) mirror.x = -mirror.x;
    const Matrix rotation = aligned_rotation(map.linear * scaling(mirror));
    const Matrix stretch = transpose(rotation) * map.linear;
    return {{narrow(map.translation), to_quat(rotation), narrow(diagonal(stretch))}, !is_sheared(stretch)};
}

void Extents::add(Vector point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
}

std::vector<Vector> Extents::corners() const {
    std::vector<Vector> points(8);
    for (std::size_t i = 0; i < 8; ++i)
        points[i] = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    return points;
}

std::vector<Vec3> narrow(const std::vector<Vector>& points) {
    std::vector<Vec3> narrowed(points.size());
    std::transform(points.begin(), points.end(), narrowed.begin(), [](Vector p) { return narrow(p); });
    return narrowed;
}

std::vector<Vector> transformed(const Matrix& m, std::vector<Vector> points) {
    for (Vector& point : points) point = m * point;
    return points;
}

}  // namespace cairn::core::scene
