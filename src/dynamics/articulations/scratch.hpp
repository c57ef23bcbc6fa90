/// The articulations' scratch, and the coordinates in which their constraints are solved.
///
/// Featherstone's articulated-body recursion (response.hpp) factors the mass matrix as M = Lᵀ L, where L is
/// as sparse as the tree. A change of the rates is kept as ν = L Δq'. A row J of any constraint then becomes
/// its *reach* y = J L⁻¹, which like J has numbers only for the degrees of freedom between its link and the
/// root:
///     its speed changes by y · ν,      an impulse λ adds λ y to ν,      and J M⁻¹ Jᵀ = y · y.
/// So a constraint feels the whole articulation exactly, at a cost that follows only its link's depth.
#pragma once

#include "dynamics/articulations/kinematics.hpp"
#include "state/articulations.hpp"

namespace cairn::core {

/// A link's terms of the sums with which finish.hpp keeps energy and momentum.
struct Tally {
    Vec3 momentum;
    float energy;
};

struct alignas(16) LinkWork {
    Transform pose;  ///< From where the leader's centre was when the step began.
    float mass;
    Twist velocity;   ///< When the substep began.
    Wrench received;  ///< From contacts and ordinary joints, in this substep. It warm starts the next.
    Twist moved;      ///< In this step, as in `Bodies::displacement`.
    Twist passed;     ///< Whatever the present pass hands to its parent or its children.
    Vec3 offset;      ///< From its parent, when the substep began.
    float gravity_scale;
    Vec3 start;  ///< Its centre when the step began.
    float linear_damping;
    Quat position, start_position;
    JointFrames frames;
    float angular_damping;
    float padding;
    Quat inertia_rotation;
    Vec3 moments;
    Symmetric<float> inertia;
    SpatialMatrix
        articulated;  ///< What its joint leaves of the inertia of all that hangs on it, at its parent.
    /// What contacts and limits have done to it in this substep, at its mean velocity and at its last.
    float mean_work, last_work;
    Wrench load;
    Wrench applied;  ///< The impulse of gravity, loads and damping, less `bias`. At first, of kicks.
    Wrench bias;     ///< What it takes to keep all rates as they are.
    Wrench borne;    ///< The impulse through its joint.
    Tally due, found;
};

struct alignas(16) DofWork {
    Twist motion;     ///< S
    Wrench momentum;  ///< I S / √D, with I the articulated inertia.
    float scale;      ///< 1 / √D, where D = Sᵀ I S + `inertia`.
    float rate;
    float change;   ///< Of the rate. Before that is known, the impulse that acts on it alone.
    float inertia;  ///< Of armature, and of the dampers and springs that are solved implicitly.
};

struct Reach {
    u32 path, depth;
    u32 first;  ///< Its first word.
};

namespace axis_rule {
constexpr u32 limited = 1u << 0u;
constexpr u32 rubs = 1u << 1u;
constexpr u32 driven = 1u << 2u;
constexpr u32 drive_row = 1u << 3u;  ///< The sweeps have something to add to the drive's impulse.
constexpr u32 swept = limited | rubs | drive_row;
constexpr u32 options_shift = 4u;  ///< Its joint's options follow.
}  // namespace axis_rule

/// A coordinate of a link's joint, with its limit, drive and friction.
struct alignas(16) AxisWork {
    Reach reach;
    u32 rules;
    float position, last_position;
    float speed;  ///< When the substep began.
    float mass;
    float limit_impulse, drive_impulse, friction_impulse;
    float implicit;  ///< How much of the drive's resistance is in its dof's inertia.
    Vec3 direction;  ///< Its speed is this times the joint's rates.
    float friction;
    AxisSetting<float> setting;
};

/// Each articulation has these counts, by id.
namespace tally_word {
constexpr u32 contacts = 0;  ///< The internal ones. Zero between steps.
constexpr u32 shared = 1;    ///< Whether it has constraints that are not internal.
constexpr u32 first_contact = 2;
constexpr u32 placed_contacts = 3;  ///< From the first on, those that are swept.
constexpr u32 first_idle = 4;       ///< The others fill its range from the end.
constexpr u32 touched = 5;
constexpr u32 powered = 6;  ///< Whether a belt or an elastic contact may give it energy.
constexpr u32 count = 7;
}  // namespace tally_word

struct Workspace {
    Skeletons skeletons;
    Span<LinkWork> links;
    Span<DofWork> dofs;
    Span<AxisWork> axes;
    Span<u32> changes;  ///< ν, as the bits of a float for each dof.
    Span<u32> reaches;
    Span<Atomic> tallies;
    Span<Atomic> is_touched;  ///< By slot: whether a contact or an ordinary joint acts on the link.
    Span<u32> touched;        ///< From each articulation's first slot on, those links.

