#include "scene/stage/likeness.hpp"

#include <algorithm>
#include <tuple>
#include "geometry/inside.hpp"

namespace cairn::core::scene::live {
namespace {

constexpr double size_rounding = 1e-6;

bool is_close(Vector a, Vector b) { return length(a - b) <= size_rounding * length(a); }
bool is_close(float a, float b) { return a == b || std::abs(a - b) <= size_rounding * std::min(a, b); }
bool is_close(Vec3 a, Vec3 b) { return is_close(a.x, b.x) && is_close(a.y, b.y) && is_close(a.z, b.z); }

struct SameShape {
    template <class Round>
    bool operator()(const Round& a, const Round& b) const {
        return is_close(a.radius, b.radius) && is_close(a.height, b.height) &&
               is_close(a.top_radius.value_or(a.radius), b.top_radius.value_or(b.radius));
    }
    bool operator()(const Sphere& a, const Sphere& b) const { return is_close(a.radius, b.radius); }
    bool operator()(const Box& a, const Box& b) const { return is_close(a.half_extents, b.half_extents); }
    bool operator()(const Plane& a, const Plane& b) const {
        return is_close(a.half_x, b.half_x) && is_close(a.half_z, b.half_z) && a.two_sided == b.two_sided;
    }
    bool operator()(const Convex& a, const Convex& b) const {
        return a.hull.vertices().data() == b.hull.vertices().data() && is_close(a.scale, b.scale);
    }
    bool operator()(const Mesh& a, const Mesh& b) const {
        return cooked_of(a.mesh) == cooked_of(b.mesh) && is_close(a.scale, b.scale);
    }
    bool operator()(const Terrain& a, const Terrain& b) const {
        return cooked_of(a.field) == cooked_of(b.field) && is_close(a.scale, b.scale);
    }
    bool operator()(const Voxels& a, const Voxels& b) const {
        return cooked_of(a.grid) == cooked_of(b.grid) && is_close(a.scale, b.scale);
    }
};

}  // namespace

bool is_same(const Matrix& a, const Matrix& b) {
    return is_close(a.x, b.x) && is_close(a.y, b.y) && is_close(a.z, b.z);
}

bool is_same(const Pose& a, const Pose& b) {
    // The rounding of doubles leaves a trace even where the position is zero.
    const bool same_place = is_close(widen(a.position), widen(b.position)) ||
                            length(widen(a.position) - widen(b.position)) < 1e-9;
    return same_place && is_same(to_matrix(a.rotation), to_matrix(b.rotation));
}

bool is_same(const Shape& a, const Shape& b) {
    return a.index() == b.index() &&
           std::visit([&]<class Kind>(const Kind& own) { return SameShape{}(own, std::get<Kind>(b)); }, a);
}

bool is_same(const Limit& a, const Limit& b) {
    const auto fields = [](const Limit& l) { return std::tie(l.low, l.high, l.stiffness, l.damping); };
    return fields(a) == fields(b);
}

bool is_same(const Drive& a, const Drive& b) {
    const auto fields = [](const Drive& d) {
        return std::tie(d.stiffness, d.damping, d.position, d.velocity, d.effort, d.max_force, d.rated_speed,
                        d.per_mass);
    };
    return fields(a) == fields(b);
}

bool is_same_build(const JointDesc& a, const JointDesc& b) {
    if (a.type.index() != b.type.index() || !is_same(a.frame_a, b.frame_a) || !is_same(a.frame_b, b.frame_b))
        return false;
    // No property reaches into the named types.
    if (!std::holds_alternative<SixAxisJoint>(a.type)) return true;
    const auto build = [](const JointDesc& desc) {
        const auto& joint = std::get<SixAxisJoint>(desc.type);
        const Axes& axes = joint.distance_axes;
        return std::tie(axes.x, axes.y, axes.z, joint.cone_includes_twist, joint.twist);
    };
    return build(a) == build(b);
}

const Freedom& freedom_of(const SixAxisJoint& joint, Coordinate coordinate) {
    const auto index = std::size_t(coordinate);
    if (coordinate < Coordinate::AroundX) return joint.linear.at(index);
    if (coordinate < Coordinate::Distance) return joint.angular.at(index - std::size_t(Coordinate::AroundX));
    return coordinate == Coordinate::Distance ? joint.distance : joint.cone;
}

}  // namespace cairn::core::scene::live
