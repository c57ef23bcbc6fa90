/// The start and the end of a step: which deformables are awake, and which bodies are near them.
///
/// A deformable is *restless* until all its particles have been slow for a while, and keeps the bodies and
/// deformables near it awake. It sleeps once it is not, and nothing near it is awake. It then looks about it
/// in each step, and wakes if anything is, or if what it sees has changed.
#pragma once

#include "deformable/begin.hpp"
#include "deformable/contact/pokes.hpp"
#include "state/features.hpp"

namespace cairn::core {

/// Floats in the order of their values. Zero comes before them all.
CAIRN_INLINE u32 rank_of_float(float x) {
    return (bits_of(x) >> 31u) != 0u ? ~bits_of(x) : bits_of(x) | 0x80000000u;
}
CAIRN_INLINE float float_of_rank(u32 rank) {
    return float_of((rank >> 31u) != 0u ? rank & 0x7fffffffu : ~rank);
}

CAIRN_INLINE u32 stir_in(u32 signature, const Vec3& v) {
    u32 stirred = signature;
    for (u32 k = 0; k < 3u; ++k) {
        const u32 bits = bits_of(component(v, k));
        stirred = scramble(stirred + ((bits << 1u) == 0u ? 0u : bits));
    }
    return stirred;
}

struct Surveyor {
    Matter matter;
    Bodies bodies;
    Proxies proxies;
    Span<StepParameters> parameters;
    Span<Atomic> surveys;

    CAIRN_INLINE Atomic& word(u32 id, u32 k) const { return surveys[id * survey_word::count + k]; }
    CAIRN_INLINE u32 take(u32 id, u32 k) const { return atomic_exchange(word(id, k), 0u); }
    CAIRN_INLINE u32 deformables() const { return bodies.counters.unless_halted(matter.all.capacity); }
    CAIRN_INLINE u32 blocks() const { return bodies.counters.unless_halted(matter.all.block_capacity); }

    /// Until `DecideSleep` has set the timing.
    CAIRN_INLINE Timing early_timing() const { return timing_of(parameters[0u], 1u); }
    CAIRN_INLINE float travel_of(u32 body) const { return proxies.travel_of(bodies, body); }

    CAIRN_INLINE u32 signature_of(u32 body, u32 seed) const {
        return stir_in(stir_in(seed + bodies.generations[body], bodies.poses[body].center),
                       axis_of(bodies.poses[body].rotation));
    }
};

struct BlockExtent {
    Aabb box;
    float top_speed;
};

/// Of a block's points.
CAIRN_INLINE BlockExtent extent_of_block(const Matter& matter, u32 block, u32 id) {
    const u32 first = block * block_particles;
    const u32 end = min(first + block_particles, matter.first_particle(id) + matter.build(id).mesh.points);
    Aabb box = empty_box();
    float squared = 0.0f;
    for (u32 particle = first; particle < end; ++particle) {
        box = merge(box, {matter.position(particle), matter.position(particle)});
        squared = max(squared, length_squared(matter.speed(particle).xyz));
    }
    return {inflate(box, matter.build(id).radius), sqrt(squared)};
}

struct MeasureBlocks {
    Surveyor survey;
    float sleep_speed;

    CAIRN_KERNEL u32 size() const { return survey.blocks(); }

    CAIRN_KERNEL void operator()(u32 block) const {
        const Matter& matter = survey.matter;
        const u32 id = matter.owner(block);
        if (id == none) return;
        for (u32 held = settled(matter.all.held[block]); held != 0u; held &= held - 1u) {
            const Hold hold = matter.all.holds[block * block_particles + lowest_bit(held)];
            if (!is_in_force(hold, survey.bodies)) continue;
            if (survey.bodies.is_awake(hold.body)) atomic_store(survey.word(id, survey_word::disturbed), 1u);
            atomic_add(survey.word(id, survey_word::signature), survey.signature_of(hold.body, hold.body));
        }
        if (matter.is_asleep(id)) return;

        const BlockExtent extent = extent_of_block(matter, block, id);
        const Aabb swept = inflate(extent.box, travel_at(extent.top_speed, survey.early_timing()));
        if (extent.top_speed > sleep_speed) atomic_store(survey.word(id, survey_word::moving), 1u);
        for (u32 k = 0; k < 3u; ++k) {
            atomic_max(survey.word(id, survey_word::bounds + k), rank_of_float(-component(swept.low, k)));
            atomic_max(survey.word(id, survey_word::bounds + 3u + k),
                       rank_of_float(component(swept.high, k)));
        }
    }
};

struct RunSleepTimers {
    Surveyor survey;
    List restless;

    CAIRN_KERNEL u32 size() const { return survey.deformables(); }

