#include "geometry/cooking/mass.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <limits>
#include <string>

#include "geometry/cooking/solid.hpp"

namespace cairn::core::cooking {
namespace {

/// I = trace(S) 1 − S, for the spread S.
Tensor inertia_of(const Tensor& spread) {
    const Vector& d = spread.diagonal;
    return {{d.y + d.z, d.z + d.x, d.x + d.y}, -1 * spread.products};
}

/// What a body's colliders add up to.
struct Assembly {
    Solid solid;
    /// The spread is kept in these axes, the first collider's. A lone primitive is diagonal in them, which
    /// saves Jacobi's method and keeps the least moment of a thin rod exact.
    Rotation axes;

    [[nodiscard]] Rotation inverse_axes() const { return {-1 * axes.axis, axes.w}; }
};

Assembly assemble(std::span<const cairn::ColliderDesc> colliders) {
    Assembly all;
    for (const cairn::ColliderDesc& collider : colliders) {
        const Solid unit = solid_of(collider.shape);
        const double density = collider.trigger ? 0 : collider.density, mass = density * unit.mass;
        if (mass == 0) continue;
        const Rotation rotation = widen(collider.rotation);
        const Vector center = widen(collider.position) + rotate(rotation, unit.center);
        if (all.solid.mass == 0) {
            all = {{mass, center, density * unit.spread}, rotation};
            continue;
        }
        const Rotation inverse = all.inverse_axes();
        const double total = all.solid.mass + mass, share = mass / total;
        const Vector apart = center - all.solid.center;
        // The parallel-axis theorem: about their common centre, two parts gain the spread of their reduced
        // mass.
        const Tensor gain = (all.solid.mass * share) * outer(rotate(inverse, apart));
        all.solid = {total, all.solid.center + share * apart,
                     all.solid.spread + density * rotate(inverse * rotation, unit.spread) + gain};
    }
    return all;
}

/// Makes moments equal if only the rounding of floats can have parted them.
Vector even_out(Vector moments) {
    const auto [least, most] = std::minmax({moments.x, moments.y, moments.z});
    return most - least <= 1e-6 * most ? Vector{most, most, most} : moments;
}

PrincipalAxes inertia_about(const Assembly& all, Vector point) {
    const Vector shift = rotate(all.inverse_axes(), point - all.solid.center);
    const Tensor inertia = inertia_of(all.solid.spread + all.solid.mass * outer(shift));
    if (const Tensor in_body = rotate(all.axes, inertia); is_diagonal(in_body))
        return {even_out(in_body.diagonal)};
    const PrincipalAxes principal = principal_axes(inertia);
    return {even_out(principal.values), all.axes * principal.rotation};
}

[[noreturn]] void reject(const char* name, const char* fault) {
    throw Error(ErrorCode::InvalidArgument, std::string("the body's ") + name + " is too " + fault +
                                                " for a float: check its sizes, densities, mass and inertia");
}

/// A value that is still a normal float when inverted, or an infinity that the user asked for.
float invertible(double value, const char* name) {
    constexpr double least = std::numeric_limits<float>::min();
    if (!(value >= least)) reject(name, "small");
    if (value > 1 / least && !std::isinf(value)) reject(name, "large");
    return float(value);
}

cairn::MassProperties mass_of_body(const cairn::BodyDesc& desc) {
    const Assembly all = assemble(desc.colliders);
    const bool has_mass = all.solid.mass > 0;
    const double natural_mass = has_mass ? all.solid.mass : 1;
    const double mass = desc.mass ? double(*desc.mass) : natural_mass;
    const double finite_mass = std::isinf(mass) ? natural_mass : mass;

    const Vector center = desc.center_of_mass ? widen(*desc.center_of_mass) : all.solid.center;
    if (std::max({std::abs(center.x), std::abs(center.y), std::abs(center.z)}) >
        std::numeric_limits<float>::max()) {
        reject("center of mass", "far out");
    }

    PrincipalAxes inertia;
    if (desc.inertia) {
        inertia = {widen(*desc.inertia), widen(desc.inertia_rotation)};
    } else if (has_mass) {
        inertia = inertia_about(all, center);
        inertia.values = (finite_mass / natural_mass) * inertia.values;
    } else {
        inertia.values = (finite_mass / 6) * Vector{1, 1, 1};
    }

    const auto [x, y, z] = inertia.values;
    return {.mass = invertible(mass, "mass"),
            .center_of_mass = narrow(center),
            .inertia = {invertible(x, "inertia"), invertible(y, "inertia"), invertible(z, "inertia")},
            .inertia_rotation = narrow(inertia.rotation)};
}

}  // namespace
}  // namespace cairn::core::cooking

cairn::MassProperties cairn::core::body_mass(const cairn::BodyDesc& desc) {
    return cooking::mass_of_body(desc);
}
