/// How substances answer strain. All are isotropic, so a mote needs only e = (F Fᵀ - I) / 2 of its elastic
/// deformation F. Stresses are Kirchhoff's, over the density.
///
///     elastic   τ = 2μ e + λ (J - 1) I, with J = det F: a neo-Hookean solid
///     snow      the same, with its principal strains clamped, and hardened by the volume that this takes
///     sand      the same, within Drucker and Prager's cone √J₂ ≤ p tan φ + c, so that a slope of φ just
///               flows. It must lose what volume it has gained before it bears again
///     liquid    τ = K (J - 1) I, without tension
///
/// After Stomakhin and others, "A material point method for snow simulation"; Klár and others,
/// "Drucker-Prager elastoplasticity for sand animation"; and Tampubolon and others, "Multi-species simulation
/// of porous sand and water mixtures".
#pragma once

#include "continuum/records.hpp"

namespace cairn::core {

constexpr float max_hardening = 4.0f;
constexpr float least_snow_swell = -0.5f;
constexpr float max_swell = 0.25f;
/// Sand that has swollen by more is in flight.
constexpr float loose_swell = 0.02f;
/// A liquid's volume drifts from the spacing of its motes, and is drawn back to that in this time.
constexpr float settling_time = 0.1f;

CAIRN_INLINE Symmetric<float> symmetric_part(const Mat3& m) {
    return {m.x.x, m.y.y, m.z.z, 0.5f * (m.x.y + m.y.x), 0.5f * (m.x.z + m.z.x), 0.5f * (m.y.z + m.z.y)};
}

/// J - 1, from J² = det(I + 2e) and without losing a small strain to rounding.
CAIRN_INLINE float dilation_of(const Symmetric<float>& e) {
    const float second = e.xx * e.yy + e.yy * e.zz + e.zz * e.xx - (e.xy * e.xy + e.xz * e.xz + e.yz * e.yz);
    const float third = e.xx * (e.yy * e.zz - e.yz * e.yz) - e.xy * (e.xy * e.zz - e.yz * e.xz) +
                        e.xz * (e.xy * e.yz - e.yy * e.xz);
    const float gain = max(2.0f * trace(e) + 4.0f * second + 8.0f * third, -1.0f);
    return gain / (1.0f + sqrt(1.0f + gain));
}

/// Nearly exp(-hardening × swell).
CAIRN_INLINE float hardness_of(const Mechanics& snow, float swell) {
    const float eighth = clamp(1.0f - 0.125f * snow.hardening * swell, 0.0f, 2.0f);
    const float quarter = eighth * eighth;
    return min((quarter * quarter) * (quarter * quarter), max_hardening);
}

CAIRN_INLINE Symmetric<float> stress_of(const Mote& mote, const Mechanics& own, float per_cell) {
    const Symmetric<float> viscous = (own.viscosity * per_cell) * deviator(symmetric_part(mote.affine));
    if (own.nature == Nature::Liquid) return viscous + diagonal(own.lambda * min(mote.swell, 0.0f));
    const float hardness = own.nature == Nature::Snow ? hardness_of(own, mote.swell) : 1.0f;
    return viscous + hardness * (own.shear * mote.strain + diagonal(own.lambda * dilation_of(mote.strain)));
}

/// After F has become (I + g) F: f e fᵀ + sym g + g gᵀ / 2, with f = I + g.
CAIRN_INLINE Symmetric<float> strained(const Symmetric<float>& e, const Mat3& g) {
    const Vec3 x = {1.0f + g.x.x, g.y.x, g.z.x};
    const Vec3 y = {g.x.y, 1.0f + g.y.y, g.z.y};
    const Vec3 z = {g.x.z, g.y.z, 1.0f + g.z.z};
    const Vec3 ex = e * x, ey = e * y;
    const Symmetric<float> carried_on = {dot(x, ex), dot(y, ey), dot(z, e * z),
                                         dot(y, ex), dot(z, ex), dot(z, ey)};
    return carried_on + symmetric_part(g) + 0.5f * (outer(g.x) + outer(g.y) + outer(g.z));
}

/// Clamps the eigenvalues, which Jacobi's rotations find. Each clears xy, and the axes then change places.
CAIRN_INLINE Symmetric<float> clamp_principal(const Symmetric<float>& strain, float low, float high) {
    Symmetric<float> m = strain;
    Mat3 axes = {{1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 0.0f, 1.0f}};
    for (u32 round = 0; round < 8u; ++round) {
        const float half = 0.5f * (m.yy - m.xx);
        const float t =
            clamp(m.xy * sign_of(half) / (abs(half) + sqrt(half * half + m.xy * m.xy) + 1e-12f), -1.0f, 1.0f);
        const float c = 1.0f / sqrt(1.0f + t * t);
        const float s = t * c;
        m = {m.yy + t * m.xy, m.zz, m.xx - t * m.xy, s * m.xz + c * m.yz, 0.0f, c * m.xz - s * m.yz};
        axes = {s * axes.x + c * axes.y, axes.z, c * axes.x - s * axes.y};
    }
    return clamp(m.xx, low, high) * outer(axes.x) + clamp(m.yy, low, high) * outer(axes.y) +
           clamp(m.zz, low, high) * outer(axes.z);
}

/// Scales the shear down to at most this norm.
CAIRN_INLINE Symmetric<float> limit_shear(const Symmetric<float>& e, float limit) {
    const Symmetric<float> shear = deviator(e);
    const float squared = norm_squared(shear);
    return squared > limit * limit ? e + (limit / sqrt(squared) - 1.0f) * shear : e;
}

CAIRN_INLINE void yield_as_snow(Mote& mote, const Mechanics& own) {
    const float packing = mote.swell > least_snow_swell ? own.yield_strain : 0.4f;
    const float least = min(packing, own.tearing_strain);
    if (norm_squared(mote.strain) <= least * least) return;
    const float before = trace(mote.strain);
    mote.strain = clamp_principal(mote.strain, -packing, own.tearing_strain);
    mote.swell = min(mote.swell + (before - trace(mote.strain)), max_swell);
}

/// The grid misses the pressure within the topmost motes, which would creep down any slope. So each that lies
/// bears at least its `own_weight`.
CAIRN_INLINE void yield_as_sand(Mote& mote, const Mechanics& own, float own_weight) {
    const float bulk = own.lambda + own.shear * (1.0f / 3.0f);
    const float gained = trace(mote.strain) + mote.swell;
    const float borne = max(min(gained, own.cohesion / bulk), -0.5f);
    mote.swell = clamp(gained - borne, 0.0f, max_swell);
    const float pressure = max(-bulk * borne, mote.swell < loose_swell ? own_weight : 0.0f);
    const float strength = own.cohesion + pressure * own.friction_slope;
    mote.strain = limit_shear(deviator(mote.strain), 1.41421356f * strength / own.shear) +
                  diagonal(borne * (1.0f / 3.0f));
}

struct Circumstances {
    float time;        ///< Of the part.
    float fill;        ///< Of the grid around the mote.
    float own_weight;  ///< The pressure of its upper half, over the density.
};

/// Takes a mote through a part in which it has been deformed by I + g.
CAIRN_INLINE void deform(Mote& mote, const Mechanics& own, const Mat3& g, const Circumstances& at) {
    if (own.nature == Nature::Liquid) {
        const float swell = mote.swell + (1.0f + mote.swell) * (g.x.x + g.y.y + g.z.z);
        const float seen = 1.0f / max(at.fill, 1.0f) - 1.0f;
        mote.swell = clamp(swell + (seen - swell) * (at.time / (at.time + settling_time)), -0.9f, max_swell);
        return;
    }
    mote.strain = strained(mote.strain, g);
    if (own.nature == Nature::Snow) {
        yield_as_snow(mote, own);
    } else if (own.nature == Nature::Sand) {
        yield_as_sand(mote, own, at.own_weight);
    } else {
        const float excess = max(trace(mote.strain) - own.yield_strain, 0.0f);
        mote.strain = limit_shear(mote.strain, own.yield_strain) + diagonal(-excess * (1.0f / 3.0f));
    }
}

}  // namespace cairn::core
