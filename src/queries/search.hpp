/// The kernel that answers queries of any kind, a thread to each.
///
/// A kind of query is a record with these members:
///     float max_distance, u32 ignore    how far it looks, and a body that it does not see
///     patience                          for `next_collider`: more, the more a test costs
///     moved_by(frame)                   itself, moved by a transform
///     probe(geometry)                   for collision/ordered_walk.hpp
///     test(target, limit, any, geometry)   what it finds on one collider; `limit` may only prune
#pragma once

#include "collision/ordered_walk.hpp"
#include "collision/pairs.hpp"

namespace cairn::core {

/// No query looks farther, so `huge` is out of every query's reach.
constexpr float max_query_distance = 0.01f * huge;

/// A collider as a query meets it.
struct Target {
    Shape shape;
    Quat rotation;
    Vec3 center;  ///< Of its body.
    Vec3 offset;  ///< From there to its own origin.

    /// These keep the precision of a pose that is far from the world's origin.
    CAIRN_INLINE Vec3 from_world(const Vec3& point) const { return rounded(point - center) - offset; }
    CAIRN_INLINE Vec3 to_world(const Vec3& point) const { return center + rounded(offset + point); }
};

/// In world space.
struct Finding {
    float distance;  ///< `huge` if there is none.
    Vec3 point, normal;
    bool inside;
    u32 triangle;
};

CAIRN_INLINE Finding nothing_found() { return {huge, splat(0.0f), splat(0.0f), false, none}; }

struct alignas(16) HitRecord {
    Vec3 point;
    float distance;
    Vec3 normal;
    u32 triangle;
    u32 collider;  ///< `none` for a miss.
    u32 collider_generation;
    u32 body;  ///< With `inside_bit`.
    u32 body_generation;
};

constexpr u32 inside_bit = 1u << 31u;

/// Which colliders the queries of a batch see.
struct Selection {
    CollisionFilter filter;
    Span<u32> bodies;  ///< Sorted.
    u32 body_count;
    bool lists_included;  ///< Otherwise the listed bodies are the excluded ones.
    bool by_mask, by_membership;
    bool triggers;

    CAIRN_INLINE bool lists(u32 body) const {
        u32 low = 0u;
        for (u32 high = body_count; low < high;) {
            const u32 middle = (low + high) / 2u;
            if (bodies[middle] < body) {
                low = middle + 1u;
            } else {
                high = middle;
            }
        }
        return low < body_count && bodies[low] == body;
    }

    CAIRN_INLINE bool admits(const Colliders& colliders, u32 collider, u32 body) const {
        if (!triggers && has(colliders.status[collider], collider_status::trigger)) return false;
        if (by_mask && !accepts(filter, colliders.records[collider].filter)) return false;
        if (by_membership && !accepts(colliders.records[collider].filter, filter)) return false;
        return lists(body) == lists_included;
    }
};

enum class Wanted : u32 { Closest, Any, All };

/// `Closest` writes a hit for each query, and `Any` a word. `All` appends hits, and each one's query as a
/// word. It counts those that do not fit as well.
struct Answers {
    Wanted wanted;
    Span<HitRecord> hits;
    Span<u32> words;
    Span<Atomic> total;
    u32 capacity;
};

/// More than any buffer holds. The count of hits stops here, well before it would wrap.
constexpr u32 countless_hits = 1u << 30u;

/// Without `meshes` it needs fewer registers, and so a GPU runs more threads at once.
template <class Query, bool meshes = true>
struct Search {
    Tree tree;
    Span<BodyPose> poses;
    Span<u32> body_generations;
    Colliders colliders;
    Selection selection;
    Span<Query> queries;
    u32 count;
    Transform frame;
    Answers answers;

    static constexpr u32 cpu_grain = 32;

    CAIRN_KERNEL u32 size() const { return count; }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Query given = queries[i];
        answer(given.moved_by(frame), i);
    }

    CAIRN_INLINE void answer(const Query& query, u32 i) const {
        const auto probe = query.probe(colliders.geometry);
        Finding best = nothing_found();
        u32 winner = none;
        float limit = query.max_distance;
        OrderedWalk walk = start_ordered_walk();
        while (true) {
            const u32 collider = next_collider(tree, walk, probe, max(limit, 0.0f), Query::patience);
            if (collider == none) break;
            if (collider == walk_paused) continue;
            const u32 body = colliders.body[collider];
            if (body == query.ignore || !selection.admits(colliders, collider, body)) continue;

            const Target met = target(collider, body);
            if (!meshes && met.shape.kind == ShapeKind::Mesh) continue;
            const Finding found = query.test(met, limit, answers.wanted == Wanted::Any, colliders.geometry);
            if (!(found.distance < limit || (found.distance == limit && collider < winner))) continue;
            if (answers.wanted == Wanted::All) {
                append(i, record(found, collider));
                continue;
            }
            best = found;
            winner = collider;
            if (answers.wanted == Wanted::Any) break;
            limit = found.distance;
            walk.note_shrunk_limit();
        }
        if (answers.wanted == Wanted::Closest) answers.hits[i] = record(best, winner);
        if (answers.wanted == Wanted::Any) answers.words[i] = u32(winner != none);
    }

    CAIRN_INLINE Target target(u32 collider, u32 body) const {
        const BodyPose pose = poses[body];
        const Collider own = colliders.records[collider];
        return {own.shape, pose.rotation * own.local.rotation, pose.center,
                pose.residual + rotate(pose.rotation, own.local.position)};
    }

    CAIRN_INLINE HitRecord record(const Finding& found, u32 collider) const {
        HitRecord hit = {found.point, found.distance, found.normal, found.triangle, collider, 0u, 0u, 0u};
        if (collider == none) return hit;
        hit.collider_generation = colliders.traits[collider].generation;
        hit.body = colliders.body[collider] | select(found.inside, inside_bit, 0u);
        hit.body_generation = body_generations[colliders.body[collider]];
        return hit;
    }

    CAIRN_INLINE void append(u32 query, const HitRecord& hit) const {
        if (atomic_load(answers.total[0u]) >= countless_hits) return;
        const u32 slot = atomic_add(answers.total[0u], 1u);
        if (slot >= answers.capacity) return;
        answers.hits[slot] = hit;
        answers.words[slot] = query;
    }
};

}  // namespace cairn::core
