#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "world/edits.hpp"
#include "world/program_cache.hpp"
#include "world/schedule.hpp"
#include "world/storage.hpp"

namespace cairn::core {

/// With so many under way, the next step waits for the oldest.
inline constexpr std::size_t max_unfinished_steps = 8;

struct StepRequest {
    Edits edits;  ///< Applied first.
    StepLength length;
    StageChoice stages;
};

/// Keeps each step until the device has finished it. If one halts for lack of room, the steps and edits
/// behind it have done nothing either: the queue grows the buffers and sends them all again.
class StepQueue {
public:
    StepQueue(Device& device, Storage& storage);

    /// Waits, if need be, until another step may be queued.
    void make_room();
    void submit(StepRequest request);

    /// These throw if a step cannot get its room. That step and the later ones are then dropped, but every
    /// edit has been applied.
    void retire_finished();
    void drain();

    /// Applies edits without a step, after draining.
    void apply(Edits& edits);
    /// The same, but behind the steps that are unfinished, so that it never waits.
    void append(Edits& edits);
    /// Fits the search tree to where everything is now. Only once the queue is drained.
    void update_tree();

    [[nodiscard]] std::uint64_t steps_finished() const { return finished_; }
    [[nodiscard]] std::uint64_t steps_submitted() const { return finished_ + jobs_.size(); }
    [[nodiscard]] u32 steps_repeated() const { return repeated_; }
    /// Changes whenever a step, an edit or another state is sent.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// The world's count, with those that are queued.
    [[nodiscard]] std::uint64_t own_steps() const { return steps_submitted() + restored_steps_; }
    /// Once the drained world has been given another state.
    void restart(std::uint64_t steps);

private:
    struct Job {
        StepRequest request;
        std::unique_ptr<Readback> counters;
        std::vector<Edits> appended{};
    };

    void send(const Edits& edits);
    void send(Job& job, std::uint64_t step);
    void retire_oldest();
    void recover(const std::vector<u32>& counters);
    Program& step_program(const Schedule& schedule);
    Program& sleep_program();

    Device& device_;
    Storage& storage_;
    Planner planner_;
    std::deque<Job> jobs_;
    std::uint64_t finished_ = 0;
    std::uint64_t restored_steps_ = 0;  ///< What restoring has added to the count, wrapping round.
    std::uint64_t revision_ = 0;
    u32 repeated_ = 0;
    bool tree_is_current_ = false;
    float sent_dt_ = 0, sent_substep_ = 0;

    ProgramCache<Schedule> step_programs_;
    std::unique_ptr<Program> sleep_program_;
};

}  // namespace cairn::core
