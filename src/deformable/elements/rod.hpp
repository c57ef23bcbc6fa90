/// The elements of a Cosserat rod, after Kugelstadt and Schömer, "Position and orientation based Cosserat
/// rods". Each segment has a frame, whose x lies along it, and bending and twist act between the frames.
#pragma once

#include "deformable/elements/law.hpp"

namespace cairn::core {

template <class Real>
CAIRN_INLINE Quaternion<Real> rotation_of(const Node<Real>& frame) {
    return {frame.place.xyz.x, frame.place.xyz.y, frame.place.xyz.z, frame.place.w};
}

/// Its cells are its ends, its frame and its face, and then its length. Stretch is the ends' own affair, so
/// no tension can upset the frame. Shear, which is rigid, turns the two towards each other.
template <class Real>
CAIRN_INLINE void solve_segments(Bundle<Real>& bundle, const Fabric& fabric) {
    const LaneCells<Real> ends = bundle.cell(0u);
    const Real rest_length = float_of(bundle.cell(1u).x);
    const Node<Real> a = bundle.node(ends.x);
    const Node<Real> b = bundle.node(ends.y);
    const Node<Real> frame = bundle.node(ends.z);
    const Vector<Real> rate = b.speed.xyz - a.speed.xyz;
    const Vector<Real> edge = (b.place.xyz - a.place.xyz) + Real(fabric.h) * rate;
    const Vector<Real> along = inverse_length(edge) * edge;
    const Real length_now = dot(along, edge);

    const Real inverse_mass = a.speed.w + b.speed.w;
    Real pull = spring_of(Real(fabric.stretch) * rest_length, inverse_mass, fabric.h, fabric.damping)
                    .impulse(length_now - rest_length, dot(along, rate));
    if (fabric.tears()) {
        bundle.drop_torn(ends.w);
        const Real strength = bundle.strength_of(ends.w, fabric);
        // The whole rope is overloaded at once. It yields, and only what is worst at the step's end breaks.
        if (fabric.ends_step) bundle.bid_above(ends.w, -pull, strength);
        pull = max(pull, -strength);
    }

    const Vector<Real> now = rotate(rotation_of(frame), {Real(1.0f), Real(0.0f), Real(0.0f)});
    const Vector<Real> coming = now + Real(fabric.h) * cross(frame.speed.xyz, now);
    const float lead = max(fabric.h, least_mending_time * least_mending_time / fabric.h);
    const Real mass = inverse_or_zero(Real(lead) * (inverse_mass + frame.speed.w * length_now * length_now));
    const Vector<Real> shear = (mass * length_now) * (coming - dot(coming, along) * along);

    bundle.push(a, -(pull * along + shear));
    bundle.push(b, pull * along + shear);
    bundle.push(frame, cross(shear, edge));
}

/// Its cells are two frames and their faces, and then its turn at rest and the length between their middles.
/// C is the change of the turn, 2 Im(a* b), in the frame halfway between.
template <class Real>
CAIRN_INLINE void solve_bends(Bundle<Real>& bundle, const Fabric& fabric) {
    const LaneCells<Real> frames = bundle.cell(0u);
    const LaneCells<Real> rest = bundle.cell(1u);
    if (fabric.tears()) {
        bundle.drop_torn(frames.z);
        bundle.drop_torn(frames.w);
    }
    const Node<Real> a = bundle.node(frames.x);
    const Node<Real> b = bundle.node(frames.y);
    const Quaternion<Real> between = conjugate(rotation_of(a)) * rotation_of(b);
    const Real side = sign_of(between.w);
    const Real scale = Real(1.0f) / sqrt(Real(2.0f) + Real(2.0f) * abs(between.w));
    const Vector<Real> axis = scale * (a.place.xyz + side * b.place.xyz);
    const Quaternion<Real> middle = {axis.x, axis.y, axis.z, scale * (a.place.w + side * b.place.w)};

    const Vector<Real> rate = unrotate(middle, b.speed.xyz - a.speed.xyz);
    Vector<Real> error =
        (side + side) * Vector<Real>{between.x, between.y, between.z} + Real(fabric.h) * rate;
    if (has(fabric.flags, deformable_flag::keeps_shape)) error -= vector_in(rest);

    const Real inverse_mass = a.speed.w + b.speed.w;
    Vector<Real> moment =
        spring_of(Real(fabric.bending) * float_of(rest.w), inverse_mass, fabric.h, fabric.damping)
            .impulse(error, rate);
    moment.x = spring_of(Real(fabric.twist) * float_of(rest.w), inverse_mass, fabric.h, fabric.damping)
                   .impulse(error.x, rate.x);
    const Vector<Real> in_world = rotate(middle, moment);
    bundle.push(a, -in_world);
    bundle.push(b, in_world);
}

}  // namespace cairn::core
