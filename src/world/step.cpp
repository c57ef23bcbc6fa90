/// One step, as the list of its stages. Start reading here.
#include "world/step.hpp"

#include "collision/fat_boxes.hpp"
#include "world/edits.hpp"

namespace cairn::core {
namespace {

class Step {
public:
    Step(Pass& pass, const Arrays& arrays, const Schedule& schedule, const StepWorlds& worlds)
        : pass_(pass), arrays_(arrays), schedule_(schedule), worlds_(worlds) {}

    void record() {
        begin();
        find_new_contacts();
        // Up to here, a step whose contacts do not fit can be undone.
        commit_or_halt(pass_, state_, stages_.pair_kinds);
        review_contacts();
        lull_bodies();
        review_matter();
        arrange_constraints();
        solve();
        stop_tunneling();
        keep_results();
        move();
        break_up();
        walk();
        note_end_poses();
    }

private:
    void begin() {
        pass_.run_in(worlds_.stepping);
        if (articulated_) {
            pass_.stage("links");
            align_links(pass_, state_);
            box_edited_colliders();
        }
        pass_.stage("tree");
        pass_.for_each(counter::count, BeginStep{state_.counters, state_.settings,
                                                 arrays_.staging.step_length, solver_.sweeper.parameters});
    }

    void find_new_contacts() {
        refit_tree(pass_, state_, arrays_.tree);
        search_pairs(pass_, state_, arrays_.tree);
        find_contacts(pass_, state_, stages_.pair_kinds);
        if (uses(feature::distance_fields)) find_sdf_contacts(pass_, state_);
    }

    void review_contacts() {
        if (vehicles_) cast_wheels(pass_, playground_, uses(feature::wheel_rims));
        renew_contacts(pass_, state_, stages_.pair_kinds);
        if (uses(feature::triggers)) sense_overlaps(pass_, state_);
        review_joints(pass_, state_);
        if (stages_.sleep) wake();
    }

    void lull_bodies() {
        if (!stages_.lull) return;
        pass_.run_in(worlds_.lulled);
        if (uses(feature::contact_events)) watch_contacts(pass_, state_, /*only_parted=*/true);
        look_for_sleep(pass_, arrays_);
        pass_.run_in(worlds_.stepping);
    }

    void review_matter() {
        if (stages_.continuum.any()) continuum_.review();
        if (deforms_) deformables_.review();
        if ((deforms_ || stages_.continuum.any()) && stages_.sleep) wake();
    }

    void arrange_constraints() {
        if (uses(feature::breakables))
            foresee_blows(pass_, state_, solver_.sweeper.parameters, arrays_.blows);
        if (bracing_) weigh_loads(pass_, state_, solver_);
        links_.claim_contacts();
        if (loose_ || shared_) color_constraints(pass_, state_, solver_, schedule_.solver);
        links_.list_shared();
        if (loose_) order_constraints(pass_, state_, solver_);
        if (uses(feature::contact_events)) note_closing_speeds(pass_, state_);
        if (loose_ && uses(feature::restitution)) relay_impacts(pass_, state_, solver_);
    }

    void solve() {
        links_.prepare(uses(feature::belts));
        if (deforms_) deformables_.enlist_links();
        if (flows_) continuum_.enlist_links();
        if (loose_) {
            prepare_solver(pass_, state_, solver_, schedule_.solver);
            const auto guests = [this](u32 substep) {
                if (deforms_) deformables_.advance(substep);
                if (flows_) continuum_.advance(substep);
                if (vehicles_) drive_vehicles(pass_, playground_, substep);
            };
            solve_substeps(pass_, state_, solver_, schedule_.solver, links_, guests, bracing_);
        } else {
            links_.solve_substeps(uses(feature::restitution));
        }
        links_.finish();
    }

