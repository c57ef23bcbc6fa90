#include "device/cpu/cpu_device.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <string>
#include <thread>

#include "device/cpu/cpu_kernel.hpp"
#include "device/cpu/float_mode.hpp"
#include "device/cpu/host_memory.hpp"
#include "device/cpu/radix_sort.hpp"
#include "device/cpu/simd.hpp"
#include "device/cpu/team.hpp"
#include "device/stage_times.hpp"

namespace cairn::core {
namespace {

u32 pick_threads(const DeviceOptions& options) {
    if (options.jobs)
        return std::min(options.jobs->concurrency(), options.threads == 0 ? none : options.threads);
    return options.threads == 0 ? std::max(1u, std::thread::hardware_concurrency()) : options.threads;
}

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

class CpuProgram final : public Program {
public:
    CpuProgram(Device& device, Pass pass) : device_(device), pass_(std::move(pass)) {}
    void run() override { device_.run(pass_); }

private:
    Device& device_;
    Pass pass_;
};

/// Does all work before the call returns.
class CpuDevice final : public Device {
public:
    explicit CpuDevice(const DeviceOptions& options)
        : simd_(pick_simd(options.lanes)), team_(pick_threads(options), options.jobs) {}

    [[nodiscard]] DeviceInfo info() const override { return describe(team_.size(), simd_); }
    [[nodiscard]] u32 lanes() const override { return simd_.lanes; }

    void* allocate(std::size_t size, Elements /*elements*/) override { return memory_.allocate(size); }
    void release(void* buffer) noexcept override { memory_.release(buffer); }

    void write(void* buffer, std::size_t offset, std::span<const std::byte> bytes) override {
        std::ranges::copy(bytes, static_cast<std::byte*>(buffer) + offset);
    }
    void copy(void* to, void* from, std::size_t size) override {
        if (size > 0) std::memcpy(to, from, size);
    }
    std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size) override {
        return std::make_unique<CpuReadback>(std::span(static_cast<const std::byte*>(buffer) + offset, size));
    }

    void run(const Pass& pass) override {
        const DefaultFloatMode float_mode;
        std::span<const Dispatch> rest = pass.dispatches();
        // A pass without a large dispatch troubles no other thread.
        for (; !rest.empty() && !is_worth_sharing(rest.front()); rest = rest.subspan(1))
            execute(rest.front());
        if (rest.empty()) return;
        team_.assemble([&] {
            for (const Dispatch& dispatch : rest) execute(dispatch);
        });
    }
    std::unique_ptr<Program> compile(const Pass& pass) override {
        return std::make_unique<CpuProgram>(*this, pass);
    }

    void sort(Span<u32> keys, Span<u32> values, u32 count) override {
        radix_sort(team_, {keys.data, count}, {values.data, count});
    }

    void set_profiling(bool on) override {
        profiling_ = on;
        times_.clear();
    }
    std::vector<StageTime> stage_times() override { return times_; }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] bool is_worth_sharing(const Dispatch& dispatch) const {
        const CpuEntry& entry = dispatch.code->cpu->entry(simd_.build);
        return team_.size() > 1 && team_.would_share(entry.size(dispatch.arguments.data()), entry.grain);
    }

    void execute(const Dispatch& dispatch) {
        const Clock::time_point start = profiling_ ? Clock::now() : Clock::time_point{};
        const CpuEntry& entry = dispatch.code->cpu->entry(simd_.build);
        const void* kernel = dispatch.arguments.data();
        team_.for_ranges(entry.size(kernel), entry.grain, entry.run, kernel);
        if (profiling_) {
            add_stage_time(times_, dispatch.stage,
                           std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        }
    }

    Simd simd_;
    HostMemory memory_;
    Team team_;
    bool profiling_ = false;
    std::vector<StageTime> times_;
};

}  // namespace

DeviceInfo probe_cpu() { return describe(pick_threads({}), pick_simd(0)); }

std::unique_ptr<Device> open_cpu_device(const DeviceOptions& options) {
    return std::make_unique<CpuDevice>(options);
}

}  // namespace cairn::core
