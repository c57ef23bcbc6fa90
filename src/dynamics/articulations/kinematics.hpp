/// From a link's joint coordinates to its pose and velocity, and back. A pose here is that of the link's axes
/// at its centre of mass.
///
/// A joint's position is four numbers. A slider has its travel in x. A hinge has its angle in x, within half
/// a turn, and its whole turns in y, so that a wheel loses no precision. A ball has the rotation of the frame
/// on the link, in the frame on the parent, and its rates are about the axes of the first.
#pragma once

#include "dynamics/articulations/spatial.hpp"
#include "dynamics/integration.hpp"
#include "dynamics/joint_geometry.hpp"

namespace cairn::core {

/// A joint's frames, from the centres of mass. On a fixed base, the first is in world axes and from some
/// origin.
struct JointFrames {
    Transform in_parent, in_link;
};

CAIRN_INLINE Transform no_transform() { return {no_rotation(), splat(0.0f)}; }

CAIRN_INLINE Transform seen_from(const BodyPose& origin, const BodyPose& pose) {
    return {pose.rotation, between_centers(origin, pose)};
}

CAIRN_INLINE Transform anchor_from_center(const Bodies& bodies, u32 body, const JointAnchor<float>& anchor) {
    return {anchor.rotation, anchor.position - bodies.properties[body].local_center};
}

CAIRN_INLINE JointFrames frames_of(const Bodies& bodies, const Joints& joints, const Link& link,
                                   const BodyPose& origin) {
    if (link.kind == LinkJoint::Free) return {no_transform(), no_transform()};
    const JointRecord<float> joint = joints.records[link.joint];
    const Transform a = anchor_from_center(bodies, joint.body_a, joint.anchor_a);
    const Transform b = anchor_from_center(bodies, joint.body_b, joint.anchor_b);
    JointFrames frames = {a, b};
    if (link.sign < 0.0f) frames = {b, a};
    if (link.parent != none) return frames;

    // The sum that is rounded does not change, so a robot far from the origin does not tremble.
    const BodyPose base = bodies.poses[link.sign < 0.0f ? joint.body_b : joint.body_a];
    const Vec3 anchor = rounded(base.center + rotate(base.rotation, frames.in_parent.position));
    frames.in_parent = {base.rotation * frames.in_parent.rotation,
                        rounded(anchor - origin.center) + (base.residual - origin.residual)};
    return frames;
}

/// For a hinge or a slider.
CAIRN_INLINE float travel_of(const Quat& position) { return position.x + (2.0f * pi) * position.y; }

CAIRN_INLINE Quat hinge_at(float angle, float turns) {
    const float more = nearest_whole(clamp(angle * (0.5f / pi), -4e6f, 4e6f));
    return {angle - (2.0f * pi) * more, turns + more, 0.0f, 0.0f};
}

/// The shorter way round.
CAIRN_INLINE Vec3 rotation_vector(const Quat& q) {
    const Vec3 axis = sign_of(q.w) * Vec3{q.x, q.y, q.z};
    const float sine = length(axis);
    return (sine > 1e-6f ? 2.0f * atan2(sine, abs(q.w)) / sine : 2.0f) * axis;
}

/// A number for each degree of freedom: for a ball joint, its rotation vector.
CAIRN_INLINE Vec3 coordinates_of(const Link& link, const Quat& position) {
    if (link.kind == LinkJoint::Ball) return link.sign * rotation_vector(position);
    return {travel_of(position), 0.0f, 0.0f};
}

CAIRN_INLINE Quat position_at(const Link& link, const Vec3& coordinates) {
    if (link.kind == LinkJoint::Ball) return normalize(rotation_by(link.sign * coordinates));
    if (link.kind == LinkJoint::Hinge) return hinge_at(coordinates.x, 0.0f);
    return {coordinates.x, 0.0f, 0.0f, 0.0f};
}

CAIRN_INLINE Quat advanced(const Link& link, const Quat& position, const Vec3& step) {
    if (link.kind == LinkJoint::Ball) return renormalize(position * rotation_by(link.sign * step));
    if (link.kind == LinkJoint::Hinge) return hinge_at(position.x + step.x, position.y);
    return {position.x + step.x, 0.0f, 0.0f, 0.0f};
}

/// The step that `advanced` would take from one to the other.
CAIRN_INLINE Vec3 step_between(const Link& link, const Quat& from, const Quat& to) {
    if (link.kind == LinkJoint::Ball) return link.sign * rotation_vector(conjugate(from) * to);
    return {(to.x - from.x) + (2.0f * pi) * (to.y - from.y), 0.0f, 0.0f};
}

/// The link's pose in its parent's.
CAIRN_INLINE Transform pose_in_parent(const Link& link, const JointFrames& frames, const Quat& position) {
    Transform joint = frames.in_parent;
    if (link.kind == LinkJoint::Hinge) {
        const SinCos half = sin_cos(0.5f * link.sign * position.x);
        joint.rotation = joint.rotation * Quat{half.sin, 0.0f, 0.0f, half.cos};
    } else if (link.kind == LinkJoint::Ball) {
        joint.rotation = joint.rotation * position;
    } else if (link.kind == LinkJoint::Slider) {
        joint.position += (link.sign * position.x) * rotate(joint.rotation, unit_axis<float>(link.axis));
    }
    const Quat rotation = joint.rotation * conjugate(frames.in_link.rotation);
    return {rotation, joint.position - rotate(rotation, frames.in_link.position)};
}

CAIRN_INLINE Transform following(const Transform& parent, const Transform& local) {
    return {renormalize(parent.rotation * local.rotation), parent * local.position};
}

/// The position that comes nearest to two poses. A hinge takes the turn that is nearest to `near`.
CAIRN_INLINE Quat measured_position(const Link& link, const JointFrames& frames, const Transform& parent,
                                    const Transform& own, float near) {
    const Transform joint = inverse(parent * frames.in_parent) * (own * frames.in_link);
    if (link.kind == LinkJoint::Ball) return normalize(joint.rotation);
    if (link.kind == LinkJoint::Hinge)
        return hinge_at(unwrap(2.0f * link.sign * atan2(joint.rotation.x, joint.rotation.w), near), 0.0f);
    if (link.kind != LinkJoint::Slider) return {};
    return {link.sign * dot(joint.position, unit_axis<float>(link.axis)), 0.0f, 0.0f, 0.0f};
}

/// Where a link's joint is, in world axes.
struct Pivot {
    Quat axes;
    Vec3 arm;  ///< From the joint to the link's centre of mass.
};

CAIRN_INLINE Pivot pivot_of(const Quat& rotation, const Transform& in_link) {
    return {rotation * in_link.rotation, -rotate(rotation, in_link.position)};
}

/// Featherstone's S: the link's velocity when its k-th degree of freedom alone has unit rate.
CAIRN_INLINE Twist motion_of(const Link& link, const Pivot& pivot, u32 k) {
    const u32 axis = link.axis + k;
    Vec3 direction = unit_axis<float>(axis % 3u);
    if (link.kind != LinkJoint::Free) direction = link.sign * rotate(pivot.axes, direction);
    if (axis < twist_axis) return spatial(direction, splat(0.0f));
    return spatial(cross(direction, pivot.arm), direction);
}

/// What a joint's rates add to the velocity that the link has from its parent.
CAIRN_INLINE Twist motion_at(const Link& link, const Pivot& pivot, const Vec3& rates) {
    if (link.kind == LinkJoint::Slider) return rates.x * motion_of(link, pivot, 0u);
    const Vec3 spin = link.sign * rotate(pivot.axes, rates);
    return spatial(cross(spin, pivot.arm), spin);
}

/// The reverse, as nearly as the joint allows.
CAIRN_INLINE Vec3 measured_rates(const Link& link, const Pivot& pivot, const Twist& motion) {
    if (link.kind == LinkJoint::Slider)
        return {dot(motion.linear, motion_of(link, pivot, 0u).linear), 0.0f, 0.0f};
    const Vec3 rates = link.sign * unrotate(pivot.axes, motion.angular);
    if (link.kind == LinkJoint::Ball) return rates;
    return {link.kind == LinkJoint::Hinge ? rates.x : 0.0f, 0.0f, 0.0f};
}

/// The device's number for the coordinate that a link's k-th axis acts on.
CAIRN_INLINE u32 joint_axis_of(const Link& link, u32 k) { return k == 3u ? cone_axis : link.axis + k; }

}  // namespace cairn::core
