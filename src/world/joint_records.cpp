#include "world/joint_records.hpp"

#include <algorithm>
#include <string>

#include "world/checks.hpp"

namespace cairn::core {
namespace {

/// What infinite gains and forces become on the device.
constexpr float irresistible = 1e15f;

struct SixAxisForm {
    SixAxisJoint axes;
    std::optional<Coordinate> main;
};

SixAxisJoint welded() {
    SixAxisJoint joint{.twist = Coordinate::AroundX};
    joint.linear.fill({.limit = locked});
    joint.angular.fill({.limit = locked});
    return joint;
}

SixAxisForm six_axis_form(const FixedJoint& /*fixed*/) { return {welded(), std::nullopt}; }

SixAxisForm six_axis_form(const HingeJoint& hinge) {
    SixAxisJoint joint = welded();
    joint.angular[0] = {hinge.limit, hinge.drive};
    return {joint, Coordinate::AroundX};
}

SixAxisForm six_axis_form(const SliderJoint& slider) {
    SixAxisJoint joint = welded();
    joint.linear[0] = {slider.limit, slider.drive};
    return {joint, Coordinate::X};
}

SixAxisForm six_axis_form(const BallJoint& ball) {
    if (ball.cone != infinity) check_not_negative("cone", ball.cone);
    SixAxisJoint joint = welded();
    joint.angular = {Freedom{.limit = ball.twist}, Freedom{}, Freedom{}};
    joint.cone.limit.high = ball.cone;
    return {joint, Coordinate::AroundX};
}

SixAxisForm six_axis_form(const DistanceJoint& distance) {
    return {{.distance = {distance.limit, distance.drive}}, Coordinate::Distance};
}

SixAxisForm six_axis_form(const RopeJoint& rope) {
    return six_axis_form(DistanceJoint{.limit = {.high = check_not_negative("length", rope.length)}});
}

SixAxisForm six_axis_form(const SpringJoint& spring) {
    const float length = check_not_negative("length", spring.length);
    return six_axis_form(DistanceJoint{
        .limit = {},
        .drive = {.stiffness = spring.stiffness, .damping = spring.damping, .position = length}});
}

u32 twist_of(const SixAxisJoint& joint) {
    if (!joint.twist) {
        const auto width = [](const Freedom& freedom) { return freedom.limit.high - freedom.limit.low; };
        return u32(std::ranges::max_element(joint.angular, {}, width) - joint.angular.begin());
    }
    const u32 axis = u32(*joint.twist) - u32(Coordinate::AroundX);
    if (axis > 2) refuse("twist must be AroundX, AroundY or AroundZ");
    return axis;
}

SixAxisForm six_axis_form(const SixAxisJoint& joint) {
    return {joint, Coordinate(u32(Coordinate::AroundX) + twist_of(joint))};
}

float check_unbounded(const char* name, float value, float low) {
    return value == infinity ? value : check_range(name, value, low, irresistible);
}

void check_limit(const Limit& limit) {
    if (limit.low != -infinity) check_range("limit low", limit.low, -endless, endless);
    if (limit.high != infinity) check_range("limit high", limit.high, -endless, endless);
    if (limit.low > limit.high) refuse("a limit's low end is above its high end");
    check_unbounded("limit stiffness", limit.stiffness, 0);
    check_not_negative("limit damping", limit.damping);
}

void check_drive(const Drive& drive) {
    check_not_negative("drive stiffness", drive.stiffness);
    check_unbounded("drive damping", drive.damping, 0);
    check_range("drive position", drive.position, -endless, endless);
    check_range("drive velocity", drive.velocity, -endless, endless);
    check_range("drive effort", drive.effort, -irresistible, irresistible);
    check_unbounded("drive max_force", drive.max_force, 0);
    check_unbounded("drive rated_speed", drive.rated_speed, 1e-9f);
    if (drive.rated_speed != infinity && drive.max_force == infinity)
        refuse("a drive's rated_speed needs a finite max_force");
}

bool is_hard_stop(const Limit& limit) { return limit.low == limit.high && limit.stiffness == infinity; }

bool acts(const Drive& drive) {
    return drive.stiffness != 0 || drive.damping != 0 || drive.effort != 0 || drive.rated_speed != infinity;
}

AxisSetting<float> setting_of(const Limit& limit, const Drive& drive) {
    return {
        .low = max(limit.low, -endless),
        .high = min(limit.high, endless),
        .limit_stiffness = limit.stiffness == infinity ? -1 : limit.stiffness,
        .limit_damping = limit.damping,
        .stiffness = drive.stiffness,
        .damping = min(drive.damping, irresistible),
        .position = drive.position,
        .velocity = drive.velocity,
        .effort = drive.effort,
        .max_force = min(drive.max_force, huge),
        .drag = drive.rated_speed == infinity ? 0 : min(drive.max_force / drive.rated_speed, irresistible),
        .per_mass = drive.per_mass ? 1.0f : 0.0f,
    };
}

/// A length or an unsigned angle has no direction at zero, so holding it there means locking its axes.
void lock_zero_ranges(std::array<Freedom, coordinate_count>& axes, u32 options) {
    const auto pinches = [&](u32 axis) {
        return axes[axis].limit.high == 0 && axes[axis].limit.stiffness == infinity;
    };
    if (pinches(distance_axis)) {
        axes[distance_axis] = {};
        for (u32 k = 0; k < 3; ++k) {
            if (has(options, joint_option::distance_along << k)) axes[k].limit = locked;
        }
    }
    if (pinches(cone_axis)) {
        axes[cone_axis] = {};
        for (u32 k = has(options, joint_option::cone_includes_twist) ? 0 : 1; k < 3; ++k)
            axes[twist_axis + k].limit = locked;
    }
}

/// Starts within the limit if whole turns allow it.
float first_twist(const Limit& limit) {
    return limit.high - limit.low < 2 * pi ? 0.5f * (limit.low + limit.high)
                                           : clamp(0, limit.low, limit.high);
}

/// Joints of a class tend to have the same rows, so that few lanes idle.
u32 class_of(const JointRecord<float>& record) {
    if (!has(record.options, joint_option::pinned)) return 3;
    if (record.locked != 0) return 2;
    return (record.limited | record.driven) != 0 ? 1 : 0;
}

}  // namespace

void check_freedom(Coordinate coordinate, const Freedom& freedom) {
    check_limit(freedom.limit);
    check_drive(freedom.drive);
    if (u32(coordinate) >= lockable_axes && freedom.limit.high < 0)
        refuse("the limit of a distance or a cone cannot end below zero");
}

void check_passive(const Passive& passive) {
    check_not_negative("armature", passive.armature);
    check_not_negative("passive damping", passive.damping);
    check_not_negative("passive friction", passive.friction);
    check_not_negative("passive stiffness", passive.stiffness);
    check_range("passive rest", passive.rest, -endless, endless);
}

JointModel model_of(const JointDesc& desc) {
    const auto [joint, main] = std::visit([](const auto& type) { return six_axis_form(type); }, desc.type);
    const JointModel model = {
        .frame_a = check_pose("frame_a", desc.frame_a),
        .frame_b = check_pose("frame_b", desc.frame_b),
        .freedoms = {joint.linear[0], joint.linear[1], joint.linear[2], joint.angular[0], joint.angular[1],
                     joint.angular[2], joint.distance, joint.cone},
        .distance_axes = joint.distance_axes,
        .cone_includes_twist = joint.cone_includes_twist,
        .twist = twist_of(joint),
        .main = main,
        .break_force = check_unbounded("break_force", desc.break_force, 0),
        .break_torque = check_unbounded("break_torque", desc.break_torque, 0),
        .collide_connected = desc.collide_connected,
        .enabled = desc.enabled,
        .passive = desc.passive,
        .closes_loop = desc.closes_loop,
    };
    check_passive(model.passive);
    for (std::size_t k = 0; k < coordinate_count; ++k) check_freedom(Coordinate(k), model.freedoms[k]);
    return model;
}

JointDesc description_of(const JointModel& model) {
    const auto pose_of = [](const Transform& frame) {
        return Pose{to_public(frame.position), to_public(frame.rotation)};
    };
    const auto& freedoms = model.freedoms;
    return {.type = SixAxisJoint{.linear = {freedoms[0], freedoms[1], freedoms[2]},
                                 .angular = {freedoms[3], freedoms[4], freedoms[5]},
                                 .distance = freedoms[6],
                                 .distance_axes = model.distance_axes,
                                 .cone = freedoms[7],
                                 .cone_includes_twist = model.cone_includes_twist,
                                 .twist = Coordinate(u32(Coordinate::AroundX) + model.twist)},
            .frame_a = pose_of(model.frame_a),
            .frame_b = pose_of(model.frame_b),
            .collide_connected = model.collide_connected,
            .break_force = model.break_force,
            .break_torque = model.break_torque,
            .enabled = model.enabled,
            .passive = model.passive,
            .closes_loop = model.closes_loop};
}

JointEdit edit_of(const JointModel& model, u32 id) {
    std::array<Freedom, coordinate_count> axes;
    for (u32 k = 0; k < coordinate_count; ++k) axes[model.axis_of(Coordinate(k))] = model.freedoms[k];

    // Turns X into Y or Z, and the other two axes along with it.
    const Quat turn =
        std::array{no_rotation(), Quat{0.5f, 0.5f, 0.5f, 0.5f}, Quat{-0.5f, -0.5f, -0.5f, 0.5f}}[model.twist];
    JointEdit edit = {};
    JointRecord<float>& record = edit.record;
    record.body_a = model.body_a;
    record.body_b = model.body_b;
    record.twist = model.twist;
    record.anchor_a = {model.frame_a.rotation * turn, model.frame_a.position};
    record.anchor_b = {model.frame_b.rotation * turn, model.frame_b.position};
    record.inverse_break_force = 1 / max(model.break_force, 1e-6f);
    record.inverse_break_torque = 1 / max(model.break_torque, 1e-6f);
    record.options = u32(model.distance_axes.x) << model.axis_of(Coordinate::X) |
                     u32(model.distance_axes.y) << model.axis_of(Coordinate::Y) |
                     u32(model.distance_axes.z) << model.axis_of(Coordinate::Z) |
                     (model.cone_includes_twist ? joint_option::cone_includes_twist : 0);

    lock_zero_ranges(axes, record.options);
    for (u32 k = 0; k < joint_axes; ++k) {
        const auto& [limit, drive] = axes[k];
        edit.axes[k] = setting_of(limit, drive);
        if (k >= lockable_axes && limit.low <= 0) edit.axes[k].low = -endless;
        if (k < lockable_axes && is_hard_stop(limit)) {
            record.locked |= 1u << k;
            continue;
        }
        if (edit.axes[k].low != -endless || edit.axes[k].high != endless) record.limited |= 1u << k;
        if (acts(drive)) record.driven |= 1u << k;
    }
    const bool centered = edit.axes[0].low == 0 && edit.axes[1].low == 0 && edit.axes[2].low == 0;
    if (has(record.locked, linear_axis_bits) && centered) {
        record.options |= joint_option::pinned;
        record.locked &= angular_axis_bits;
        record.limited &= ~(1u << distance_axis);
        record.driven &= ~(1u << distance_axis);
    }
    if (min(model.break_force, model.break_torque) != infinity) record.options |= joint_option::breakable;
    if (((record.locked | record.limited | record.driven) & (angular_axis_bits | 1u << cone_axis)) != 0) {
        record.options |= joint_option::counts_turns;
    }

    edit.id = id;
    edit.flags =
        (model.enabled ? joint_edit::enabled : 0) | (model.collide_connected ? joint_edit::collides : 0);
    edit.kind = class_of(record);
    edit.first_twist = first_twist(axes[twist_axis].limit);
    return edit;
}

JointState state_of(const JointModel& model, const JointReport& report) {
    JointState state = {.force = to_public(report.force),
                        .torque = to_public(report.torque),
                        .broken = has(report.status, constraint_status::broken)};
    for (u32 k = 0; k < coordinate_count; ++k) {
        const u32 axis = model.axis_of(Coordinate(k));
        state.coordinates[k] = {report.positions[axis], report.velocities[axis], report.drive_forces[axis]};
    }
    if (model.main) state.main = state[*model.main];
    return state;
}

}  // namespace cairn::core
