/// Ordinary joints on links: those that close loops, and those to other bodies. All are shared.
#pragma once

#include "dynamics/articulations/contacts.hpp"
#include "dynamics/joint_rows.hpp"

namespace cairn::core {

struct alignas(16) LinkedJoint {
    Partners partners;
    float strain_squared;
    JointRow<float, Coupling> row;
};

/// A row goes by its joint's place in the list.
struct LinkedJoints {
    Span<LinkedJoint> rows;
    List shared;
};

CAIRN_INLINE void solve_linked_joint(const SharedAccess& access, Span<LinkedJoint> rows, u32 place,
                                     Sweep sweep, const StepParameters& step) {
    const Partners partners = rows[place].partners;
    JointRow<float, Coupling>& row = rows[place].row;
    if (sweep != Sweep::Relax) {
        // A loop often has more rows than it takes freedoms away, as a planar linkage of hinges does. One
        // that is out of place may ask for what the tree can barely give, and is damped by its error as in
        // Sugihara's inverse kinematics.
        const float damping = clamp(rows[place].strain_squared, 1e-4f, 1.0f);
        Coupling yield = couple(access.work, partners, row.arms.a, row.arms.b);
        const float give = damping * yield.scale(step.safe_joint_gap);
        const float length_squared = dot(yield.arm, yield.arm) + step.safe_joint_gap * step.safe_joint_gap;
        yield.compliance.linear = yield.compliance.linear + diagonal(give);
        yield.compliance.angular =
            yield.compliance.angular +
            diagonal(min(give / length_squared, damping * trace(yield.compliance.angular) + 1e-4f * give));
        row.yield = yield;
    }
    row.yield.given = {};
    BodyPair<float> v = {access.velocity(partners.a), access.velocity(partners.b)};
    if (sweep == Sweep::Push) apply_wrench(v, row, row.pending);

    const Vec3 offset =
        row.offset + (access.displacement(partners.b).linear - access.displacement(partners.a).linear);
    rows[place].strain_squared = rebuild_rows(row, access.rotation(partners.a), access.rotation(partners.b),
                                              offset, sweep == Sweep::WarmStart, step);
    if (sweep == Sweep::WarmStart) {
        apply_wrench(v, row, row.pending);
        row.pending = {};
    } else if (sweep == Sweep::Push) {
        solve_joint<true>(v, row, step);
    } else {
        solve_joint<false>(v, row, step);
    }
    hand_over(access, partners, row.yield.given);
}

struct PrepareLinkedJoints {
    Span<StepParameters> parameters;
    Joints joints;
    Matchmaker match;
    LinkedJoints linked;

    CAIRN_KERNEL u32 size() const { return linked.shared.size(); }

    CAIRN_KERNEL void operator()(u32 place) const {
        const u32 id = slot_of_shared(linked.shared.at(place));
        const JointRecord<float> joint = joints.records[id];
        const Partners partners = match({joint.body_a, joint.body_b, {0u, 0u}}, joints.all.status[id]);
        linked.rows[place].partners = partners;
        linked.rows[place].strain_squared = 0.0f;
        JointRow<float, Coupling>& row = linked.rows[place].row;
        row.velocity_a = match.velocity_of(joint.body_a);
        row.velocity_b = match.velocity_of(joint.body_b);
        row.share = partners.mass_share;
        row.firmness = 1.0f;
        load_joints(row, match.bodies, joints, id, joint, joints.memory[id], parameters[0u].substep);

        const BodyPose a = match.bodies.poses[joint.body_a];
        const BodyPose b = match.bodies.poses[joint.body_b];
        row.offset = offset_between(a, b);
        row.arms =
            place_anchors(rotate(a.rotation, row.anchor_a), rotate(b.rotation, row.anchor_b), row.offset);
    }
};

struct StoreLinkedJoints {
    Span<StepParameters> parameters;
    Bodies bodies;
    Joints joints;
    LinkedJoints linked;

    CAIRN_KERNEL u32 size() const { return linked.shared.size(); }

    CAIRN_KERNEL void operator()(u32 place) const {
        joints.memory[slot_of_shared(linked.shared.at(place))] =
            retire_joints(linked.rows[place].row, bodies, parameters[0u].inverse_substep);
    }
};

}  // namespace cairn::core