    CAIRN_INLINE Atomic& tally(u32 id, u32 word) const { return tallies[id * tally_word::count + word]; }

    CAIRN_INLINE void touch(const Skeleton& skeleton, u32 index) const {
        if (atomic_exchange(is_touched[skeleton.first_slot + index], 1u) == 0u)
            touched[skeleton.first_slot + atomic_add(tally(skeleton.id, tally_word::touched), 1u)] = index;
    }

    CAIRN_INLINE u32 dof_on(const Reach& reach, u32 k) const { return skeletons.table[reach.path + k]; }
    CAIRN_INLINE float change(u32 dof) const { return float_of(changes[dof]); }

    CAIRN_INLINE float gain_along(const Reach& row) const {
        float sum = 0.0f;
        for (u32 k = 0; k < row.depth; ++k) sum += float_of(reaches[row.first + k]) * change(dof_on(row, k));
        return sum;
    }

    CAIRN_INLINE void push_along(const Reach& row, float impulse) const {
        if (impulse == 0.0f) return;
        for (u32 k = 0; k < row.depth; ++k) {
            const u32 dof = dof_on(row, k);
            changes[dof] = bits_of(change(dof) + impulse * float_of(reaches[row.first + k]));
        }
    }

    /// A link has six rows, for its velocity's components. This is their k-th number.
    CAIRN_INLINE Twist column(const Reach& link, u32 k) const {
        return spatial(load_vector(reaches, link.first + 6u * k),
                       load_vector(reaches, link.first + 6u * k + 3u));
    }

    CAIRN_INLINE Twist velocity_of(u32 slot, const Reach& link) const {
        Twist gain = no_motion();
        for (u32 k = 0; k < link.depth; ++k) gain = gain + change(dof_on(link, k)) * column(link, k);
        return links[slot].velocity + gain;
    }

    CAIRN_INLINE void give(u32 slot, const Reach& link, const Wrench& impulse) const {
        if (dot(impulse, impulse) == 0.0f) return;
        links[slot].received = links[slot].received + impulse;
        for (u32 k = 0; k < link.depth; ++k) {
            const u32 dof = dof_on(link, k);
            changes[dof] = bits_of(change(dof) + dot(column(link, k), impulse));
        }
    }
};

CAIRN_INLINE Reach reach_of(const Link& link) { return {link.path, link.depth, link.reaches}; }

/// One articulation's part of the scratch.
struct Limbs {
    Workspace work;
    Skeleton skeleton;

    CAIRN_INLINE Link link(u32 index) const { return work.skeletons.link(skeleton.address, index); }
    CAIRN_INLINE LinkWork& operator[](u32 index) const { return work.links[skeleton.first_slot + index]; }

    /// For a joint of up to three.
    CAIRN_INLINE Vec3 rates_of(const Link& link) const {
        Vec3 rates = splat(0.0f);
        for (u32 k = 0; k < link.dof_count; ++k)
            rates += work.dofs[link.first_dof + k].rate * unit_axis<float>(k);
        return rates;
    }

    /// From the k-th on, with their changes.
    CAIRN_INLINE Vec3 new_rates_of(const Link& link, u32 first) const {
        Vec3 rates = splat(0.0f);
        for (u32 k = first; k < min(link.dof_count, first + 3u); ++k) {
            const DofWork& dof = work.dofs[link.first_dof + k];
            rates += (dof.rate + dof.change) * unit_axis<float>(k - first);
        }
        return rates;
    }
};

}  // namespace cairn::core
