/// Jacobians and mass matrices, entry by entry, from the links' bodies. They change no state.
#pragma once

#include "dynamics/articulations/align.hpp"

namespace cairn::core {

/// Into a matrix of six rows, which is kept row by row.
CAIRN_INLINE void store_column(Span<u32> words, u32 first, u32 columns, const Twist& column) {
    for (u32 k = 0; k < 3u; ++k) {
        words[first + k * columns] = bits_of(component(column.linear, k));
        words[first + (k + 3u) * columns] = bits_of(component(column.angular, k));
    }
}

struct Matrices {
    Stance stance;
    Skeleton skeleton;

    /// A degree of freedom, by its number in the articulation.
    struct Column {
        Twist motion;
        u32 body;
        u32 slot;
        u32 depth;  ///< Its place in the path of each link that it moves.
        float armature;
    };

    CAIRN_INLINE Link link(u32 index) const { return stance.joints.skeletons.link(skeleton.address, index); }

    CAIRN_INLINE Column column(u32 dof) const {
        const Link own = link(stance.joints.skeletons.table[skeleton.dof_links + dof]);
        const BodyPose pose = stance.bodies.poses[own.body];
        const Pivot pivot =
            pivot_of(pose.rotation, frames_of(stance.bodies, stance.joints, own, pose).in_link);
        const u32 slot = skeleton.first_dof + dof;
        const u32 k = slot - own.first_dof;
        return {motion_of(own, pivot, k), own.body, slot, own.depth - own.dof_count + k, own.armature};
    }

    CAIRN_INLINE bool moves(const Column& dof, const Link& moved) const {
        return dof.depth < moved.depth && stance.joints.skeletons.table[moved.path + dof.depth] == dof.slot;
    }

    /// The velocity of a link's centre of mass, and its spin, at unit rate.
    CAIRN_INLINE Twist jacobian(const Column& dof, const Link& moved) const {
        if (!moves(dof, moved)) return no_motion();
        return carried(dof.motion,
                       between_centers(stance.bodies.poses[dof.body], stance.bodies.poses[moved.body]));
    }

    /// M = Σ Jᵀ I J over the links, and the armature on its diagonal.
    CAIRN_INLINE float mass(u32 i, u32 j) const {
        const Column a = column(min(i, j));
        const Column b = column(max(i, j));
        float sum = i == j ? a.armature : 0.0f;
        for (u32 index = 0; index < skeleton.link_count; ++index) {
            const Link moved = link(index);
            if (!moves(a, moved) || !moves(b, moved)) continue;
            const BodyProperties properties = stance.bodies.properties[moved.body];
            const Quat axes = stance.bodies.poses[moved.body].rotation * properties.inertia_rotation;
            const Twist u = jacobian(a, moved);
            const Twist v = jacobian(b, moved);
            sum += dot(u.linear, v.linear) / properties.inverse_mass +
                   dot(unrotate(axes, u.angular), moments_of(properties) * unrotate(axes, v.angular));
        }
        return sum;
    }

    /// Its position, rate and drive force. It must not be the root's.
    CAIRN_INLINE Vec3 state(u32 dof) const {
        const Link own = link(stance.joints.skeletons.table[skeleton.dof_links + dof]);
        const u32 k = skeleton.first_dof + dof - own.first_dof;
        const JointMotion motion = stance.joint_motion(skeleton.address, own);
        return {component(coordinates_of(own, motion.position), k), component(motion.rates, k),
                stance.joints.memory[own.joint].drive_forces[own.axis + k]};
    }
};

}  // namespace cairn::core
