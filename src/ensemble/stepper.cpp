#include "ensemble/stepper.hpp"

#include <algorithm>
#include <bit>
#include <cairn/error.hpp>

#include "world/edits.hpp"
#include "world/step.hpp"
#include "world/step_queue.hpp"

namespace cairn::core {
namespace {

constexpr u32 steps_between_sorts = 64;

/// One group keeps up with a world of so many bodies, and so many worlds keep a GPU busy with a group each.
constexpr u32 small_world = 2048;
constexpr u32 many_worlds = 64;

bool try_reserve(Storage& storage, const Capacities& needed) {
    try {
        storage.reserve(needed);
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::OutOfMemory) throw;
        return false;
    }
}

}  // namespace

Stepper::Stepper(Device& device, Storage& storage, Roster& roster, const Exchange& exchange, bool grow)
    : device_(device), storage_(storage), roster_(roster), exchange_(exchange), grow_(grow) {}

void Stepper::make_way() {
    if (grow_) drain();
}

void Stepper::make_room() {
    while (!device_.is_encoding() && unfinished_.size() >= max_unfinished_steps) retire_oldest();
}

void Stepper::prepare_to_submit() {
    if (grow_ && exchange_.open_fields() != 0) device_.check_can_block();
    make_way();
    make_room();
}

void Stepper::drain() {
    while (!unfinished_.empty()) retire_oldest();
}

void Stepper::submit(const StepLength& length, const StageChoice& stages) {
    resize_trees();
    const Arrays& arrays = storage_.arrays();
    if (length.dt != sent_length_.dt || length.substep != sent_length_.substep)
        upload(device_, arrays.staging.step_length, 0, std::span(&length, 1));
    sent_length_ = length;
    stages_ = stages;

    const Worlds running = roster_.running();
    program(running).run();
    if (++progress_.submitted % steps_between_sorts == 0 && repays_sorting(arrays.tree)) {
        Pass pass;
        pass.run_in(roster_.listed(stepping_, running.expected));
        rebuild_small_tree(pass, arrays.state, arrays.tree);
        device_.run(pass);
    }
    unfinished_.push_back(request_overflows());
    // The user may write the arrays as soon as this returns.
    if (exchange_.open_fields() != 0) make_way();
}

void Stepper::resize_trees() {
    const Arrays& arrays = storage_.arrays();
    if (tree_leaves_ == arrays.tree.leaf_count) return;
    Pass pass;
    pass.run_in(roster_.all());
    rebuild_small_tree(pass, arrays.state, arrays.tree);
    device_.run(pass);
    tree_leaves_ = arrays.tree.leaf_count;
}

SolverSchedule Stepper::solver_schedule() const {
    // The kernel that runs the remaining colours has no wide form.
    if (device_.lanes() > 1) return {0, color_count, true, color_count};
    const u32 bodies = storage_.capacities().bodies;
    const DeviceKind kind = device_.info().kind;
    const bool many = roster_.size() >= many_worlds;
    // The kernels of articulations, vehicles, deformables and particles have to come between the sweeps.
    const Capacities& room = storage_.capacities();
    const bool apart =
        room.articulations + room.controllers.vehicles + room.deformables.blocks + room.continuum.motes == 0;
    if (bodies <= small_world)
        return {.one_group = apart && (kind == DeviceKind::Cpu || (kind == DeviceKind::Cuda && many))};
    if (many) return {};
    return {2 * u32(std::bit_width(bodies / 4096)), color_count / 2, false};
}

void Stepper::record(Pass& pass, const Worlds& worlds) const {
    const Arrays& arrays = storage_.arrays();
    const State& state = arrays.state;
    const Member world = roster_.member();
    const StepLists lists = {stepping_.view(), lulled_.view(), drowsy_.view(), overflowed_.view()};
    const u32 expected = max(worlds.expected, 1u);

    pass.stage("roster");
    pass.run_in({});
    pass.for_each(1, EmptyLists{lists.stepping, lists.lulled, lists.drowsy, lists.overflowed});
    pass.run_in(worlds);
    pass.for_each(1, Enroll{world, state.settings, lists});

    record_step(pass, arrays, {stages_, solver_schedule()},
                {roster_.listed(stepping_, expected), roster_.listed(lulled_, expected)});
    pass.stage("roster");
    pass.for_each(1, CloseStep{world, state.settings, state.pairs.pool, state.contacts.pool, lists});

    if (stages_.sleep) {
        pass.run_in(roster_.listed(drowsy_, expected));
        look_for_sleep(pass, arrays);
        pass.run_in(roster_.listed(stepping_, expected));
    }
    exchange_.publish_motion(pass);
}

Program& Stepper::program(const Worlds& running) {
    const Plan plan = {stages_, exchange_.open_fields(), running.expected};
    programs_.keep_only(storage_.epoch());
    return programs_.find_or_compile(device_, plan, [&](Pass& pass) {
        exchange_.take(pass, running, /*forces=*/true);
        note_start_poses(pass, storage_.arrays(), roster_.all());
        record(pass, running);
    });
}

/// Without growth it is a fence, and nothing comes to the host.
std::unique_ptr<Readback> Stepper::request_overflows() const {
    return device_.read(overflowed_.words().data, 0, grow_ ? sizeof(u32) : 0);
}

void Stepper::retire_oldest() {
    const std::vector<u32> count = items_of<u32>(*unfinished_.front());
    if (grow_ && count[0] != 0) device_.check_can_block();
    unfinished_.pop_front();
    for (u32 overflows = grow_ ? count[0] : 0; overflows != 0;) overflows = grow_and_repeat(overflows);
    ++progress_.finished;
}

u32 Stepper::grow_and_repeat(u32 overflows) {
    Pass inspection;
    inspection.run_in(roster_.listed(overflowed_, overflows));
    const std::vector<WorldReport> reports = roster_.report(inspection, 0, roster_.size());
    const std::vector<u32> list = download(device_, overflowed_.words(), 1 + std::size_t{overflows});
    std::vector<u32> needy(list.begin() + 1, list.end());
    std::ranges::sort(needy, std::greater(),
                      [&](u32 world) { return std::pair(reports[world].room_needed, world); });

    // The greediest first, so that room is made once. Those that cannot be helped stay failed.
    std::vector<u32> helped;
    Capacities refused;
    for (const u32 world : needy) {
        Capacities needed;
        (reports[world].failure == u32(Fault::OutOfPairs) ? needed.pairs : needed.contacts) =
            reports[world].room_needed;
        if (needed != refused && try_reserve(storage_, needed)) {
            helped.push_back(world);
        } else {
            refused = needed;
        }
    }
    if (helped.empty()) return 0;

    ++progress_.repeated;
    resize_trees();
    const Worlds worlds = upload_worlds(device_, storage_.arrays(), helped);
    Pass pass;
    pass.run_in(worlds);
    pass.for_each(1, Pardon{storage_.arrays().state.counters});
    record(pass, worlds);
    device_.run(pass);
    return items_of<u32>(*request_overflows())[0];
}

}  // namespace cairn::core
