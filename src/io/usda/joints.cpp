/// Each joint as the simplest of USD's that moves alike.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "io/usda/actuators.hpp"
#include "io/usda/draft.hpp"
#include "scene/joint_rules.hpp"

namespace cairn::usda {
namespace {

/// Stands for the damping of a motor that holds its velocity, per metre or degree.
constexpr float motor_damping = 1e10f;
/// A hinge's limit counts only if both its ends are finite. In degrees.
constexpr float far_angle = 1e9f;

constexpr std::size_t first_angle = 3, distance_axis = 6;
constexpr std::array axis_names{"transX", "transY", "transZ", "rotX", "rotY", "rotZ", "distance"};
constexpr std::array axis_letters{"X", "Y", "Z"};

bool is_limited(const Limit& limit) { return limit.low != -infinity || limit.high != infinity; }
bool is_locked(const Freedom& freedom) { return freedom.limit.low == 0 && freedom.limit.high == 0; }
/// One that has only a cap on its force awaits a controller.
bool is_driven(const Drive& drive) {
    return drive.stiffness != 0 || drive.damping != 0 || drive.max_force != infinity;
}
bool is_idle(const Freedom& freedom) { return !is_limited(freedom.limit) && !is_driven(freedom.drive); }

class JointWriter {
public:
    JointWriter(Draft& draft, NodeIndex node, const DraftJoint& made, const JointType& type)
        : draft_(draft), node_(node), prim_(*made.prim), actuators_(made.actuators) {
        const SixAxisJoint joint = core::scene::six_axis_form(type);
        axes_ = {joint.linear[0],  joint.linear[1],  joint.linear[2], joint.angular[0],
                 joint.angular[1], joint.angular[2], joint.distance};
        twist_ = std::size_t(joint.twist.value());
        for (Freedom& freedom : axes_) harden(freedom);

        const auto [x, y, z] = joint.distance_axes;
        Freedom& distance = axes_[distance_axis];
        if (distance.limit.low <= 0) distance.limit.low = -infinity;
        if (!(x && y && z) || distance.limit.high == 0) spread(std::exchange(distance, {}), 0, {x, y, z});

        Freedom cone = joint.cone;
        harden(cone);
        if (cone.limit.low <= 0) cone.limit.low = -infinity;
        if (!joint.cone_includes_twist) cone_ = ball_cone(cone);
        if (!cone_) {
            const bool all = joint.cone_includes_twist;
            spread(cone, first_angle, {all || twist_ != 3, all || twist_ != 4, all || twist_ != 5});
        }
    }

    void write() {
        const std::size_t locks = count(0, 6, is_locked);
        const bool pinned = count(0, 3, is_locked) == 3;
        const Freedom& distance = axes_[distance_axis];
        if (locks == 6) {
            prim_.set_kind("def PhysicsFixedJoint");
        } else if (locks == 5 && (pinned || is_idle(distance))) {
            prim_.set_kind(pinned ? "def PhysicsRevoluteJoint" : "def PhysicsPrismaticJoint");
            write_one_axis(std::size_t(std::ranges::find_if_not(axes_, is_locked) - axes_.begin()));
        } else if (cone_) {
            prim_.set_kind("def PhysicsSphericalJoint");
            write_ball();
        } else if (count(0, 6, is_idle) == 6 && is_limited(distance.limit) && !is_driven(distance.drive)) {
            prim_.set_kind("def PhysicsDistanceJoint");
            if (distance.limit.low > 0) prim_.set("float physics:minDistance", distance.limit.low);
            if (distance.limit.high != infinity) prim_.set("float physics:maxDistance", distance.limit.high);
        } else {
            for (std::size_t axis = 0; axis < axes_.size(); ++axis) write_general_axis(axis);
        }
        draft_.lose_if(!actuators_.empty(), node_, "actuators");
    }

    /// Whether it moves as a fixed joint, a hinge, a slider or a ball does.
    [[nodiscard]] bool is_simple() const {
        return count(0, 3, is_locked) == 3 || count(0, 6, is_locked) == 5;
    }

private:
    [[nodiscard]] std::size_t count(std::size_t from, std::size_t to, bool (*holds)(const Freedom&)) const {
        return std::size_t(std::count_if(axes_.data() + from, axes_.data() + to, holds));
    }

    static double unit_of(std::size_t axis) {
        return axis >= first_angle && axis != distance_axis ? degrees_per_radian : 1;
    }

