#include "geometry/cooking/tensor.hpp"

namespace cairn::core::cooking {
namespace {

/// Relabels y, z, x as x, y, z.
Vector cycle(Vector v) { return {v.y, v.z, v.x}; }

/// Turns the axes about x, by at most 45°, so that the product yz vanishes.
void cancel_yz(Tensor& tensor, Rotation& axes) {
    Vector &d = tensor.diagonal, &p = tensor.products;
    if (p.x == 0) return;
    // tan 2θ = 2 yz / (yy − zz)
    const double cot_twice = (d.y - d.z) / (2 * p.x);
    const double tangent =
        (cot_twice < 0 ? -1 : 1) / (std::abs(cot_twice) + std::sqrt(cot_twice * cot_twice + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1), sine = tangent * cosine;
    d = {d.x, d.y + tangent * p.x, d.z - tangent * p.x};
    p = {0, cosine * p.y - sine * p.z, cosine * p.z + sine * p.y};

    const double half_cosine = std::sqrt((1 + cosine) / 2);
    axes = axes * Rotation{{sine / (2 * half_cosine), 0, 0}, half_cosine};
}

}  // namespace

Tensor rotate(Rotation rotation, const Tensor& tensor) {
    const auto [i, j, k] = rotation.axis;
    const double w = rotation.w;
    // The rows of R.
    const Vector x{1 - 2 * (j * j + k * k), 2 * (i * j - k * w), 2 * (i * k + j * w)};
    const Vector y{2 * (i * j + k * w), 1 - 2 * (k * k + i * i), 2 * (j * k - i * w)};
    const Vector z{2 * (i * k - j * w), 2 * (j * k + i * w), 1 - 2 * (i * i + j * j)};
    const Vector tx = tensor * x, ty = tensor * y, tz = tensor * z;
    return {{dot(x, tx), dot(y, ty), dot(z, tz)}, {dot(y, tz), dot(z, tx), dot(x, ty)}};
}

bool is_diagonal(const Tensor& tensor) {
    constexpr double negligible = 3e-7 * 3e-7;
    const Vector &d = tensor.diagonal, &p = tensor.products;
    return p.x * p.x <= negligible * d.y * d.z && p.y * p.y <= negligible * d.z * d.x &&
           p.z * p.z <= negligible * d.x * d.y;
}

// Jacobi's method. It converges quadratically, so a few sweeps are enough.
PrincipalAxes principal_axes(const Tensor& tensor) {
    constexpr int max_sweeps = 16;
    Tensor turned = tensor;
    Rotation axes;
    for (int sweep = 0; sweep < max_sweeps && !is_diagonal(turned); ++sweep) {
        for (int axis = 0; axis < 3; ++axis) {
            cancel_yz(turned, axes);
            turned = {cycle(turned.diagonal), cycle(turned.products)};
            axes.axis = cycle(axes.axis);
        }
    }
    return {turned.diagonal, axes};
}

}  // namespace cairn::core::cooking
