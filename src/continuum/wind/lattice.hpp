/// The D3Q19 lattice. A cell's populations are kept less their weights, so that still air is all zeros and
/// slow air keeps its precision.
///
/// Direction 0 rests. Each axis a, with the next one b, then has six: +a, -a, +a+b, -a-b, +a-b and -a+b.
#pragma once

#include "continuum/records.hpp"

namespace cairn::core {

template <class Real>
struct Populations {
    Real of[lattice_directions];
};

/// All that a collision keeps of a cell.
template <class Real>
struct Moments {
    Real excess;  ///< The density less 1.
    Vector<Real> velocity;
    Symmetric<Real> stress;  ///< The second moment, as far as it is not in equilibrium. It has no trace.
};

/// Sums over the six directions of an axis a.
template <class Real>
struct PlaneSums {
    Real straight, diagonal;
    Real along_a, along_b, shear;
};

template <class Real>
CAIRN_INLINE PlaneSums<Real> sum_plane(const Populations<Real>& f, u32 first) {
    const Real rising = f.of[first + 2u] + f.of[first + 3u];
    const Real falling = f.of[first + 4u] + f.of[first + 5u];
    const Real up = f.of[first + 2u] - f.of[first + 3u];
    const Real down = f.of[first + 4u] - f.of[first + 5u];
    return {f.of[first] + f.of[first + 1u], rising + falling, (f.of[first] - f.of[first + 1u]) + (up + down),
            up - down, rising - falling};
}

/// No flow comes near these limits. They keep one that is forced too hard finite.
constexpr float max_excess = 0.5f;
constexpr float max_lattice_speed = 0.4f;
constexpr float max_lattice_stress = 0.1f;

template <class Real>
CAIRN_INLINE Moments<Real> moments_of(const Populations<Real>& f) {
    const PlaneSums<Real> x = sum_plane(f, 1u), y = sum_plane(f, 7u), z = sum_plane(f, 13u);
    const Real sum =
        f.of[0u] + (x.straight + y.straight + z.straight) + (x.diagonal + y.diagonal + z.diagonal);
    const Real excess = clamp(sum, Real(-max_excess), Real(max_excess));
    const Vector<Real> velocity =
        (1.0f / (1.0f + excess)) *
        Vector<Real>{x.along_a + z.along_b, y.along_a + x.along_b, z.along_a + y.along_b};
    const Symmetric<Real> second = {x.straight + x.diagonal + z.diagonal,
                                    y.straight + y.diagonal + x.diagonal,
                                    z.straight + z.diagonal + y.diagonal,
                                    x.shear,
                                    z.shear,
                                    y.shear};
    return {excess, velocity, deviator(second + (-1.0f - excess) * outer(velocity))};
}

/// The moments c_a² c_b², c_a c_b² and c_a² c_b of one plane, and its shear.
template <class Real>
struct PlaneMoments {
    Real aabb, abb, aab, ab;
};

/// The higher ones follow from the stress, as in Malaspinas, "Increasing stability and accuracy of the
/// lattice Boltzmann scheme: recursivity and regularization". `stress` holds aa, bb and ab.
template <class Real>
CAIRN_INLINE PlaneMoments<Real> plane_moments(Real excess, Real a, Real b, const Vector<Real>& stress) {
    const Real density = 1.0f + excess;
    const Real aa = density * a * a + stress.x;
    const Real bb = density * b * b + stress.y;
    return {excess * (1.0f / 9.0f) + (aa + bb) * (1.0f / 3.0f) + density * (a * a) * (b * b),
            a * (density * (1.0f / 3.0f) + bb) + 2.0f * b * stress.z,
            b * (density * (1.0f / 3.0f) + aa) + 2.0f * a * stress.z, density * a * b + stress.z};
}

template <class Real>
CAIRN_INLINE void fill_plane(Populations<Real>& f, u32 first, const PlaneMoments<Real>& own,
                             const PlaneMoments<Real>& previous, Real momentum, Real second) {
    const Real even = second - own.aabb - previous.aabb;
    const Real odd = momentum - own.abb - previous.aab;
    f.of[first] = 0.5f * (even + odd);
    f.of[first + 1u] = 0.5f * (even - odd);
    f.of[first + 2u] = 0.25f * ((own.aabb + own.ab) + (own.abb + own.aab));
    f.of[first + 3u] = 0.25f * ((own.aabb + own.ab) - (own.abb + own.aab));
    f.of[first + 4u] = 0.25f * ((own.aabb - own.ab) + (own.abb - own.aab));
    f.of[first + 5u] = 0.25f * ((own.aabb - own.ab) - (own.abb - own.aab));
}

template <class Real>
CAIRN_INLINE Populations<Real> populations_of(const Moments<Real>& m) {
    const Vector<Real> u = m.velocity;
    const Symmetric<Real> s = m.stress;
    const PlaneMoments<Real> x = plane_moments(m.excess, u.x, u.y, {s.xx, s.yy, s.xy});
    const PlaneMoments<Real> y = plane_moments(m.excess, u.y, u.z, {s.yy, s.zz, s.yz});
    const PlaneMoments<Real> z = plane_moments(m.excess, u.z, u.x, {s.zz, s.xx, s.xz});
    const Vector<Real> momentum = (1.0f + m.excess) * u;
    const Real third = m.excess * (1.0f / 3.0f);
    const Vector<Real> second =
        Vector<Real>{third, third, third} + momentum * u + Vector<Real>{s.xx, s.yy, s.zz};
    Populations<Real> f = {};
    f.of[0u] = m.excess - (second.x + second.y + second.z) + (x.aabb + y.aabb + z.aabb);
    fill_plane(f, 1u, x, z, momentum.x, second.x);
    fill_plane(f, 7u, y, x, momentum.y, second.y);
    fill_plane(f, 13u, z, y, momentum.z, second.z);
    return f;
}

CAIRN_INLINE Populations<float> equilibrium_at(const Vec3& velocity) {
    return populations_of(Moments<float>{0.0f, velocity, {}});
}

struct CellPlace {
    u32 column, row, layer;
};

CAIRN_INLINE bool is_inner(u32 place, u32 count) { return place != 0u && place + 1u < count; }

/// Two sets of populations, each direction by direction.
struct Lattice {
    RuleTable table;
    Span<u32> words;

