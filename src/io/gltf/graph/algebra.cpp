#include "io/gltf/graph/algebra.hpp"

#include <cmath>

namespace cairn::gltf::graph {
namespace {

std::size_t order_of(const Datum& matrix) { return matrix.size() == 4 ? 2 : (matrix.size() == 9 ? 3 : 4); }

/// Of the matrix without one column and one row, and with the sign of that place.
double cofactor(const Datum& matrix, std::size_t column, std::size_t row) {
    const std::size_t order = order_of(matrix);
    Datum rest(order == 4 ? Type::Float3x3 : Type::Float2x2, {});
    for (std::size_t i = 0, kept = 0; i < matrix.size(); ++i) {
        if (i / order != column && i % order != row) rest[kept++] = matrix[i];
    }
    const double minor = order == 2 ? rest[0] : determinant(rest);
    return (column + row) % 2 == 0 ? minor : -minor;
}

}  // namespace

Datum operator+(Datum a, const Datum& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
    return a;
}

Datum operator*(double factor, Datum a) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] *= factor;
    return a;
}

Datum mix(const Datum& a, const Datum& b, double t) { return (1 - t) * a + t * b; }

double dot(const Datum& a, const Datum& b) {
    double sum = a[0] * b[0];
    for (std::size_t i = 1; i < a.size(); ++i) sum += a[i] * b[i];
    return sum;
}

double length(const Datum& a) {
    double result = 0;
    for (const double component : a.values()) result = std::hypot(result, component);
    return result;
}

Datum unit(Datum a) {
    const double size = length(a);
    for (std::size_t i = 0; i < a.size(); ++i) a[i] /= size;
    return a;
}

Datum cross(const Datum& a, const Datum& b) {
    return float3(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

Datum normal_to(const Datum& a, const Datum& b) {
    // Files often hold floats, whose rounding leaves parallel vectors this far apart.
    constexpr double parallel = 1e-7;
    if (!(length(cross(a, b)) < parallel)) return unit(cross(a, b));
    return unit(cross(a, std::abs(a[0]) < std::abs(a[1]) ? float3(1, 0, 0) : float3(0, 1, 0)));
}

Datum turn_about(const Datum& axis, double angle) {
    const Datum part = std::sin(angle / 2) * axis;
    return {Type::Float4, {part[0], part[1], part[2], std::cos(angle / 2)}};
}

Datum rotated(const Datum& vector, const Datum& rotation) {
    const Datum across = cross(rotation, vector);
    return vector + 2 * (cross(rotation, across) + rotation[3] * across);
}

Datum quaternion_product(const Datum& a, const Datum& b) {
    const Datum part = a[3] * float3(b) + b[3] * float3(a) + cross(a, b);
    return {Type::Float4, {part[0], part[1], part[2], a[3] * b[3] - dot(float3(a), b)}};
}

Datum slerp(const Datum& a, const Datum& b, double t) {
    const double cosine = dot(a, b);
    const Datum nearer = cosine < 0 ? -1 * b : b;
    if (std::abs(cosine) > 1 - 1e-9) return mix(a, nearer, t);
    const double angle = std::acos(std::abs(cosine));
    return std::sin(angle * (1 - t)) / std::sin(angle) * a + std::sin(angle * t) / std::sin(angle) * nearer;
}

/// Each row of this matrix is 4 q_i q. The one with the largest q_i is the least spoilt by rounding.
Datum rotation_to(const Datum& x, const Datum& y, const Datum& z) {
    const std::array<Datum, 4> rows{{
        {Type::Float4, {1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]}},
        {Type::Float4, {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]}},
        {Type::Float4, {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]}},
        {Type::Float4, {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}},
    }};
    std::size_t best = 3;
    for (std::size_t i = 0; i < 3; ++i) best = rows[i][i] > rows[best][best] ? i : best;
    return unit(rows[best]);
}

Datum transposed(const Datum& matrix) {
    const std::size_t order = order_of(matrix);
    Datum result = matrix;
    for (std::size_t i = 0; i < matrix.size(); ++i) result[i] = matrix[i % order * order + i / order];
    return result;
}

Datum matrix_product(const Datum& a, const Datum& b) {
    const std::size_t order = order_of(a);
    Datum result(b.type, {});
    for (std::size_t i = 0; i < b.size(); ++i) {
        const std::size_t row = i % order;
        for (std::size_t k = 0; k < order; ++k) result[i] += a[k * order + row] * b[i - row + k];
    }
    return result;
}

double determinant(const Datum& matrix) {
    double sum = 0;
    for (std::size_t row = 0; row < order_of(matrix); ++row) sum += matrix[row] * cofactor(matrix, 0, row);
    return sum;
}

Datum adjugate(const Datum& matrix) {
    const std::size_t order = order_of(matrix);
    Datum result = matrix;
    for (std::size_t i = 0; i < matrix.size(); ++i) result[i] = cofactor(matrix, i % order, i / order);
    return result;
}

}  // namespace cairn::gltf::graph
