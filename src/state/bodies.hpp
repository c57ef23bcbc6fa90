/// Bodies on the device, indexed by id.
#pragma once

#include "kernel/transform.hpp"
#include "state/link_memory.hpp"
#include "state/lists.hpp"

namespace cairn::core {

/// A static body without colliders, at the origin. Joints to the world end on it.
constexpr u32 world_body = 0;

namespace body_flag {

constexpr u32 exists = 1u << 0u;
constexpr u32 enabled = 1u << 1u;
constexpr u32 dynamic = 1u << 2u;
constexpr u32 kinematic = 1u << 3u;
constexpr u32 awake = 1u << 4u;  ///< A kinematic body is awake while it has a velocity.
constexpr u32 gyroscopic = 1u << 5u;
constexpr u32 lock_translation = 1u << 6u;  ///< Three bits: x, y, z.
constexpr u32 lock_rotation = 1u << 9u;     ///< Three bits.
constexpr u32 continuous = 1u << 12u;
constexpr u32 reports_sleep = 1u << 13u;
constexpr u32 jointed = 1u << 14u;  ///< It has had a joint, which needs its rotation in every substep.
constexpr u32 lulled = 1u << 15u;   ///< An edit has told it to sleep in the next step.
constexpr u32 link = 1u << 16u;     ///< It is dynamic, and an articulation moves it.
constexpr u32 placed = 1u << 17u;  ///< An edit has moved the link, so its joint's position is to be measured.
constexpr u32 pushed = 1u << 18u;  ///< The same for its velocity.
constexpr u32 astray = 1u << 19u;  ///< On a leader: the links may not be where their joints say.
constexpr u32 lasting = (1u << 20u) - 1u;  ///< The flags above. Those below are scratch.

constexpr u32 wake_requested = 1u << 20u;
constexpr u32 unpaired = 1u << 21u;         ///< A joint broke in this step, and its pairs are void.
constexpr u32 island_woken = 1u << 22u;     ///< On an island's root.
constexpr u32 island_restless = 1u << 23u;  ///< On an island's root.
constexpr u32 fast = 1u << 24u;             ///< It has moved so far in this step that it is swept.
constexpr u32 struck = 1u << 25u;           ///< It is swept because a fast body meets it.
constexpr u32 stirred = 1u << 26u;
constexpr u32 in_row = 1u << 27u;   ///< It lies against another dynamic body, and their contact is elastic.
constexpr u32 knocked = 1u << 28u;  ///< Another dynamic body makes it bounce in this step.
constexpr u32 braced = 1u << 29u;   ///< It takes shorter substeps in this step.
constexpr u32 rewound = 1u << 30u;  ///< Continuous collision has taken its articulation back.

/// Those that follow from its description.
constexpr u32 described = dynamic | kinematic | gyroscopic | 7u * lock_translation | 7u * lock_rotation |
                          continuous | reports_sleep;

}  // namespace body_flag

CAIRN_INLINE bool has(u32 flags, u32 all_of) { return (flags & all_of) == all_of; }

CAIRN_INLINE bool is_asleep(u32 flags) {
    return has(flags, body_flag::enabled | body_flag::dynamic) && !has(flags, body_flag::awake);
}

/// If not, its rotation is that of the step's start until the step ends.
CAIRN_INLINE bool turns_in_substeps(u32 flags) {
    return (flags & (body_flag::gyroscopic | body_flag::jointed)) != 0u;
}

/// 1 for each axis that the three bits from `first_lock` on leave free, else 0.
CAIRN_INLINE Vec3 free_axes(u32 flags, u32 first_lock) {
    return {has(flags, first_lock) ? 0.0f : 1.0f, has(flags, first_lock << 1u) ? 0.0f : 1.0f,
            has(flags, first_lock << 2u) ? 0.0f : 1.0f};
}

/// The body's axes, placed at its centre of mass.
template <class Real>
struct [[gnu::aligned(16)]] PoseRecord {
    Quaternion<Real> rotation;
    Vector<Real> center;
    /// What rounding took from `center`, so that slow motion far from the origin adds up.
    Vector<Real> residual;
    Word<Real> padding[2];
};

using BodyPose = PoseRecord<float>;

/// What rounding took from `sum` = `large` + `small`. A shader compiler would cancel or regroup the terms.
CAIRN_INLINE Vec3 rounding_of(const Vec3& sum, const Vec3& large, const Vec3& small) {
    return small - rounded(rounded(sum) - large);
}

/// For a body whose own frame has its origin at `origin`.
CAIRN_INLINE BodyPose pose_at(const Vec3& origin, const Quat& rotation, const Vec3& local_center) {
    const Vec3 offset = rotate(rotation, local_center);
    const Vec3 center = origin + offset;
    return {rotation, center, rounding_of(center, origin, offset), {0u, 0u}};
}

/// From a's centre to b's, with the precision of their residuals.
CAIRN_INLINE Vec3 between_centers(const BodyPose& a, const BodyPose& b) {
    return (b.center - a.center) + (b.residual - a.residual);
}

CAIRN_INLINE Vec3 origin_of(const BodyPose& pose, const Vec3& local_center) {
    return pose.center + (pose.residual - rotate(pose.rotation, local_center));
}

struct alignas(16) BodyProperties {
    Quat inertia_rotation;
    Vec3 inverse_inertia;  ///< Principal.
    float inverse_mass;
    Vec3 euler;  ///< The factors of Euler's equations: (Iy - Iz) / Ix, and so on.
    float gravity_scale;
    Vec3 local_center;
    float reach;  ///< From the centre of mass to the farthest point.
    float linear_damping;
    float angular_damping;
    float sleep_speed;  ///< Below zero if it may not sleep.
    float thickness;    ///< The least inner radius of its colliders.
};

/// A velocity, a displacement, or a force and torque, about the centre of mass and in world axes.
template <class Real>
struct [[gnu::aligned(16)]] Spatial {
    Vector<Real> linear;
    Real padding_a;
    Vector<Real> angular;
    Real padding_b;
};

template <class Real>
CAIRN_INLINE Spatial<Real> spatial(const Vector<Real>& linear, const Vector<Real>& angular) {
    return {linear, Real(0.0f), angular, Real(0.0f)};
}

CAIRN_INLINE Spatial<float> no_motion() { return spatial(splat(0.0f), splat(0.0f)); }

struct Bodies {
    Counters counters;
    ActiveSet active;
    Span<Atomic> flag_words;
    Span<BodyPose> poses;
    Span<BodyProperties> properties;
    /// Two per body, in one cache line: its velocity, and how far it has moved and turned in this step.
    Span<Spatial<float>> motions;
    Span<Spatial<float>> loads;  ///< For the next step.
    /// The bits of each one's rotation when the step began, if it turns in substeps. Words need no binding.
    Span<u32> start_rotations;
    Span<u32> first_collider;
    Span<u32> generations;   ///< Of their handles.
    Span<Atomic> colors;     ///< A bit for the colour of each of its contacts.
    Span<Atomic> rest_time;  ///< The bits of a float: for how long it has been slow enough to sleep.
    Span<u32> burdens;       ///< The bits of a float: see dynamics/burdens.hpp.
    Span<Atomic> island;     ///< While it sleeps, its parent in a union-find forest.
    /// The same islands from the roots down: the list of the bodies that were first joined to each.
    Span<Atomic> first_member;
    Span<u32> next_member;
    List wake_requests;
    List stirred;  ///< Those that have woken, and whose pairs and joints have yet to be listed.
    LinkMemory links;

