/// Where two meshes with distance fields touch. A group of threads works on each pair:
///
/// 1. `sift` tries the samples of each surface in the other's field. Those that come near fall into buckets,
///    by place and normal, and each bucket keeps its nearest.
/// 2. `examine` works out the contact of each bucket's sample, on the other's own triangles.
/// 3. `choose` makes manifolds of those that the ones before them guard least.
///
/// No normal is bent to share a manifold, as it is among triangles: that would jam a screw in its thread.
#pragma once

#include "geometry/bounds.hpp"
#include "geometry/mesh_manifolds.hpp"
#include "geometry/triangle_distance.hpp"
#include "geometry/triangle_walk.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

constexpr u32 max_sdf_manifolds = 12;
/// Normals within about a third of a degree share a manifold.
constexpr float sdf_merge_cosine = 0.99998f;
constexpr u32 sdf_buckets_across = 4;
constexpr u32 sdf_bucket_count = 6 * sdf_buckets_across * sdf_buckets_across * sdf_buckets_across;
/// A bucket's key is a rank, and then a sample's name: its number, and a bit for which shape has it.
constexpr u32 sdf_name_bits = sdf_sample_bits + 1;

struct SdfTouch {
    Vec3 position;  ///< On A's surface.
    Vec3 normal;
    float separation;
    float need;  ///< In `choose`: how deep it might sink, if only the manifolds so far held.
    u32 name;
};

struct SdfWork {
    GroupCounter buckets[sdf_bucket_count];
    SdfTouch touches[sdf_bucket_count];
};

struct SdfManifolds {
    u32 count;
    Manifold manifolds[max_sdf_manifolds];
};

/// Near an edge a field's normals are off by degrees, which would rattle a screw, so this asks the nearest
/// triangle. If that contradicts the field, it lies inside the solid or on a part too thin to count.
CAIRN_INLINE Clearance sharpened(const Clearance& rough, const MeshLayout& mesh, const Vec3& point,
                                 float cell, Geometry geometry) {
    Clearance best = rough;
    if (abs(rough.distance) > 2.0f * cell) return best;
    float least = abs(rough.distance) + cell;
    const Vec3 foot = point - rough.distance * rough.normal;
    TriangleWalk walk = start_triangle_walk(mesh, inflate({foot, foot}, cell), geometry);
    while (next_triangle(walk, geometry)) {
        const Triangle t = seen_from(walk.triangle, point);
        const Vec3 front =
            normalize_or(triangle_normal(walk.triangle.a, walk.triangle.b, walk.triangle.c), rough.normal);
        Clearance exact = {-dot(front, t.a), front};
        if (abs(exact.distance) >= least) continue;
        if (smallest(weights_along(front, t.a, t.b, t.c)) < 0.0f) {
            const Vec3 away = -nearest_on_outline(t);
            const float side = sign_of(dot(away, rough.normal));
            exact = {side * length(away),
                     select(length(away) > 2e-3f * cell, side * normalize_or(away, front), front)};
        }
        if (abs(exact.distance) >= least) continue;
        least = abs(exact.distance);
        best = exact;
    }
    return dot(best.normal, rough.normal) > 0.3f ? best : rough;
}

/// All is in A's frame.
struct SdfPair {
    MeshLayout mesh_a, mesh_b;
    Sdf a, b;
    Transform b_in_a;
    Vec3 shift, turn;  ///< How B's origin would move in this step, and how B would turn.
    Aabb region;       ///< Where both may be.
    float margin, tolerance;
    float slide;  ///< How far they move before their manifolds are made again.

    CAIRN_INLINE Vec3 middle() const { return 0.5f * (region.low + region.high); }
    CAIRN_INLINE float radius() const { return 0.5f * length(region.high - region.low); }

    CAIRN_INLINE Gathering rules() const {
        return {margin, tolerance, 0.0f, 0.0f, splat(0.0f), sdf_merge_cosine, 0u};
    }

    /// How B would move at a point during the step.
    CAIRN_INLINE Vec3 travel_at(const Vec3& point) const {
        return shift + cross(turn, point - b_in_a.position);
    }

    /// The least that the separation would be during the step.
    CAIRN_INLINE float foreseen(const SdfTouch& touch) const {
        return touch.separation + min(dot(touch.normal, travel_at(touch.position)), 0.0f);
    }

    /// A separation of `huge` marks a sample that faces away from the other shape, or stays clear of it.
    template <bool exact>
    CAIRN_INLINE SdfTouch touch_of(u32 name, Geometry geometry) const {
        const bool of_b = (name & 1u) != 0u;
        const Transform pose = of_b ? b_in_a : inverse(b_in_a);
        const Sdf other = of_b ? a : b;
        const SurfaceSample sample = (of_b ? b : a).sample(name >> 1u, geometry);
        const Vec3 point = pose * sample.position;
        Clearance near = other.clearance(point, geometry);
        if constexpr (exact)
            near = sharpened(near, of_b ? mesh_a : mesh_b, point, other.spacing * largest(other.scale),
                             geometry);
        SdfTouch touch = {select(of_b, point - near.distance * near.normal, sample.position),
                          select(of_b, near.normal, -rotate(b_in_a.rotation, near.normal)), near.distance,
                          huge, name};
        bool counts = -dot(near.normal, rotate(pose.rotation, sample.axis)) >= sample.cosine;
        if (counts && near.distance >= margin) {
            // The tangent plane may lie in the way of a sample that passes by, so it must get there too.
            const Vec3 travel =
                select(of_b, travel_at(point), -rotate(pose.rotation, travel_at(sample.position)));
            const float closing = -dot(near.normal, travel);
            counts = closing > near.distance &&
                     other.clearance(point + (near.distance / closing) * travel, geometry).distance <
                         0.25f * margin;
        }
        touch.separation = select(counts, near.distance, huge);
        return touch;
    }

