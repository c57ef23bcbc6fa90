#include "io/gltf/joints.hpp"

#include <bit>

#include "io/gltf/properties.hpp"

namespace cairn::gltf {
namespace {

/// Exporters write "no bound" as the largest float, which is more than a world accepts.
constexpr double endless = 1e9, irresistible = 1e15;

float unless_beyond(double value, double most) {
    return std::abs(value) < most ? narrow(value) : value < 0 ? -infinity : infinity;
}

bool is_set(const Limit& limit) { return limit.low != -infinity || limit.high != infinity; }
bool is_set(const Drive& drive) { return drive.stiffness != 0 || drive.damping != 0; }

unsigned read_axis(const Value& axis) {
    if (axis.whole() > 2) axis.fail("must be 0, 1 or 2");
    return static_cast<unsigned>(axis.whole());
}

/// A bit for each.
unsigned read_axes(const Value& array) {
    unsigned axes = 0;
    for (const Value& axis : array.elements()) axes |= 1u << read_axis(axis);
    return axes;
}

/// Whether a text is the second of two choices.
bool read_choice(const Value& value, const std::string& first, const std::string& second) {
    if (value.text() != first && value.text() != second)
        value.fail("is " + gltf::quoted(value.text()) + ", not " + first + " or " + second);
    return value.text() == second;
}

/// Gives each limit and drive to the first joint that has room for it.
class JointStack {
public:
    explicit JointStack(const Placement& frame)
        : linear_signs_(frame.mirror), angular_signs_(diagonal(axial_mirror(frame))) {}

    void add_limit(const Value& json) {
        const Limit limit{
            .low = unless_beyond(json["min"].number(-endless), endless),
            .high = unless_beyond(json["max"].number(endless), endless),
            .stiffness = unless_beyond(json["stiffness"].non_negative(irresistible), irresistible),
            .damping = narrow(std::min(json["damping"].non_negative(0), irresistible))};
        if (limit.low > limit.high || limit.low == infinity || limit.high == -infinity)
            json.fail("allows no position: min is above max, or out of range");
        const unsigned linear = read_axes(json["linearAxes"]), angular = read_axes(json["angularAxes"]);
        if (linear == 0 && angular == 0) json.fail("must have linearAxes or angularAxes");
        if (limit.high < 0 && (std::popcount(linear) > 1 || std::popcount(angular) > 1))
            json["max"].fail("must not be negative in a limit of several axes");
        limit_axes(false, linear, limit);
        limit_axes(true, angular, limit);
    }

    void add_drive(const Value& json) {
        const bool angular = read_choice(json["type"], "linear", "angular");
        const unsigned axis = read_axis(json["axis"]);
        const auto target = [&](const char* name) {
            if (std::abs(json[name].number(0)) >= endless) json[name].fail("is too large");
            return narrow(sign(angular, axis) * json[name].number(0));
        };
        const auto has_room = [&](SixAxisJoint& joint) {
            return !is_set(freedom(joint, angular, axis).drive);
        };
        freedom(first_that(has_room), angular, axis).drive = {
            .stiffness = narrow(std::min(json["stiffness"].non_negative(0), irresistible)),
            .damping = unless_beyond(json["damping"].non_negative(0), irresistible),
            .position = target("positionTarget"),
            .velocity = target("velocityTarget"),
            .max_force = unless_beyond(json["maxForce"].non_negative(irresistible), irresistible),
            .per_mass = json["mode"] && read_choice(json["mode"], "force", "acceleration")};
    }

    /// Only the twist can turn without end, so it goes to the widest angle, and among equals to a driven one.
    std::vector<SixAxisJoint> finish() {
        const auto need = [](const Freedom& angle) {
            return std::pair{angle.limit.high - angle.limit.low, is_set(angle.drive)};
        };
        for (SixAxisJoint& joint : joints_) {
            const auto widest = std::ranges::max_element(joint.angular, {}, need) - joint.angular.begin();
            if (!joint.twist) joint.twist = around(static_cast<unsigned>(widest));
        }
        return joints_;
    }

private:
    static Coordinate around(unsigned axis) { return Coordinate(unsigned(Coordinate::AroundX) + axis); }

    static Freedom& freedom(SixAxisJoint& joint, bool angular, unsigned axis) {
        return (angular ? joint.angular : joint.linear).at(axis);
    }

    /// A joint's frames cannot be mirrored, so its coordinates are instead.
    [[nodiscard]] double sign(bool angular, unsigned axis) const {
        const Vector signs = angular ? angular_signs_ : linear_signs_;
        return std::array{signs.x, signs.y, signs.z}.at(axis);
    }

    template <class Predicate>
    SixAxisJoint& first_that(const Predicate& has_room) {
        const auto found = std::ranges::find_if(joints_, has_room);
        return found != joints_.end() ? *found : joints_.emplace_back();
    }

    void limit_axis(bool angular, unsigned axis, Limit limit) {
        if (sign(angular, axis) < 0) limit = {-limit.high, -limit.low, limit.stiffness, limit.damping};
        const auto has_room = [&](SixAxisJoint& joint) {
            return !is_set(freedom(joint, angular, axis).limit);
        };
        freedom(first_that(has_room), angular, axis).limit = limit;
    }

    /// Several axes share one limit, on a distance or a cone. If that is zero, it holds each of them.
    void limit_axes(bool angular, unsigned axes, Limit limit) {
        if (std::popcount(axes) < 2 || limit.high == 0) {
            if (std::popcount(axes) > 1) limit.low = 0;
            for (unsigned axis = 0; axis < 3; ++axis) {
                if (axes >> axis & 1) limit_axis(angular, axis, limit);
            }
        } else if (angular) {
            SixAxisJoint& joint = first_that([](SixAxisJoint& other) { return !is_set(other.cone.limit); });
            joint.cone.limit = limit;
            joint.cone_includes_twist = axes == 7;
            if (axes != 7) joint.twist = around(static_cast<unsigned>(std::countr_one(axes)));
        } else {
            SixAxisJoint& joint =
                first_that([](SixAxisJoint& other) { return !is_set(other.distance.limit); });
            joint.distance.limit = limit;
            joint.distance_axes = {(axes & 1) != 0, (axes & 2) != 0, (axes & 4) != 0};
        }
    }

    Vector linear_signs_, angular_signs_;
    std::vector<SixAxisJoint> joints_{1};
};

}  // namespace

std::vector<SixAxisJoint> read_joint(const Value& json, const Placement& frame) {
    JointStack stack(frame);
    for (const Value& limit : json["limits"].elements()) stack.add_limit(limit);
    for (const Value& drive : json["drives"].elements()) stack.add_drive(drive);
    return stack.finish();
}

}  // namespace cairn::gltf
