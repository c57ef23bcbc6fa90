#include "scene/joint_rules.hpp"

#include <algorithm>
#include <bit>

namespace cairn::core::scene {
namespace {

bool is_set(const Limit& limit) { return limit.low != -infinity || limit.high != infinity; }
bool is_set(const Drive& drive) {
    return drive.stiffness != 0 || drive.damping != 0 || drive.effort != 0 || drive.rated_speed != infinity;
}

Coordinate axis_coordinate(bool angular, std::ptrdiff_t axis) { return Coordinate(axis + (angular ? 3 : 0)); }

/// Gives each limit and drive to the first joint that has room for it.
class JointStack {
public:
    explicit JointStack(const ComposedJoint& rules) {
        for (const AxisLimit& limit : rules.limits) add(limit);
        for (const AxisDrive& drive : rules.drives) add(drive);
    }

    /// Only the twist can turn without end, so it goes to the widest angle, and among equals to a driven one.
    std::vector<JointType> finish() {
        const auto need = [](const Freedom& angle) {
            return std::pair{angle.limit.high - angle.limit.low, is_set(angle.drive)};
        };
        for (SixAxisJoint& joint : joints_) {
            const auto widest = std::ranges::max_element(joint.angular, {}, need) - joint.angular.begin();
            if (!joint.twist) joint.twist = axis_coordinate(true, widest);
        }
        return {joints_.begin(), joints_.end()};
    }

private:
    using Counts = std::array<std::size_t, coordinate_count>;

    static Freedom& freedom(SixAxisJoint& joint, Coordinate coordinate) {
        if (coordinate == Coordinate::Distance) return joint.distance;
        if (coordinate == Coordinate::Cone) return joint.cone;
        const auto index = static_cast<std::size_t>(coordinate);
        return (index < 3 ? joint.linear : joint.angular).at(index % 3);
    }

    SixAxisJoint& take(Counts& taken, Coordinate coordinate) {
        const std::size_t place = taken.at(static_cast<std::size_t>(coordinate))++;
        return place < joints_.size() ? joints_[place] : joints_.emplace_back();
    }

    SixAxisJoint& limit_coordinate(Coordinate coordinate, const Limit& limit) {
        SixAxisJoint& joint = take(limited_, coordinate);
        freedom(joint, coordinate).limit = limit;
        return joint;
    }

    /// Several axes share one limit, on a distance or a cone. If that is zero, it holds each of them.
    void add(const AxisLimit& rule) {
        Limit limit = rule.limit;
        if (!is_set(limit)) return;
        const unsigned axes =
            unsigned(rule.axes.x) | unsigned(rule.axes.y) << 1u | unsigned(rule.axes.z) << 2u;
        if (std::popcount(axes) < 2 || limit.high == 0) {
            if (std::popcount(axes) > 1) limit.low = 0;
            for (int axis = 0; axis < 3; ++axis) {
                if (axes >> axis & 1) limit_coordinate(axis_coordinate(rule.angular, axis), limit);
            }
        } else if (rule.angular) {
            SixAxisJoint& joint = limit_coordinate(Coordinate::Cone, limit);
            joint.cone_includes_twist = axes == 7;
            if (axes != 7) joint.twist = axis_coordinate(true, std::countr_one(axes));
        } else {
            limit_coordinate(Coordinate::Distance, limit).distance_axes = rule.axes;
        }
    }

    void add(const AxisDrive& rule) {
        freedom(take(driven_, rule.coordinate), rule.coordinate).drive = rule.drive;
        if (!is_set(rule.drive)) --driven_.at(static_cast<std::size_t>(rule.coordinate));
    }

    std::vector<SixAxisJoint> joints_ = std::vector<SixAxisJoint>(1);
    Counts limited_{}, driven_{};
};

/// Reverses the coordinates that a mirror reverses.
struct JointMirror {
    Vector linear, angular;

    static void reverse(Limit& limit) { limit = {-limit.high, -limit.low, limit.stiffness, limit.damping}; }

    static void reverse_if(double sign, Limit& limit, Drive& drive) {
        if (sign > 0) return;
        reverse(limit);
        for (float* target : {&drive.position, &drive.velocity, &drive.effort}) *target = -*target;
    }

    void operator()(HingeJoint& hinge) const { reverse_if(angular.x, hinge.limit, hinge.drive); }
    void operator()(SliderJoint& slider) const { reverse_if(linear.x, slider.limit, slider.drive); }
    void operator()(BallJoint& ball) const {
        if (angular.x < 0) reverse(ball.twist);
    }
    void operator()(SixAxisJoint& joint) const {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            reverse_if(component(linear, axis), joint.linear[axis].limit, joint.linear[axis].drive);
            reverse_if(component(angular, axis), joint.angular[axis].limit, joint.angular[axis].drive);
        }
    }
    /// The others have no signed coordinate.
    void operator()(auto& /*joint*/) const {}
};

}  // namespace

std::vector<JointType> joint_types(const JointRules& rules, const Placement& node) {
    const auto* composed = std::get_if<ComposedJoint>(&rules);
    std::vector<JointType> types =
        composed ? JointStack(*composed).finish() : std::vector{std::get<JointType>(rules)};
    for (JointType& type : types) std::visit(JointMirror{node.mirror, node.axial_mirror()}, type);
    return types;
}

}  // namespace cairn::core::scene
