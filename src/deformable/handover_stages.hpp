#pragma once

#include "deformable/contact/proxies.hpp"
#include "dynamics/stages.hpp"

namespace cairn::core {

/// What one set of proxies goes through in a step, in this order. See contact/handover.hpp.
struct HandoverStages {
    Pass& pass;
    const State& state;
    const Solver& solver;
    PartClock clock;
    Proxies proxies;

    /// Before bodies are listed.
    void measure_bodies() const;
    /// Once the articulations are prepared.
    void enlist_links() const;
    void begin_substep(u32 substep) const;
    void end_part(u32 part) const;
    void end_step() const;
};

}  // namespace cairn::core
