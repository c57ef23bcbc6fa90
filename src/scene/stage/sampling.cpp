#include "scene/stage/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/affine.hpp"

namespace cairn::core::scene::live {
namespace {

double inner(const Value& a, const Value& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// s a + t b
Value combined(double s, Value a, double t, const Value& b) {
    for (std::size_t i = 0; i < a.size(); ++i) a[i] = s * a[i] + t * b[i];
    return a;
}

Value unit(Value value) {
    const double size = std::sqrt(inner(value, value));
    for (double& part : value) part /= size > 0 ? size : 1;
    return value;
}

/// (sin((1 - t) θ) a + sin(t θ) b) / sin θ, where θ is the angle between the quaternions.
Value slerp(const Value& from, const Value& to, double t) {
    const Value a = unit(from), b = unit(to);
    const double cosine = inner(a, b), side = cosine < 0 ? -1 : 1;
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    if (angle < 1e-6) return unit(combined(1 - t, a, side * t, b));
    return unit(combined(std::sin((1 - t) * angle), a, side * std::sin(t * angle), b));
}

Vec3 between(Vec3 from, Vec3 to, double t) { return narrow((1 - t) * widen(from) + t * widen(to)); }

Quat between(Quat from, Quat to, double t) {
    const Value q = slerp({from.x, from.y, from.z, from.w}, {to.x, to.y, to.z, to.w}, t);
    return {float(q[0]), float(q[1]), float(q[2]), float(q[3])};
}

}  // namespace

std::size_t width_of(const Track& track) {
    const std::size_t values =
        track.times.size() * (track.interpolation == Interpolation::CubicSpline ? 3 : 1);
    return values == 0 ? 0 : track.values.size() / values;
}

Value sample(const Track& track, double time, bool is_rotation) {
    const bool cubic = track.interpolation == Interpolation::CubicSpline;
    const std::size_t width = width_of(track);
    const auto stored = [&](std::size_t place) {
        const auto numbers = std::span(track.values).subspan(place * width, width);
        return Value(numbers.begin(), numbers.end());
    };
    const auto key = [&](std::size_t k) { return stored(cubic ? 3 * k + 1 : k); };

    // Keys are floats, so a time that rounds to one has reached it.
    const std::size_t next = std::ranges::upper_bound(track.times, float(time)) - track.times.begin();
    if (next == 0) return key(0);
    const std::size_t last = next - 1;
    if (next == track.times.size() || track.interpolation == Interpolation::Step) return key(last);

    const double interval = double(track.times[next]) - track.times[last];
    const double t = std::max(0.0, (time - track.times[last]) / interval);
    if (!cubic)
        return is_rotation ? slerp(key(last), key(next), t) : combined(1 - t, key(last), t, key(next));

    // Hermite's basis, with the tangents per second.
    const double arrived = t * t * (3 - 2 * t);
    const Value values = combined(1 - arrived, key(last), arrived, key(next));
    const Value tangents =
        combined(t * (1 - t) * (1 - t), stored(3 * last + 2), t * t * (t - 1), stored(3 * next));
    const Value sum = combined(1, values, interval, tangents);
    return is_rotation ? unit(sum) : sum;
}

bool are_alike(const Value& a, const Value& b, bool is_rotation) {
    const Value gap = combined(1, a, is_rotation && inner(a, b) < 0 ? 1 : -1, b);
    return inner(gap, gap) <= scale_tolerance * scale_tolerance * std::max(1.0, inner(a, a));
}

Pose blend(const Pose& from, const Pose& to, double t) {
    return {between(from.position, to.position, t), between(from.rotation, to.rotation, t)};
}

Transform blend(const Transform& from, const Transform& to, double t) {
    return {between(from.translation, to.translation, t), between(from.rotation, to.rotation, t),
            between(from.scale, to.scale, t)};
}

}  // namespace cairn::core::scene::live
