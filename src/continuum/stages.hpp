/// The stages of a step that move particles, air and heat.
#pragma once

#include "continuum/plan.hpp"
#include "continuum/scratch.hpp"
#include "deformable/stages.hpp"

namespace cairn::core {

struct ContinuumStages {
    Pass& pass;
    const State& state;
    const Tree& tree;
    const Solver& solver;
    const ContinuumScratch& scratch;
    const DeformableScratch& deformables;
    ContinuumRounds rounds;
    u32 rigid_substeps;

    /// All that happens once in a step: wind, emitters and heat. It asks for what they disturb to be woken,
    /// and so comes before the deformables' review.
    void review() const;
    /// Once the articulations are prepared.
    void enlist_links() const;
    /// Takes the particles through one substep of the bodies, whose velocities it changes.
    void advance(u32 substep) const;
};

}  // namespace cairn::core
