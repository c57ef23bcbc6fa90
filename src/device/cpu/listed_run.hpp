#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "device/cpu/team.hpp"
#include "device/parts.hpp"

namespace cairn::core {

/// Consecutive dispatches that have one list of worlds. A thread takes a world through all of them, so it
/// waits for no other and finds the world in its cache. The dispatches must outlive this.
class ListedRun {
public:
    ListedRun(std::span<const Dispatch> dispatches, CpuBuild build, const PartTable& parts);

    [[nodiscard]] bool is_worth_sharing(const Team& team) const;
    /// If given `times`, divides the time that this takes among the stages.
    void execute(Team& team, std::vector<StageTime>* times) const;

private:
    struct Call {
        const CpuEntry* entry;
        std::span<const std::byte> arguments;
        const u32* span_offsets;
        std::vector<std::size_t> strides;
        u32 followers;
    };

    struct Stage {
        const char* name;
        std::vector<Call> calls;
    };

    struct Job;

    [[nodiscard]] u32 count() const { return list_[0]; }
    [[nodiscard]] bool splits_worlds(const Team& team) const;
    void run_worlds(Job& job, u32 begin, u32 end) const;
    static void run_stage(const Stage& stage, u32 world, Team* team);

    const u32* list_;
    std::vector<Stage> stages_;
    u32 grain_;             ///< The fewest worlds worth handing to another thread.
    u32 largest_size_ = 0;  ///< That any dispatch expects.
};

}  // namespace cairn::core
