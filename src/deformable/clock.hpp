/// The time of whatever takes smaller steps than the bodies do.
#pragma once

#include "deformable/records.hpp"
#include "state/step_parameters.hpp"

namespace cairn::core {

/// Each substep of the bodies is cut into *parts*.
struct Timing {
    float part, dt;
    Vec3 gravity;
    float push_out_speed, max_speed;
};

CAIRN_INLINE Timing timing_of(const StepParameters& step, u32 parts) {
    return {step.substep / float(parts), step.dt, step.gravity, step.push_out_speed, step.max_speed};
}

/// How far something may go in the step. It is generous, since the step may speed it up.
CAIRN_INLINE float travel_at(float speed, const Timing& timing) {
    return timing.dt * min(1.5f * speed + timing.dt * length(timing.gravity), timing.max_speed);
}

struct PartClock {
    Counters tallies;

    CAIRN_INLINE u32 parts() const { return tallies.get(tally::parts); }
    /// A world of an ensemble may take fewer parts than are dispatched.
    CAIRN_INLINE u32 in_part(u32 part, u32 size) const { return part < parts() ? size : 0u; }

    CAIRN_INLINE float timing_word(u32 k) const { return float_of(tallies.get(tally::timing + k)); }
    CAIRN_INLINE float part_length() const { return timing_word(0u); }
    CAIRN_INLINE float substep_length() const { return float(parts()) * part_length(); }
    CAIRN_INLINE Timing timing() const {
        return {timing_word(0u),
                timing_word(1u),
                {timing_word(2u), timing_word(3u), timing_word(4u)},
                timing_word(5u),
                timing_word(6u)};
    }
    CAIRN_INLINE float top_travel() const { return float_of(tallies.get(tally::top_travel)); }

    CAIRN_INLINE void start(const StepParameters& step, u32 count) const {
        const Timing t = timing_of(step, count);
        tallies.set(tally::parts, count);
        const float words[7] = {t.part,           t.dt,       t.gravity.x, t.gravity.y, t.gravity.z,
                                t.push_out_speed, t.max_speed};
        for (u32 k = 0; k < 7u; ++k) tallies.set(tally::timing + k, bits_of(words[k]));
    }
};

}  // namespace cairn::core