    CAIRN_INLINE const WindRecord& wind() const { return table.rules().wind; }
    CAIRN_INLINE WindClock& clock() const { return table.rules().wind_clock; }

    CAIRN_INLINE u32 start_of(u32 buffer) const { return (buffer & 1u) * lattice_directions * wind().stride; }
    CAIRN_INLINE u32 present() const { return start_of(clock().buffer); }

    CAIRN_INLINE CellPlace place_of(u32 cell) const {
        const u32 line = cell / wind().columns;
        const u32 layer = line / wind().rows;
        return {cell - line * wind().columns, line - layer * wind().rows, layer};
    }
    CAIRN_INLINE u32 cell_at(const CellPlace& at) const {
        return at.column + wind().columns * (at.row + wind().rows * at.layer);
    }
    CAIRN_INLINE bool is_inside(u32 cell) const {
        const CellPlace at = place_of(cell);
        return is_inner(at.column, wind().columns) && is_inner(at.row, wind().rows) &&
               is_inner(at.layer, wind().layers);
    }
    CAIRN_INLINE Vec3 extent() const {
        return {float(wind().columns), float(wind().rows), float(wind().layers)};
    }
    CAIRN_INLINE Vec3 center_of(u32 cell) const {
        const CellPlace at = place_of(cell);
        return wind().low +
               wind().cell * Vec3{float(at.column) + 0.5f, float(at.row) + 0.5f, float(at.layer) + 0.5f};
    }
    /// Of a cell in a tick, in m/s.
    CAIRN_INLINE float unit_speed() const { return wind().cell * wind().rate; }

    /// `first` is a buffer's start plus the cell.
    CAIRN_INLINE Populations<float> load(u32 first) const {
        const u32 stride = wind().stride;
        Populations<float> f = {};
        f.of[0u] = float_of(words[first]);
        for (u32 axis = 0; axis < 3u; ++axis) {
            for (u32 pair = 0; pair < 3u; ++pair) {
                const u32 k = 1u + 6u * axis + 2u * pair;
                f.of[k] = float_of(words[first + k * stride]);
                f.of[k + 1u] = float_of(words[first + (k + 1u) * stride]);
            }
        }
        return f;
    }

    template <class Real>
    CAIRN_INLINE void store(u32 first, const Populations<Real>& f) const {
        const u32 stride = wind().stride;
        store_run(words, first, f.of[0u]);
        for (u32 axis = 0; axis < 3u; ++axis) {
            for (u32 pair = 0; pair < 3u; ++pair) {
                const u32 k = 1u + 6u * axis + 2u * pair;
                store_run(words, first + k * stride, f.of[k]);
                store_run(words, first + (k + 1u) * stride, f.of[k + 1u]);
            }
        }
    }
};

}  // namespace cairn::core
