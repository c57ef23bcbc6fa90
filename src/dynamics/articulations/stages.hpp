/// The articulations' stages of a step.
#pragma once

#include "device/pass.hpp"
#include "dynamics/articulations/joints.hpp"
#include "state/state.hpp"

namespace cairn::core {

/// The host's views of their scratch.
struct LinkSolver {
    Span<StepParameters> parameters;
    Workspace work;
    LinkContacts contacts;
    LinkedJoints joints;
    List awake;
    MassSplitting splitting;
    SweptBodies swept;
};

/// Which work there can be, and how it is run. Neither changes a result.
struct LinkSchedule {
    u32 substeps = 0;
    bool shared = false;    ///< Some articulation may share a constraint.
    bool by_color = false;  ///< Each colour of those gets a dispatch.
};

/// Does nothing in a world without articulations.
class LinkStages {
public:
    LinkStages(Pass& pass, const State& state, const LinkSolver& solver, const LinkSchedule& schedule)
        : pass_(pass), state_(state), solver_(solver), schedule_(schedule) {}

    /// These two come before and after colouring.
    void claim_contacts() const;
    void list_shared() const;
    void prepare(bool belts) const;

    /// These go between the other bodies' sweeps.
    [[nodiscard]] u32 substeps() const { return schedule_.substeps; }
    void start_substep(u32 substep) const;
    void push_and_move(u32 substep) const;
    void sweep_shared(Sweep sweep) const;
    /// All of those, where there are no other bodies.
    void solve_substeps(bool bounces) const;

    /// Before continuous collision, which `rewind` follows.
    void finish() const;
    void rewind(bool to_start) const;
    void store_constraints() const;

private:
    /// See advance.hpp.
    void advance(u32 phase) const;
    [[nodiscard]] bool is_idle() const { return state_.articulation_capacity == 0; }
    [[nodiscard]] bool shares() const { return !is_idle() && schedule_.shared; }

    Pass& pass_;
    const State& state_;
    const LinkSolver& solver_;
    LinkSchedule schedule_;
};

/// Puts the links of edited articulations where their joints say. Their colliders must then get boxes.
void align_links(Pass& pass, const State& state);

}  // namespace cairn::core
