/// A co-rotational tetrahedron. Its cells are its particles, and then (b₁, g.x), (b₂, g.y) and (b₃, g.z).
///
/// Its deformation gradient is F = Σ (xᵢ - x₀) bᵢᵀ, and its strain ε = sym(Rᵀ F) - I, where R is the rotation
/// nearest to F. A stress impulse Λ gives each particle -R Λ bᵢ, and so changes the strain rate by -sym(Λ G),
/// with G = Σ bᵢ bᵢᵀ / mᵢ. Cooking turns the rest shape so that G is the diagonal g / density. All six
/// strains are then solved at once, by law.hpp, in closed form.
#pragma once

#include "deformable/elements/law.hpp"

namespace cairn::core {

template <class Real>
struct Columns {
    Vector<Real> x, y, z;

    CAIRN_INLINE Vector<Real> times(const Vector<Real>& v) const { return v.x * x + v.y * y + v.z * z; }
    CAIRN_INLINE Vector<Real> dotted(const Vector<Real>& v) const {
        return {dot(x, v), dot(y, v), dot(z, v)};
    }
    CAIRN_INLINE Real squared() const { return dot(x, x) + dot(y, y) + dot(z, z); }
    /// Times the transpose of b.
    CAIRN_INLINE Columns against(const Columns& b) const {
        return {times({b.x.x, b.y.x, b.z.x}), times({b.x.y, b.y.y, b.z.y}), times({b.x.z, b.y.z, b.z.z})};
    }
    CAIRN_INLINE Columns plus(Real share, const Columns& b) const {
        return {x + share * b.x, y + share * b.y, z + share * b.z};
    }
};

/// It is never a reflection, so a tetrahedron that is inside out is driven back. The greatest f = tr(Rᵀ F) is
/// the largest root of (f² - I₁)² - 8 J f - 4 I₂, with I₁ = |F|², I₂ = |cof F|² and J = det F, and R = ∂f /
/// ∂F (Lin, Chitalu and Komura, "Isotropic ARAP energy using Cauchy-Green invariants"). Newton's method comes
/// from above, where R is too short and never too long.
template <class Real>
CAIRN_INLINE Columns<Real> nearest_rotation(const Columns<Real>& f) {
    const Columns<Real> cofactors = {cross(f.y, f.z), cross(f.z, f.x), cross(f.x, f.y)};
    const Real i1 = f.squared();
    const Real i2 = cofactors.squared();
    const Real j2 = Real(2.0f) * dot(f.x, cofactors.x);
    const Real least_slope = Real(1e-3f) * i1 * sqrt(i1) + Real(1e-20f);

    Real trace = sqrt(i1 + Real(2.0f) * sqrt(Real(3.0f) * i2));
    for (u32 round = 0; round < 3u; ++round) {
        const Real excess = trace * trace - i1;
        trace -= (Real(0.25f) * excess * excess - j2 * trace - i2) / max(trace * excess - j2, least_slope);
    }
    const Real scale = Real(1.0f) / max(trace * (trace * trace - i1) - j2, least_slope);
    const Real a = scale * (trace * trace + i1);
    const Real b = Real(2.0f) * scale * trace;
    const Real c = Real(2.0f) * scale;
    return {a * f.x + b * cofactors.x - c * f.times(f.dotted(f.x)),
            a * f.y + b * cofactors.y - c * f.times(f.dotted(f.y)),
            a * f.z + b * cofactors.z - c * f.times(f.dotted(f.z))};
}

/// Solves shear (Λ - tr Λ I / 3) + bulk tr Λ I / 3 + θ sym(Λ G) = ε, with g already times the lead. θ falls
/// from 1 to ½ as far as the material has compliance to give up.
template <class Real>
CAIRN_INLINE Symmetric<Real> stress_impulse(const Symmetric<Real>& strain, Real shear, Real bulk,
                                            const Vector<Real>& g, Real largest_g) {
    const Real spared = min(shear, Real(0.5f) * largest_g);
    const Vector<Real> y = (Real(1.0f) - spared / largest_g) * g;
    const Real firm = max(bulk, spared);
    const Vector<Real> m = {Real(1.0f) / (shear + y.x), Real(1.0f) / (shear + y.y),
                            Real(1.0f) / (shear + y.z)};
    const Real mean = (shear - firm) * dot(m, {strain.xx, strain.yy, strain.zz}) /
                      dot(m, {firm + y.x, firm + y.y, firm + y.z});
    return {m.x * (strain.xx + mean),
            m.y * (strain.yy + mean),
            m.z * (strain.zz + mean),
            strain.xy / (shear + Real(0.5f) * (y.x + y.y)),
            strain.xz / (shear + Real(0.5f) * (y.x + y.z)),
            strain.yz / (shear + Real(0.5f) * (y.y + y.z))};
}

template <class Real>
CAIRN_INLINE void solve_tetrahedra(const Bundle<Real>& bundle, const Fabric& fabric) {
    const LaneCells<Real> corners = bundle.cell(0u);
    const Node<Real> n0 = bundle.node(corners.x);
    const Node<Real> n1 = bundle.node(corners.y);
    const Node<Real> n2 = bundle.node(corners.z);
    const Node<Real> n3 = bundle.node(corners.w);
    const LaneCells<Real> c1 = bundle.cell(1u);
    const LaneCells<Real> c2 = bundle.cell(2u);
    const LaneCells<Real> c3 = bundle.cell(3u);
    const Columns<Real> b = {vector_in(c1), vector_in(c2), vector_in(c3)};
    const Vector<Real> g =
        Real(fabric.inverse_density) * Vector<Real>{float_of(c1.w), float_of(c2.w), float_of(c3.w)};

    const Columns<Real> edges = {n1.place.xyz - n0.place.xyz, n2.place.xyz - n0.place.xyz,
                                 n3.place.xyz - n0.place.xyz};
    const Columns<Real> speeds = {n1.speed.xyz - n0.speed.xyz, n2.speed.xyz - n0.speed.xyz,
                                  n3.speed.xyz - n0.speed.xyz};
    const Columns<Real> rate = speeds.against(b);
    const Columns<Real> coming = edges.against(b).plus(Real(fabric.h), rate);
    const Columns<Real> r = nearest_rotation(coming);

    const Real inverse_volume = Real(6.0f) * dot(b.x, cross(b.y, b.z));
    const Real shear = Real(fabric.shear) * inverse_volume;
    const Real largest_g = max(g.x, max(g.y, g.z));
    const Real lead = lead_time(shear, largest_g, fabric.h, fabric.damping);
    const Columns<Real> f = coming.plus(lead - Real(fabric.h), rate);
    const Symmetric<Real> strain = {dot(r.x, f.x) - Real(1.0f),
                                    dot(r.y, f.y) - Real(1.0f),
                                    dot(r.z, f.z) - Real(1.0f),
                                    Real(0.5f) * (dot(r.x, f.y) + dot(r.y, f.x)),
                                    Real(0.5f) * (dot(r.x, f.z) + dot(r.z, f.x)),
                                    Real(0.5f) * (dot(r.y, f.z) + dot(r.z, f.y))};
    const Symmetric<Real> stress =
        stress_impulse(strain, shear, Real(fabric.stretch) * inverse_volume, lead * g, lead * largest_g);

    const Vector<Real> p1 = r.times(stress * b.x);
    const Vector<Real> p2 = r.times(stress * b.y);
    const Vector<Real> p3 = r.times(stress * b.z);
    bundle.push(n0, p1 + p2 + p3);
    bundle.push(n1, -p1);
    bundle.push(n2, -p2);
    bundle.push(n3, -p3);
}

}  // namespace cairn::core
