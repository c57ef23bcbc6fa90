/// Computes the manifolds of pairs with a mesh, but leaves those of two distance fields to `CollideSdfs`.
#pragma once

#include "collision/contact_chain.hpp"
#include "geometry/collide_mesh.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

struct CollideMeshes {
    ChainWriter chains;

    static constexpr u32 cpu_grain = 4;

    CAIRN_KERNEL u32 size() const { return chains.pairs.approaching.size(u32(PairKind::Mesh)); }

    CAIRN_KERNEL void operator()(u32 place) const {
        const Colliders& colliders = chains.colliders;
        FreshChain chain = chains.begin(place);
        const Shape a = colliders.records[chain.a].shape;
        const Shape b = colliders.records[chain.b].shape;
        const u32 sdfs =
            select(has_sdf(a, colliders.geometry), 1u, 0u) + select(has_sdf(b, colliders.geometry), 1u, 0u);
        if (sdfs == 2u) {
            chains.pairs.of_sdfs.push(place);
            return;
        }

        MeshManifolds found = {};
        collide_mesh(a, b, chain.placement.b_in_a, colliders.margin, colliders.geometry, found);
        for (u32 part = found.count; part != 0u; --part) {
            const Manifold manifold = found.manifolds[part - 1u];
            const bool doubtful = chains.prepend(chain, part, manifold, found.materials[part - 1u]);
            // Meshes with fields have so many triangles that a sweep would cost more than all else.
            if (doubtful && sdfs == 0u) chains.contacts.doubtful.push(chain.first);
        }
        chains.finish(chain, place, found.count, found.gap);
    }
};

}  // namespace cairn::core
