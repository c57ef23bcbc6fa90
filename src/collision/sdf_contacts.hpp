/// Computes the manifolds of pairs of distance fields.
#pragma once

#include "collision/contact_chain.hpp"
#include "geometry/collide_sdfs.hpp"
#include "geometry/unearthing.hpp"

namespace cairn::core {

struct CollideSdfs {
    ChainWriter chains;

    using Shared = SdfWork;
    static_assert(sizeof(Shared) <= 16'368, "browsers give a group no more");

    static constexpr u32 cpu_grain = 1;

    CAIRN_KERNEL u32 size() const { return chains.pairs.of_sdfs.size(); }

    CAIRN_KERNEL void operator()(Group group, Shared& work) const {
        const Colliders& colliders = chains.colliders;
        const u32 place = chains.pairs.of_sdfs.at(group.index);
        FreshChain chain = chains.begin(place);
        const SdfPair pair = pair_of(chain);
        const float gap = largest(pair.region.low - pair.region.high) + 2.0f * pair.margin;

        for (u32 k = group.thread; k < sdf_bucket_count; k += group.threads)
            group_store(work.buckets[k], none);
        group_barrier();
        if (gap < pair.margin + length(pair.travel_at(pair.middle())))
            pair.sift(group, work, colliders.geometry);
        group_barrier();
        pair.examine(group, work, colliders.geometry);
        group_barrier();
        if (group.thread != 0u) return;

        // Deep inside, the samples may point all ways.
        const Manifold burial = unearth(pair.mesh_a, colliders.records[chain.b].shape, pair.b_in_a,
                                        pair.rules(), colliders.geometry)
                                    .manifold;
        SdfManifolds found = {};
        found.count = 1u;
        found.manifolds[0] = burial;
        if (burial.count == 0u) pair.choose(work, found);
        for (u32 part = found.count; part != 0u; --part)
            chains.prepend(chain, part, found.manifolds[part - 1u], none);
        chains.finish(chain, place, found.count, /*gap=*/0.0f);
    }

    CAIRN_INLINE SdfPair pair_of(const FreshChain& chain) const {
        const Bodies& bodies = chains.bodies;
        const Colliders& colliders = chains.colliders;
        const PairPlacement placement = chain.placement;
        const Shape a = colliders.records[chain.a].shape;
        const Shape b = colliders.records[chain.b].shape;
        const MeshLayout mesh_a = mesh_layout(a, colliders.geometry);
        const MeshLayout mesh_b = mesh_layout(b, colliders.geometry);

        const Spatial<float> va = bodies.velocity(colliders.body[chain.a]);
        const Spatial<float> vb = bodies.velocity(colliders.body[chain.b]);
        const Vec3 arm_a = placement.offset_a + rotate(placement.rotation_a, placement.b_in_a.position);
        const Vec3 velocity =
            (vb.linear + cross(vb.angular, placement.offset_b)) - (va.linear + cross(va.angular, arm_a));
        const float dt = bodies.counters.step_length();

        const Aabb extent = mesh_extent(mesh_a, colliders.geometry);
        const Aabb bounds = shape_bounds(b, placement.b_in_a, colliders.geometry);
        return {mesh_a,
                mesh_b,
                mesh_a.sdf(colliders.geometry),
                mesh_b.sdf(colliders.geometry),
                placement.b_in_a,
                dt * unrotate(placement.rotation_a, velocity),
                dt * unrotate(placement.rotation_a, vb.angular - va.angular),
                inflate({max(extent.low, bounds.low), min(extent.high, bounds.high)}, colliders.margin),
                colliders.margin,
                tie_tolerance(colliders.margin, b.reach),
                manifold_tolerance(a, b, colliders.margin)};
    }
};

}  // namespace cairn::core