    /// USD's limits are hard, but a soft one with equal ends is a spring, and so a drive.
    void harden(Freedom& freedom) {
        auto& [limit, drive] = freedom;
        draft_.lose_if(drive.effort != 0, node_, "drives of a constant effort");
        draft_.lose_if(drive.rated_speed != infinity, node_, "rated speed of drives");
        if (limit.stiffness == infinity || !is_limited(limit)) return;
        if (limit.low == limit.high && !is_driven(drive)) {
            freedom = {
                .drive = {.stiffness = limit.stiffness, .damping = limit.damping, .position = limit.low}};
        } else {
            draft_.note(NoticeKind::Approximated, node_, "USD Physics has no soft limits, so it is hard");
        }
    }

    /// The angles of a spherical joint's cone, if this is one: it tilts so far towards each of the next two
    /// axes. Limits on the swings may narrow the cone one way, as they do in a joint that came from USD.
    [[nodiscard]] std::optional<std::array<float, 2>> ball_cone(const Freedom& cone) const {
        if (count(0, 3, is_locked) < 3 || !is_idle(axes_.at(twist_)) || is_driven(cone.drive) ||
            cone.limit.low > 0)
            return std::nullopt;
        std::array<float, 2> angles{};
        for (std::size_t i = 0; i < 2; ++i) {
            const auto& [limit, drive] = axes_.at(first_angle + (twist_ + 2 - i) % 3);
            angles.at(i) = std::min(limit.high, cone.limit.high);
            if (limit.low != -limit.high || is_driven(drive) || angles.at(i) == 0) return std::nullopt;
        }
        const bool is_whole = std::isinf(angles[0]) == std::isinf(angles[1]);
        return is_whole && std::max(angles[0], angles[1]) == cone.limit.high ? std::optional(angles)
                                                                             : std::nullopt;
    }

    /// Limits each of the axes that share a cone or a cylinder. That is exact if it is shut, or has one axis.
    void spread(const Freedom& shared, std::size_t first, const std::array<bool, 3>& among) {
        draft_.lose_if(is_driven(shared.drive) || shared.limit.low > 0, node_,
                       "drive or least size of a cone or of a distance from an axis");
        const float reach = shared.limit.high;
        if (reach == infinity) return;
        int moving = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (!among.at(axis) || is_locked(axes_.at(first + axis))) continue;
            Limit& limit = axes_.at(first + axis).limit;
            limit.low = std::clamp(limit.low, -reach, reach);
            limit.high = std::clamp(limit.high, -reach, reach);
            ++moving;
        }
        if (moving > 1 && reach > 0) {
            draft_.note(NoticeKind::Approximated, node_,
                        "USD's general joint limits each axis alone, so its round limit is square");
        }
    }

    void write_one_axis(std::size_t axis) {
        const Limit& limit = axes_.at(axis).limit;
        const bool turns = axis >= first_angle;
        prim_.set_token("uniform token physics:axis", axis_letters.at(axis % 3));
        if (is_limited(limit)) {
            const float far = turns ? far_angle : infinity;
            prim_.set("float physics:lowerLimit", std::max(narrow(unit_of(axis) * limit.low), -far));
            prim_.set("float physics:upperLimit", std::min(narrow(unit_of(axis) * limit.high), far));
        }
        write_drive(turns ? "angular" : "linear", axis);
    }

    void write_ball() {
        prim_.set_token("uniform token physics:axis", axis_letters.at(twist_ % 3));
        const auto [first, second] = *cone_;
        if (first != infinity) prim_.set("float physics:coneAngle0Limit", narrow(degrees_per_radian * first));
        if (second != infinity)
            prim_.set("float physics:coneAngle1Limit", narrow(degrees_per_radian * second));
        if (first != second)
            draft_.note(NoticeKind::Approximated, node_, "its limits become an elliptical cone");
    }

    /// A low end above the high end locks the axis.
    void write_general_axis(std::size_t axis) {
        const Freedom& freedom = axes_.at(axis);
        const char* name = axis_names.at(axis);
        const double unit = unit_of(axis);
        const bool held = is_locked(freedom);
        if (is_limited(freedom.limit)) {
            prim_.apply(std::string("PhysicsLimitAPI:") + name);
            set_of("float limit", name, "low", held ? 1 : unit * freedom.limit.low);
            set_of("float limit", name, "high", held ? -1 : unit * freedom.limit.high);
        }
        if (!held) write_drive(name, axis);
    }

