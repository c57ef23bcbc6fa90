#include "io/usd/joint_types.hpp"

#include <cfloat>

#include "io/usda/actuators.hpp"

namespace cairn::usd {
namespace {

/// In SI units, a bound from here on is none. Gains stay below it, as a world demands.
constexpr double endless = 1e15, greatest_gain = endless / 10;

/// In the order of `Coordinate`.
constexpr std::array<std::string_view, 7> axis_names{"transX", "transY", "transZ",  "rotX",
                                                     "rotY",   "rotZ",   "distance"};

/// What a coordinate's values in the stage are in SI.
struct Measure {
    double position, force;
    const char* name;  ///< In the names of a one-axis joint's attributes.
};

Measure linear_measure(const Units& units) { return {units.length, units.force(), "linear"}; }
Measure angular_measure(const Units& units) { return {degree, units.inertia(), "angular"}; }

/// The parser's `enabled` is not heeded, since it is false for a hinge with only one end.
Limit limit_of(const UsdPhysicsJointLimit& limit, const Measure& measure) {
    if (limit.lower > limit.upper) return locked;
    return {scaled_bound(limit.lower, measure.position), scaled_bound(limit.upper, measure.position)};
}

Drive drive_of(const UsdPhysicsJointDrive& drive, const Measure& measure, bool is_angular) {
    if (!drive.enabled) return {};
    // Angular gains are per degree in either mode.
    double gain = drive.acceleration ? (is_angular ? 1 / degree : 1) : measure.force / measure.position;
    // Files make a drive rigid with huge gains, of which only the ratio then matters.
    const float stiffness = std::min(drive.stiffness, FLT_MAX), damping = std::min(drive.damping, FLT_MAX);
    if (stiffness > 0) gain = std::min(gain, greatest_gain / std::max(stiffness, damping));
    return {.stiffness = narrow(gain * stiffness),
            .damping = scaled_bound(damping, gain),
            .position = narrow(measure.position * drive.targetPosition),
            .velocity = narrow(measure.position * drive.targetVelocity),
            .max_force = scaled_bound(drive.forceLimit, measure.force),
            .per_mass = drive.acceleration};
}

bool is_loose(const Freedom& freedom) {
    const auto& [limit, drive] = freedom;
    return limit.low == -infinity && limit.high == infinity && drive.stiffness == 0 && drive.damping == 0;
}

AxialJoint simplified(const SixAxisJoint& joint) {
    const auto slides = 3 - std::ranges::count_if(joint.linear, is_shut);
    const auto turns = 3 - std::ranges::count_if(joint.angular, is_shut);
    if (!is_loose(joint.distance)) return {joint};
    if (slides + turns == 0) return {FixedJoint{}};
    if (slides == 0 && std::ranges::all_of(joint.angular, is_loose)) return {BallJoint{}};
    if (slides + turns > 1) return {joint};

    const std::array<Freedom, 3>& axes = turns == 1 ? joint.angular : joint.linear;
    const auto axis = std::size_t(std::ranges::find_if_not(axes, is_shut) - axes.begin());
    const auto& [limit, drive] = axes.at(axis);
    return {turns == 1 ? JointType(HingeJoint{limit, drive}) : SliderJoint{limit, drive}, axis};
}

std::size_t place_of(UsdPhysicsJointDOF axis) {
    return std::size_t(axis) - std::size_t(UsdPhysicsJointDOF::TransX);
}

AxialJoint general_joint(const UsdPhysicsD6JointDesc& desc, const Units& units) {
    SixAxisJoint joint;
    const auto is_angular = [](UsdPhysicsJointDOF axis) { return axis >= UsdPhysicsJointDOF::RotX; };
    const auto measure = [&](UsdPhysicsJointDOF axis) {
        return is_angular(axis) ? angular_measure(units) : linear_measure(units);
    };
    const auto freedom = [&](UsdPhysicsJointDOF axis) -> Freedom& {
        if (axis == UsdPhysicsJointDOF::Distance) return joint.distance;
        return (is_angular(axis) ? joint.angular : joint.linear).at(place_of(axis) % 3);
    };
    for (const auto& [axis, limit] : desc.jointLimits) freedom(axis).limit = limit_of(limit, measure(axis));
    for (const auto& [axis, drive] : desc.jointDrives)
        freedom(axis).drive = drive_of(drive, measure(axis), is_angular(axis));

    AxialJoint made = simplified(joint);
    const bool has_one_axis =
        std::holds_alternative<HingeJoint>(made.type) || std::holds_alternative<SliderJoint>(made.type);
    for (const auto& [axis, drive] : desc.jointDrives) {
        if (axis == UsdPhysicsJointDOF::Distance || is_shut(freedom(axis))) continue;
        const std::size_t place = place_of(axis);
        Actuator& actuator = made.actuators.emplace_back(
            usda::actuator_of(freedom(axis).drive, Coordinate(place - made.axis)));
        if (!has_one_axis) actuator.name.append(":").append(axis_names.at(place));
    }
    return made;
}

template <class Type>
AxialJoint one_axis_joint(const auto& desc, const Measure& measure) {
    constexpr bool turns = std::is_same_v<Type, HingeJoint>;
    const Drive drive = drive_of(desc.drive, measure, turns);
    AxialJoint made{Type{limit_of(desc.limit, measure), drive}, std::size_t(desc.axis)};
    if (desc.drive.enabled)
        made.actuators.push_back(usda::actuator_of(drive, turns ? Coordinate::AroundX : Coordinate::X));
    return made;
}

/// The first angle limits the tilt towards Y, which is a turn about Z.
JointType spherical_joint(Reading& in, const UsdPhysicsSphericalJointDesc& desc) {
    const auto angle = [](float degrees) {
        return degrees < 0 || degrees >= 180 ? infinity : narrow(degree * degrees);
    };
    const float about_z = angle(desc.limit.angle0), about_y = angle(desc.limit.angle1);
    if (about_y == about_z) return BallJoint{.cone = about_y};
    in.note(NoticeKind::Approximated, desc.primPath,
            "its elliptical cone is the wider round one, cut off at the narrower angle");
    return SixAxisJoint{.linear = {{{locked}, {locked}, {locked}}},
                        .angular = {{{}, {{-about_y, about_y}}, {{-about_z, about_z}}}},
                        .cone = {{.high = std::max(about_y, about_z)}},
                        .twist = Coordinate::AroundX};
}

AxialJoint type_and_axis(Reading& in, const UsdPhysicsJointDesc& desc) {
    const Measure linear = linear_measure(in.units);
    if (const auto* hinge = dynamic_cast<const UsdPhysicsRevoluteJointDesc*>(&desc))
        return one_axis_joint<HingeJoint>(*hinge, angular_measure(in.units));
    if (const auto* slider = dynamic_cast<const UsdPhysicsPrismaticJointDesc*>(&desc))
        return one_axis_joint<SliderJoint>(*slider, linear);
    if (const auto* ball = dynamic_cast<const UsdPhysicsSphericalJointDesc*>(&desc))
        return {spherical_joint(in, *ball), std::size_t(ball->axis)};
    if (const auto* rod = dynamic_cast<const UsdPhysicsDistanceJointDesc*>(&desc)) {
        return {
            DistanceJoint{{rod->minEnabled ? scaled_bound(rod->limit.minDist, linear.position) : -infinity,
                           rod->maxEnabled ? scaled_bound(rod->limit.maxDist, linear.position) : infinity}}};
    }
    if (const auto* general = dynamic_cast<const UsdPhysicsD6JointDesc*>(&desc))
        return general_joint(*general, in.units);
    return {FixedJoint{}};
}

/// The parser passes over a drive or a limit that is not for the joint's type, and says nothing.
void note_stray_schemas(Reading& in, const UsdPhysicsJointDesc& desc) {
    using Type = UsdPhysicsObjectType;
    for (const TfToken& schema : in.prim(desc.primPath).GetAppliedSchemas()) {
        const auto [family, axis] = UsdSchemaRegistry::GetTypeNameAndInstance(schema);
        if (family != "PhysicsDriveAPI" && family != "PhysicsLimitAPI") continue;
        const bool fits =
            (desc.type == Type::RevoluteJoint && schema == "PhysicsDriveAPI:angular") ||
            (desc.type == Type::PrismaticJoint && schema == "PhysicsDriveAPI:linear") ||
            (desc.type == Type::D6Joint && std::ranges::count(axis_names, axis.GetString()) > 0);
        if (!fits)
            in.note(NoticeKind::Unsupported, desc.primPath,
                    schema.GetString() + " has no effect on this type of joint");
    }
}

/// Cairn's own attributes are in SI units and radians. PhysX's and Newton's are in the stage's, and degrees.
Passive passive_of(Reading& in, const UsdPrim& prim, bool slides) {
    const Measure measure = slides ? linear_measure(in.units) : angular_measure(in.units);
    const std::string axis = std::string("physxJointAxis:") + measure.name + ':';
    const auto read = [&](const char* own, double unit, std::initializer_list<std::string> others) {
        const float theirs = narrow(unit * in.extension<double>(prim, others).value_or(0));
        return in.extension<float>(prim, {own}).value_or(theirs);
    };
    Passive passive{
        .armature = read("cairn:armature", slides ? in.units.mass : in.units.inertia(),
                         {axis + "armature", "physxJoint:armature", "newton:armature"}),
        .damping = read("cairn:damping", measure.force / measure.position,
                        {axis + "viscousFrictionCoefficient", "newton:damping"}),
        .friction = read("cairn:friction", measure.force,
                         {axis + "dynamicFrictionEffort", axis + "staticFrictionEffort", "newton:friction"}),
        .stiffness = read("cairn:stiffness", 1, {}),
        .rest = read("cairn:rest", 1, {})};
    const double coefficient = in.extension<double>(prim, {"physxJoint:jointFriction"}).value_or(0);
    if (passive.friction == 0 && coefficient != 0) {
        passive.friction = narrow(measure.force * coefficient);
        in.note(NoticeKind::Approximated, prim.GetPath(),
                "physxJoint:jointFriction is taken as a force or torque, whatever the joint's load");
    }
    return passive;
}

}  // namespace

float scaled_bound(float value, double unit) {
    return std::abs(unit * value) >= endless ? std::copysign(infinity, value) : narrow(unit * value);
}

AxialJoint joint_type(Reading& in, const UsdPhysicsJointDesc& desc) {
    note_stray_schemas(in, desc);
    AxialJoint joint = type_and_axis(in, desc);
    for (Actuator& actuator : joint.actuators) actuator.name.insert(0, desc.primPath.GetName());
    joint.passive = passive_of(in, in.prim(desc.primPath), std::holds_alternative<SliderJoint>(joint.type));
    return joint;
}

}  // namespace cairn::usd
