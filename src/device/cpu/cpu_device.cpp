#include "device/cpu/cpu_device.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <string>
#include <thread>
#include <variant>

#include "device/cpu/cpu_kernel.hpp"
#include "device/cpu/float_mode.hpp"
#include "device/cpu/host_memory.hpp"
#include "device/cpu/listed_run.hpp"
#include "device/cpu/part_copies.hpp"
#include "device/cpu/radix_sort.hpp"
#include "device/cpu/simd.hpp"
#include "device/cpu/team.hpp"
#include "device/stage_times.hpp"

namespace cairn::core {
namespace {

DeviceInfo describe(u32 threads, const Simd& simd) {
    const auto counted = [](u32 count, const char* noun) {
        return std::to_string(count) + noun + (count == 1 ? "" : "s");
    };
    return {.kind = DeviceKind::Cpu,
            .available = true,
            .description =
                counted(threads, " thread") + ", " + counted(simd.lanes, " lane") + " (" + simd.name + ")"};
}

class CpuReadback final : public Readback {
public:
    explicit CpuReadback(std::span<const std::byte> bytes) : bytes_(bytes.begin(), bytes.end()) {}
    bool ready() override { return true; }
    std::span<const std::byte> bytes() override { return bytes_; }

private:
    std::vector<std::byte> bytes_;
};

/// A dispatch in one world.
struct LoneCall {
    const CpuEntry* entry;
    const Dispatch* dispatch;
    std::vector<std::byte> moved;  ///< The kernel struct, unless the world is 0.

    [[nodiscard]] const void* kernel() const { return (moved.empty() ? dispatch->arguments : moved).data(); }

    [[nodiscard]] bool is_worth_sharing(const Team& team) const {
        return team.size() > 1 && team.would_share(entry->size(kernel()), entry->grain);
    }

    [[nodiscard]] u32 empty_followers() const {
        return dispatch->followers != 0 && entry->size(kernel()) == 0 ? dispatch->followers : 0;
    }

    void execute(Team& team, std::vector<StageTime>* times) const {
        using Clock = std::chrono::steady_clock;
        const Clock::time_point start = times ? Clock::now() : Clock::time_point{};
        team.for_ranges(entry->size(kernel()), entry->grain, entry->run, kernel());
        if (times) {
            add_stage_time(*times, dispatch->stage,
                           std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        }
    }
};

/// Each refers to the dispatches of a pass.
using Task = std::variant<LoneCall, ListedRun>;

/// Does all work before the call returns.
class CpuDevice final : public Device {
public:
    explicit CpuDevice(const DeviceOptions& options)
        : simd_(pick_simd(options.lanes)), team_(pick_threads(options), options.jobs) {}

    [[nodiscard]] DeviceInfo info() const override { return describe(team_.size(), simd_); }
    [[nodiscard]] u32 lanes() const override { return simd_.lanes; }

    void* allocate(std::size_t size, Elements /*elements*/, u32 worlds) override {
        // No two worlds share a cache line.
        const std::optional<Parts> parts = Parts::lay_out(size, worlds, HostMemory::cache_line);
        void* buffer = parts ? memory_.allocate(parts->total()) : nullptr;
        if (buffer) parts_.add(buffer, *parts);
        return buffer;
    }
    void release(void* buffer) noexcept override {
        parts_.remove(buffer);
        memory_.release(buffer);
    }
    [[nodiscard]] std::size_t stride(void* buffer) const override { return parts_.parts_of(buffer).stride; }

    void write(void* buffer, std::size_t offset, std::span<const std::byte> bytes, u32 world) override {
        std::ranges::copy(bytes, parts_.address(buffer, world) + offset);
    }
    void copy(void* to, void* from, std::size_t size, u32 world) override {
        if (size > 0) std::memcpy(parts_.address(to, world), parts_.address(from, world), size);
    }
    std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size, u32 world) override {
        return std::make_unique<CpuReadback>(std::span(parts_.address(buffer, world) + offset, size));
    }

