#include "dynamics/stages.hpp"

#include "dynamics/contact_rows.hpp"
#include "dynamics/joint_rows.hpp"
#include "dynamics/kernels.hpp"
#include "dynamics/one_group.hpp"

namespace cairn::core {
namespace {

/// As an `expected_size`: one group, most of whose threads will idle.
constexpr u32 little_work = 0;

ActiveSets active_sets(const State& state, const Waking& waking) {
    return {state.bodies, state.colliders, state.pairs, state.contacts, state.joints, waking.stash};
}

void relist(Pass& pass, const State& state, const ActiveSets& sets) {
    pass.for_each(state.pairs.pool.capacity, StashActive{sets});
    pass.for_each(1, BeginRelisting{sets});
    pass.for_each(state.pairs.pool.capacity, Relist{sets});
}

template <Sweep sweep, bool joints>
void sweep_colors(Pass& pass, const State& state, const Sweeper<float>& sweeper,
                  const SolverSchedule& schedule) {
    pass.stage("solve");
    // Most constraints of a colour use up two bodies.
    const u32 expected = divide_up(state.body_capacity, 2);
    for (u32 color = 0; color < schedule.colors; ++color) {
        pass.for_each(expected, SweepColor<float, sweep, joints, false>{color, sweeper});
    }
    const u32 end_color = schedule.split_color ? split_color : split_color + 1;
    if (schedule.colors < end_color)
        pass.for_each(little_work, SweepRemainingColors<sweep, joints>{sweeper, schedule.colors, end_color});
    if (schedule.split_color) {
        pass.for_each(expected, SweepColor<float, sweep, sweep != Sweep::Bounce, true>{split_color, sweeper});
        pass.for_each(expected, MergeSplitBodies{sweeper.splitting, state.bodies});
    }
}

template <Sweep sweep>
void sweep_all(Pass& pass, const State& state, const Sweeper<float>& sweeper,
               const SolverSchedule& schedule) {
    (state.joint_capacity != 0 ? sweep_colors<sweep, true> : sweep_colors<sweep, false>)(pass, state, sweeper,
                                                                                         schedule);
}

template <Sweep sweep, bool joints>
void sweep_braced_colors(Pass& pass, const State& state, Sweeper<float> sweeper,
                         const SolverSchedule& schedule) {
    sweeper.at_pace = pace::braced;
    const u32 first_remaining = first_braced_color + schedule.braced_colors;
    for (u32 color = first_braced_color; color < first_remaining; ++color)
        pass.for_each(divide_up(state.body_capacity, 2),
                      SweepColor<float, sweep, joints, false>{color, sweeper});
    if (first_remaining < end_braced_color)
        pass.for_each(little_work,
                      SweepRemainingColors<sweep, joints>{sweeper, first_remaining, end_braced_color});
}

template <Sweep sweep>
void sweep_braced(Pass& pass, const State& state, const Sweeper<float>& sweeper,
                  const SolverSchedule& schedule) {
    (state.joint_capacity != 0 ? sweep_braced_colors<sweep, true>
                               : sweep_braced_colors<sweep, false>)(pass, state, sweeper, schedule);
}

void color(Pass& pass, const Coloring& coloring, u32 capacity, u32 rounds) {
    pass.for_each(capacity, QueueUncolored{coloring});
    for (u32 round = 0; round < rounds; ++round) {
        pass.for_each(divide_up(capacity, 2), BidForColors{coloring, round});
        pass.for_each(divide_up(capacity, 2), SettleColors{coloring, round});
    }
    pass.for_each(1, FinishColoring{coloring, rounds});
}

void rank(Pass& pass, const Coloring& colored, u32 capacity, const SolveOrder& order,
          const MassSplitting& splitting) {
    pass.for_each(divide_up(capacity, tile_size),
                  RankConstraints{colored.bodies, colored.constraints, order, splitting});
    pass.for_each(split_color + 1, PlanColors{order});
}

void update_joints(Pass& pass, const State& state, const Sweeper<float>& s, bool first,
                   u32 at_pace = pace::usual) {
    if (state.joint_capacity == 0) return;
    if (at_pace == pace::usual) pass.stage("joints");
    pass.for_each(state.joint_capacity, UpdateJoints<float>{s.parameters, state.bodies, s.joint_order,
                                                            s.joint_rows, first ? 1u : 0u, at_pace});
}

bool one_group_owns_rows(const Solver& solver, const SolverSchedule& schedule) {
    return schedule.one_group && solver.sweeper.has_restitution == 0u;
}

void pace_bodies(Pass& pass, const State& state, const Solver& solver, u32 parts, BracePhase phase) {
    pass.stage("brace");
    pass.for_each(state.body_capacity, PaceBracedBodies{solver.integration, solver.braced, parts, phase});
}

/// All but the last part's relax.
void begin_braced_parts(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule,
                        u32 parts, bool last_substep) {
    const std::size_t first = pass.dispatches().size();
    for (u32 part = 0; part < parts; ++part) {
        const bool last = part + 1 == parts;
        pace_bodies(pass, state, solver, parts, part == 0 ? BracePhase::Enter : BracePhase::Next);
        sweep_braced<Sweep::Push>(pass, state, solver.sweeper, schedule);
        pass.for_each(
            state.body_capacity,
            MoveBracedBodies{{solver.integration, last_substep && last ? 1u : 0u}, solver.braced.list});
        update_joints(pass, state, solver.sweeper, false, pace::braced);
        if (!last) sweep_braced<Sweep::Relax>(pass, state, solver.sweeper, schedule);
    }
    pace_bodies(pass, state, solver, parts, BracePhase::Pause);
    pass.note_empty_with(first);
}

void end_braced_parts(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule,
                      u32 parts) {
    const std::size_t first = pass.dispatches().size();
    pace_bodies(pass, state, solver, parts, BracePhase::Resume);
    sweep_braced<Sweep::Relax>(pass, state, solver.sweeper, schedule);
    pace_bodies(pass, state, solver, parts, BracePhase::Leave);
    pass.note_empty_with(first);
}

/// With one part to a substep, nothing is braced.
void run_substeps(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule,
                  const LinkStages& links, const SubstepGuest& guest, u32 parts) {
    const u32 substeps = links.substeps();
    for (u32 substep = 0; substep < substeps; ++substep) {
        const bool last = substep + 1 == substeps;
        pass.stage("integrate");
        pass.for_each(state.body_capacity, IntegrateVelocities{solver.integration});
        if (substep == 0 && parts > 1) {
            pass.stage("brace");
            sweep_braced<Sweep::WarmStart>(pass, state, solver.sweeper, schedule);
            pace_bodies(pass, state, solver, parts, BracePhase::WarmStart);
        }
        if (substep == 0) sweep_all<Sweep::WarmStart>(pass, state, solver.sweeper, schedule);
        links.start_substep(substep);
        guest(substep);
        sweep_all<Sweep::Push>(pass, state, solver.sweeper, schedule);
        links.push_and_move(substep);
        if (parts > 1) begin_braced_parts(pass, state, solver, schedule, parts, last);
        pass.stage("integrate");
        pass.for_each(state.body_capacity, IntegratePositions{solver.integration, last ? 1u : 0u});
        update_joints(pass, state, solver.sweeper, false);
        sweep_all<Sweep::Relax>(pass, state, solver.sweeper, schedule);
        links.sweep_shared(Sweep::Relax);
        if (parts > 1) end_braced_parts(pass, state, solver, schedule, parts);
    }
}

}  // namespace

void review_joints(Pass& pass, const State& state) {
    if (state.joint_capacity == 0) return;
    pass.stage("joints");
    pass.for_each(state.joint_capacity, ReviewJoints{state.bodies, state.joints.all});
}

void wake_islands(Pass& pass, const State& state, const Waking& waking, const EventLog& events) {
    const ActiveSets sets = active_sets(state, waking);
    pass.stage("sleep");
    pass.for_each(state.body_capacity, WakeIslands{state.bodies, events, waking.patience});
    pass.for_each(state.body_capacity, WakeByScan{state.bodies, events});
    pass.for_each(state.body_capacity, Activate{sets, waking.patience});
    relist(pass, state, sets);
}

void form_islands(Pass& pass, const State& state) {
    pass.stage("sleep");
    pass.for_each(state.body_capacity, BeginIslands{state.bodies});
    pass.for_each(state.contacts.pool.capacity, JoinIslands{state.bodies, state.contact_constraints()});
    if (state.joint_capacity != 0)
        pass.for_each(state.joint_capacity, JoinIslands{state.bodies, state.joints.all});
}

void put_islands_to_sleep(Pass& pass, const State& state, const Waking& waking) {
    pass.for_each(state.body_capacity, MarkRestlessIslands{state.bodies});
    pass.for_each(state.body_capacity, PutIslandsToSleep{state.bodies, state.events});
    relist(pass, state, active_sets(state, waking));
}

void weigh_loads(Pass& pass, const State& state, const Solver& solver) {
    // Colouring has yet to need its bids.
    const Burdens burdens = {solver.sweeper.parameters, state.bodies, solver.contact_coloring.bids,
                             solver.braced.list};
    pass.stage("brace");
    pass.for_each(state.contacts.pool.capacity, WeighContacts{burdens, state.contacts});
    if (state.joint_capacity != 0) pass.for_each(state.joint_capacity, WeighJoints{burdens, state.joints});
    pass.for_each(state.body_capacity, TakeBurdens{burdens});
}

void color_constraints(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule) {
    pass.stage("colour");
    // Joints are new only after an edit, so they get no rounds of their own.
    if (state.joint_capacity != 0) color(pass, solver.joint_coloring, state.joint_capacity, 0);
    color(pass, solver.contact_coloring, state.contacts.pool.capacity, schedule.coloring_rounds);
}

void order_constraints(Pass& pass, const State& state, const Solver& solver) {
    const Sweeper<float>& s = solver.sweeper;
    const u32 contacts = state.contacts.pool.capacity;
    const u32 joints = state.joint_capacity;
    // Both sorts claim their shares of split bodies before either is placed.
    pass.stage("order");
    if (joints != 0) rank(pass, solver.joint_coloring, joints, s.joint_order, s.splitting);
    rank(pass, solver.contact_coloring, contacts, s.order, s.splitting);
    if (joints != 0)
        pass.for_each(joints, PlaceConstraints{state.bodies, state.joints.all, s.joint_order, s.splitting});
    pass.for_each(contacts,
                  PlaceConstraints{state.bodies, state.contact_constraints(), s.order, s.splitting});
}

void relay_impacts(Pass& pass, const State& state, const Solver& solver) {
    // Colouring is done with its bids and its queues.
    const Relay relay = {solver.sweeper.parameters, state.bodies, state.contacts,
                         solver.contact_coloring.bids, solver.contact_coloring.waiting.items};
    const u32 contacts = state.contacts.pool.capacity;
    pass.stage("relay");
    pass.for_each(contacts, FindRows{relay});
    for (u32 round = 1; round <= relay_rounds; ++round) {
        pass.for_each(contacts, BidForImpacts{relay, round});
        pass.for_each(contacts, RelayImpacts{relay, round});
    }
}

void prepare_solver(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule) {
    const Sweeper<float>& s = solver.sweeper;
    const Span<Mobility<float>> mobility = solver.integration.mobility;
    pass.stage("prepare");
    pass.for_each(state.body_capacity, BeginBodies{solver.integration, state.joints});
    if (!one_group_owns_rows(solver, schedule)) {
        pass.for_each(s.rows.bundle_capacity,
                      PrepareContacts<float>{s.parameters, state.contacts, mobility, s.order, s.rows});
    }
    if (s.belts.in_use != 0u) {
        pass.for_each(state.contacts.pool.capacity,
                      PrepareBelts{{state.bodies, state.colliders, state.contacts}, s.order, s.belts});
    }
    if (s.has_restitution != 0u) {
        pass.for_each(
            s.rows.bundle_capacity,
            PrepareBounces<float>{s.parameters, state.bodies, state.contacts, mobility, s.order, s.rows});
    }
    if (state.joint_capacity != 0) {
        pass.stage("joints");
        pass.for_each(state.joint_capacity, PrepareJoints<float>{s.parameters, state.bodies, state.joints,
                                                                 mobility, s.joint_order, s.joint_rows});
    }
    update_joints(pass, state, s, true);
}

void solve_substeps(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule,
                    const LinkStages& links, const SubstepGuest& guest, bool bracing) {
    const u32 substeps = links.substeps();
    const u32 parts = bracing ? braced_parts_of(substeps) : 1;
    pass.stage("solve");
    if (schedule.one_group) {
        pass.for_each(1, SolveInOneGroup{solver.sweeper, solver.integration, solver.braced, state.contacts,
                                         substeps, parts});
    } else {
        run_substeps(pass, state, solver, schedule, links, guest, parts);
    }
    if (solver.sweeper.has_restitution == 0u) return;
    pass.for_each(state.body_capacity, LimitBounceSpin{solver.integration, 0u});
    sweep_colors<Sweep::Bounce, false>(pass, state, solver.sweeper, schedule);
    if (parts > 1) sweep_braced_colors<Sweep::Bounce, false>(pass, state, solver.sweeper, schedule);
    links.sweep_shared(Sweep::Bounce);
    pass.for_each(state.body_capacity, LimitBounceSpin{solver.integration, 1u});
}

void store_results(Pass& pass, const State& state, const Solver& solver, const SolverSchedule& schedule) {
    const Sweeper<float>& s = solver.sweeper;
    pass.stage("store");
    const StoreContacts<float> store = {s.parameters, state.bodies, state.contacts, s.order, s.rows};
    if (one_group_owns_rows(solver, schedule)) {
        pass.for_each(s.rows.bundle_capacity, StoreSweptContacts{store, solver.integration.swept});
    } else {
        pass.for_each(s.rows.bundle_capacity, store);
    }
    if (state.joint_capacity != 0) {
        pass.stage("joints");
        pass.for_each(state.joint_capacity, StoreJoints<float>{s.parameters, state.bodies, state.joints,
                                                               s.joint_order, s.joint_rows});
    }
}

void break_joints(Pass& pass, const State& state) {
    if (state.joint_capacity == 0) return;
    pass.stage("joints");
    pass.for_each(state.joint_capacity,
                  BreakJoints{state.bodies, state.colliders, state.joints, state.events});
}

void move_bodies(Pass& pass, const State& state, const Solver& solver) {
    const Sweeper<float>& s = solver.sweeper;
    pass.stage("move");
    pass.for_each(state.body_capacity,
                  FinishBodies{s.parameters, state.bodies, state.colliders, s.splitting});
}

}  // namespace cairn::core
