/// One step, as the list of its stages. Start reading here.
#include "world/step.hpp"

namespace cairn::core {

Pass record_step(const Arrays& arrays, const Schedule& schedule) {
    const State& state = arrays.state;
    const Solver& solver = arrays.solver;
    const Sweeping sweeping = {solver.sweeper.parameters, arrays.tree, solver.integration.swept};
    const StageChoice& stages = schedule.stages;
    const bool triggers = has(stages.features, feature::triggers);
    const bool contact_events = has(stages.features, feature::contact_events);
    const bool continuous = has(stages.features, feature::continuous);

    Pass pass;
    pass.stage("tree");
    pass.for_each(counter::count, BeginStep{state.counters, solver.sweeper.parameters});

    refit_tree(pass, state, arrays.tree);
    search_pairs(pass, state, arrays.tree);
    find_contacts(pass, state, stages.pair_kinds);

    commit_or_halt(pass, state, stages.pair_kinds);

    renew_contacts(pass, state, stages.pair_kinds);
    if (triggers) sense_overlaps(pass, state);
    review_joints(pass, state);
    if (stages.sleep) wake_islands(pass, state, arrays.waking, state.events);
    if (stages.lull && contact_events) watch_contacts(pass, state, /*only_parted=*/true);
    if (stages.lull) put_islands_to_sleep(pass, state, arrays.waking);

    color_constraints(pass, state, solver, schedule.solver);
    if (contact_events) note_closing_speeds(pass, state);
    if (has(stages.features, feature::restitution)) relay_impacts(pass, state, solver);
    prepare_solver(pass, state, solver);
    solve_substeps(pass, state, solver, schedule.solver, stages.substeps);

    if (continuous || triggers) stretch_boxes(pass, state, sweeping);
    if (continuous) enlist_struck_bodies(pass, state, sweeping);
    if (continuous && stages.sleep) wake_islands(pass, state, arrays.waking, state.events);
    cut_paths_short(pass, state, sweeping, continuous);
    if (triggers) sense_crossings(pass, state, sweeping);

    store_results(pass, state, solver);
    if (contact_events) watch_contacts(pass, state);
    move_bodies(pass, state, solver);
    return pass;
}

StepParameters step_parameters(const Settings& settings, float dt, u32 substeps) {
    const float h = dt / float(substeps);
    const float hertz = min(settings.contact_hertz, max_contact_cycles_per_substep / h);
    return {
        .gravity = {settings.gravity.x, settings.gravity.y, settings.gravity.z},
        .dt = dt,
        .substep = h,
        .inverse_substep = 1.0f / h,
        .push_out_speed = settings.push_out_speed * settings.length_scale,
        .max_speed = settings.max_speed * settings.length_scale,
        .between_dynamic = make_softness(hertz, settings.contact_damping_ratio, h),
        .restitution_threshold = settings.restitution_threshold * settings.length_scale,
        // What cannot give way can bear a stiffer spring, and keeps a pile from sinking into the ground.
        .against_fixed = make_softness(2.0f * hertz, 0.5f * settings.contact_damping_ratio, h),
        .impact_speed = impact_speed * settings.length_scale,
        .joint = make_softness(min(settings.joint_hertz, max_joint_cycles_per_substep / h),
                               settings.joint_damping_ratio, h),
        .padding = 0,
    };
}

}  // namespace cairn::core
