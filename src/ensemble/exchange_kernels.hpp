/// Moves values between the worlds and the arrays that an ensemble shares with its user. An item is a row.
#pragma once

#include "ensemble/roster_kernels.hpp"
#include "kernel/word_vectors.hpp"
#include "world/body_actions.hpp"
#include "world/joint_kernels.hpp"

namespace cairn::core {

constexpr u32 state_words = 13;
constexpr u32 force_words = 6;
constexpr u32 joint_words = 3 * joint_axes;

/// The bits of floats, by world and row.
struct Table {
    Span<u32> words;
    u32 rows;
    u32 row_words;

    CAIRN_INLINE u32 row(const Member& world, u32 item) const {
        return (world.number() * rows + item) * row_words;
    }

    CAIRN_INLINE Vec3 vector(u32 word) const { return load_vector(words, word); }
    CAIRN_INLINE void set_vector(u32 word, const Vec3& v) const { store_vector(words, word, v); }

    /// By their bits, which also rules out NaN.
    CAIRN_INLINE bool are_within(u32 first, u32 count, float limit) const {
        u32 largest = 0u;
        for (u32 k = 0; k < count; ++k) largest = max(largest, words[first + k] & 0x7fffffffu);
        return largest <= bits_of(limit);
    }

    /// Whether three words are a position, a velocity and an effort that a drive may have.
    CAIRN_INLINE bool holds_target(u32 first) const {
        return are_within(first, 2u, endless) && are_within(first + 2u, 1u, max_magnitude);
    }
};

/// An array that the user may write, and what was last put there.
struct Watched {
    Table table;
    Span<u32> published;

    CAIRN_INLINE bool differs(u32 first, u32 count = 1u) const {
        u32 bits = 0u;
        for (u32 k = first; k < first + count; ++k) bits |= table.words[k] ^ published[k];
        return bits != 0u;
    }

    CAIRN_INLINE void publish(u32 word, const Vec3& v) const {
        table.set_vector(word, v);
        store_vector(published, word, v);
    }
};

/// Returns whether the drive has changed.
CAIRN_INLINE bool retarget(const Joints& joints, u32 joint, u32 axis, const Vec3& target) {
    AxisSetting<float>& drive = joints.axes[joint * joint_axes + axis];
    if (target.x == drive.position && target.y == drive.velocity && target.z == drive.effort) return false;
    drive.position = target.x;
    drive.velocity = target.y;
    drive.effort = target.z;
    if (target.z != 0.0f) engage_drive(joints.records[joint], axis);
    return true;
}

/// The worlds in which the arrays have moved or woken something, or that they have spoilt.
struct Disturbances {
    Span<Atomic> marks;  ///< Per world.
    WorldList list;

    CAIRN_INLINE void note(const Member& world) const {
        if (atomic_exchange(marks[world.number()], 1u) == 0u) list.push(world.number());
    }

    CAIRN_INLINE void spoil(const Member& world) const {
        // The first failure stands.
        if (world.failures[world.number()] == 0u) world.counters.fail(Fault::NotFinite);
        note(world);
    }

    CAIRN_INLINE void wake(const Member& world, const BodyActions& act, u32 body) const {
        if (!act.bodies.is_dynamic(body)) return;
        if (is_asleep(act.bodies.flags(body))) note(world);
        act.rouse(body);
    }
};

struct Undisturb {
    Member world;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const { return 1u; }
    CAIRN_KERNEL void operator()(u32 /*item*/) const { atomic_store(disturbed.marks[world.number()], 0u); }
};

/// A pose or a velocity that differs from what was published acts as `set_pose` or `set_velocity` does.
struct TakeStates {
    Member world;
    Watched array;
    BodyActions act;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const { return array.table.rows; }

    CAIRN_KERNEL void operator()(u32 body) const {
        const Table& states = array.table;
        const u32 row = states.row(world, body);
        const bool placed = array.differs(row, 7u);
        const bool pushed = array.differs(row + 7u, 6u);
        if (!placed && !pushed) return;
        disturbed.note(world);
        if (body == world_body || body >= world.counters.get(counter::body_slots)) return;
        const u32 flags = act.bodies.flags(body);
        if (!has(flags, body_flag::exists)) return;

        if (!states.are_within(row, state_words, max_magnitude) || states.are_within(row + 3u, 4u, 1e-15f)) {
            disturbed.spoil(world);
            return;
        }
        if (placed) place(body, row);
        if (pushed && (flags & (body_flag::dynamic | body_flag::kinematic)) != 0u)
            act.impose_velocity(body, states.vector(row + 7u), states.vector(row + 10u));
        act.rouse(body);
    }

