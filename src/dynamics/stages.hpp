/// The dynamics stages of a step.
#pragma once

#include <functional>

#include "device/pass.hpp"
#include "dynamics/active_sets.hpp"
#include "dynamics/articulations/stages.hpp"
#include "dynamics/bracing.hpp"
#include "dynamics/coloring.hpp"
#include "dynamics/integration.hpp"
#include "dynamics/sweeps.hpp"
#include "state/state.hpp"

namespace cairn::core {

/// The host's views of the solver's scratch.
struct Solver {
    Coloring contact_coloring;
    Coloring joint_coloring;
    Integration integration;
    Sweeper<float> sweeper;
    BracedBodies braced;
    LinkSolver links;
};

/// What waking and relisting need besides the state.
struct Waking {
    Stash stash;
    Patience patience;
};

/// Which work gets dispatches of its own. One group does the rest, with the same result.
struct SolverSchedule {
    u32 coloring_rounds = 0;
    u32 colors = 0;
    bool split_color = false;
    u32 braced_colors = 0;
    bool one_group = false;      ///< One kernel does it all: see one_group.hpp.
    bool shared_colors = false;  ///< Those of the constraints that articulations share.

    friend bool operator==(const SolverSchedule&, const SolverSchedule&) = default;
};

/// Has joints ask for their sleeping bodies to be woken.
void review_joints(Pass& pass, const State& state);

void wake_islands(Pass& pass, const State& state, const Waking& waking, const EventLog& events);
/// The second follows the first, and whatever else joins islands.
void form_islands(Pass& pass, const State& state);
void put_islands_to_sleep(Pass& pass, const State& state, const Waking& waking);

/// Picks the constraints to brace, by the forces of the last step.
void weigh_loads(Pass& pass, const State& state, const Solver& solver);

/// Colours the new joints and contacts.
void color_constraints(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule);
/// Sorts the awake ones that hold no link into bundles.
void order_constraints(Pass& pass, const State& state, const Solver& solver);

/// Passes impacts along rows of elastic bodies.
void relay_impacts(Pass& pass, const State& state, const Solver& solver);

void prepare_solver(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule);
/// Adds what else acts on the bodies in a substep, before their contacts push. `one_group` leaves it out.
using SubstepGuest = std::function<void(u32 substep)>;

void solve_substeps(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule,
                    const LinkStages& links, const SubstepGuest& guest, bool bracing);

/// Keeps the impulses for the next step.
void store_results(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule);
void break_joints(Pass& pass, const State& state);
void move_bodies(Pass& pass, const State& state, const Solver& solver);

}  // namespace cairn::core
