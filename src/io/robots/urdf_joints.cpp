#include <algorithm>

#include "io/robots/urdf.hpp"

namespace cairn::robots {
namespace {

/// Exporters write a huge number, such as 1e16, for a bound that is not there.
float bound_of(double value) {
    constexpr double endless = 1e9;
    return value > endless ? infinity : value < -endless ? -infinity : static_cast<float>(value);
}

class UrdfJointReader {
public:
    UrdfJointReader(const urdf::Joint& joint, Robot& robot)
        : joint_(joint), robot_(robot), link_(robot.links.back()), label_("joint " + in_quotes(joint.name)) {}

    void run() {
        link_.frame = frame_of(joint_.parent_to_joint_origin_transform);
        switch (joint_.type) {
            case urdf::Joint::REVOLUTE:
                count("revolute", 1);
                return add_driven(JointKind::Hinge, limit());
            case urdf::Joint::CONTINUOUS:
                count("continuous", 1);
                return add_driven(JointKind::Hinge, {});
            case urdf::Joint::PRISMATIC:
                count("prismatic", 1);
                return add_driven(JointKind::Slider, limit());
            case urdf::Joint::PLANAR:
                count("planar", 3);
                return add_planar();
            case urdf::Joint::FLOATING:
                link_.attachment = Attachment::Free;
                return count("floating", 6);
            default:
                return count("fixed", 0);
        }
    }

private:
    void count(const char* type, std::uint32_t freedoms) {
        robot_.summary.joints.push_back({joint_.name, type, freedoms});
    }

    void note(NoticeKind kind, const char* message) { robot_.notices.add(kind, label_, message); }
    [[noreturn]] void fail(const char* reason) const {
        throw Error(ErrorCode::InvalidFile, label_ + ": " + reason);
    }

    [[nodiscard]] Rotation axes() const {
        const Vector axis = vector_of(joint_.axis);
        if (!(length(axis) > 0)) fail("the axis is zero");
        return x_to(normalize(axis));
    }

    Limit limit() {
        const float low = bound_of(joint_.limits->lower), high = bound_of(joint_.limits->upper);
        if (low == infinity || high == -infinity) fail("the limits are out of reach");
        if (low > high) {
            note(NoticeKind::Assumed, "the lower limit is above the upper, so the joint has none");
            return {};
        }
        if (low == high)
            note(NoticeKind::Assumed, "the limits are equal, so the joint is locked and has no actuator");
        return {low, high};
    }

    LinkJoint& add(std::string name, JointKind kind, Rotation rotation) {
        Passive passive;
        if (const auto& dynamics = joint_.dynamics) {
            if (dynamics->damping < 0 || dynamics->friction < 0)
                fail("damping and friction cannot be negative");
            passive = {.damping = static_cast<float>(dynamics->damping),
                       .friction = static_cast<float>(dynamics->friction)};
        }
        link_.attachment = Attachment::Jointed;
        return link_.joints.emplace_back(LinkJoint{
            .name = std::move(name), .kind = kind, .frame = {.rotation = rotation}, .passive = passive});
    }

    /// Files give an effort of zero where they know of no limit.
    void add_driven(JointKind kind, const Limit& range) {
        const bool is_bounded = joint_.limits && joint_.limits->effort > 0;
        const float effort = is_bounded ? bound_of(joint_.limits->effort) : infinity;
        LinkJoint& added = add(joint_.name, kind, axes());
        added.limit = range;
        added.drives[0].max_force = effort;
        start_within_limits(added);
        if (range.low == range.high) return;
        robot_.motors.push_back(
            {.actuator = {.name = joint_.name,
                          .coordinate = kind == JointKind::Slider ? Coordinate::X : Coordinate::AroundX,
                          .low = -effort,
                          .high = effort},
             .link = robot_.links.size() - 1});

        if (joint_.limits && joint_.limits->velocity > 0)
            note(NoticeKind::Unsupported, "limits on velocity are not enforced");
        if (joint_.mimic)
            note(NoticeKind::Unsupported, "mimic is not simulated, so the joint moves on its own");
        if (joint_.safety) note(NoticeKind::Unsupported, "safety controllers are not simulated");
    }

    /// A knee often cannot be straight. Left so, it would be thrown to its limit in the first step.
    void start_within_limits(LinkJoint& joint) {
        joint.start = std::clamp(0.0f, joint.limit.low, joint.limit.high);
        if (joint.start == 0) return;
        note(NoticeKind::Assumed, "zero is outside the limits, so the joint starts at the nearer one");
        const Frame motion = start_motion(joint);
        link_.frame = link_.frame * joint.frame * motion * inverse(joint.frame);
        joint.frame = joint.frame * inverse(motion);
    }

    /// For a plane whose normal is Z, it slides along X and then Y.
    void add_planar() {
        const Rotation normal = axes();
        const Vector n = rotate(normal, Vector{1, 0, 0});
        const Vector hint = std::abs(n.x) < 0.9 ? Vector{1, 0, 0} : Vector{0, 1, 0};
        const Vector first = normalize(hint - dot(hint, n) * n);
        add(joint_.name + "_x", JointKind::Slider, x_to(first));
        add(joint_.name + "_y", JointKind::Slider, x_to(cross(n, first)));
        add(joint_.name, JointKind::Hinge, normal);
        if (joint_.limits) note(NoticeKind::Unsupported, "a planar joint's limits are not enforced");
    }

    const urdf::Joint& joint_;
    Robot& robot_;
    Link& link_;
    std::string label_;
};

}  // namespace

void read_urdf_joint(const urdf::Joint& joint, Robot& robot) { UrdfJointReader(joint, robot).run(); }

}  // namespace cairn::robots