    CAIRN_INLINE bool may_touch(u32 cluster, bool of_b, Geometry geometry) const {
        const Sdf own = of_b ? b : a;
        const Sdf other = of_b ? a : b;
        const GeometryCell ball = geometry[own.cluster_cell(cluster)];
        const Vec3 own_center = own.scale * cell_vector(ball);
        const Vec3 center = (of_b ? b_in_a : inverse(b_in_a)) * own_center;
        const float range = max(margin, length(travel_at(select(of_b, center, own_center)))) +
                            largest(own.scale) * float_of(ball.w);
        const float distance = other.unscaled_clearance(other.shrink * center, geometry).distance;
        return smallest(other.scale) * (distance - other.spacing) < range;
    }

    CAIRN_INLINE u32 bucket_of(const SdfTouch& touch) const {
        const Vec3 place = float(sdf_buckets_across) *
                           (reciprocal(region.high - region.low) * (touch.position - region.low));
        const Vec3 cell = max(min(place, splat(float(sdf_buckets_across - 1u))), splat(0.0f));
        const u32 axis = leading_axis(abs(touch.normal), 0.0f);
        const u32 side = 2u * axis + select(component(touch.normal, axis) < 0.0f, 0u, 1u);
        return ((side * sdf_buckets_across + u32(cell.z)) * sdf_buckets_across + u32(cell.y)) *
                   sdf_buckets_across +
               u32(cell.x);
    }

    /// Of points that are equally near, the outermost ranks first, so that a face rests on its corners.
    CAIRN_INLINE u32 key_of(const SdfTouch& touch) const {
        const float gap = foreseen(touch) - tolerance * length(touch.position - middle()) / radius();
        const float rank = 0.5f + 0.5f * gap / (abs(gap) + 0.25f * margin);
        return u32(rank * float((none >> sdf_name_bits) - 1u)) << sdf_name_bits | touch.name;
    }

    CAIRN_KERNEL void sift(const Group& group, SdfWork& work, Geometry geometry) const {
        for (u32 item = group.thread; item < a.cluster_count + b.cluster_count; item += group.threads) {
            const bool of_b = item >= a.cluster_count;
            const u32 cluster = select(of_b, item - a.cluster_count, item);
            if (!may_touch(cluster, of_b, geometry)) continue;
            for (u32 k = 0u; k < sdf_cluster_size; ++k) {
                const SdfTouch touch =
                    touch_of<false>(2u * (cluster * sdf_cluster_size + k) + select(of_b, 1u, 0u), geometry);
                if (touch.separation < huge) group_min(work.buckets[bucket_of(touch)], key_of(touch));
            }
        }
    }

    CAIRN_KERNEL void examine(const Group& group, SdfWork& work, Geometry geometry) const {
        for (u32 bucket = group.thread; bucket < sdf_bucket_count; bucket += group.threads) {
            const u32 key = group_load(work.buckets[bucket]);
            if (key != none) work.touches[bucket] = touch_of<true>(key & ~(none << sdf_name_bits), geometry);
        }
    }

    /// With the wrenches w = (n, r × n / R), a twist of size δ lets a point sink below one that is held by
    ///
    ///     δ |w - w_held| - (s - s_held).
    ///
    /// Such points come first. Moving straight apart wears no manifold out, so after them come those that
    /// oppose the held one within the margin.
    CAIRN_INLINE float need_beside(const SdfTouch& touch, const SdfTouch& held) const {
        const Vec3 moment =
            cross(touch.position - middle(), touch.normal) - cross(held.position - middle(), held.normal);
        const float tilt = length_squared(touch.normal - held.normal);
        const float sink = slide * sqrt(tilt + length_squared(moment) / (radius() * radius())) -
                           (foreseen(touch) - foreseen(held));
        return sink + select(sink > 0.0f, margin, 0.25f * margin * tilt);
    }

    /// For one thread.
    CAIRN_KERNEL void choose(SdfWork& work, SdfManifolds& out) const {
        u32 left = 0u;
        u32 next = none;
        for (u32 bucket = 0u; bucket < sdf_bucket_count; ++bucket) {
            if (group_load(work.buckets[bucket]) == none || work.touches[bucket].separation == huge) continue;
            work.touches[left] = work.touches[bucket];
            if (next == none || foreseen(work.touches[left]) < foreseen(work.touches[next])) next = left;
            ++left;
        }

        for (out.count = 0u; next != none && out.count < max_sdf_manifolds; ++out.count) {
            const SdfTouch held = work.touches[next];
            Manifold manifold = contact_along(held.normal, held.separation);
            float greatest = 0.0f;
            u32 kept = 0u;
            next = none;
            for (u32 i = 0u; i < left; ++i) {
                SdfTouch touch = work.touches[i];
                if (dot(touch.normal, held.normal) > sdf_merge_cosine) {
                    admit_point(manifold, {touch.position, touch.separation, touch.name}, rules());
                    continue;
                }
                touch.need = min(touch.need, need_beside(touch, held));
                next = select(touch.need > greatest, kept, next);
                greatest = max(greatest, touch.need);
                work.touches[kept] = touch;
                ++kept;
            }
            left = kept;
            out.manifolds[out.count] = manifold;
        }
    }
};

}  // namespace cairn::core
