/// The stage in which bodies break. It may not be added to a world that has never had a breakable one: in a
/// browser, its code may not have been loaded.
#pragma once

#include "device/pass.hpp"
#include "state/state.hpp"
#include "world/body_actions.hpp"
#include "world/pose_history.hpp"

namespace cairn::core {

/// How a body would end the step, if it touched nothing.
struct alignas(16) FreeMotion {
    Vec3 velocity;
    float inverse_mass;
    Vec3 spin;  ///< In its own axes, so that it keeps its energy however a blow turns it.
    float unused;
};

/// Its atomics are zero between steps.
struct BlowScratch {
    Span<Atomic> sums;  ///< Of the impulses on each breakable body.
    List struck;        ///< Those whose sum is above zero.
    /// Each body's list of the ends of contacts that repay it.
    Span<Atomic> first_end;
    Span<u32> next_end;
    List repaid;                    ///< The bodies that have one.
    Span<FreeMotion> free_motions;  ///< Of each awake body.
};

/// Comes before anything changes a velocity.
void foresee_blows(Pass& pass, const State& state, Span<StepParameters> parameters,
                   const BlowScratch& scratch);

/// Comes once the bodies have moved. It changes them as edits do, and must be followed as those are.
void break_bodies(Pass& pass, const State& state, const BodyActions& act, const BlowScratch& scratch,
                  const PoseHistory& history);

}  // namespace cairn::core
