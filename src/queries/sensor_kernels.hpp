/// Casts the same rays in each world of an ensemble, from where a body is in that world.
#pragma once

#include "queries/ray_query.hpp"

namespace cairn::core {

/// The bits of each world's frame for the rays: a rotation, which is zero if there is none, and a position.
struct SensorFrames {
    Span<u32> number;
    Span<u32> words;

    static constexpr u32 each = 7;

    CAIRN_INLINE float get(u32 k) const { return float_of(words[each * number[0u] + k]); }
    CAIRN_INLINE void set(u32 k, float value) const { words[each * number[0u] + k] = bits_of(value); }
};

/// Apart from the search, which has no binding to spare.
struct PlaceSensor {
    Bodies bodies;
    u32 carrier, generation;
    SensorFrames frames;

    CAIRN_KERNEL u32 size() const { return 1u; }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        Transform frame = {{0.0f, 0.0f, 0.0f, 0.0f}, splat(0.0f)};
        if (carrier < bodies.counters.get(counter::body_slots) &&
            has(bodies.flags(carrier), body_flag::exists) && bodies.generations[carrier] == generation) {
            const BodyPose pose = bodies.poses[carrier];
            frame = {pose.rotation, origin_of(pose, bodies.properties[carrier].local_center)};
        }
        frames.set(0u, frame.rotation.x);
        frames.set(1u, frame.rotation.y);
        frames.set(2u, frame.rotation.z);
        frames.set(3u, frame.rotation.w);
        frames.set(4u, frame.position.x);
        frames.set(5u, frame.position.y);
        frames.set(6u, frame.position.z);
    }
};

struct CastSensor {
    Search<RayQuery> search;
    SensorFrames frames;
    Span<u32> ranges;  ///< The bits of each ray's distance for a miss.
    Span<u32> distances;

    static constexpr u32 cpu_grain = 32;

    CAIRN_KERNEL u32 size() const { return search.count; }

    CAIRN_KERNEL void operator()(u32 ray) const {
        const Transform frame = {{frames.get(0u), frames.get(1u), frames.get(2u), frames.get(3u)},
                                 {frames.get(4u), frames.get(5u), frames.get(6u)}};
        const Quat q = frame.rotation;
        const u32 place = frames.number[0u] * search.count + ray;
        search.answers.hits[place].collider = none;
        if (largest(abs(Vec3{q.x, q.y, q.z})) + abs(q.w) > 0.0f) {
            const RayQuery given = search.queries[ray];
            search.answer(given.moved_by(frame), place);
        }
        const bool missed = search.answers.hits[place].collider == none;
        distances[place] = missed ? ranges[ray] : bits_of(search.answers.hits[place].distance);
    }
};

}  // namespace cairn::core
