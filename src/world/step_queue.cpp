#include "world/step_queue.hpp"

#include <algorithm>

#include "world/step.hpp"

namespace cairn::core {

StepQueue::StepQueue(Device& device, Storage& storage)
    : device_(device), storage_(storage), planner_(device.info().kind != DeviceKind::Cpu) {}

void StepQueue::make_room() {
    retire_finished();
    if (device_.is_encoding()) return;
    while (jobs_.size() >= max_unfinished_steps) retire_oldest();
}

void StepQueue::submit(StepRequest request) {
    tree_is_current_ = false;
    planner_.note_new_colliders(request.edits.new_colliders);
    Job job = {std::move(request), nullptr};
    send(job, steps_submitted());
    jobs_.push_back(std::move(job));
}

void StepQueue::retire_finished() {
    while (!jobs_.empty() && jobs_.front().counters->ready()) retire_oldest();
}

void StepQueue::drain() {
    while (!jobs_.empty()) retire_oldest();
}

void StepQueue::apply(Edits& edits) {
    drain();
    append(edits);
}

void StepQueue::append(Edits& edits) {
    retire_finished();
    if (edits.empty()) return;
    tree_is_current_ = false;
    planner_.note_new_colliders(edits.new_colliders);
    send(edits);
    if (!jobs_.empty()) jobs_.back().appended.push_back(std::move(edits));
    edits = {};
}

void StepQueue::update_tree() {
    const Arrays& arrays = storage_.arrays();
    if (planner_.take_tree_rebuild(arrays.tree.leaf_count)) {
        rebuild_tree(device_, arrays.state, arrays.tree);
    } else if (!tree_is_current_) {
        Pass pass;
        refit_tree(pass, arrays.state, arrays.tree);
        device_.run(pass);
    }
    tree_is_current_ = true;
}

void StepQueue::restart(std::uint64_t steps) {
    restored_steps_ = steps - finished_;
    planner_.forget_tree();
    ++revision_;
}

void StepQueue::send(const Edits& edits) {
    apply_edits(device_, storage_.arrays(), edits);
    ++revision_;
}

void StepQueue::send(Job& job, std::uint64_t step) {
    const StepRequest& request = job.request;
    const Arrays& arrays = storage_.arrays();
    if (step_programs_.keep_only(storage_.epoch())) sleep_program_.reset();

    send(request.edits);
    if (planner_.take_tree_rebuild(arrays.tree.leaf_count)) rebuild_tree(device_, arrays.state, arrays.tree);

    if (request.length.dt != sent_dt_ || request.length.substep != sent_substep_) {
        upload(device_, arrays.staging.step_length, 0, std::span(&request.length, 1));
        sent_dt_ = request.length.dt;
        sent_substep_ = request.length.substep;
    }
    step_program({request.stages, planner_.solver_schedule(arrays.state.body_capacity)}).run();
    if (request.stages.sleep && (step + restored_steps_ + 1) % steps_between_sleep_checks == 0)
        sleep_program().run();
    job.counters = request_counters(device_, arrays.state.counters);
    for (const Edits& edits : job.appended) send(edits);
}

void StepQueue::retire_oldest() {
    const std::vector<u32> counters = items_of<u32>(*jobs_.front().counters);
    if (counters[counter::halted] != 0) {
        recover(counters);
        return;
    }
    planner_.note_step(counters);
    jobs_.pop_front();
    ++finished_;
}

void StepQueue::recover(const std::vector<u32>& counters) {
    const Atomic running = {0};
    upload(device_, storage_.arrays().state.counters.words, counter::halted, std::span(&running, 1));
    jobs_.front().request.edits = {};  // these came before the halt

    try {
        storage_.reserve({
            .pairs =
                counters[counter::pair_slots] - counters[counter::free_pairs] + counters[counter::new_pairs],
            .contacts = counters[counter::contact_slots] - counters[counter::free_contacts] +
                        counters[counter::new_contacts],
        });
    } catch (...) {
        for (const Job& job : jobs_) {
            send(job.request.edits);
            for (const Edits& edits : job.appended) send(edits);
        }
        jobs_.clear();
        throw;
    }
    ++repeated_;
    for (std::size_t i = 0; i < jobs_.size(); ++i) send(jobs_[i], finished_ + i);
}

Program& StepQueue::step_program(const Schedule& schedule) {
    return step_programs_.find_or_compile(device_, schedule, [&](Pass& pass) {
        note_start_poses(pass, storage_.arrays());
        record_step(pass, storage_.arrays(), schedule);
    });
}

Program& StepQueue::sleep_program() {
    if (!sleep_program_) {
        Pass pass;
        look_for_sleep(pass, storage_.arrays());
        sleep_program_ = device_.compile(pass);
    }
    return *sleep_program_;
}

}  // namespace cairn::core
