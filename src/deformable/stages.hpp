/// The stages of a step that move soft bodies, cloth and rope.
#pragma once

#include "collision/tree.hpp"
#include "deformable/scratch.hpp"
#include "dynamics/stages.hpp"

namespace cairn::core {

/// What a world's deformables need of a step. To have more changes no result.
struct DeformablePlan {
    u32 substeps = 0;      ///< Zero if it has none.
    u32 phases = 0;        ///< See cooking/patches.hpp.
    bool mutual = false;   ///< They may touch each other, or themselves.
    bool guarded = false;  ///< One is penetration-free.
    float heat_rate = 0;   ///< As in `FiberBuild`. Zero if none has fibres.

    void include(const DeformablePlan& other) {
        *this = {max(substeps, other.substeps), max(phases, other.phases), mutual || other.mutual,
                 guarded || other.guarded, max(heat_rate, other.heat_rate)};
    }

    friend bool operator==(const DeformablePlan&, const DeformablePlan&) = default;
};

struct DeformableStages {
    Pass& pass;
    const State& state;
    const Tree& tree;
    const Solver& solver;
    const DeformableScratch& scratch;
    DeformablePlan plan;
    u32 rigid_substeps;
    bool windy;

    /// Puts them to sleep or wakes them, and asks for the bodies near those that move to be woken.
    void review() const;
    /// Once the articulations are prepared.
    void enlist_links() const;
    /// Takes them through one substep of the bodies, whose velocities it changes.
    void advance(u32 substep) const;
};

}  // namespace cairn::core
