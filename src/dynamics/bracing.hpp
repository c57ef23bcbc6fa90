/// Shorter substeps for the braced constraints and their bodies, which burdens.hpp picks.
///
/// After the push of all other constraints, these take k parts of a substep each: the usual push, move and
/// relax, with the parameters of `pace::braced`. Their springs are then k² times as stiff.
///
/// All that would have changed a braced body's velocity in the substep is dealt out evenly over the parts,
///     a = (v* - v₀) / k,
/// and as in `IntegrateVelocities`, each part starts from the whole change of the one before. So every
/// impulse is applied once to both of its bodies, whatever their pace, and momentum is kept.
///
/// A braced body thus answers the other constraints late. The linearised step is stable only if those see
/// half of their effective mass (`attach_bodies`), and the last part's relax comes after theirs.
#pragma once

#include "dynamics/integration.hpp"
#include "kernel/word_vectors.hpp"

namespace cairn::core {

struct BracedBodies {
    List list;
    Span<u32> gains;  ///< Per item, the bits of six floats: what gravity, loads and damping do in a substep.

    CAIRN_INLINE Vec3 gain(u32 index) const { return load_vector(gains, 3u * index); }
    CAIRN_INLINE void set_gain(u32 index, const Vec3& v) const { store_vector(gains, 3u * index, v); }
};

enum class BracePhase : u32 {
    WarmStart,  ///< The braced constraints have applied their impulses, which are those of one part.
    Enter,      ///< Before a substep's first part.
    Next,       ///< Between its parts.
    Pause,      ///< Before the relax of the other constraints, whose impulses are those of a whole substep.
    Resume,     ///< After it.
    Leave,      ///< After its last.
};

/// Within the parts, a body's velocity less its `Forcing::unconstrained` is the change a.
struct PaceBracedBodies {
    Integration all;
    BracedBodies braced;
    u32 parts;
    BracePhase phase;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return braced.list.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = braced.list.at(i);
        if (!all.bodies.is_dynamic(body)) return;
        const Forcing forcing = all.forcings[body];
        const Spatial<float> v = all.bodies.velocity(body);
        Vec3 linear = v.linear;
        Vec3 angular = v.angular;
        Vec3 linear_base = forcing.unconstrained.linear;
        Vec3 angular_base = forcing.unconstrained.angular;
        advance(linear, linear_base, forcing.linear_gain, forcing.linear_keep, 2u * i);
        advance(angular, angular_base, forcing.angular_gain, forcing.angular_keep, 2u * i + 1u);
        all.bodies.velocity(body) = spatial(linear, angular);
        all.forcings[body].unconstrained = spatial(linear_base, angular_base);
    }

    CAIRN_INLINE void advance(Vec3& v, Vec3& base, const Vec3& gain, float keep, u32 index) const {
        const float k = float(parts);
        const Vec3 change = v - base;
        if (phase == BracePhase::WarmStart) {
            v = base + k * change;
        } else if (phase == BracePhase::Enter) {
            const Vec3 start = (1.0f / keep) * base - gain;
            braced.set_gain(index, base - start);
            base = start;
            v = start + (1.0f / k) * (v - start);
        } else if (phase == BracePhase::Next) {
            base = v;
            v += change;
        } else if (phase == BracePhase::Leave) {
            base = v - (k * change - braced.gain(index));
        } else {
            // What happens between these two is left out of a, and so must be added to k a.
            const Vec3 signed_v = phase == BracePhase::Pause ? -v : v;
            base += signed_v;
            braced.set_gain(index, braced.gain(index) - signed_v);
        }
    }
};

struct MoveBracedBodies {
    IntegratePositions positions;
    List list;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return list.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = list.at(i);
        positions.move(body, positions.all.bodies.flags(body), pace::braced);
    }
};

}  // namespace cairn::core
