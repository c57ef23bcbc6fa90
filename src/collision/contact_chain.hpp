/// The number of a mesh's manifolds can change, so a pair with one always gets a fresh chain of contacts in
/// borrowed slots, and `ReplaceChains` ends the old one after the commit point.
#pragma once

#include "collision/contact_writer.hpp"

namespace cairn::core {

/// A pair's chain while it is being made, from its last part to its first.
struct FreshChain {
    u32 pair_slot;
    u32 a, b;  ///< Collider a is the mesh, or the larger of two.
    PairPlacement placement;
    u32 first;
    u32 claimed;  ///< A bit for each old part that has been inherited from.
};

struct ChainWriter {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;

    /// For the pair at this place in the queue of meshes.
    CAIRN_INLINE FreshChain begin(u32 place) const {
        const u32 pair_slot = pairs.approaching.at(u32(PairKind::Mesh), place);
        const Pair pair = pairs.records[pair_slot];
        const bool swap = mesh_rank(pair.second) > mesh_rank(pair.first);
        const u32 a = swap ? pair.second : pair.first;
        const u32 b = swap ? pair.first : pair.second;
        return {pair_slot, a, b, place_pair(bodies, colliders, a, b), pair_state::apart, 0u};
    }

    /// `material` is as in `MeshManifolds`. Returns whether the contact is doubtful.
    CAIRN_INLINE bool prepend(FreshChain& chain, u32 part, const Manifold& manifold, u32 material) const {
        const u32 slot = contacts.pool.borrow();
        if (slot == none) return false;
        const ContactWriter writer = {bodies, colliders, contacts};
        const Surface surface =
            material == none ? colliders.records[chain.a].surface : surface_at(material, colliders.geometry);
        ContactRecord<float> contact = writer.blank(chain.pair_slot, chain.a, surface, chain.b);
        contact.part = part;
        contact.next = chain.first;
        chain.first = slot;

        const u32 old = claim_likest(chain, rotate(chain.placement.rotation_a, manifold.normal));
        if (old != none) inherit_friction(contact, contacts.records[old]);
        contacts.records[slot] = contact;
        return writer.store(slot, old != none ? old : slot, manifold, chain.placement,
                            colliders.records[chain.a].shape, colliders.records[chain.b].shape);
    }

    /// With no contacts, the shapes are at least `gap` apart.
    CAIRN_INLINE void finish(const FreshChain& chain, u32 place, u32 parts, float gap) const {
        pairs.fresh_chains[place] = chain.first;
        if (parts != 0u) return;
        pairs.records[chain.pair_slot].clear_until =
            colliders.clear_until(chain.a, chain.b, gap - colliders.margin);
    }

    CAIRN_INLINE float mesh_rank(u32 collider) const {
        const Shape& shape = colliders.records[collider].shape;
        return shape.kind == ShapeKind::Mesh ? shape.reach : -1.0f;
    }

    /// The old contact whose normal is nearest, within 25°, or `none`.
    CAIRN_INLINE u32 claim_likest(FreshChain& chain, const Vec3& normal) const {
        u32 likest = none;
        float best = 0.9f;
        for (u32 slot = pairs.records[chain.pair_slot].contact; slot < pair_state::apart;
             slot = contacts.records[slot].next) {
            const float likeness = dot(normal, contacts.records[slot].normal);
            if (likeness <= best || has(chain.claimed, 1u << contacts.records[slot].part)) continue;
            best = likeness;
            likest = slot;
        }
        if (likest != none) chain.claimed |= 1u << contacts.records[likest].part;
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
