/// Swaps fragments in for the bodies that a step has struck too hard, once all have moved.
///
/// A body that breaks under the impulse J₀ cannot have passed on the J > J₀ that the solver found for it
/// whole. So each of its contacts repays the share 1 - J₀ / J to both bodies, at one point, which keeps both
/// momenta. What struck it then goes on into the fragments in the next step.
#pragma once

#include "world/body_actions.hpp"
#include "world/fracture_stages.hpp"

namespace cairn::core {

/// Impulses are added up as whole numbers, so many to the one that breaks the body.
constexpr u32 blow_units = 1024;
/// One contact counts for no more than so many times that.
constexpr float max_blow = 1024.0f;

struct Blows {
    BodyActions act;
    Contacts contacts;
    Breakables breakables;
    BlowScratch scratch;

    CAIRN_INLINE u32 if_any_broke(u32 size) const {
        return act.bodies.counters.get(counter::any_fracture) != 0u ? size : 0u;
    }
    CAIRN_INLINE bool broke(u32 body) const { return atomic_load(scratch.sums[body]) > blow_units; }

    /// Zero unless this step solved it.
    CAIRN_INLINE float impulse_of(u32 slot) const {
        if (!has(contacts.status[slot], constraint_status::solved)) return 0.0f;
        return contacts.records[slot].mean_normal_force * act.bodies.counters.step_length();
    }

    /// A joint may have borne the blow, and could not repay it.
    CAIRN_INLINE float share_repaid_by(u32 body) const {
        if (!broke(body) || (act.bodies.is_dynamic(body) && has(act.bodies.flags(body), body_flag::jointed)))
            return 0.0f;
        return 1.0f - float(blow_units) / float(atomic_load(scratch.sums[body]));
    }
};

struct WeighBlows {
    Blows blows;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return blows.contacts.pool.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = blows.contacts.pool.active.at(i);
        weigh(blows.contacts.ends[slot].a, slot);
        weigh(blows.contacts.ends[slot].b, slot);
    }

    CAIRN_INLINE void weigh(u32 body, u32 slot) const {
        const float limit = blows.breakables[body].impulse;
        if (limit == 0.0f) return;
        const u32 amount =
            u32(float(blow_units) * clamp(blows.impulse_of(slot) / limit, 0.0f, max_blow) + 0.5f);
        if (amount == 0u) return;
        const u32 before = atomic_add(blows.scratch.sums[body], amount);
        if (before == 0u) blows.scratch.struck.push(body);
        if (before + amount > blow_units) blows.act.bodies.counters.raise(counter::any_fracture);
    }
};

/// Gives each body a list of its contacts with broken ones. End 2 × slot + 1 is a's, and + 2 is b's.
struct ListRepayments {
    Blows blows;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return blows.if_any_broke(blows.contacts.pool.active.size()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = blows.contacts.pool.active.at(i);
        const ConstraintEnds ends = blows.contacts.ends[slot];
        if (!(blows.impulse_of(slot) > 0.0f) || (!blows.broke(ends.a) && !blows.broke(ends.b))) return;
        link(ends.a, 2u * slot + 1u);
        link(ends.b, 2u * slot + 2u);
    }

    CAIRN_INLINE void link(u32 body, u32 end) const {
        if (!blows.act.bodies.is_dynamic(body) && !blows.broke(body)) return;
        const u32 next = atomic_exchange(blows.scratch.first_end[body], end);
        blows.scratch.next_end[end] = next;
        if (next == 0u) blows.scratch.repaid.push(body);
    }
};

