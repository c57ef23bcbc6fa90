/// Keeps each collider inside its fat box.
#pragma once

#include "geometry/bounds.hpp"
#include "state/colliders.hpp"

namespace cairn::core {

/// The collider's bounds, widened so that two which are near enough for a contact overlap.
CAIRN_KERNEL Aabb contact_bounds(const Colliders& colliders, u32 collider, const BodyPose& pose) {
    const Collider& record = colliders.records[collider];
    const Transform world = Transform{pose.rotation, pose.center} * record.local;
    const float rounding = 2.5e-7f * largest(abs(world.position));
    return inflate(shape_bounds(record.shape, world, colliders.geometry), 0.5f * colliders.margin + rounding);
}

CAIRN_KERNEL Aabb fatten(const Colliders& colliders, u32 collider, const Aabb& bounds) {
    const float padding = colliders.margin * (fat_padding / speculative_distance);
    return inflate(bounds, min(padding, fat_padding_share * colliders.records[collider].shape.reach));
}

/// Brings a body's colliders along after it has moved by `distance` and turned by `angle`.
CAIRN_KERNEL void follow_body(const Colliders& colliders, u32 first, const BodyPose& pose, float distance,
                              float angle) {
    for (u32 collider = first; collider != none; collider = colliders.next[collider]) {
        const float travel = distance + angle * colliders.records[collider].swing;
        colliders.status[collider] += colliders.ticks_in(travel, 5e5f) + collider_status::tick;

        const Aabb bounds = contact_bounds(colliders, collider, pose);
        const bool stretched = has(colliders.status[collider], collider_status::unboxed);
        if (!stretched && encloses(colliders.boxes[collider].now, bounds)) continue;
        colliders.status[collider] &= ~collider_status::unboxed;
        colliders.boxes[collider].now = fatten(colliders, collider, bounds);
        colliders.mark_moved(collider, 0u);
    }
}

/// Gives new fat boxes to the colliders that edits have marked.
struct BoxEditedColliders {
    Bodies bodies;
    Colliders colliders;

    CAIRN_KERNEL u32 size() const { return colliders.moved.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 collider = colliders.moved.at(i);
        const u32 status = colliders.status[collider];
        if (!has(status, collider_status::unboxed)) return;
        colliders.status[collider] = status & ~collider_status::unboxed;

        const u32 body = colliders.body[collider];
        FatBoxes& boxes = colliders.boxes[collider];
        if (has(status, collider_status::replaced)) boxes.before = empty_box();
        boxes.now = empty_box();
        if (body != world_body && has(bodies.flags(body), body_flag::enabled)) {
            boxes.now = fatten(colliders, collider, contact_bounds(colliders, collider, bodies.poses[body]));
        }
    }
};

/// Ends the step's pair search: the new fat boxes become the old ones.
struct SettleMovedColliders {
    Colliders colliders;

    CAIRN_KERNEL u32 size() const { return colliders.moved.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 collider = colliders.moved.at(i);
        colliders.boxes[collider].before = colliders.boxes[collider].now;
        colliders.status[collider] &= ~collider_status::flags;
    }
};

}  // namespace cairn::core
