#include "dynamics/stages.hpp"

#include "dynamics/contact_rows.hpp"
#include "dynamics/kernels.hpp"

namespace cairn::core {
namespace {

void relist(Pass& pass, const State& state) {
    const ActiveSets sets = {state.bodies, state.colliders, state.pairs, state.contacts};
    pass.for_each(1, BeginRelisting{sets});
    pass.for_each(state.pairs.pool.capacity, Relist{sets});
}

template <Sweep sweep>
void sweep_contacts(Pass& pass, const State& state, const Sweeper<float>& sweeper,
                    const SolverSchedule& schedule) {
    pass.stage("solve");
    // Most contacts of a colour use up two bodies.
    const u32 expected = divide_up(state.body_capacity, 2);
    for (u32 color = 0; color < schedule.colors; ++color) {
        pass.for_each(expected, SweepColor<float, sweep, false>{sweeper, color});
    }
    const u32 end_color = schedule.split_color ? split_color : split_color + 1;
    if (schedule.colors < end_color)
        pass.for_each(1, SweepRemainingColors<sweep>{sweeper, schedule.colors, end_color});
    if (schedule.split_color) {
        pass.for_each(expected, SweepColor<float, sweep, true>{sweeper, split_color});
        pass.for_each(expected, MergeSplitBodies{sweeper.splitting, state.bodies});
    }
}

}  // namespace

void wake_islands(Pass& pass, const State& state) {
    pass.stage("sleep");
    pass.for_each(state.body_capacity, MarkWokenIslands{state.bodies});
    pass.for_each(state.body_capacity, WakeIslands{state.bodies});
    relist(pass, state);
}

void put_islands_to_sleep(Pass& pass, const State& state) {
    pass.stage("sleep");
    pass.for_each(state.body_capacity, BeginIslands{state.bodies});
    pass.for_each(state.contacts.pool.capacity, JoinIslands{state.bodies, state.contacts});
    pass.for_each(state.body_capacity, MarkRestlessIslands{state.bodies});
    pass.for_each(state.body_capacity, PutIslandsToSleep{state.bodies});
    relist(pass, state);
}

void color_contacts(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule) {
    const u32 contacts = state.contacts.pool.capacity;
    pass.stage("colour");
    pass.for_each(contacts, QueueUncolored{solver.coloring});
    for (u32 round = 0; round < schedule.coloring_rounds; ++round) {
        pass.for_each(state.body_capacity, BidForColors{solver.coloring, round});
        pass.for_each(state.body_capacity, SettleColors{solver.coloring, round});
    }
    pass.for_each(1, FinishColoring{solver.coloring, schedule.coloring_rounds});

    const SolveOrder& order = solver.sweeper.order;
    pass.stage("order");
    pass.for_each(divide_up(contacts, contacts_per_tile),
                  RankContacts{state.bodies, state.contacts, order, solver.sweeper.splitting});
    pass.for_each(split_color + 1, PlanColors{order});
    pass.for_each(contacts, PlaceContacts{state.bodies, state.contacts, order, solver.sweeper.splitting});
}

void prepare_solver(Pass& pass, const State& state, const Solver& solver) {
    const Sweeper<float>& s = solver.sweeper;
    const Span<Mobility<float>> mobility = solver.integration.mobility;
    pass.stage("prepare");
    pass.for_each(state.body_capacity, BeginBodies{solver.integration});
    pass.for_each(s.rows.bundle_capacity, PrepareContacts<float>{s.parameters, state.contacts, mobility,
                                                                 s.splitting, s.order, s.rows});
    if (s.has_restitution != 0u) {
        pass.for_each(
            s.rows.bundle_capacity,
            PrepareBounces<float>{s.parameters, state.bodies, state.contacts, mobility, s.order, s.rows});
    }
}

void solve_substeps(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule,
                    u32 substeps) {
    for (u32 substep = 0; substep < substeps; ++substep) {
        pass.stage("integrate");
        pass.for_each(state.body_capacity, IntegrateVelocities{solver.integration});
        if (substep == 0) sweep_contacts<Sweep::WarmStart>(pass, state, solver.sweeper, schedule);
        sweep_contacts<Sweep::Push>(pass, state, solver.sweeper, schedule);
        pass.stage("integrate");
        pass.for_each(state.body_capacity, IntegratePositions{solver.integration});
        sweep_contacts<Sweep::Relax>(pass, state, solver.sweeper, schedule);
    }
    if (solver.sweeper.has_restitution != 0u)
        sweep_contacts<Sweep::Bounce>(pass, state, solver.sweeper, schedule);
}

void finish_step(Pass& pass, const State& state, const Solver& solver) {
    const Sweeper<float>& s = solver.sweeper;
    pass.stage("store");
    pass.for_each(s.rows.bundle_capacity,
                  StoreContacts<float>{s.parameters, state.bodies, state.contacts, s.order, s.rows});
    pass.stage("move");
    pass.for_each(state.body_capacity,
                  FinishBodies{s.parameters, state.bodies, state.colliders, s.splitting});
}

}  // namespace cairn::core
