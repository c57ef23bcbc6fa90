/// Swaps fragments in for the bodies that a step has struck too hard, once all have moved.
///
/// A body that breaks under the impulse J₀ cannot have passed on the J > J₀ that the solver found for it
/// whole. So it and all that it touched get back the share s = 1 - J₀ / J of what the step did to them:
///
///     v ← v + s (v_free - v)
///
/// That keeps their momenta, and cannot add energy. What struck it goes on into the fragments in the next
/// step.
#pragma once

#include "dynamics/integration.hpp"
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

struct NoteFreeMotions {
    Bodies bodies;
    Span<StepParameters> parameters;
    Span<FreeMotion> free_motions;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = bodies.active.at(i);
        const u32 flags = bodies.flags(body);
        if (!is_integrated(flags)) return;
        const BodyProperties properties = bodies.properties[body];
        const Response<float> response = response_of(bodies, body);
        const Spatial<float> v = bodies.velocity(body);
        const Spatial<float> load = bodies.loads[body];
        const float dt = parameters[0u].dt;
        const Vec3 acceleration =
            properties.gravity_scale * parameters[0u].gravity + response.inverse_mass * load.linear;
        Quat rotation = bodies.poses[body].rotation;
        Vec3 spin = v.angular + dt * (response.inverse_inertia * load.angular);
        if (has(flags, body_flag::gyroscopic)) spin = spin_freely(rotation, spin, properties, dt);
        free_motions[body] = {v.linear + dt * acceleration, properties.inverse_mass, unrotate(rotation, spin),
                              0.0f};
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
        const u32 halves =
            u32(float(2u * blow_units) * clamp(blows.impulse_of(slot) / limit, 0.0f, max_blow));
        const u32 amount = (halves + 1u) / 2u;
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
        float share = 0.0f;
        float most = 0.0f;
        for (u32 end = take_first(body); end != 0u; end = take_first(body)) {
            const u32 slot = (end - 1u) / 2u;
            const ConstraintEnds ends = blows.contacts.ends[slot];
            const float impulse = blows.impulse_of(slot);
            share = max(share, max(blows.share_repaid_by(ends.a), blows.share_repaid_by(ends.b)));
            most += (1.0f + blows.contacts.records[slot].static_friction) * impulse;
            if (impulse > hardest) event.point = bodies.poses[ends.b].center + arm_on_b(slot);
            hardest = max(hardest, impulse);
            event.impulse += impulse;
        }
        if (is_integrated(bodies.flags(body))) repay(body, share, most);
        if (!blows.broke(body)) return;
        event.kind = EventKind::Fracture;
        event.a = {body, bodies.generations[body], 0u, 0u};
        events.note(event);
    }

    /// Its contacts with broken bodies gave it at most this impulse. Any more came from others, and stays.
    CAIRN_INLINE void repay(u32 body, float share, float most) const {
        const Bodies& bodies = blows.act.bodies;
        const FreeMotion free = blows.scratch.free_motions[body];
        const Spatial<float> v = bodies.velocity(body);
        const float change = length(free.velocity - v.linear);
        const float explained = most * free.inverse_mass;
        const float part = change > explained ? share * explained / change : share;
        const Vec3 free_spin = rotate(bodies.poses[body].rotation, free.spin);
        blows.act.set_velocity(body, v.linear + part * (free.velocity - v.linear),
                               v.angular + part * (free_spin - v.angular));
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

    /// The mean of the points, by their nearness.
    CAIRN_INLINE Vec3 arm_on_b(u32 slot) const {
        Vec3 sum = splat(0.0f);
        float total = 0.0f;
        for (u32 k = 0; k < blows.contacts.records[slot].point_count; ++k) {
            const PointRecord<float> point = blows.contacts.point(slot, k);
            const float weight =
                1.0f / (max(point.separation, 0.0f) / blows.act.colliders.margin + touch_share);
            sum += weight * point.arm_b;
            total += weight;
        }
        return (1.0f / max(total, 1e-30f)) * sum;
    }
};

/// Each fragment takes the place and the motion that it had as a part of the whole, even one that is in play
/// from an earlier break.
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
        if (!blows.broke(whole) || blows.broke(body) || bodies.is_link(body)) return;

        const Vec3 offset = bodies.properties[body].local_center - bodies.properties[whole].local_center;
        bodies.poses[body] = moved_within(bodies.poses[whole], offset);
        if (history.bodies != 0u)
            history.steps[body].start = moved_within(history.steps[whole].start, offset);
        const Spatial<float> v = bodies.velocity(whole);
        if (bodies.is_dynamic(body))
            blows.act.set_velocity(
                body, v.linear + cross(v.angular, rotate(bodies.poses[whole].rotation, offset)), v.angular);
        blows.act.mark_colliders(body, collider_shift);
        blows.act.enable(body);
        blows.act.rouse(body);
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