struct RepayBlows {
    Blows blows;
    EventLog events;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return blows.scratch.repaid.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Bodies& bodies = blows.act.bodies;
        const u32 body = blows.scratch.repaid.at(i);
        EventRecord event = {};
        float hardest = 0.0f;
        Vec3 linear = splat(0.0f);
        Vec3 angular = splat(0.0f);
        for (u32 end = take_first(body); end != 0u; end = take_first(body)) {
            const u32 slot = (end - 1u) / 2u;
            const ConstraintEnds ends = blows.contacts.ends[slot];
            const float impulse = blows.impulse_of(slot);
            const float share = max(blows.share_repaid_by(ends.a), blows.share_repaid_by(ends.b));
            const Vec3 push =
                (select(body == ends.a, share, -share) * impulse) * blows.contacts.records[slot].normal;
            const Vec3 arm = between_centers(bodies.poses[body], bodies.poses[ends.b]) + arm_on_b(slot);
            linear += push;
            angular += cross(arm, push);
            if (impulse > hardest) event.point = bodies.poses[body].center + arm;
            hardest = max(hardest, impulse);
            event.impulse += impulse;
        }
        if (bodies.is_dynamic(body)) blows.act.kick(body, linear, angular);
        if (!blows.broke(body)) return;
        event.kind = EventKind::Fracture;
        event.a = {body, bodies.generations[body], 0u, 0u};
        events.note(event);
    }

    /// Unlinks the end with the least key, so that sums do not depend on the list's order. 0 if none is left.
    CAIRN_KERNEL u32 take_first(u32 body) const {
        const BlowScratch& scratch = blows.scratch;
        u32 least = atomic_load(scratch.first_end[body]);
        if (least == 0u) return 0u;
        u32 before_least = 0u;
        for (u32 end = least; scratch.next_end[end] != 0u; end = scratch.next_end[end]) {
            if (!precedes(scratch.next_end[end], least)) continue;
            least = scratch.next_end[end];
            before_least = end;
        }
        if (before_least == 0u) {
            atomic_store(scratch.first_end[body], scratch.next_end[least]);
        } else {
            scratch.next_end[before_least] = scratch.next_end[least];
        }
        return least;
    }

    CAIRN_INLINE bool precedes(u32 end, u32 other) const {
        const ConstraintEnds a = blows.contacts.ends[(end - 1u) / 2u];
        const ConstraintEnds b = blows.contacts.ends[(other - 1u) / 2u];
        return a.key[0] < b.key[0] || (a.key[0] == b.key[0] && a.key[1] < b.key[1]);
    }

    /// The mean of the points by their forces or, once they have bounced apart, by their nearness.
    CAIRN_INLINE Vec3 arm_on_b(u32 slot) const {
        Vec3 sum = splat(0.0f);
        float total = 0.0f;
        for (u32 k = 0; k < blows.contacts.records[slot].point_count; ++k) {
            const PointRecord<float> point = blows.contacts.point(slot, k);
            const float nearness =
                1.0f / (max(point.separation, 0.0f) / blows.act.colliders.margin + touch_share);
            const float weight =
                point.force + 1e-4f * nearness * blows.contacts.records[slot].mean_normal_force;
            sum += weight * point.arm_b;
            total += weight;
        }
        return (1.0f / max(total, 1e-30f)) * sum;
    }
};

/// Each fragment takes the place and the motion that it had as a part of the whole.
struct SwapInFragments {
    Blows blows;
    PoseHistory history;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const {
        return blows.if_any_broke(blows.act.bodies.counters.size(counter::body_slots));
    }

    CAIRN_KERNEL void operator()(u32 body) const {
        const Bodies& bodies = blows.act.bodies;
        const u32 whole = blows.breakables[body].whole;
        if (!blows.broke(whole) || has(bodies.flags(body), body_flag::enabled)) return;

        const Vec3 offset = bodies.properties[body].local_center - bodies.properties[whole].local_center;
        bodies.poses[body] = moved_within(bodies.poses[whole], offset);
        if (history.bodies != 0u)
            history.steps[body].start = moved_within(history.steps[whole].start, offset);
        const Spatial<float> v = bodies.velocity(whole);
        if (bodies.is_dynamic(body))
            blows.act.set_velocity(
                body, v.linear + cross(v.angular, rotate(bodies.poses[whole].rotation, offset)), v.angular);
        atomic_store(bodies.rest_time[body], 0u);
        blows.act.enable(body);
    }

    CAIRN_INLINE BodyPose moved_within(const BodyPose& pose, const Vec3& offset) const {
        BodyPose moved = pose_at(pose.center, pose.rotation, offset);
        moved.residual += pose.residual;
        return moved;
    }
};

struct RetireWholes {
    Blows blows;

    CAIRN_KERNEL u32 size() const { return blows.scratch.struck.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = blows.scratch.struck.at(i);
        if (blows.broke(body)) {
            blows.act.withdraw(body, body_flag::enabled);
            blows.act.bodies.counters.raise(counter::relist_wanted);
        }
        atomic_store(blows.scratch.sums[body], 0u);
    }
};

}  // namespace cairn::core