    CAIRN_INLINE u32 flags(u32 body) const { return atomic_load(flag_words[body]); }
    CAIRN_INLINE bool is_awake(u32 body) const { return has(flags(body), body_flag::awake); }
    CAIRN_INLINE bool is_dynamic(u32 body) const { return has(flags(body), body_flag::dynamic); }
    CAIRN_INLINE bool is_link(u32 body) const { return has(flags(body), body_flag::link); }
    /// Whether it is dynamic, and no link.
    CAIRN_INLINE bool is_loose(u32 body) const {
        return (flags(body) & (body_flag::dynamic | body_flag::link)) == body_flag::dynamic;
    }
    /// The body that stands for it in colouring and mass splitting: itself, or one for a whole articulation.
    CAIRN_INLINE u32 leader(u32 body) const { return is_link(body) ? links.leader(body) : body; }
    CAIRN_INLINE u32 raise(u32 body, u32 flag) const { return atomic_or(flag_words[body], flag); }
    CAIRN_INLINE void lower(u32 body, u32 flag) const { atomic_and(flag_words[body], ~flag); }

    CAIRN_INLINE Spatial<float>& velocity(u32 body) const { return motions[2u * body]; }
    CAIRN_INLINE Spatial<float>& displacement(u32 body) const { return motions[2u * body + 1u]; }

