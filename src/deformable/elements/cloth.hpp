/// The elements of cloth: triangles, which resist stretch and shear, and the hinges between them.
#pragma once

#include "deformable/elements/law.hpp"

namespace cairn::core {

/// A thread of a triangle, which was a unit vector at rest: f = Σ (xᵢ - x₀) bᵢ.
template <class Real>
struct Thread {
    Vector<Real> weights;  ///< b₀ to b₂.
    Vector<Real> coming;   ///< f at the end of the part.
    Vector<Real> rate;
    Real inverse_mass;
};

template <class Real>
CAIRN_INLINE Thread<Real> thread_of(const Node<Real>& n0, const Node<Real>& n1, const Node<Real>& n2, Real b1,
                                    Real b2, float h) {
    const Vector<Real> b = {-(b1 + b2), b1, b2};
    const Vector<Real> rate = b1 * (n1.speed.xyz - n0.speed.xyz) + b2 * (n2.speed.xyz - n0.speed.xyz);
    return {b, b1 * (n1.place.xyz - n0.place.xyz) + b2 * (n2.place.xyz - n0.place.xyz) + Real(h) * rate, rate,
            dot(b * b, {n0.speed.w, n1.speed.w, n2.speed.w})};
}

/// C = |f| - 1
template <class Real>
struct ThreadStretch {
    Vector<Real> along;
    Real error, rate;
    Spring<Real> spring;
};

template <class Real>
CAIRN_INLINE ThreadStretch<Real> stretch_of(const Thread<Real>& thread, Real inverse_area,
                                            const Fabric& fabric) {
    const Real inverse = inverse_length(thread.coming);
    return {inverse * thread.coming, inverse * length_squared(thread.coming) - Real(1.0f),
            inverse * dot(thread.coming, thread.rate),
            spring_of(Real(fabric.stretch) * inverse_area, thread.inverse_mass, fabric.h, fabric.damping)};
}

template <class Real>
CAIRN_INLINE void speed_up(Thread<Real>& thread, const Vector<Real>& gain, float h) {
    thread.rate += gain;
    thread.coming += Real(h) * gain;
}

/// Threads jam before a triangle has shrunk to this share of its area.
constexpr float least_area = 0.5f;

/// Its cells are its particles and its face, and then b₁ and b₂ of the warp u and of the weft v. Shear is C =
/// u · v, and the area is |u × v|.
template <class Real>
CAIRN_INLINE void solve_triangles(Bundle<Real>& bundle, const Fabric& fabric) {
    const LaneCells<Real> corners = bundle.cell(0u);
    const LaneCells<Real> b = bundle.cell(1u);
    const Node<Real> n0 = bundle.node(corners.x);
    const Node<Real> n1 = bundle.node(corners.y);
    const Node<Real> n2 = bundle.node(corners.z);
    Thread<Real> u = thread_of(n0, n1, n2, float_of(b.x), float_of(b.y), fabric.h);
    Thread<Real> v = thread_of(n0, n1, n2, float_of(b.z), float_of(b.w), fabric.h);
    const Real inverse_area = Real(2.0f) * (u.weights.y * v.weights.z - u.weights.z * v.weights.y);
    const Real shared = dot(u.weights * v.weights, {n0.speed.w, n1.speed.w, n2.speed.w});

    const ThreadStretch<Real> warp = stretch_of(u, inverse_area, fabric);
    const ThreadStretch<Real> weft = stretch_of(v, inverse_area, fabric);
    const Real along_u = warp.spring.impulse(warp.error, warp.rate);
    const Real passed_on = shared * dot(warp.along, weft.along) * along_u;
    const Real along_v = weft.spring.impulse(weft.error + Real(fabric.h) * passed_on, weft.rate + passed_on);
    if (fabric.tears()) {
        bundle.drop_torn(corners.w);
        bundle.tear_above(corners.w, -min(along_u, along_v) * inverse_area,
                          bundle.strength_of(corners.w, fabric));
    }
    Vector<Real> on_u = along_u * warp.along;
    Vector<Real> on_v = along_v * weft.along;
    speed_up(u, u.inverse_mass * on_u + shared * on_v, fabric.h);
    speed_up(v, v.inverse_mass * on_v + shared * on_u, fabric.h);

    const Real skew = dot(u.coming, v.coming);
    const Real lengthwise =
        u.inverse_mass * length_squared(v.coming) + v.inverse_mass * length_squared(u.coming);
    const Real slantwise = Real(2.0f) * shared * skew;
    const Real shear =
        spring_of(Real(fabric.shear) * inverse_area, lengthwise + slantwise, fabric.h, fabric.damping)
            .impulse(skew, dot(u.coming, v.rate) + dot(v.coming, u.rate));
    on_u += shear * v.coming;
    on_v += shear * u.coming;

    const Vector<Real> area = cross(u.coming, v.coming);
    if (any(length_squared(area) < Real(least_area * least_area))) {
        const Vector<Real> normal = inverse_length(area) * area;
        const Real jam = select(length_squared(area) < Real(least_area * least_area),
                                (Real(least_area) - dot(normal, area)) *
                                    inverse_or_zero(Real(fabric.h) * (lengthwise - slantwise)),
                                Real(0.0f));
        on_u += jam * cross(v.coming, normal);
        on_v += jam * cross(normal, u.coming);
    }

    bundle.push(n0, u.weights.x * on_u + v.weights.x * on_v);
    bundle.push(n1, u.weights.y * on_u + v.weights.y * on_v);
    bundle.push(n2, u.weights.z * on_u + v.weights.z * on_v);
}

/// Its cells are the ends of its edge and the two far corners, and then its angle at rest, its two triangles'
/// area over the square of the edge, and their faces. C is the change of the angle. The gradients are those
/// of Bridson, Marino and Fedkiw, "Simulation of clothing with folds and wrinkles".
template <class Real>
CAIRN_INLINE void solve_hinges(Bundle<Real>& bundle, const Fabric& fabric) {
    const LaneCells<Real> corners = bundle.cell(0u);
    const LaneCells<Real> rest = bundle.cell(1u);
    if (fabric.tears()) {
        bundle.drop_torn(rest.z);
        bundle.drop_torn(rest.w);
    }
    const Node<Real> n0 = bundle.node(corners.x);
    const Node<Real> n1 = bundle.node(corners.y);
    const Node<Real> n2 = bundle.node(corners.z);
    const Node<Real> n3 = bundle.node(corners.w);
    const Vector<Real> v1 = n1.speed.xyz - n0.speed.xyz;
    const Vector<Real> v2 = n2.speed.xyz - n0.speed.xyz;
    const Vector<Real> v3 = n3.speed.xyz - n0.speed.xyz;
    const Vector<Real> edge = (n1.place.xyz - n0.place.xyz) + Real(fabric.h) * v1;
    const Vector<Real> wing2 = (n2.place.xyz - n0.place.xyz) + Real(fabric.h) * v2;
    const Vector<Real> wing3 = (n3.place.xyz - n0.place.xyz) + Real(fabric.h) * v3;

    // In units of the edge, so that a small cloth does not underflow.
    const Real inverse = inverse_length(edge);
    const Vector<Real> axis = inverse * edge;
    const Vector<Real> normal2 = inverse * cross(axis, wing2);
    const Vector<Real> normal3 = inverse * cross(wing3, axis);
    const Vector<Real> g2 = (inverse / max(length_squared(normal2), Real(1e-8f))) * normal2;
    const Vector<Real> g3 = (inverse / max(length_squared(normal3), Real(1e-8f))) * normal3;
    const Vector<Real> g1 = (-inverse) * (dot(wing2, axis) * g2 + dot(wing3, axis) * g3);
    const Vector<Real> g0 = -(g1 + g2 + g3);

    const Real turn = atan2(dot(cross(normal3, normal2), axis), dot(normal2, normal3)) - float_of(rest.x);
    const Real inverse_mass = n0.speed.w * length_squared(g0) + n1.speed.w * length_squared(g1) +
                              n2.speed.w * length_squared(g2) + n3.speed.w * length_squared(g3);
    const Real impulse =
        spring_of(Real(fabric.bending) * float_of(rest.y), inverse_mass, fabric.h, fabric.damping)
            .impulse(turn - Real(2.0f * pi) * nearest_whole(Real(0.5f / pi) * turn),
                     dot(g1, v1) + dot(g2, v2) + dot(g3, v3));
    bundle.push(n0, impulse * g0);
    bundle.push(n1, impulse * g1);
    bundle.push(n2, impulse * g2);
    bundle.push(n3, impulse * g3);
}

}  // namespace cairn::core