    CAIRN_KERNEL void operator()(u32 id) const {
        const Matter& matter = survey.matter;
        if (matter.build(id).form == Form::None) return;
        atomic_max(matter.clock.tallies.words[tally::substeps], matter.build(id).substeps);
        if (has(matter.build(id).flags, deformable_flag::guarded))
            matter.clock.tallies.raise(tally::any_guarded);
        if (matter.is_asleep(id)) return;

        const bool may_sleep = has(survey.parameters[0u].features, feature::sleep) &&
                               has(matter.build(id).flags, deformable_flag::may_sleep);
        const bool moving = survey.take(id, survey_word::moving) != 0u;
        DeformableMemory& memory = matter.memory(id);
        memory.bounds = {-corner(id, survey_word::bounds), corner(id, survey_word::bounds + 3u)};
        memory.rest_time =
            moving || !may_sleep ? 0.0f : min(memory.rest_time + survey.parameters[0u].dt, time_to_sleep);
        if (memory.rest_time < time_to_sleep) restless.push(id);
    }

    CAIRN_INLINE Vec3 corner(u32 id, u32 first) const {
        return {float_of_rank(survey.take(id, first)), float_of_rank(survey.take(id, first + 1u)),
                float_of_rank(survey.take(id, first + 2u))};
    }
};

/// Also sets the timing, and lists the patches of those that are awake.
struct DecideSleep {
    Surveyor survey;
    Tree tree;
    Colliders colliders;
    List restless, patches;
    u32 rigid_substeps;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return survey.deformables(); }

    CAIRN_KERNEL void operator()(u32 id) const {
        const Matter& matter = survey.matter;
        if (id == 0u) set_timing();
        if (matter.build(id).form == Form::None) return;
        bool disturbed = survey.take(id, survey_word::disturbed) != 0u;
        u32 signature = survey.take(id, survey_word::signature);

        DeformableMemory& memory = matter.memory(id);
        disturbed = disturbed || memory.rest_time < time_to_sleep || is_near_restless(id) ||
                    is_near_awake(id, signature);
        signature |= 1u;
        const bool was_asleep = memory.asleep != 0u;
        const bool sleeps =
            !disturbed && !(was_asleep && memory.signature != 0u && memory.signature != signature);
        if (was_asleep && !sleeps) memory.rest_time = 0.0f;
        memory.asleep = u32(sleeps);
        memory.signature = sleeps ? signature : 0u;
        atomic_store(survey.word(id, survey_word::settling), u32(sleeps && !was_asleep));
        atomic_store(survey.word(id, survey_word::sociable), u32(is_sociable(id, sleeps)));
        if (sleeps) return;

        const u32 count = matter.build(id).mesh.patches;
        const u32 first = patches.counters.add(patches.length, count);
        for (u32 k = 0; k < count; ++k) patches.items[first + k] = matter.build(id).first_block + k;
    }

    CAIRN_INLINE void set_timing() const {
        const u32 parts =
            max(divide_up(survey.matter.clock.tallies.get(tally::substeps), rigid_substeps), 1u);
        survey.matter.clock.start(survey.parameters[0u], parts);
    }

    /// Whether its faces may meet any. No guess will do for a guard, and a sleeper does not look.
    CAIRN_INLINE bool is_sociable(u32 id, bool sleeps) const {
        const Matter& matter = survey.matter;
        if (sleeps || matter.clock.tallies.get(tally::any_guarded) != 0u) return true;
        const Aabb bounds =
            inflate(matter.memory(id).bounds, survey.matter.clock.top_travel() + colliders.margin);
        for (u32 other = 0; other < matter.all.capacity; ++other) {
            if (matter.build(other).form != Form::None && overlaps(bounds, matter.memory(other).bounds) &&
                may_touch(matter, id, other))
                return true;
        }
        return false;
    }

    CAIRN_INLINE bool is_near_restless(u32 id) const {
        const Matter& matter = survey.matter;
        for (u32 k = 0; k < restless.size(); ++k) {
            const u32 other = restless.at(k);
            if (overlaps(matter.memory(id).bounds, matter.memory(other).bounds) &&
                may_touch(matter, id, other))
                return true;
        }
        return false;
    }

    /// If not, it has added what is near to the signature.
    CAIRN_INLINE bool is_near_awake(u32 id, u32& signature) const {
        const Aabb bounds = survey.matter.memory(id).bounds;
        TreeWalk walk = start_walk(tree, inflate(bounds, survey.matter.clock.top_travel()));
        while (true) {
            const u32 collider = next_collider(tree, walk);
            if (collider == none) return false;
            const u32 body = colliders.body[collider];
            if (!is_solid_to(survey.matter.build(id).filter, colliders, collider) ||
                !overlaps(inflate(bounds, survey.travel_of(body)), colliders.boxes[collider].now))
                continue;
            if (survey.bodies.is_awake(body)) return true;
            const Collider& record = colliders.records[collider];
            const u32 seen = stir_in(stir_in(survey.signature_of(body, collider), record.local.position),
                                     axis_of(record.local.rotation));
            signature +=
                stir_in(seen + bits_of(record.surface.friction), colliders.traits[collider].surface_velocity);
        }
    }
};

