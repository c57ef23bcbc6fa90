#include "scene/stage/sampling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "scene/affine.hpp"

namespace cairn::core::scene::live {
namespace {

using Key = std::span<const float>;

template <class Range>
double inner(const Range& a, const Range& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus{}, std::multiplies<double>{});
}

void add_share(double share, Key key, std::span<double> sum) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += share * key[i];
}

void make_unit(std::span<double> value) {
    const double size = std::sqrt(inner(value, value));
    for (double& part : value) part /= size > 0 ? size : 1;
}

/// Adds sin((1 - t) θ) a + sin(t θ) b, of the unit quaternions, where θ is the angle between them.
void slerp(Key a, Key b, double t, std::span<double> sum) {
    const double size_a = std::sqrt(inner(a, a)), size_b = std::sqrt(inner(b, b));
    if (size_a * size_b == 0) return;
    const double cosine = inner(a, b) / (size_a * size_b);
    const double angle = std::max(std::acos(std::min(std::abs(cosine), 1.0)), 1e-6);
    add_share(std::sin((1 - t) * angle) / size_a, a, sum);
    add_share(std::sin(t * angle) / std::copysign(size_b, cosine), b, sum);
    make_unit(sum);
}

Vec3 between(Vec3 from, Vec3 to, double t) { return narrow((1 - t) * widen(from) + t * widen(to)); }

Quat between(Quat from, Quat to, double t) {
    std::array<double, 4> q{};
    slerp(std::array{from.x, from.y, from.z, from.w}, std::array{to.x, to.y, to.z, to.w}, t, q);
    return {float(q[0]), float(q[1]), float(q[2]), float(q[3])};
}

}  // namespace

std::size_t width_of(const Track& track) {
    const std::size_t values =
        track.times.size() * (track.interpolation == Interpolation::CubicSpline ? 3 : 1);
    return values == 0 ? 0 : track.values.size() / values;
}

void sample(const Track& track, double time, bool is_rotation, std::span<double> value) {
    const bool cubic = track.interpolation == Interpolation::CubicSpline;
    const auto stored = [&](std::size_t place) {
        return Key(track.values).subspan(place * value.size(), value.size());
    };
    const auto key = [&](std::size_t k) { return stored(cubic ? 3 * k + 1 : k); };
    std::ranges::fill(value, 0);

    // Keys are floats, so a time that rounds to one has reached it.
    const std::size_t next = std::ranges::upper_bound(track.times, float(time)) - track.times.begin();
    if (next == 0) return add_share(1, key(0), value);
    const std::size_t last = next - 1;
    if (next == track.times.size() || track.interpolation == Interpolation::Step)
        return add_share(1, key(last), value);

    const double interval = double(track.times[next]) - track.times[last];
    const double t = std::max(0.0, (time - track.times[last]) / interval);
    if (is_rotation && !cubic) return slerp(key(last), key(next), t, value);

    // Hermite's basis, with the tangents per second.
    const double arrived = cubic ? t * t * (3 - 2 * t) : t;
    add_share(1 - arrived, key(last), value);
    add_share(arrived, key(next), value);
    if (!cubic) return;
    add_share(interval * t * (1 - t) * (1 - t), stored(3 * last + 2), value);
    add_share(interval * t * t * (t - 1), stored(3 * next), value);
    if (is_rotation) make_unit(value);
}

bool is_alike_at(const Track& track, double first, double second, bool is_rotation) {
    Value a(width_of(track)), b(a.size());
    sample(track, first, is_rotation, a);
    sample(track, second, is_rotation, b);
    const double shared = is_rotation ? std::abs(inner(a, b)) : inner(a, b);
    const double gap_squared = inner(a, a) + inner(b, b) - 2 * shared;
    return gap_squared <= scale_tolerance * scale_tolerance * std::max(1.0, inner(a, a));
}

Transform blend(const Transform& from, const Transform& to, double t) {
    return {between(from.translation, to.translation, t), between(from.rotation, to.rotation, t),
            between(from.scale, to.scale, t)};
}

}  // namespace cairn::core::scene::live
