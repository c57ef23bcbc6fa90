/// Joints on the device, indexed by id. There is one kind, with eight coordinates, each of which may be
/// locked, limited and driven. The host turns a joint's frames so that it twists about X.
#pragma once

#include "state/constraints.hpp"
#include "state/skeletons.hpp"

namespace cairn::core {

/// In the order of `cairn::Coordinate`. The three linear ones come first.
constexpr u32 twist_axis = 3;
constexpr u32 distance_axis = 6;
constexpr u32 cone_axis = 7;
constexpr u32 joint_axes = 8;
constexpr u32 lockable_axes = 6;  ///< Equal limits on the last two act as two limits.

constexpr u32 linear_axis_bits = 7u;
constexpr u32 angular_axis_bits = 7u << twist_axis;

namespace joint_option {
constexpr u32 distance_along = 1u << 0u;  ///< Three bits: x, y, z.
constexpr u32 cone_includes_twist = 1u << 3u;
constexpr u32 counts_turns = 1u << 4u;
/// The two anchors are locked together, in place of three locked axes. Any other axes are angular.
constexpr u32 pinned = 1u << 5u;
constexpr u32 breakable = 1u << 6u;
}  // namespace joint_option

/// Where a joint is fixed to a body, in the body's frame.
template <class Real>
struct JointAnchor {
    Quaternion<Real> rotation;
    Vector<Real> position;
};

template <class Real>
struct [[gnu::aligned(16)]] JointRecord {
    Word<Real> body_a, body_b;
    Word<Real> locked, limited, driven;  ///< A bit per axis. A locked one is neither of the others.
    Word<Real> options;
    JointAnchor<Real> anchor_a, anchor_b;
    Real inverse_break_force, inverse_break_torque;
    Word<Real> twist;  ///< Which of the caller's three axes is X here.
    Word<Real> padding;
};

/// The axis that serves one of the caller's coordinates.
CAIRN_INLINE u32 axis_for(u32 coordinate, u32 twist) {
    return coordinate >= lockable_axes ? coordinate : coordinate / 3u * 3u + (coordinate + 3u - twist) % 3u;
}

/// An effort drives any axis that is free to move.
CAIRN_INLINE void engage_drive(JointRecord<float>& joint, u32 axis) {
    const u32 pinned =
        has(joint.options, joint_option::pinned) ? linear_axis_bits | (1u << distance_axis) : 0u;
    if (has(joint.locked | pinned, 1u << axis)) return;
    joint.driven |= 1u << axis;
    if (has(angular_axis_bits | (1u << cone_axis), 1u << axis)) joint.options |= joint_option::counts_turns;
}

template <class Real>
struct [[gnu::aligned(16)]] AxisSetting {
    Real low, high;
    Real limit_stiffness;  ///< Below zero if the limit is hard.
    Real limit_damping;
    Real stiffness, damping, position, velocity, effort, max_force;
    Real drag;      ///< max_force / rated_speed
    Real per_mass;  ///< 1 or 0.
};

/// What a joint carries from step to step.
template <class Real>
struct [[gnu::aligned(16)]] JointMemory {
    Real limit_forces[joint_axes];  ///< Of locks too.
    Real drive_forces[joint_axes];
    Vector<Real> force, torque;  ///< On b, about its anchor.
    Real twist;                  ///< With its whole turns.
    Real overload;               ///< The last step's greatest (load / breaking load)².
};

struct Joints {
    Constraints all;
    Span<JointRecord<float>> records;
    Span<AxisSetting<float>> axes;  ///< Eight per joint.
    Span<JointMemory<float>> memory;
    /// Each body but the world has a list of its joints' ends. End 2j is side a of joint j, and 2j + 1 its
    /// side b.
    Span<Atomic> first_end;
    Span<u32> next_end;
    Span<u32> far_body;  ///< Per end.
    Skeletons skeletons;

    CAIRN_KERNEL void link(const Bodies& bodies, u32 body, u32 other, u32 end) const {
        if (body == world_body) return;
        bodies.raise(body, body_flag::jointed);
        next_end[end] = atomic_exchange(first_end[body], end);
        far_body[end] = other;
    }

    /// Whether a joint keeps a dynamic body from colliding with another body.
    CAIRN_KERNEL bool separates(u32 body, u32 other) const {
        for (u32 end = atomic_load(first_end[body]); end != none; end = next_end[end]) {
            if (far_body[end] == other && has(all.status[end / 2u], constraint_status::separates))
                return true;
        }
        return false;
    }

    /// Takes a joint out of the solver, and gives it the status flags of one that is not live.
    CAIRN_KERNEL void stop(u32 joint, const Bodies& bodies, u32 status) const {
        if (has(all.status[joint], constraint_status::live)) {
            release_color(bodies, all.status[joint], all.ends[joint].a, all.ends[joint].b);
        }
        all.status[joint] = status;
        const float twist = memory[joint].twist;
        memory[joint] = {};
        memory[joint].twist = twist;
    }
};

}  // namespace cairn::core
