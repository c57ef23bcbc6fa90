#pragma once

#include <deque>
#include <memory>

#include "ensemble/exchange.hpp"
#include "world/host.hpp"
#include "world/program_cache.hpp"
#include "world/schedule.hpp"

namespace cairn::core {

/// Sends an ensemble's steps. If its buffers may grow, it has one step under way at a time: the worlds that
/// ran out of room in that one take it again, before anything else happens.
class Stepper {
public:
    Stepper(Device& device, Storage& storage, Roster& roster, const Exchange& exchange, bool grow);

    /// Must come before anything else is sent. Waits only for a step that may have to be taken again.
    void make_way();
    /// Waits, if need be, until another step may be queued.
    void make_room();
    void drain();
    /// Does both, and comes before `submit`. If it throws, nothing has changed.
    void prepare_to_submit();
    void submit(const StepLength& length, const StageChoice& stages);

    /// Builds all search trees afresh if their size has changed.
    void resize_trees();

    [[nodiscard]] const Progress& progress() const { return progress_; }

private:
    /// What decides the dispatches of a step.
    struct Plan {
        StageChoice stages{};
        u32 open_fields = 0;
        u32 expected_worlds = 0;

        friend bool operator==(const Plan&, const Plan&) = default;
    };

    [[nodiscard]] SolverSchedule solver_schedule() const;
    void record(Pass& pass, const Worlds& worlds) const;
    Program& program(const Worlds& running);
    [[nodiscard]] std::unique_ptr<Readback> request_overflows() const;

    void retire_oldest();
    /// Returns how many ran out of room again.
    u32 grow_and_repeat(u32 overflows);

    Device& device_;
    Storage& storage_;
    Roster& roster_;
    const Exchange& exchange_;
    bool grow_;
    DeviceList stepping_{device_, roster_.size()};
    DeviceList lulled_{device_, roster_.size()};
    DeviceList drowsy_{device_, roster_.size()};
    DeviceList overflowed_{device_, roster_.size()};

    Progress progress_;
    StageChoice stages_;  ///< Of the last step.
    StepLength sent_length_{};
    u32 tree_leaves_ = 0;
    ProgramCache<Plan> programs_;
    std::deque<std::unique_ptr<Readback>> unfinished_;
};

}  // namespace cairn::core