struct FaceExtent {
    Aabb box;
    float width;  ///< Of the widest.
};

/// Lists the awake blocks and the bodies near them, and stops the particles that fall asleep.
struct ListBlocks {
    Surveyor survey;
    Tree tree;
    Colliders colliders;
    Span<u32> outlooks;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return survey.blocks(); }

    CAIRN_KERNEL void operator()(u32 block) const {
        const Matter& matter = survey.matter;
        const u32 id = matter.owner(block);
        if (id == none) return;
        if (settled(survey.word(id, survey_word::settling)) != 0u) {
            for (u32 k = 0; k < block_particles; ++k) matter.speed(block * block_particles + k) = {};
        }
        if (matter.is_asleep(id)) return;

        matter.blocks.push(block);
        for (u32 held = settled(matter.all.held[block]); held != 0u; held &= held - 1u) {
            const Hold hold = matter.all.holds[block * block_particles + lowest_bit(held)];
            if (!is_in_force(hold, survey.bodies)) continue;
            survey.proxies.list(hold.body);
            keep_awake(hold.body, id);
        }
        outlooks[block] = look_about(block, id);
        if (has(outlooks[block], may_poke)) matter.clock.tallies.raise(tally::any_poke);
    }

    /// What a fast body strikes may be thrown at anything as far away, so all that is listed.
    CAIRN_INLINE u32 look_about(u32 block, u32 id) const {
        const Matter& matter = survey.matter;
        const BlockExtent extent = extent_of_block(matter, block, id);
        const FaceExtent faces = extent_of_faces(block, id);
        const Aabb swept =
            inflate(merge(extent.box, faces.box), travel_at(extent.top_speed, matter.clock.timing()));
        const float depth = poke_depth(matter.build(id).radius, matter.build(id).form == Form::Rope);
        TreeWalk walk =
            start_walk(tree, inflate(swept, survey.matter.clock.top_travel() + 2.0f * colliders.margin));
        float outlook = 0.0f;
        u32 pokes = 0;
        while (true) {
            const u32 collider = next_collider(tree, walk);
            if (collider == none) return (bits_of(outlook) & ~may_poke) | pokes;
            if (!is_solid_to(matter.build(id).filter, colliders, collider)) continue;
            const u32 body = colliders.body[collider];
            const float travel = survey.travel_of(body);
            const bool may_meet = overlaps(inflate(swept, travel), colliders.boxes[collider].now);
            survey.proxies.list(body);
            if (may_meet) keep_awake(body, id);
            outlook = max(outlook, colliders.margin + (may_meet ? travel : 0.0f));

            const Collider& record = colliders.records[collider];
            const Transform place =
                Transform{survey.bodies.poses[body].rotation, survey.bodies.poses[body].center} *
                record.local;
            if (!is_too_flat(record.shape, inverse(place) * (0.5f * (swept.low + swept.high)),
                             0.5f * length(swept.high - swept.low) + travel, faces.width, depth))
                pokes = may_poke;
        }
    }

    /// Of the faces whose first corners are in the block.
    CAIRN_INLINE FaceExtent extent_of_faces(u32 block, u32 id) const {
        const Matter& matter = survey.matter;
        const MeshView mesh = matter.mesh(id);
        const GeometryCell faces = mesh.cell(mesh.tables.blocks_at + block - matter.build(id).first_block);
        Aabb box = empty_box();
        float squared = 0.0f;
        for (u32 face = faces.x; face < faces.y; ++face) {
            if (matter.all.torn[matter.first_face(id) + face] != 0u) continue;
            const Mat3 at = positions_of(matter, corners_of(matter, {id, face}));
            box = merge(box, bounds_of(at));
            squared = max(squared, largest({length_squared(at.y - at.x), length_squared(at.z - at.y),
                                            length_squared(at.x - at.z)}));
        }
        return {inflate(box, matter.build(id).radius), sqrt(squared)};
    }

    CAIRN_INLINE void keep_awake(u32 body, u32 id) const {
        const float rest_time = survey.matter.memory(id).rest_time;
        if (rest_time >= time_to_sleep || !survey.bodies.is_dynamic(body)) return;
        survey.bodies.request_wake(body);
        atomic_min(survey.bodies.rest_time[body], bits_of(rest_time));
    }
};

/// After the last substep.
struct BreakRopes {
    Surveyor survey;

    CAIRN_KERNEL u32 size() const { return survey.deformables(); }

    CAIRN_KERNEL void operator()(u32 id) const {
        const u32 bid = survey.take(id, survey_word::weakest);
        if (bid != 0u)
            survey.matter.all.torn[survey.matter.first_face(id) + (bid & ((1u << bid_shift) - 1u))] = 1u;
    }
};

}  // namespace cairn::core
