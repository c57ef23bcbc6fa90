/// One step, as the list of its stages. Start reading here.
#include "world/step.hpp"

#include "collision/fat_boxes.hpp"
#include "continuum/table.hpp"
#include "world/checks.hpp"
#include "world/edits.hpp"

namespace cairn::core {
namespace {

void rewind_articulations(Pass& pass, const State& state, const Sweeping& sweeping, const LinkStages& links) {
    constexpr u32 rounds_with_a_check = 2;
    for (u32 round = 0; round < rounds_with_a_check; ++round) {
        links.rewind(/*to_start=*/false);
        check_rewound_links(pass, state, sweeping);
    }
    links.rewind(/*to_start=*/true);
}

}  // namespace

void record_step(Pass& pass, const Arrays& arrays, const Schedule& schedule, const StepWorlds& worlds) {
    const State& state = arrays.state;
    const Solver& solver = arrays.solver;
    const Sweeping sweeping = {solver.sweeper.parameters, arrays.tree, solver.integration.swept};
    const StageChoice& stages = schedule.stages;
    const bool triggers = has(stages.features, feature::triggers);
    const bool contact_events = has(stages.features, feature::contact_events);
    const bool continuous = has(stages.features, feature::continuous);
    const bool restitution = has(stages.features, feature::restitution);
    const bool breakables = has(stages.features, feature::breakables);
    const bool loose = has(stages.solver_parts, solver_part::loose);
    const bool shared = has(stages.solver_parts, solver_part::shared);
    const bool bracing = loose && has(stages.features, feature::bracing);
    const bool vehicles = state.vehicles.capacity != 0;
    const bool characters = state.characters.capacity != 0;
    const Playground playground = playground_of(arrays);
    const LinkStages links(pass, state, solver.links,
                           {stages.substeps, shared, schedule.solver.shared_colors});
    const bool deforms = stages.deformables.substeps != 0;
    const DeformableStages deformables = {pass,
                                          state,
                                          arrays.tree,
                                          solver,
                                          arrays.deformables,
                                          stages.deformables,
                                          stages.substeps,
                                          stages.continuum.ticks != 0};
    const bool flows = stages.continuum.parts != 0;
    const ContinuumStages continuum = {
        pass,           state, arrays.tree, solver, arrays.continuum, arrays.deformables, stages.continuum,
        stages.substeps};

    pass.run_in(worlds.stepping);
    if (state.articulation_capacity != 0) {
        pass.stage("links");
        align_links(pass, state);
        pass.for_each(state.collider_capacity, BoxEditedColliders{state.bodies, state.colliders});
    }
    pass.stage("tree");
    pass.for_each(counter::count, BeginStep{state.counters, state.settings, arrays.staging.step_length,
                                            solver.sweeper.parameters});

    refit_tree(pass, state, arrays.tree);
    search_pairs(pass, state, arrays.tree);
    find_contacts(pass, state, stages.pair_kinds);
    if (has(stages.features, feature::distance_fields)) find_sdf_contacts(pass, state);

    commit_or_halt(pass, state, stages.pair_kinds);

    if (vehicles) cast_wheels(pass, playground, has(stages.features, feature::wheel_rims));
    renew_contacts(pass, state, stages.pair_kinds);
    if (triggers) sense_overlaps(pass, state);
    review_joints(pass, state);
    if (stages.sleep) wake_islands(pass, state, arrays.waking, state.events);
    if (stages.lull) {
        pass.run_in(worlds.lulled);
        if (contact_events) watch_contacts(pass, state, /*only_parted=*/true);
        look_for_sleep(pass, arrays);
        pass.run_in(worlds.stepping);
    }
    if (stages.continuum.any()) continuum.review();
    if (deforms) deformables.review();
    if ((deforms || stages.continuum.any()) && stages.sleep)
        wake_islands(pass, state, arrays.waking, state.events);

    if (breakables) foresee_blows(pass, state, solver.sweeper.parameters, arrays.blows);
    if (bracing) weigh_loads(pass, state, solver);
    links.claim_contacts();
    if (loose || shared) color_constraints(pass, state, solver, schedule.solver);
    links.list_shared();
    if (loose) order_constraints(pass, state, solver);
    if (contact_events) note_closing_speeds(pass, state);
    if (loose && restitution) relay_impacts(pass, state, solver);

    links.prepare(has(stages.features, feature::belts));
    if (deforms) deformables.enlist_links();
    if (flows) continuum.enlist_links();
    if (loose) {
        prepare_solver(pass, state, solver, schedule.solver);
        const auto guests = [&](u32 substep) {
            if (deforms) deformables.advance(substep);
            if (flows) continuum.advance(substep);
            if (vehicles) drive_vehicles(pass, playground, substep);
        };
        solve_substeps(pass, state, solver, schedule.solver, links, guests, bracing);
    } else {
        links.solve_substeps(restitution);
    }
    links.finish();

    if (continuous || triggers) stretch_boxes(pass, state, sweeping);
    if (continuous) enlist_struck_bodies(pass, state, sweeping);
    if (continuous && stages.sleep) wake_islands(pass, state, arrays.waking, state.events);
    cut_paths_short(pass, state, sweeping, continuous);
    if (state.articulation_capacity != 0) rewind_articulations(pass, state, sweeping, links);
    if (triggers) sense_crossings(pass, state, sweeping);

    if (loose) store_results(pass, state, solver, schedule.solver);
    links.store_constraints();
    if (loose || shared) break_joints(pass, state);
    if (contact_events) watch_contacts(pass, state);
    if (characters) carry_characters(pass, playground);
    move_bodies(pass, state, solver);
    if (vehicles) finish_vehicles(pass, playground);
    if (breakables) {
        break_bodies(pass, state, body_actions(arrays), arrays.blows, arrays.history);
        pass.for_each(state.collider_capacity, BoxEditedColliders{state.bodies, state.colliders});
        wake_islands(pass, state, arrays.waking, state.events);
    }
    if (characters) {
        refit_tree(pass, state, arrays.tree);
        walk_characters(pass, playground);
        wake_islands(pass, state, arrays.waking, state.events);
    }

    if (arrays.history.bodies == 0) return;
    pass.stage("publish");
    pass.for_each(arrays.history.bodies, NoteEndPoses{state.bodies, arrays.history});
}

void look_for_sleep(Pass& pass, const Arrays& arrays) {
    form_islands(pass, arrays.state);
    if (arrays.state.vehicles.capacity != 0) join_wheel_islands(pass, playground_of(arrays));
    put_islands_to_sleep(pass, arrays.state, arrays.waking);
}

void note_start_poses(Pass& pass, const Arrays& arrays, const Worlds& worlds) {
    if (arrays.history.bodies == 0) return;
    pass.run_in(worlds);
    pass.stage("publish");
    pass.for_each(arrays.history.bodies, NoteStartPoses{arrays.state.bodies, arrays.history});
}

StepSettings step_settings(const Settings& settings, u32 features) {
    const float scale = settings.length_scale;
    return {
        .gravity = {settings.gravity.x, settings.gravity.y, settings.gravity.z},
        .contact_hertz = settings.contact_hertz,
        .contact_damping_ratio = settings.contact_damping_ratio,
        .joint_hertz = settings.joint_hertz,
        .joint_damping_ratio = settings.joint_damping_ratio,
        .push_out_speed = settings.push_out_speed * scale,
        .max_speed = settings.max_speed * scale,
        .restitution_threshold = settings.restitution_threshold * scale,
        .impact_speed = impact_speed * scale,
        .brace_ratio = min(settings.brace_ratio * scale, 1e30f),
        .allowed_sag = allowed_sag_share * speculative_distance * scale,
        .shock_propagation = settings.shock_propagation / scale,
        .features = settings.sleep ? features : features & ~feature::sleep,
        .padding = 0,
    };
}

StepLength step_length(float dt, u32 substeps) {
    check_range("dt", dt, 1e-9f, 1e6f);
    check_substeps(substeps);
    const float h = dt / float(substeps);
    return {dt, h, 1 / h, braced_parts_of(substeps)};
}

ContinuumRounds continuum_rounds(const ContinuumPlan& plan, const DeformablePlan& deformables,
                                 const StepLength& length) {
    constexpr float most = 4096;
    const auto rounds = [&](const char* what, float rate, float time) {
        if (length.dt * rate > most) {
            refuse("dt must be at most " + text_of(most / rate) + " s, got " + text_of(length.dt) + ": " +
                   what + " is stable in steps of " + text_of(1 / rate) + " s, and a step is cut into " +
                   text_of(most) + " at most");
        }
        return rate == 0 ? 0 : rounds_in(time, rate);
    };
    return {rounds("the medium", plan.particle_rate, length.substep),
            rounds("heat in the medium", plan.heat_rate, length.dt),
            rounds("the wind", plan.wind_rate, length.dt),
            rounds("heat in fibres", deformables.heat_rate, length.dt)};
}

}  // namespace cairn::core