    CAIRN_INLINE void keep_start_rotation(u32 body) const {
        const Quat rotation = poses[body].rotation;
        start_rotations[4u * body] = bits_of(rotation.x);
        start_rotations[4u * body + 1u] = bits_of(rotation.y);
        start_rotations[4u * body + 2u] = bits_of(rotation.z);
        start_rotations[4u * body + 3u] = bits_of(rotation.w);
    }

    /// After the solver, until the step ends.
    CAIRN_INLINE Quat start_rotation(u32 body) const {
        if (!turns_in_substeps(flags(body)) || length_squared(displacement(body).angular) == 0.0f)
            return poses[body].rotation;
        return {float_of(start_rotations[4u * body]), float_of(start_rotations[4u * body + 1u]),
                float_of(start_rotations[4u * body + 2u]), float_of(start_rotations[4u * body + 3u])};
    }

    /// For a body whose flags have changed in a way that bears on what is solved.
    CAIRN_INLINE void stir(u32 body) const {
        if (!has(raise(body, body_flag::stirred), body_flag::stirred)) stirred.push(body);
        counters.raise(counter::relist_wanted);
    }

    /// For an enabled kinematic body whose velocity has been set. Returns whether it has just stopped.
    CAIRN_INLINE bool wake_if_moving(u32 body) const {
        const bool was_awake = is_awake(body);
        const bool moves = largest(max(abs(velocity(body).linear), abs(velocity(body).angular))) != 0.0f;
        if (was_awake && !moves) lower(body, body_flag::awake);
        if (!was_awake && moves) {
            raise(body, body_flag::awake);
            stir(body);
        }
        return was_awake && !moves;
    }

    /// If the body sleeps, the next waking stage wakes its island.
    CAIRN_INLINE void request_wake(u32 body) const {
        if (!is_asleep(flags(body))) return;
        if (!has(raise(body, body_flag::wake_requested), body_flag::wake_requested)) wake_requests.push(body);
    }
};

/// The inverse inertia tensor in world axes. Locking the axis e leaves W - W e eᵀ W / (eᵀ W e).
CAIRN_KERNEL Symmetric<float> world_inverse_inertia(const BodyProperties& body, const Quat& rotation,
                                                    u32 flags) {
    const Mat3 axes = matrix_of(rotation * body.inertia_rotation);
    const Vec3 moments = body.inverse_inertia;
    Symmetric<float> w = moments.x * outer(axes.x) + moments.y * outer(axes.y) + moments.z * outer(axes.z);
    if ((flags & (7u * body_flag::lock_rotation)) == 0u) return w;

    const float negligible = 1e-6f * largest(moments);
    for (u32 axis = 0; axis < 3u; ++axis) {
        if (!has(flags, body_flag::lock_rotation << axis)) continue;
        const Vec3 e = {axis == 0u ? 1.0f : 0.0f, axis == 1u ? 1.0f : 0.0f, axis == 2u ? 1.0f : 0.0f};
        const Vec3 column = w * e;
        const float pivot = dot(e, column);
        if (pivot > negligible) w = w + (-pivot) * outer((1.0f / pivot) * column);
    }
    // Rounding leaves crumbs in the locked rows.
    const Vec3 f = free_axes(flags, body_flag::lock_rotation);
    return {f.x * w.xx, f.y * w.yy, f.z * w.zz, f.x * f.y * w.xy, f.x * f.z * w.xz, f.y * f.z * w.yz};
}

}  // namespace cairn::core
