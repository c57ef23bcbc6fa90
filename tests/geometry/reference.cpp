#include "reference.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace cairn::test {
namespace {

/// The argument in [low, high] at which a function with one peak is largest, by golden section.
template <class Function>
double peak_of(const Function& function, double low, double high) {
    constexpr double ratio = std::numbers::phi - 1;
    double left = high - ratio * (high - low);
    double right = low + ratio * (high - low);
    double left_value = function(left);
    double right_value = function(right);
    for (int i = 0; i < 32; ++i) {
        if (left_value > right_value) {
            high = std::exchange(right, left);
            left = high - ratio * (high - low);
            right_value = std::exchange(left_value, function(left));
        } else {
            low = std::exchange(left, right);
            right = low + ratio * (high - low);
            left_value = std::exchange(right_value, function(right));
        }
    }
    return 0.5 * (left + right);
}

/// The best normal within about `range` radians of `start`. One search inside another can follow a ridge.
Separation refine(const Solid& a, const Solid& b, const Separation& start, double range) {
    const Point u = unit(cross(start.normal, {0.31, 0.83, -0.46}));
    const Point v = cross(start.normal, u);
    const auto normal_at = [&](double s, double t) { return unit(start.normal + s * u + t * v); };
    const auto value_at = [&](double s, double t) { return separation_along(a, b, normal_at(s, t)); };
    const auto best_t = [&](double s) {
        return peak_of([&](double t) { return value_at(s, t); }, -range, range);
    };
    const double s = peak_of([&](double x) { return value_at(x, best_t(x)); }, -range, range);
    const double t = best_t(s);
    return value_at(s, t) > start.distance ? Separation{normal_at(s, t), value_at(s, t)} : start;
}

}  // namespace

Solid::Solid(const Shape& shape, const Pose& pose, double horizon) : position_(point_of(pose.position)) {
    const Point q = point_of(pose.rotation);
    const double w = pose.rotation.w;
    const auto rotated = [&](const Point& v) {
        return v + (2 / (dot(q, q) + w * w)) * cross(q, cross(q, v) + w * v);
    };
    axes_ = {rotated({1, 0, 0}), rotated({0, 1, 0}), rotated({0, 0, 1})};

    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        form_ = Form::Spheres;
        size_ = {sphere->radius, 0, sphere->radius};
    } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        form_ = Form::Spheres;
        size_ = {capsule->radius, capsule->height / 2, capsule->top_radius.value_or(capsule->radius)};
    } else if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
        form_ = Form::Discs;
        size_ = {cylinder->radius, cylinder->height / 2, cylinder->top_radius.value_or(cylinder->radius)};
    } else if (const auto* box = std::get_if<Box>(&shape)) {
        size_ = point_of(box->half_extents);
    } else if (const auto* plane = std::get_if<Plane>(&shape)) {
        const bool solid = !plane->two_sided && plane->half_x == infinity && plane->half_z == infinity;
        size_ = {std::min<double>(plane->half_x, horizon), solid ? horizon : 0,
                 std::min<double>(plane->half_z, horizon)};
        position_ = position_ - size_.y * axes_[1];
    } else {
        const auto& [hull, scale] = std::get<Convex>(shape);
        form_ = Form::Hull;
        for (const Vec3& v : hull.vertices())
            vertices_.push_back({v.x * scale.x, v.y * scale.y, v.z * scale.z});
        for (const HullFace& face : hull.faces()) {
            const Point normal = {face.normal.x / scale.x, face.normal.y / scale.y, face.normal.z / scale.z};
            sides_.push_back({unit(normal), face.offset / norm(normal)});
        }
    }
}

Point Solid::local(const Point& direction) const {
    return {dot(axes_[0], direction), dot(axes_[1], direction), dot(axes_[2], direction)};
}

double Solid::extent(const Point& direction) const {
    const Point d = local(direction);
    double reach = -1e300;
    if (form_ == Form::Box) {
        reach = dot({std::abs(d.x), std::abs(d.y), std::abs(d.z)}, size_);
    } else if (form_ == Form::Hull) {
        for (const Point& vertex : vertices_) reach = std::max(reach, dot(vertex, d));
    } else {
        const double spread = form_ == Form::Spheres ? 1 : std::sqrt(d.x * d.x + d.z * d.z);
        reach = std::max(size_.x * spread - size_.y * d.y, size_.z * spread + size_.y * d.y);
    }
    return dot(position_, direction) + reach;
}

double Solid::level(const Point& point) const {
    const Point p = local(point - position_);
    const auto radius_at = [&](double t) { return 0.5 * (size_.x * (1 - t) + size_.z * (1 + t)); };
    if (form_ == Form::Box)
        return std::max({std::abs(p.x) - size_.x, std::abs(p.y) - size_.y, std::abs(p.z) - size_.z});
    if (form_ == Form::Discs) {
        const double cosine = 2 * size_.y / std::hypot(2 * size_.y, size_.x - size_.z);
        return std::max(std::abs(p.y) - size_.y, cosine * (std::hypot(p.x, p.z) - radius_at(p.y / size_.y)));
    }
    if (form_ == Form::Spheres) {
        const auto depth = [&](double t) { return radius_at(t) - norm(p - Point{0, t * size_.y, 0}); };
        return -depth(peak_of(depth, -1, 1));
    }
    double highest = -1e300;
    for (const Side& side : sides_) highest = std::max(highest, dot(side.normal, p) - side.offset);
    return highest;
}

double separation_along(const Solid& a, const Solid& b, const Point& normal) {
    return -a.extent(normal) - b.extent(-1 * normal);
}

Separation signed_distance(const Solid& a, const Solid& b) {
    std::vector<Separation> trials;
    const auto add = [&](const Point& normal) { trials.push_back({normal, separation_along(a, b, normal)}); };
    constexpr int count = 500;
    for (int i = 0; i < count; ++i) {
        const double y = 1 - (2 * i + 1.0) / count;
        const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
        add({std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle)});
    }
    for (const Solid* solid : {&a, &b}) {
        for (const Point& axis : solid->axes()) {
            add(axis);
            add(-1 * axis);
        }
    }
    const auto worse = [](const Separation& p, const Separation& q) { return p.distance < q.distance; };

    // Overlapping shapes have several peaks, so climb from the best few directions that are not neighbours.
    Separation best = *std::ranges::max_element(trials, worse);
    for (int climb = 0; climb < 3 && (climb == 0 || best.distance < 0); ++climb) {
        const Separation start = *std::ranges::max_element(trials, worse);
        best = std::max(best, refine(a, b, start, 0.4), worse);
        std::erase_if(trials, [&](const Separation& trial) { return dot(trial.normal, start.normal) > 0.9; });
    }
    if (best.distance > 0) best = refine(a, b, best, 1.5);
    return refine(a, b, best, 0.01);
}

}  // namespace cairn::test
