/// Kernels that pick contacts and touching pairs for the host, and report them a chunk at a time.
#pragma once

#include "state/contacts.hpp"
#include "state/events.hpp"

namespace cairn::core {

struct SelectContacts {
    Colliders colliders;
    Contacts contacts;
    List selected;
    u32 body;  ///< Or `none`, for all.

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const { return selected.counters.get(counter::contact_slots); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        if (!has(contacts.status[slot], constraint_status::live)) return;
        if (body != none && contacts.ends[slot].a != body && contacts.ends[slot].b != body) return;
        if (!is_void(contacts.records[slot].collider_a) && !is_void(contacts.records[slot].collider_b))
            selected.push(slot);
    }

    /// Whether an edit has changed it, or taken it out of the world and so emptied its box. The next step
    /// will end or renew its contacts.
    CAIRN_INLINE bool is_void(u32 collider) const {
        const Aabb box = colliders.boxes[collider].now;
        return has(colliders.status[collider], collider_status::placed) || box.low.x > box.high.x;
    }
};

struct PointReport {
    Vec3 position;
    float separation;
};

struct alignas(16) ContactReport {
    u32 collider_a, collider_b, part, point_count;
    Vec3 normal;
    float normal_force;
    Vec3 friction_force;
    u32 padding;
    PointReport points[max_manifold_points];
};

struct ReportContacts {
    List selected;
    u32 first, count;
    Bodies bodies;
    Contacts contacts;
    Span<ContactReport> reports;

    CAIRN_KERNEL u32 size() const { return count; }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = selected.at(first + i);
        const ContactRecord<float>& contact = contacts.records[slot];
        reports[i] = {contact.collider_a,
                      contact.collider_b,
                      contact.part,
                      contact.point_count,
                      contact.normal,
                      contact.mean_normal_force,
                      contact.friction_force,
                      0u,
                      {}};
        for (u32 k = 0; k < contact.point_count; ++k) {
            // On the smaller shape, which stays with the point when it slides over the larger.
            const PointRecord<float> point = contacts.point(slot, k);
            reports[i].points[k] = {bodies.poses[contact.body_b].center + point.arm_b, point.separation};
        }
    }
};

/// The pairs that have had a begin event, and not yet its end.
struct SelectTouchingPairs {
    Pairs pairs;
    List selected;

    static constexpr u32 cpu_grain = 4096;

    CAIRN_KERNEL u32 size() const { return selected.counters.get(counter::pair_slots); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        if (pairs.touching[slot] == touch_state::reported) selected.push(slot);
    }
};

struct ReportPairs {
    List selected;
    u32 first, count;
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Span<EventRecord> reports;

    CAIRN_KERNEL u32 size() const { return count; }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Pair pair = pairs.records[selected.at(first + i)];
        reports[i] = pair_event(bodies, colliders, pair.first, pair.second, EventPhase::Persist);
    }
};

}  // namespace cairn::core