    CAIRN_INLINE void place(u32 body, u32 row) const {
        const Table& states = array.table;
        const Vec3 axis = states.vector(row + 3u);
        act.place(body, states.vector(row),
                  normalize(Quat{axis.x, axis.y, axis.z, float_of(states.words[row + 6u])}));
        for (u32 end = atomic_load(act.joints.first_end[body]); end != none; end = act.joints.next_end[end]) {
            disturbed.wake(world, act, act.joints.far_body[end]);
            act.disturb(act.joints.far_body[end], 0u);
        }
    }
};

struct TakeTargets {
    Member world;
    Table targets;
    BodyActions act;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const { return min(targets.rows, world.counters.get(counter::joint_slots)); }

    CAIRN_KERNEL void operator()(u32 joint) const {
        const u32 row = targets.row(world, joint);
        bool changed = false;
        for (u32 coordinate = 0; coordinate < joint_axes; ++coordinate) {
            if (!targets.holds_target(row + 3u * coordinate)) {
                disturbed.spoil(world);
                continue;
            }
            const u32 axis = axis_for(coordinate, act.joints.records[joint].twist);
            if (retarget(act.joints, joint, axis, targets.vector(row + 3u * coordinate))) changed = true;
        }
        if (!changed || !has(act.joints.all.status[joint], constraint_status::live)) return;
        disturbed.wake(world, act, act.joints.records[joint].body_a);
        disturbed.wake(world, act, act.joints.records[joint].body_b);
    }
};

struct ApplyForces {
    Member world;
    Table forces;
    BodyActions act;
    Disturbances disturbed;

    CAIRN_KERNEL u32 size() const {
        return world.failures[world.number()] != 0u
                   ? 0u
                   : min(forces.rows, world.counters.get(counter::body_slots));
    }

    CAIRN_KERNEL void operator()(u32 body) const {
        const u32 row = forces.row(world, body);
        if (forces.are_within(row, force_words, 0.0f) ||
            !has(act.bodies.flags(body), body_flag::enabled | body_flag::dynamic))
            return;
        if (!forces.are_within(row, force_words, max_magnitude)) {
            disturbed.spoil(world);
            return;
        }
        act.add_load(body, forces.vector(row), forces.vector(row + 3u));
        disturbed.wake(world, act, body);
    }
};

struct ClearForces {
    Member world;
    Table forces;

    CAIRN_KERNEL u32 size() const { return forces.rows * force_words; }
    CAIRN_KERNEL void operator()(u32 word) const { forces.words[forces.row(world, 0u) + word] = 0u; }
};

struct PublishStates {
    Member world;
    Watched states;
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return states.table.rows; }

    CAIRN_KERNEL void operator()(u32 body) const {
        Transform frame = {no_rotation(), splat(0.0f)};
        Spatial<float> v = no_motion();
        if (body < world.counters.get(counter::body_slots) && has(bodies.flags(body), body_flag::exists)) {
            const BodyPose pose = bodies.poses[body];
            frame = {pose.rotation, origin_of(pose, bodies.properties[body].local_center)};
            v = bodies.velocity(body);
        }
        const u32 row = states.table.row(world, body);
        write(states.table, row, frame, v);
        write({states.published, states.table.rows, states.table.row_words}, row, frame, v);
    }

    CAIRN_INLINE void write(const Table& to, u32 row, const Transform& frame, const Spatial<float>& v) const {
        to.set_vector(row, frame.position);
        to.set_vector(row + 3u, {frame.rotation.x, frame.rotation.y, frame.rotation.z});
        to.words[row + 6u] = bits_of(frame.rotation.w);
        to.set_vector(row + 7u, v.linear);
        to.set_vector(row + 10u, v.angular);
    }
};

struct PublishJoints {
    Member world;
    Table states;
    Bodies bodies;
    Joints joints;

    CAIRN_KERNEL u32 size() const { return states.rows; }

    CAIRN_KERNEL void operator()(u32 joint) const {
        const u32 row = states.row(world, joint);
        if (joint >= world.counters.get(counter::joint_slots) || joints.all.status[joint] == 0u) {
            for (u32 word = 0; word < joint_words; ++word) states.words[row + word] = 0u;
            return;
        }
        const JointReport report = report_joint(bodies, joints, joint);
        for (u32 coordinate = 0; coordinate < joint_axes; ++coordinate) {
            const u32 k = axis_for(coordinate, joints.records[joint].twist);
            states.set_vector(row + 3u * coordinate,
                              {report.positions[k], report.velocities[k], report.drive_forces[k]});
        }
    }
};

struct PublishTargets {
    Member world;
    Table targets;
    Joints joints;

    CAIRN_KERNEL u32 size() const { return targets.rows * joint_axes; }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 joint = i / joint_axes;
        Vec3 target = splat(0.0f);
        if (joint < world.counters.get(counter::joint_slots)) {
            const AxisSetting<float> drive =
                joints.axes[joint * joint_axes + axis_for(i % joint_axes, joints.records[joint].twist)];
            target = {drive.position, drive.velocity, drive.effort};
        }
        targets.set_vector(targets.row(world, 0u) + 3u * i, target);
    }
};

}  // namespace cairn::core