    /// Returns whether the axis has an actuator, for which its drive then stands.
    bool take_actuator(std::size_t axis) {
        const auto found = std::ranges::find(actuators_, Coordinate(axis), &Actuator::coordinate);
        if (found == actuators_.end()) return false;
        const auto signal = [](const Actuator& it) {
            return std::tuple(it.control, it.gain, it.low, it.high);
        };
        if (signal(**found) != signal(actuator_of(axes_.at(axis).drive, Coordinate(axis)))) {
            draft_.note(NoticeKind::Approximated, node_,
                        "USD Physics has no actuators, so it is a drive, whose signal has no gain or range");
        }
        actuators_.erase(found);
        return true;
    }

    /// Angles are in degrees, and their gains are per degree.
    void write_drive(const char* name, std::size_t axis) {
        const Drive& drive = axes_.at(axis).drive;
        const double unit = unit_of(axis);
        if (!take_actuator(axis) && !is_driven(drive)) return;
        prim_.apply(std::string("PhysicsDriveAPI:") + name);
        prim_.set_token(declaration("uniform token drive", name, "type"),
                        drive.per_mass ? "acceleration" : "force");
        set_of("float drive", name, "stiffness", drive.stiffness / unit);
        set_of("float drive", name, "damping", std::min<double>(drive.damping / unit, motor_damping));
        set_of("float drive", name, "targetPosition", unit * drive.position);
        set_of("float drive", name, "targetVelocity", unit * drive.velocity);
        if (drive.max_force != infinity) set_of("float drive", name, "maxForce", drive.max_force);
    }

    static std::string declaration(const char* family, const char* axis, const char* field) {
        return std::string(family).append(":").append(axis).append(":physics:").append(field);
    }

    void set_of(const char* family, const char* axis, const char* field, double value) {
        prim_.set(declaration(family, axis, field), narrow(value));
    }

    Draft& draft_;
    NodeIndex node_;
    Prim& prim_;
    std::vector<const Actuator*> actuators_;  ///< That no drive stands for yet.
    std::array<Freedom, axis_names.size()> axes_{};
    std::size_t twist_ = first_angle;
    std::optional<std::array<float, 2>> cone_;
};

void write_sides(Draft& draft, Prim& prim, const IndexedJoint& joint) {
    const auto path_of = [&](std::uint32_t body) {
        return draft.nodes[draft.resolved.body_nodes[body]].prim->path();
    };
    const JointDesc& desc = joint.desc;
    if (joint.a) prim.set("rel physics:body0", path_of(*joint.a));
    if (joint.b) prim.set("rel physics:body1", path_of(*joint.b));
    prim.set("point3f physics:localPos0", desc.frame_a.position);
    prim.set("quatf physics:localRot0", desc.frame_a.rotation);
    prim.set("point3f physics:localPos1", desc.frame_b.position);
    prim.set("quatf physics:localRot1", desc.frame_b.rotation);
    if (desc.collide_connected) prim.set("bool physics:collisionEnabled", "true");
    if (!desc.enabled) prim.set("bool physics:jointEnabled", "false");
    if (desc.closes_loop) prim.set("uniform bool physics:excludeFromArticulation", "true");
    if (desc.break_force != infinity) prim.set("float physics:breakForce", desc.break_force);
    if (desc.break_torque != infinity) prim.set("float physics:breakTorque", desc.break_torque);
}

void write_passive(Draft& draft, NodeIndex node, Prim& prim, const Passive& passive) {
    if (passive == Passive{}) return;
    const auto set = [&](const char* declaration, float value) {
        if (value != 0) prim.set(declaration, value);
    };
    set("float cairn:armature", passive.armature);
    set("float cairn:damping", passive.damping);
    set("float cairn:friction", passive.friction);
    set("float cairn:stiffness", passive.stiffness);
    set("float cairn:rest", passive.rest);
    draft.note(NoticeKind::Approximated, node,
               "USD Physics has no armature, friction or springs in joints, so only Cairn will read them");
}

}  // namespace

void write_joints(Draft& draft) {
    for (std::size_t i = 0; i < draft.resolved.joints.size(); ++i) {
        const IndexedJoint& joint = draft.resolved.joints[i];
        const NodeIndex index = draft.resolved.joint_nodes[i];
        Prim& prim = *draft.joints[i].prim;
        JointWriter writer(draft, index, draft.joints[i], joint.desc.type);
        writer.write();
        write_sides(draft, prim, joint);
        write_passive(draft, index, prim, joint.desc.passive);
        const JointDesc& desc = joint.desc;
        const bool lasts = desc.enabled && std::min(desc.break_force, desc.break_torque) == infinity;
        draft.joints[i].can_link = lasts && !desc.closes_loop && writer.is_simple();
    }
}

}  // namespace cairn::usda
