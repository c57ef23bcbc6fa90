/// Marks the cells that bodies cover, as the step begins.
#pragma once

#include "continuum/wind/flow.hpp"
#include "deformable/contact/surfaces.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

/// A smaller body leaves the air as it is, and feels it by a law of drag.
CAIRN_INLINE bool is_resolved(float reach, const WindRecord& wind) { return reach >= wind.cell; }

struct CoverCells {
    Lattice lattice;
    WindScratch scratch;
    Bodies bodies;
    Tree tree;
    Colliders colliders;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return bodies.counters.unless_halted(lattice.wind().cells); }

    CAIRN_KERNEL void operator()(u32 cell) const {
        const Vec3 point = lattice.center_of(cell);
        TreeWalk walk = start_walk(tree, inflate({point, point}, 1.5f * lattice.wind().cell));
        u32 cover = 0;
        while (true) {
            const u32 collider = next_collider(tree, walk);
            if (collider == none) break;
            const u32 body = colliders.body[collider];
            if (!is_solid_to(lattice.wind().filter, colliders, collider) ||
                !is_resolved(reach_of(collider, body), lattice.wind()))
                continue;
            const float raised = cover_steps * filled_by(collider, body, point) + 0.5f;
            const u32 steps = u32(raised);
            if (steps != 0u) cover = max(cover, steps << cover_shift | body);
        }
        scratch.covers[cell] = cover;
        if (cover != 0u) store_vector(scratch.pushes, 3u * cell, splat(0.0f));
    }

    /// A static body's own reach never shrinks, and so depends on its past.
    CAIRN_INLINE float reach_of(u32 collider, u32 body) const {
        const bool moves = (bodies.flags(body) & (body_flag::dynamic | body_flag::kinematic)) != 0u;
        return moves ? bodies.properties[body].reach : colliders.records[collider].shape.reach;
    }

    /// What is thinner than two cells is thickened to that, or air would pass through it.
    CAIRN_INLINE float filled_by(u32 collider, u32 body, const Vec3& point) const {
        const float cell = lattice.wind().cell;
        const Shape shape = colliders.records[collider].shape;
        const Transform place = Transform{bodies.poses[body].rotation, bodies.poses[body].center} *
                                colliders.records[collider].local;
        const Clearance clearance =
            next_on_shape(shape, inverse(place) * point, 1.5f * cell, no_cover(), 0.0f, colliders.geometry)
                .clearance;
        const bool is_sheet = shape.kind == ShapeKind::Mesh
                                  ? mesh_layout(shape, colliders.geometry).form == MeshForm::Open
                                  : shape.kind == ShapeKind::Plane && !is_half_space(shape);
        const float padding = max(cell - (is_sheet ? 0.0f : shape.inner_radius), 0.0f);
        return clamp(0.5f - (clearance.distance - padding) / cell, 0.0f, 1.0f);
    }
};

}  // namespace cairn::core
