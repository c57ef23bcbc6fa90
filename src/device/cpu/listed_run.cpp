#include "device/cpu/listed_run.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstring>

#include "device/stage_times.hpp"

namespace cairn::core {
namespace {

using Clock = std::chrono::steady_clock;

/// Even if they are all but empty, so many dispatches take a microsecond or two.
constexpr u32 dispatches_per_grain = 64;
/// A world keeps a thread busy for every so many items that its largest dispatch expects.
constexpr u32 items_per_thread = 4096;

}  // namespace

struct ListedRun::Job {
    const ListedRun& run;
    Team* team;                                  ///< Shares each dispatch. If null, the worlds are shared.
    std::vector<std::atomic<Clock::rep>> ticks;  ///< By stage, over all threads. Empty unless profiling.
};

ListedRun::ListedRun(std::span<const Dispatch> dispatches, CpuBuild build, const PartTable& parts)
    : list_(dispatches.front().worlds.list.data),
      grain_(std::max(1u, dispatches_per_grain / u32(dispatches.size()))) {
    for (const Dispatch& dispatch : dispatches) {
        if (stages_.empty() || stages_.back().name != dispatch.stage) stages_.push_back({dispatch.stage, {}});
        stages_.back().calls.push_back({&dispatch.code->cpu->entry(build), dispatch.arguments,
                                        dispatch.code->span_offsets.data(), parts.strides(dispatch),
                                        dispatch.followers});
        largest_size_ = std::max(largest_size_, dispatch.expected_size);
    }
}

bool ListedRun::is_worth_sharing(const Team& team) const {
    return team.would_share(count(), grain_) || splits_worlds(team);
}

/// Whether the worlds are so few and large that more threads find work within one than among them.
bool ListedRun::splits_worlds(const Team& team) const {
    if (count() == 0) return false;
    const u32 rounds = (count() - 1) / team.size() + 1;
    const double among = team.would_share(count(), grain_) ? double(count()) / rounds : 1.0;
    // Threads that share a dispatch lose about a quarter of their time in waiting for each other.
    const double within = std::min(0.75 * team.size(), double(largest_size_) / items_per_thread);
    return within > among;
}

void ListedRun::execute(Team& team, std::vector<StageTime>* times) const {
    const Clock::time_point start = times ? Clock::now() : Clock::time_point{};
    Job job = {*this, splits_worlds(team) ? &team : nullptr,
               std::vector<std::atomic<Clock::rep>>(times ? stages_.size() : 0)};
    if (job.team) {
        run_worlds(job, 0, count());
    } else {
        Job* const shared = &job;
        const RangeFunction loop = [](const void* context, u32 begin, u32 end) {
            Job& same = **static_cast<Job* const*>(context);
            same.run.run_worlds(same, begin, end);
        };
        team.for_ranges(count(), grain_, loop, static_cast<const void*>(&shared));
    }
    if (!times) return;

    const double elapsed = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    double total = 0;
    for (const auto& ticks : job.ticks) total += double(ticks);
    for (std::size_t i = 0; i < stages_.size(); ++i)
        add_stage_time(*times, stages_[i].name, elapsed * double(job.ticks[i]) / std::max(total, 1.0));
}

void ListedRun::run_worlds(Job& job, u32 begin, u32 end) const {
    const std::span<const u32> worlds(list_ + 1 + begin, end - begin);
    if (job.ticks.empty()) {
        for (const u32 world : worlds) {
            for (const Stage& stage : stages_) run_stage(stage, world, job.team);
        }
        return;
    }
    std::vector<Clock::duration> spent(stages_.size());
    Clock::time_point last = Clock::now();
    for (const u32 world : worlds) {
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            run_stage(stages_[i], world, job.team);
            const Clock::time_point now = Clock::now();
            spent[i] += now - last;
            last = now;
        }
    }
    for (std::size_t i = 0; i < stages_.size(); ++i) job.ticks[i] += spent[i].count();
}

void ListedRun::run_stage(const Stage& stage, u32 world, Team* team) {
    alignas(64) std::byte kernel[max_kernel_size];
    for (std::size_t i = 0; i < stage.calls.size(); ++i) {
        const Call& call = stage.calls[i];
        // Most dispatches of a small world are empty, and this moves only the spans that tell.
        const u32 size = call.entry->size_in_world(call.arguments.data(), call.strides.data(), world);
        if (size == 0) {
            i += call.followers;
            continue;
        }

        std::memcpy(kernel, call.arguments.data(), call.arguments.size());
        const u32* offset = call.span_offsets;
        for (const std::size_t stride : call.strides) {
            std::uintptr_t address = 0;
            std::memcpy(&address, call.arguments.data() + *offset, sizeof(address));
            address += stride * world;
            std::memcpy(kernel + *offset++, &address, sizeof(address));
        }
        if (team) {
            team->for_ranges(size, call.entry->grain, call.entry->run, kernel);
        } else {
            call.entry->run(kernel, 0, size);
        }
    }
}

}  // namespace cairn::core
