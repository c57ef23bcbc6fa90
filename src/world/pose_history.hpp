/// What a world that publishes remembers of its last step, for a renderer to interpolate.
#pragma once

#include "state/bodies.hpp"

namespace cairn::core {

/// The start counts only while the body is still where the step left it. So nothing that creates or moves a
/// body between steps needs to know of the history, and zeros are a history of no step.
struct alignas(16) LastStep {
    BodyPose start;
    Quat end_rotation;
    Vec3 end_center;
    u32 generation;
};

CAIRN_INLINE bool lies_at(const BodyPose& pose, const Quat& rotation, const Vec3& center) {
    const Quat q = pose.rotation;
    return q.x == rotation.x && q.y == rotation.y && q.z == rotation.z && q.w == rotation.w &&
           pose.center.x == center.x && pose.center.y == center.y && pose.center.z == center.z;
}

struct PoseHistory {
    Span<LastStep> steps;
    u32 bodies;  ///< Zero until the world first publishes.

    /// Whether it was the last step that brought the body here from somewhere else.
    CAIRN_INLINE bool has_moved(u32 body, u32 generation, const BodyPose& now) const {
        const LastStep step = steps[body];
        return step.generation == generation && lies_at(now, step.end_rotation, step.end_center) &&
               !lies_at(now, step.start.rotation, step.start.center);
    }
};

struct NoteStartPoses {
    Bodies bodies;
    PoseHistory history;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return bodies.counters.size(counter::body_slots); }
    CAIRN_KERNEL void operator()(u32 body) const { history.steps[body].start = bodies.poses[body]; }
};

struct NoteEndPoses {
    Bodies bodies;
    PoseHistory history;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return bodies.counters.size(counter::body_slots); }

    CAIRN_KERNEL void operator()(u32 body) const {
        history.steps[body].end_rotation = bodies.poses[body].rotation;
        history.steps[body].end_center = bodies.poses[body].center;
        history.steps[body].generation = bodies.generations[body];
    }
};

}  // namespace cairn::core