    void stop_tunneling() {
        const bool continuous = uses(feature::continuous), triggers = uses(feature::triggers);
        if (continuous || triggers) stretch_boxes(pass_, state_, sweeping_);
        if (continuous) enlist_struck_bodies(pass_, state_, sweeping_);
        if (continuous && stages_.sleep) wake();
        cut_paths_short(pass_, state_, sweeping_, continuous);
        if (articulated_) rewind_articulations();
        if (triggers) sense_crossings(pass_, state_, sweeping_);
    }

    void rewind_articulations() {
        constexpr u32 rounds_with_a_check = 2;
        for (u32 round = 0; round < rounds_with_a_check; ++round) {
            links_.rewind(/*to_start=*/false);
            check_rewound_links(pass_, state_, sweeping_);
        }
        links_.rewind(/*to_start=*/true);
    }

    void keep_results() {
        if (loose_) store_results(pass_, state_, solver_, schedule_.solver);
        links_.store_constraints();
        if (loose_ || shared_) break_joints(pass_, state_);
        if (uses(feature::contact_events)) watch_contacts(pass_, state_);
    }

    void move() {
        if (characters_) carry_characters(pass_, playground_);
        move_bodies(pass_, state_, solver_);
        if (vehicles_) finish_vehicles(pass_, playground_);
    }

    void break_up() {
        if (!uses(feature::breakables)) return;
        break_bodies(pass_, state_, body_actions(arrays_), arrays_.blows, arrays_.history);
        box_edited_colliders();
        wake();
    }

    void walk() {
        if (!characters_) return;
        refit_tree(pass_, state_, arrays_.tree);
        walk_characters(pass_, playground_);
        wake();
    }

    void note_end_poses() {
        if (arrays_.history.bodies == 0) return;
        pass_.stage("publish");
        pass_.for_each(arrays_.history.bodies, NoteEndPoses{state_.bodies, arrays_.history});
    }

    void wake() { wake_islands(pass_, state_, arrays_.waking, state_.events); }
    void box_edited_colliders() {
        pass_.for_each(state_.collider_capacity, BoxEditedColliders{state_.bodies, state_.colliders});
    }
    [[nodiscard]] bool uses(u32 feature) const { return has(stages_.features, feature); }

    Pass& pass_;
    const Arrays& arrays_;
    const Schedule& schedule_;
    const StepWorlds& worlds_;
    const State& state_ = arrays_.state;
    const Solver& solver_ = arrays_.solver;
    const StageChoice& stages_ = schedule_.stages;

    const bool loose_ = has(stages_.solver_parts, solver_part::loose);
    const bool shared_ = has(stages_.solver_parts, solver_part::shared);
    const bool bracing_ = loose_ && uses(feature::bracing);
    const bool articulated_ = state_.articulation_capacity != 0;
    const bool vehicles_ = state_.vehicles.capacity != 0;
    const bool characters_ = state_.characters.capacity != 0;
    const bool deforms_ = stages_.deformables.substeps != 0;
    const bool flows_ = stages_.continuum.parts != 0;

    const Sweeping sweeping_{solver_.sweeper.parameters, arrays_.tree, solver_.integration.swept};
    const Playground playground_ = playground_of(arrays_);
    const LinkStages links_{
        pass_, state_, solver_.links, {stages_.substeps, shared_, schedule_.solver.shared_colors}};
    const DeformableStages deformables_{pass_,
                                        state_,
                                        arrays_.tree,
                                        solver_,
                                        arrays_.deformables,
                                        stages_.deformables,
                                        stages_.substeps,
                                        stages_.continuum.ticks != 0};
    const ContinuumStages continuum_{pass_,
                                     state_,
                                     arrays_.tree,
                                     solver_,
                                     arrays_.continuum,
                                     arrays_.deformables,
                                     stages_.continuum,
                                     stages_.substeps};
};

}  // namespace

void record_step(Pass& pass, const Arrays& arrays, const Schedule& schedule, const StepWorlds& worlds) {
    Step(pass, arrays, schedule, worlds).record();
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

}  // namespace cairn::core
