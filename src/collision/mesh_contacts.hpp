/// Computes the manifolds of pairs with a mesh. Their number can change, so a pair always gets a fresh chain
/// of contacts in borrowed slots, and `ReplaceChains` ends the old one after the commit point.
#pragma once

#include "collision/contact_writer.hpp"
#include "geometry/collide_mesh.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

struct CollideMeshes {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;

    static constexpr u32 cpu_grain = 4;

    CAIRN_KERNEL u32 size() const { return pairs.approaching.size(u32(PairKind::Mesh)); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 pair_slot = pairs.approaching.at(u32(PairKind::Mesh), i);
        const Pair pair = pairs.records[pair_slot];
        const bool swap = mesh_rank(pair.second) > mesh_rank(pair.first);
        const u32 a = swap ? pair.second : pair.first;
        const u32 b = swap ? pair.first : pair.second;
        const PairPlacement placement = place_pair(bodies, colliders, a, b);
        const Shape shape_a = colliders.records[a].shape;
        const Shape shape_b = colliders.records[b].shape;
        MeshManifolds found = {};
        collide_mesh(shape_a, shape_b, placement.b_in_a, colliders.margin, colliders.geometry, found);
        if (found.count == 0u)
            pairs.records[pair_slot].clear_until = colliders.clear_until(a, b, found.gap - colliders.margin);

        const ContactWriter writer = {bodies, colliders, contacts};
        u32 chain = pair_state::apart;
        u32 claimed = 0;
        for (u32 part = found.count; part != 0u; --part) {
            const u32 slot = contacts.pool.borrow();
            if (slot == none) continue;
            const Manifold manifold = found.manifolds[part - 1u];
            const u32 material = found.materials[part - 1u];
            const Surface surface =
                material == none ? colliders.records[a].surface : surface_at(material, colliders.geometry);
            ContactRecord<float> contact = writer.blank(pair_slot, a, surface, b);
            contact.part = part;
            contact.next = chain;
            chain = slot;

            const u32 old =
                claim_likest(pair.contact, rotate(placement.rotation_a, manifold.normal), claimed);
            if (old != none) inherit_friction(contact, contacts.records[old]);
            contacts.records[slot] = contact;
            if (writer.store(slot, old != none ? old : slot, manifold, placement, shape_a, shape_b))
                contacts.doubtful.push(slot);
        }
        pairs.fresh_chains[i] = chain;
    }

    /// Shape a is the mesh, or the larger of two.
    CAIRN_INLINE float mesh_rank(u32 collider) const {
        const Shape& shape = colliders.records[collider].shape;
        return shape.kind == ShapeKind::Mesh ? shape.reach : -1.0f;
    }

    /// The old contact whose normal is nearest, within 25°, or `none`. `claimed` has a bit for each part.
    CAIRN_INLINE u32 claim_likest(u32 first, const Vec3& normal, u32& claimed) const {
        u32 likest = none;
        float best = 0.9f;
        for (u32 slot = first; slot < pair_state::apart; slot = contacts.records[slot].next) {
            const float likeness = dot(normal, contacts.records[slot].normal);
            if (likeness <= best || has(claimed, 1u << contacts.records[slot].part)) continue;
            best = likeness;
            likest = slot;
        }
        if (likest != none) claimed |= 1u << contacts.records[likest].part;
        return likest;
    }

    CAIRN_INLINE void inherit_friction(ContactRecord<float>& contact, const ContactRecord<float>& old) const {
        contact.friction_force = old.friction_force;
        contact.twist_torque = old.twist_torque;
        contact.rolling_torque = old.rolling_torque;
        contact.mean_normal_force = old.mean_normal_force;
    }
};

}  // namespace cairn::core
