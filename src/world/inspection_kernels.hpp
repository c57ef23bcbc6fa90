/// Kernels that read the state for the host, and change none of it.
#pragma once

#include "state/contacts.hpp"
#include "state/islands.hpp"
#include "state/joints.hpp"

namespace cairn::core {

CAIRN_INLINE bool counts_as_awake(u32 flags) {
    return (flags & (body_flag::awake | body_flag::lulled)) == body_flag::awake;
}

struct alignas(16) BodyReport {
    Quat rotation;
    Vec3 position;
    Vec3 linear, angular;
    u32 flags;
    u32 padding[2];
};

struct ReportBodies {
    Span<u32> ids;
    u32 count;
    Bodies bodies;
    Span<BodyReport> reports;

    CAIRN_KERNEL u32 size() const { return count; }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = ids[i];
        const BodyPose pose = bodies.poses[body];
        const Spatial<float> v = bodies.velocity(body);
        reports[i] = {pose.rotation,      origin_of(pose, bodies.properties[body].local_center),
                      v.linear,           v.angular,
                      bodies.flags(body), {0u, 0u}};
    }
};

struct TallyAwake {
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        if (counts_as_awake(bodies.flags(bodies.active.at(i)))) bodies.counters.add(counter::awake_tally, 1u);
    }
};

/// The digest of one record. The world's is the sum of its records', which no order of slots can change.
struct Digest {
    u32 low, high;

    CAIRN_KERNEL void add_word(u32 word) {
        low = scramble(low ^ word) + 0x9e3779b9u;
        high = scramble(high + word) ^ low;
    }
    CAIRN_KERNEL void add(float x) { add_word((bits_of(x) << 1u) == 0u ? 0u : bits_of(x)); }
    CAIRN_KERNEL void add(const Vec3& v) {
        add(v.x);
        add(v.y);
        add(v.z);
    }
    CAIRN_KERNEL void add(const Quat& q) {
        add(Vec3{q.x, q.y, q.z});
        add(q.w);
    }
    CAIRN_KERNEL void add(const Spatial<float>& v) {
        add(v.linear);
        add(v.angular);
    }
    CAIRN_KERNEL void sum_into(const Counters& counters) const {
        counters.add(counter::digest, low);
        counters.add(counter::digest + 1u, high);
    }
};

struct DigestBodies {
    Bodies bodies;
    Colliders colliders;

    CAIRN_KERNEL u32 size() const { return bodies.counters.get(counter::body_slots); }

    CAIRN_KERNEL void operator()(u32 body) const {
        const u32 flags = bodies.flags(body);
        if (!has(flags, body_flag::exists)) return;

        Digest digest = {body, 1u};
        digest.add_word(flags & body_flag::lasting);
        digest.add(bodies.poses[body].rotation);
        digest.add(bodies.poses[body].center);
        digest.add(bodies.poses[body].residual);
        digest.add(bodies.velocity(body));
        digest.add(bodies.loads[body]);
        digest.add_word(atomic_load(bodies.rest_time[body]));
        if (bodies.burdens[body] != 0u) digest.add_word(bodies.burdens[body]);
        if (is_asleep(flags)) digest.add_word(island_root(bodies, body));
        if (has(flags, body_flag::link)) {
            digest.add_word(bodies.links.leader(body));
            for (u32 k = link_word::first_number; k < link_word::count; ++k)
                digest.add(float_of(bodies.links.words[bodies.links.at(body, k)]));
        }
        for (u32 collider = bodies.first_collider[body]; collider != none;
             collider = colliders.next[collider]) {
            digest.add_word(collider);
            digest.add_word(colliders.status[collider]);
            digest.add(colliders.boxes[collider].now.low);
            digest.add(colliders.boxes[collider].now.high);
        }
        digest.sum_into(bodies.counters);
    }
};

struct DigestJoints {
    Counters counters;
    Joints joints;

    CAIRN_KERNEL u32 size() const { return counters.get(counter::joint_slots); }

    CAIRN_KERNEL void operator()(u32 joint) const {
        const u32 status = joints.all.status[joint];
        if (status == 0u) return;
        const JointMemory<float>& memory = joints.memory[joint];

        Digest digest = {joint, 3u};
        digest.add_word(status & ~constraint_status::solved);
        digest.add(memory.twist);
        for (u32 k = 0; k < joint_axes; ++k) {
            digest.add(memory.limit_forces[k]);
            digest.add(memory.drive_forces[k]);
        }
        digest.sum_into(counters);
    }
};

/// The other pairs follow from the fat boxes.
struct DigestTouchingPairs {
    Pairs pairs;

    CAIRN_KERNEL u32 size() const { return pairs.pool.counters.get(counter::pair_slots); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        if (pairs.touching[slot] == touch_state::apart) return;
        Digest digest = {pairs.records[slot].first, 4u};
        digest.add_word(pairs.records[slot].second);
        digest.sum_into(pairs.pool.counters);
    }
};

struct DigestContacts {
    Contacts contacts;

    CAIRN_KERNEL u32 size() const { return contacts.pool.counters.get(counter::contact_slots); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        if (!has(contacts.status[slot], constraint_status::live)) return;
        const ContactRecord<float>& contact = contacts.records[slot];

        Digest digest = {contact.collider_a, 2u};
        digest.add_word(contact.collider_b);
        digest.add_word(contact.part);
        digest.add(contact.mean_normal_force);
        digest.add_word(contacts.status[slot] & ~constraint_status::solved);
        digest.add(contact.wear);
        digest.add(contact.normal);
        digest.add(contact.friction_force);
        digest.add(contact.twist_torque);
        digest.add(contact.rolling_torque);
        for (u32 k = 0; k < contact.point_count; ++k) {
            const PointRecord<float> point = contacts.point(slot, k);
            digest.add_word(contact.features[k]);
            digest.add(point.arm_a);
            digest.add(point.arm_b);
            digest.add(point.separation);
            digest.add(point.force);
        }
        digest.sum_into(contacts.pool.counters);
    }
};

}  // namespace cairn::core
