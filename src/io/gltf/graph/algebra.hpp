/// Vectors, quaternions and matrices of a graph, in double precision.
#pragma once

#include "io/gltf/graph/datum.hpp"

namespace cairn::gltf::graph {

inline Datum float3(double x, double y, double z) { return {Type::Float3, {x, y, z}}; }
/// The first three components, from `first` on.
inline Datum float3(const Datum& of, std::size_t first = 0) {
    return {Type::Float3, of.values().subspan(first, 3)};
}

[[nodiscard]] Datum operator+(Datum a, const Datum& b);
[[nodiscard]] Datum operator*(double factor, Datum a);
[[nodiscard]] Datum mix(const Datum& a, const Datum& b, double t);
[[nodiscard]] double dot(const Datum& a, const Datum& b);
[[nodiscard]] double length(const Datum& a);
[[nodiscard]] Datum unit(Datum a);
[[nodiscard]] Datum cross(const Datum& a, const Datum& b);
/// The unit vector along a × b or, if they are parallel, one at a right angle to `a`.
[[nodiscard]] Datum normal_to(const Datum& a, const Datum& b);

[[nodiscard]] Datum turn_about(const Datum& axis, double angle);
[[nodiscard]] Datum rotated(const Datum& vector, const Datum& rotation);
[[nodiscard]] Datum quaternion_product(const Datum& a, const Datum& b);
/// The shorter way round.
[[nodiscard]] Datum slerp(const Datum& a, const Datum& b, double t);
/// The rotation that takes the axes to these.
[[nodiscard]] Datum rotation_to(const Datum& x, const Datum& y, const Datum& z);

[[nodiscard]] Datum transposed(const Datum& matrix);
/// `b` is a matrix or a vector.
[[nodiscard]] Datum matrix_product(const Datum& a, const Datum& b);
[[nodiscard]] double determinant(const Datum& matrix);
/// The inverse times the determinant.
[[nodiscard]] Datum adjugate(const Datum& matrix);

}  // namespace cairn::gltf::graph
