#include "continuum/stages.hpp"

#include "continuum/heat/fibers.hpp"
#include "continuum/heat/weathering.hpp"
#include "continuum/particles/binning.hpp"
#include "continuum/particles/coupling.hpp"
#include "continuum/particles/emitters.hpp"
#include "continuum/wind/rims.hpp"
#include "deformable/handover_stages.hpp"

namespace cairn::core {
namespace {

/// What the kernels of the stages are made of.
struct ContinuumKit {
    const ContinuumStages& on;
    Pass& pass = on.pass;
    const State& state = on.state;
    const Continuum& all = state.continuum;
    Span<StepParameters> parameters = on.solver.sweeper.parameters;
    Grid grid = {{all.table}, all.motes, on.scratch.grid};
    Proxies proxies = {on.scratch.proxies, on.scratch.body_words, on.scratch.bodies};
    Scenery around = {grid, proxies, on.tree, state.colliders};
    HandoverStages handover = {pass, state, on.solver, grid.clock(), proxies};
    Air air = {{grid.table, all.populations}, on.scratch.wind.velocities};
    Matter matter = {state.deformables, state.colliders.geometry, {}, {}};
    u32 motes = all.mote_capacity;
    u32 tiles = tiles_for(motes);
    u32 points = state.deformables.block_capacity * block_particles;

    template <class Kernel>
    void spaced(u32 expected_size, const Kernel& kernel) const {
        pass.for_each(expected_size * state.thread_spacing, Spaced<Kernel>{kernel, state.thread_spacing});
    }

    void blow() const {
        const u32 cells = all.cell_capacity;
        Flowing flowing = {state.counters, air.lattice, on.scratch.wind, state.bodies, 0};
        pass.stage("wind loads");
        pass.for_each(1, CountTicks{state.counters, air.lattice});
        spaced(cells, CoverCells{air.lattice, on.scratch.wind, state.bodies, on.tree, state.colliders});
        pass.stage("wind");
        for (; flowing.tick < on.rounds.ticks; ++flowing.tick) {
            pass.for_each(cells, FlowInside<float>{flowing});
            pass.for_each(cells / 4, FlowAtRims{flowing});
        }
        flowing.tick = 0;
        pass.stage("wind loads");
        pass.for_each(cells, SumPushes{flowing});
        pass.for_each(cells, MeasureAir{air});
        pass.for_each(state.body_capacity, BlowBodies{air, on.scratch.wind.sums, all.wind_loads, state.bodies,
                                                      state.colliders, parameters});
        if (points != 0)
            pass.for_each(points, BlowDeformables{state.counters, air, matter, on.deformables.surveys,
                                                  on.deformables.breezes, parameters});
    }

    void fill_bins(u32 part) const {
        pass.stage("bins");
        pass.for_each(motes, BinMotes{grid, part});
        pass.for_each(tiles, DealTiles{grid});
        pass.for_each(motes, OrderMotes{grid, part});
    }

    void empty_bins() const {
        pass.stage("bins");
        pass.for_each(tiles, EmptyBins{grid});
        pass.for_each(1, ClearCounters{grid.all.tallies, tally::bins, tally::continuum_count - tally::bins});
    }

    void begin_motes() const {
        pass.stage("bins");
        pass.for_each(tally::count, ClearCounters{grid.all.tallies, 1, tally::count - 1});
        pass.for_each(1, StartClock{state.counters, grid, parameters});
        pass.for_each(all.group_capacity, Emit{grid, all.groups, all.warmths, all.group_capacity});
        handover.measure_bodies();
        fill_bins(0);
        pass.for_each(tiles, ListNearBodies{around, state.bodies});
    }

    void weather_motes() const {
        pass.stage("heat");
        for (Warming warming = {grid, all.warmths, 0}; warming.round < on.rounds.heat; ++warming.round) {
            pass.for_each(tiles, ScatterHeat{warming});
            pass.for_each(tiles * tile_nodes, SumHeat{warming});
            pass.for_each(motes, WeatherMotes{warming, air, state.counters});
        }
    }

    void weather_fibers() const {
        pass.stage("fibers");
        for (FiberRound each = {state.counters, matter, on.scratch.fiber_gains, 0};
             each.round < on.rounds.fibers; ++each.round) {
            pass.for_each(points, ConductFibers{each});
            pass.for_each(points, WeatherFibers{each, grid, on.deformables.surveys, on.rounds.heat != 0});
        }
        pass.for_each(2 * points, RateFaces{state.counters, matter});
    }

    void take_part(u32 part) const {
        const Shoves shoves = {proxies, on.scratch.shoves, on.scratch.yields};
        pass.for_each(tiles, SurveyBins{around});
        pass.stage("to grid");
        pass.for_each(tiles, ScatterMotes{grid});
        pass.stage("grid");
        pass.for_each(tiles * tile_nodes, SumNodes{grid});
        spaced(motes / 2, HoldNodes{around, shoves});
        pass.for_each(state.body_capacity, YieldBodies{shoves, grid.clock(), part});
        pass.for_each(tiles * tile_nodes, FinishNodes{around, shoves});
        pass.stage("from grid");
        pass.for_each(motes, GatherMotes{grid, part});
        spaced(motes / 2, MoveStrays{around});
        handover.end_part(part);
    }
};

}  // namespace

void ContinuumStages::review() const {
    const ContinuumKit kit = {*this};
    if (rounds.ticks != 0) kit.blow();
    if (rounds.parts != 0) kit.begin_motes();
    kit.weather_motes();
    if (rounds.fibers != 0) kit.weather_fibers();
}

void ContinuumStages::enlist_links() const { ContinuumKit{*this}.handover.enlist_links(); }

void ContinuumStages::advance(u32 substep) const {
    const ContinuumKit kit = {*this};
    pass.stage("grid");
    kit.handover.begin_substep(substep);
    for (u32 part = 0; part < rounds.parts; ++part) {
        // The review has filled them for the first.
        if (substep + part != 0) kit.fill_bins(part);
        kit.take_part(part);
        kit.empty_bins();
    }
    if (substep + 1 == rigid_substeps) kit.handover.end_step();
}

}  // namespace cairn::core