    void copy_worlds(std::span<const BufferCopy> buffers, Span<u32> moves, u32 /*expected*/) override {
        std::vector<PartCopy> copies;
        for (const BufferCopy& buffer : buffers) copies.push_back(parts_.resolve(buffer));
        copy_on_host(team_, copies, &moves[1], moves[0]);
    }
    void copy_parts(void* to, void* from, u32 worlds) override {
        if (worlds == 0 || to == from) return;
        const PartCopy copy = parts_.resolve({to, from}, worlds);
        copy_on_host(team_, {&copy, 1}, nullptr, worlds);
    }

    void run(const Pass& pass) override { execute(plan(pass)); }
    std::unique_ptr<Program> compile(const Pass& pass) override {
        return std::make_unique<CpuProgram>(*this, pass);
    }

    void sort(Span<u32> keys, Span<u32> values, u32 count, u32 world) override {
        const auto part = [&](Span<u32> words) {
            return std::span(reinterpret_cast<u32*>(parts_.address(words.data, world)), count);
        };
        radix_sort(team_, part(keys), part(values));
    }

    void set_profiling(bool on) override {
        profiling_ = on;
        times_.clear();
    }
    std::vector<StageTime> stage_times() override { return times_; }

private:
    class CpuProgram final : public Program {
    public:
        CpuProgram(CpuDevice& device, Pass pass)
            : device_(device), pass_(std::move(pass)), tasks_(device.plan(pass_)) {}
        void run() override { device_.execute(tasks_); }

    private:
        CpuDevice& device_;
        Pass pass_;
        std::vector<Task> tasks_;
    };

    [[nodiscard]] std::vector<Task> plan(const Pass& pass) const {
        std::vector<Task> tasks;
        tasks.reserve(pass.dispatches().size());
        for (std::span<const Dispatch> rest = pass.dispatches(); !rest.empty();) {
            const Dispatch& first = rest.front();
            std::size_t length = 1;
            if (first.worlds.are_listed()) {
                while (length < rest.size() && rest[length].worlds.list.data == first.worlds.list.data)
                    ++length;
                tasks.emplace_back(ListedRun(rest.first(length), simd_.build, parts_));
            } else {
                LoneCall call = {&first.code->cpu->entry(simd_.build), &first, {}};
                if (first.worlds.only != 0) call.moved = parts_.arguments_in_world(first);
                tasks.emplace_back(std::move(call));
            }
            rest = rest.subspan(length);
        }
        return tasks;
    }

    void execute(std::span<const Task> tasks) {
        const DefaultFloatMode float_mode;
        const auto is_worth_sharing = [&](const auto& task) { return task.is_worth_sharing(team_); };
        const auto carry_out = [&](const auto& task) { task.execute(team_, profiling_ ? &times_ : nullptr); };
        const auto take_one = [&] {
            const auto* call = std::get_if<LoneCall>(&tasks.front());
            const u32 skipped = call ? call->empty_followers() : 0;
            std::visit(carry_out, tasks.front());
            tasks = tasks.subspan(1 + skipped);
        };
        // A pass without a large dispatch troubles no other thread.
        while (!tasks.empty() && !std::visit(is_worth_sharing, tasks.front())) take_one();
        if (tasks.empty()) return;
        team_.assemble([&] {
            while (!tasks.empty()) take_one();
        });
    }

    Simd simd_;
    HostMemory memory_;
    PartTable parts_;
    Team team_;
    bool profiling_ = false;
    std::vector<StageTime> times_;
};

}  // namespace

u32 pick_threads(const DeviceOptions& options) {
    if (options.jobs)
        return std::min(options.jobs->concurrency(), options.threads == 0 ? none : options.threads);
    return options.threads == 0 ? std::max(1u, std::thread::hardware_concurrency()) : options.threads;
}

DeviceInfo probe_cpu() { return describe(pick_threads({}), pick_simd(0)); }

std::unique_ptr<Device> open_cpu_device(const DeviceOptions& options) {
    return std::make_unique<CpuDevice>(options);
}

}  // namespace cairn::core
