#include "ensemble/ensemble_host.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "device/cpu/simd.hpp"
#include "ensemble/recycler.hpp"
#include "world/checks.hpp"
#include "world/inspection.hpp"
#include "world/step_settings.hpp"

namespace cairn::core {
namespace {

/// A bundle holds constraints of one world, and lanes that a small world cannot fill only cost time.
DeviceOptions device_for(DeviceOptions options, u32 worlds, u32 bodies) {
    options = expecting(options, std::uint64_t{worlds} * bodies);
    if (only_four_lanes || options.lanes != 0 || bodies == 0 || bodies > 24) return options;
    options.lanes = min(bodies <= 4 ? 1u : bodies <= 10 ? 4u : 8u, pick_simd(0).lanes);
    return options;
}

MemoryOptions memory_of(const EnsembleOptions& options) {
    return {options.pairs, options.contacts, options.grow, options.max_bytes, options.events};
}

}  // namespace

EnsembleHost::EnsembleHost(u32 worlds, const EnsembleOptions& options, const Contents& typical)
    : Host(device_for(options.device, worlds, typical.registry->body_count()), memory_of(options), worlds,
           Settings{}.length_scale),
      stepper_(device(), storage(), roster_, exchange_, options.grow),
      is_pending_(worlds),
      masked_resets_(worlds),
      listed_resets_(worlds) {
    const Contents empty;
    for (u32 number = 0; number < worlds; ++number) worlds_.emplace_back(*this, number, empty);
    exchange_.make_rows(
        {.bodies = options.bodies, .joints = options.joints, .dofs = {options.dofs, options.dofs}});
    resets_on_device_.reserve(worlds);
}

u32 EnsembleHost::checked(u32 number) const {
    if (number >= size())
        refuse("there is no world " + std::to_string(number) + " in an ensemble of " +
               std::to_string(size()));
    return number;
}

void EnsembleHost::reserve(const Capacities& needed) {
    exchange_.check_rows(needed);
    storage().reserve(needed);
    exchange_.make_rows(needed);
}

void EnsembleHost::step_all(float dt, u32 substeps) {
    const StepLength length = step_length(dt, substeps);
    stepper_.prepare_to_submit();
    collect_geometry();
    if (!pending_.empty() || starts_.have_orders()) catch_up();

    std::vector<u32> pending = pending_;
    std::ranges::sort(pending);
    const ContinuumRounds rounds = rounds_for(length);
    bool lull = false;
    for (const u32 number : pending) {
        if (roster_.is_paused(number)) continue;
        StepOrders& orders = world(number).edit().orders;
        orders.begin_step(dt, world(number).edits().commands);
        lull = lull || orders.any_lulled();
    }
    send(with_edits(pending));
    const u32 features = storage().capacities().features;
    stepper_.submit(length, {substeps, pair_kinds_among(shape_kinds_), features,
                             has(features, feature::sleep), lull, solver_parts_, deformables_, rounds});
    ++steps_;
    ++revision_;

    // A paused world is pending again once it resumes.
    Recycler recycler;
    pending_.clear();
    for (const u32 number : pending) {
        Simulation& member = world(number);
        if (!roster_.is_paused(number)) {
            member.edit().orders.end_step(member.edits().commands);
            recycler.recycle_ids(member.edit());
        }
        is_pending_[number] = false;
        if (!roster_.is_paused(number) && (member.contents().orders.any() || !member.edits().empty()))
            note_edit(member);
    }
}

void EnsembleHost::flush() {
    stepper_.make_way();
    Pass pass;
    exchange_.take(pass, roster_.all(), /*forces=*/false);
    device().run(pass);
    send_edits(with_edits(pending_));
}

void EnsembleHost::fit_trees(Pass& pass) {
    flush();
    stepper_.resize_trees();
    pass.run_in(roster_.all());
    refit_tree(pass, storage().arrays().state, storage().arrays().tree);
}

Worlds EnsembleHost::choose(std::span<const u32> worlds) {
    return worlds.size() == size() ? roster_.all() : upload_worlds(device(), storage().arrays(), worlds);
}

std::vector<u32> EnsembleHost::with_edits(std::span<const u32> worlds) {
    std::vector<u32> edited;
    std::ranges::copy_if(worlds, std::back_inserter(edited),
                         [&](u32 number) { return !world(number).edits().empty(); });
    std::ranges::sort(edited);
    return edited;
}

void EnsembleHost::send(std::span<const u32> worlds) {
    stepper_.make_way();
    if (worlds.empty()) return;
    if (exchange_.open_fields() != 0) {
        Pass pass;
        exchange_.take(pass, choose(worlds), /*forces=*/false);
        device().run(pass);
    }
    send_edits(with_edits(worlds));
}

void EnsembleHost::send_edits(std::span<const u32> worlds) {
    if (worlds.empty()) return;
    std::vector<WorldEdits> edits;
    edits.reserve(worlds.size());
    bool new_colliders = false;
    for (const u32 number : worlds) {
        edits.push_back({number, &world(number).edits()});
        new_colliders = new_colliders || world(number).edits().new_colliders != 0;
        note_needs(world(number).contents());
    }
    const Arrays& arrays = storage().arrays();
    apply_edits(device(), arrays, edits);
    ++revision_;
    for (const u32 number : worlds) world(number).edits() = {};

    Pass pass;
    if (new_colliders || exchange_.open_fields() != 0) pass.run_in(choose(worlds));
    if (new_colliders && repays_sorting(arrays.tree)) rebuild_small_tree(pass, arrays.state, arrays.tree);
    if (exchange_.open_fields() != 0) exchange_.publish_all(pass);
    device().run(pass);
}

void EnsembleHost::set_paused(std::span<const u32> worlds, bool paused) {
    for (const u32 number : worlds) {
        roster_.set_paused(number, paused);
        if (!paused && world(number).contents().awaits_step()) note_edit(world(number));
    }
}

void EnsembleHost::note_needs(const Contents& contents) {
    shape_kinds_ |= contents.shape_kinds;
    solver_parts_ |= contents.solver_parts();
    deformables_.include(contents.deformables->plan());
    continuum_.include(contents.continuum->plan);
}

ContinuumRounds EnsembleHost::rounds_for(const StepLength& length) {
    for (const u32 number : pending_) note_needs(world(number).contents());
    try {
        return continuum_rounds(continuum_, deformables_, length);
    } catch (const Error&) {
        // What asks for too much may be gone by now.
        continuum_ = {};
        deformables_ = {};
        for (u32 number = 0; number < size(); ++number) {
            note_needs(world(number).contents());
            note_needs(starts_.of(number).contents);
        }
        return continuum_rounds(continuum_, deformables_, length);
    }
}

void EnsembleHost::assume(u32 number, const Contents& contents) {
    world(number).assume(contents);
    note_needs(contents);
    if (contents.awaits_step()) note_edit(world(number));
}

void EnsembleHost::refresh(const Worlds& worlds, bool clear_forces) {
    const Arrays& arrays = storage().arrays();
    Pass pass;
    pass.run_in(worlds);
    rebuild_small_tree(pass, arrays.state, arrays.tree);
    exchange_.publish_all(pass);
    if (clear_forces) exchange_.clear_forces(pass);
    device().run(pass);
    ++revision_;
}

void EnsembleHost::reset(std::span<const u32> worlds) {
    if (worlds.empty()) return;
    stepper_.make_way();
    catch_up();
    starts_.restore(worlds);
    refresh(choose(worlds), /*clear_forces=*/true);
    for (const u32 number : worlds) {
        assume(number, starts_.of(number).contents);
        ++listed_resets_[number];
    }
}

void EnsembleHost::reset_masked() {
    send(with_edits(pending_));
    const DeviceList& chosen =
        starts_.restore_masked(exchange_.open(Field::ResetMask), resets_on_device_.span());
    refresh(roster_.listed(chosen, expected_resets(size())), /*clear_forces=*/true);
    has_unseen_resets_ = true;
}

void EnsembleHost::catch_up() {
    if (!has_unseen_resets_) return;
    check_can_wait();
    has_unseen_resets_ = false;
    stepper_.make_way();
    Pass pass;
    pass.run_in(roster_.all());
    const std::vector<WorldReport> reports = roster_.report(pass, 0, size());
    const std::vector<u32> resets = items_of<u32>(*resets_on_device_.request(0, size()));
    Recycler recycler;
    for (u32 number = 0; number < size(); ++number) {
        if (std::exchange(masked_resets_[number], resets[number]) == resets[number]) continue;
        Contents contents = starts_.of(number).contents;
        if (wide_counter(reports[number].steps, 0) != starts_.of(number).steps)
            recycler.recycle_ids(contents);
        assume(number, contents);
    }
}

void EnsembleHost::mark_start(std::span<const u32> worlds) {
    if (worlds.empty()) return;
    catch_up();
    send(worlds);
    Pass pass;
    pass.run_in(choose(worlds));
    const u32 first = worlds.front();
    const std::vector<WorldReport> reports = roster_.report(pass, first, worlds.back() + 1 - first);
    std::vector<Starts::Start> starts;
    starts.reserve(worlds.size());
    for (const u32 number : worlds) {
        const WorldReport& report = reports[number - first];
        if (report.failure != 0)
            refuse("world " + std::to_string(number) + " has failed, and cannot start so");
        starts.push_back({world(number).contents(), wide_counter(report.steps, 0)});
    }
    starts_.mark(worlds, starts);
}

void EnsembleHost::copy(u32 from, std::span<const u32> to) {
    if (to.empty()) return;
    catch_up();
    send({&from, 1});
    std::vector<Move> moves;
    moves.reserve(to.size());
    for (const u32 number : to) moves.push_back({.to = number, .from = from});
    copy_state(device(), storage(), upload_moves(device(), storage(), moves));
    refresh(choose(to));
    for (const u32 number : to) assume(number, world(from).contents());
}

std::vector<WorldReport> EnsembleHost::report(void (*inspect)(Pass&, const State&)) {
    check_can_wait();
    flush();
    Pass pass;
    pass.stage(inspection_stage);
    pass.run_in(roster_.all());
    if (inspect != nullptr) inspect(pass, storage().arrays().state);
    return roster_.report(pass, 0, size());
}

void EnsembleHost::note_edit(Simulation& world) {
    if (!is_pending_[world.number()]) pending_.push_back(world.number());
    is_pending_[world.number()] = true;
}

void EnsembleHost::check_settings(const Settings& settings) const {
    if (!shared_settings_) return;
    if (settings.substeps != shared_settings_->substeps)
        refuse("all worlds of an ensemble have the same substeps");
    if (settings.length_scale != shared_settings_->length_scale)
        refuse("all worlds of an ensemble have the same length_scale");
}

void EnsembleHost::step(Simulation& /*world*/, float /*dt*/, u32 /*substeps*/) {
    refuse("a world of an ensemble cannot step by itself: step the ensemble, and pause the others");
}

std::uint64_t EnsembleHost::steps_of(Simulation& world) {
    stepper_.make_way();
    const Counters& counters = storage().arrays().state.counters;
    return wide_counter(items_of<u32>(*request_counters(world.device(), counters)), counter::steps);
}

void EnsembleHost::settle(Simulation& world) {
    catch_up();
    const u32 number = world.number();
    send({&number, 1});
}

void EnsembleHost::fit_tree(Simulation& world) {
    stepper_.resize_trees();
    Pass pass;
    refit_tree(pass, storage().arrays().state, storage().arrays().tree);
    world.device().run(pass);
}

void EnsembleHost::note_replaced(Simulation& world, std::uint64_t /*steps*/) {
    // Publishing comes first, or the old rows would be taken for the user's.
    refresh({.only = world.number()});
    settle(world);
}

std::uint64_t EnsembleHost::send_all_edits() {
    flush();
    // The user may have written to these.
    if (exchange_.takes_writes()) ++revision_;
    return revision_;
}

void EnsembleHost::note_moves(Pass& pass) {
    if (exchange_.open_fields() != 0) exchange_.publish_all(pass);
}

void EnsembleHost::prepare_to_encode() {
    if (storage().options().grow)
        refuse("an ensemble that may grow waits for each step, and so cannot be encoded: switch `grow` off");
    catch_up();
    stepper_.make_room();
}

}  // namespace cairn::core
