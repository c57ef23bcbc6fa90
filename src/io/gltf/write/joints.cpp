/// The rules of joints, as lists of limits and drives.
#include "io/gltf/extras.hpp"
#include "io/gltf/write/draft.hpp"
#include "scene/joint_rules.hpp"

namespace cairn::gltf::write {
namespace {

using core::scene::six_axis_form;

/// The importer takes a gain this high for an infinite one.
constexpr float irresistible = 1e15f;

bool bounds(const Limit& limit) { return limit.low != -infinity || limit.high != infinity; }
bool acts(const Drive& drive) {
    return drive.stiffness != 0 || drive.damping != 0 || drive.effort != 0 || drive.rated_speed != infinity;
}

Axes axes_where(const auto& holds) { return {holds(0u), holds(1u), holds(2u)}; }

void compose_axes(const std::array<Freedom, 3>& freedoms, bool angular, ComposedJoint& joint) {
    const auto is_locked = [&](std::size_t axis) {
        const Limit& limit = freedoms.at(axis).limit;
        return limit.low == 0 && limit.high == 0 && limit.stiffness == infinity && limit.damping == 0;
    };
    if (const Axes held = axes_where(is_locked); held.x || held.y || held.z)
        joint.limits.push_back({held, angular, locked});
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto& [limit, drive] = freedoms.at(axis);
        if (bounds(limit) && !is_locked(axis))
            joint.limits.push_back(
                {axes_where([&](std::size_t each) { return each == axis; }), angular, limit});
        if (acts(drive)) joint.drives.push_back({Coordinate(axis + (angular ? 3 : 0)), drive});
    }
}

/// glTF drives neither a distance nor a cone, but a soft limit with equal ends is a spring. Returns whether
/// nothing is lost.
bool compose_joint_axes(const Freedom& freedom, Axes axes, bool angular, ComposedJoint& joint) {
    const auto& [limit, drive] = freedom;
    if (bounds(limit)) joint.limits.push_back({axes, angular, limit});
    if (!acts(drive)) return true;
    const bool is_spring =
        drive.stiffness > 0 && drive.position >= 0 && drive.damping != infinity && !drive.per_mass;
    if (is_spring)
        joint.limits.push_back(
            {axes, angular, {drive.position, drive.position, drive.stiffness, drive.damping}});
    return is_spring && drive.velocity == 0 && drive.effort == 0 && drive.max_force == infinity;
}

Json limit_json(const AxisLimit& rule, const Value& original) {
    Json json =
        carried(original, {"springConstant", "springDamping", rule.angular ? "linearAxes" : "angularAxes"});
    Json axes = Json::array();
    for (int axis = 0; const bool named : {rule.axes.x, rule.axes.y, rule.axes.z}) {
        if (named) axes.push_back(axis);
        ++axis;
    }
    Json& listed = json[rule.angular ? "angularAxes" : "linearAxes"];
    if (!std::is_permutation(listed.begin(), listed.end(), axes.begin(), axes.end()))
        listed = std::move(axes);
    put(json, "min", if_finite(rule.limit.low));
    put(json, "max", if_finite(rule.limit.high));
    put(json, "stiffness", if_finite(rule.limit.stiffness));
    put(json, "damping", json_of(rule.limit.damping), 0);
    return json;
}

/// A drive of a distance or a cone is all in its extras. What is written here keeps its place, and is idle.
Json drive_json(AxisDrive rule, const Value& original) {
    if (rule.coordinate >= Coordinate::Distance) rule = {};
    const Drive& drive = rule.drive;
    Json json = carried(original);
    put(json, "type", rule.coordinate < Coordinate::AroundX ? "linear" : "angular");
    put(json, "mode", drive.per_mass ? "acceleration" : "force");
    put(json, "axis", int(rule.coordinate) % 3);
    put(json, "maxForce", if_finite(drive.max_force));
    // The schema wants a target and its gain together.
    const auto put_pair = [&](const char* target_name, float target, const char* gain_name, float gain) {
        if (target == 0 && gain == 0 && !json.contains(target_name) && !json.contains(gain_name)) return;
        put(json, target_name, json_of(target));
        put(json, gain_name, gain < irresistible ? json_of(gain) : Json(2.0 * irresistible));
    };
    put_pair("positionTarget", drive.position, "stiffness", drive.stiffness);
    put_pair("velocityTarget", drive.velocity, "damping", drive.damping);
    return json;
}

class RulesWriter {
public:
    RulesWriter(Draft& draft, std::size_t index)
        : draft_(draft),
          original_(draft.spelling.joints.element(index)),
          subject_(core::scene::label("physicsJoints", index)) {}

    Json operator()(const ComposedJoint& joint) const { return write(joint, {}); }

    Json operator()(const JointType& type) const {
        const SixAxisJoint exact = six_axis_form(type);
        const std::size_t twist = std::size_t(exact.twist.value()) - std::size_t(Coordinate::AroundX);
        const Axes swings =
            axes_where([&](std::size_t axis) { return axis != twist || exact.cone_includes_twist; });
        ComposedJoint joint;
        compose_axes(exact.linear, false, joint);
        compose_axes(exact.angular, true, joint);
        const bool whole_distance = compose_joint_axes(exact.distance, exact.distance_axes, false, joint);
        if (!compose_joint_axes(exact.cone, swings, true, joint) || !whole_distance) {
            draft_.notices.add(NoticeKind::Approximated, subject_,
                               "glTF drives no distance or cone, so only Cairn will read all of that drive");
        }
        // The importer builds a joint from the lists. Where that is another, the extras have this one.
        const std::vector<JointType> rebuilt = core::scene::joint_types(joint);
        const bool same = rebuilt.size() == 1 && extras_of(six_axis_form(rebuilt[0])) == extras_of(exact);
        return write(joint, same ? Json() : Json{{"sixAxisJoint", extras_of(exact)}});
    }

private:
    [[nodiscard]] Json write(const ComposedJoint& joint, Json extras) const {
        Json json = carried(original_), limits = Json::array(), drives = Json::array();
        for (const AxisLimit& rule : joint.limits)
            limits.push_back(limit_json(rule, original_["limits"].element(limits.size())));
        for (const AxisDrive& rule : joint.drives) {
            drives.push_back(drive_json(rule, original_["drives"].element(drives.size())));
            draft_.set_extras(drives.back(), extras_of(rule), subject_);
        }
        put(json, "limits", std::move(limits), Json::array());
        put(json, "drives", std::move(drives), Json::array());
        draft_.set_extras(json, std::move(extras), subject_);
        return json;
    }

    Draft& draft_;
    Value original_;
    std::string subject_;
};

}  // namespace

Json list_joint_rules(Draft& draft) {
    Json list = Json::array();
    for (const JointRules& rules : draft.scene.joint_rules)
        list.push_back(std::visit(RulesWriter(draft, list.size()), rules));
    return list;
}

}  // namespace cairn::gltf::write
