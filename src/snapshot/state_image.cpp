#include "snapshot/state_image.hpp"

#include "archive/descriptions.hpp"
#include "geometry/collide_sdfs.hpp"

namespace cairn::core {

void describe(Archive& io, BodyPose& pose) {
    io.whole(pose, pose.center, pose.residual, pose.rotation, unstored(pose.padding));
}

void describe(Archive& io, Spatial<float>& s) {
    io.whole(s, s.linear, s.angular, unstored(s.padding_a), unstored(s.padding_b));
}

void describe(Archive& io, BodyImage& b) {
    io.whole(b, b.flags, b.pose, b.velocity, b.load, b.rest_time, b.burden, b.island);
    require(bits_of(b.burden) < bits_of(infinity), "a burden is no mass");
}

void describe(Archive& io, FatBoxes& boxes) { io.whole(boxes, boxes.now, boxes.before); }
void describe(Archive& io, ColliderImage& collider) { io.whole(collider, collider.status, collider.boxes); }

void describe(Archive& io, RemovedCollider& c) {
    io.whole(c, c.id, c.status, c.body, c.reports, c.trigger_group);
}

void describe(Archive& io, PairImage& p) {
    io.whole(p, p.first, p.second, p.clear_until, p.touching, p.contact_count, p.chained, p.reversed);
    require(p.touching <= touch_state::silent &&
                p.contact_count <= (p.chained ? max(max_mesh_manifolds, max_sdf_manifolds) : 1),
            "a pair has an unknown state, or too many contacts");
}

void describe(Archive& io, ContactRecord<float>& c) {
    io.choice(c.point_count, max_manifold_points);
    for (u32 k = 0; k < c.point_count; ++k) io(c.features[k]);
    io.whole(c, unstored(c.point_count), unstored(c.features), c.normal, c.wear, c.inverse_tolerance,
             c.swing_a, c.swing_b, c.static_friction, c.friction, c.restitution, c.rolling_arm,
             c.friction_force, c.twist_torque, c.rolling_torque, c.mean_normal_force, c.closing_speed,
             // These follow from its pair.
             unstored(c.body_a), unstored(c.body_b), unstored(c.collider_a), unstored(c.collider_b),
             unstored(c.pair), unstored(c.part), unstored(c.next));
}

void describe(Archive& io, ContactImage& contact) {
    io.whole(contact, contact.color, contact.brace, contact.record);
    require(contact.brace <= firmest_brace, "a contact's brace is unknown");
}
void describe(Archive& io, PointRecord<float>& p) { io.whole(p, p.arm_a, p.arm_b, p.separation, p.force); }

void describe(Archive& io, JointMemory<float>& m) {
    io.whole(m, m.limit_forces, m.drive_forces, m.force, m.torque, m.twist, unstored(m.overload));
}

void describe(Archive& io, DriveTarget& t) { io.whole(t, t.position, t.velocity, t.effort); }
void describe(Archive& io, JointImage& j) {
    io.whole(j, j.broken, j.color, j.brace, j.kind, j.memory, j.driven, j.targets);
    require(j.brace <= firmest_brace, "a joint's brace is unknown");
}

void describe(Archive& io, EventKind& kind) { io.choice(kind, EventKind::Fracture); }
void describe(Archive& io, EventPhase& phase) { io.choice(phase, EventPhase::Retire); }
void describe(Archive& io, Party& p) { io.whole(p, p.body, p.body_generation, p.part, p.part_generation); }

void describe(Archive& io, EventRecord& e) {
    io.whole(e, e.kind, e.phase, e.trigger_group, e.a, e.b, e.point, e.normal, e.impulse, e.speed, e.reports,
             unstored(e.step), unstored(e.padding));
}

void describe(Archive& io, LoggedEvent& event) { io.whole(event, event.step, event.record); }
void describe(Archive& io, EventBatch& batch) { io.whole(batch, batch.events, batch.lost); }

void describe(Archive& io, StateImage& image) {
    io.whole(image, image.bodies, image.colliders, image.removed_colliders, image.pairs, image.contacts,
             image.points, image.joints, image.links, image.controllers, image.deformables, image.continuum,
             image.events);
}

u32 StateImage::shape_kinds() const {
    u32 kinds = 0;
    for (const ColliderImage& collider : colliders) kinds |= 1u << u32(kind_in(collider.status));
    return kinds;
}

std::size_t StateImage::memory_bytes() const {
    const auto bytes = [](const auto&... lists) { return (std::span(lists).size_bytes() + ...); };
    std::size_t particles = continuum ? continuum->memory_bytes() : 0;
    for (const DeformableImage& each : deformables)
        particles += bytes(each.particles, each.holds, each.grips, each.torn, each.strands);
    return particles + bytes(bodies, colliders, removed_colliders, pairs, contacts, points, joints, links,
                             controllers.vehicles, controllers.wheels, controllers.characters, events.events);
}

}  // namespace cairn::core
