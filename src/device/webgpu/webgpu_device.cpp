#include "device/webgpu/webgpu_device.hpp"

#include <cairn/error.hpp>
#include <exception>
#include <string>
#include <utility>

#include "device/webgpu/gpu.hpp"
#include "device/webgpu/memory.hpp"
#include "device/webgpu/own_passes.hpp"
#include "device/webgpu/program.hpp"
#include "device/webgpu/readback.hpp"
#include "device/webgpu/stage_clock.hpp"

namespace cairn::core {
namespace webgpu {
namespace {

void refuse(bool many_worlds) {
    if (many_worlds) throw Error(ErrorCode::DeviceFailure, "webgpu cannot hold many worlds yet");
}

Span<u32> words_of(void* handle) { return {static_cast<u32*>(handle)}; }

class WebGpuDevice final : public Device {
public:
    explicit WebGpuDevice(std::shared_ptr<Gpu> gpu)
        : gpu_(std::move(gpu)), memory_(*gpu_), readbacks_(*gpu_), clock_(*gpu_, readbacks_) {}

    ~WebGpuDevice() override {
        // A driver may crash if the process ends while it works.
        try {
            gpu_->finish();
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost device has no work left.
        }
    }

    [[nodiscard]] DeviceInfo info() const override { return gpu_->info(); }
    [[nodiscard]] u32 lanes() const override { return 1; }

    void* allocate(std::size_t size, Elements elements, u32 worlds) override {
        refuse(worlds > 1);
        return memory_.allocate(size, elements);
    }
    void release(void* buffer) noexcept override { memory_.release(buffer); }

    void write(void* buffer, std::size_t offset, std::span<const std::byte> bytes, u32 /*world*/) override {
        if (bytes.empty()) return;
        const Allocation& target = memory_.find(buffer, offset, bytes.size());
        gpu_->write(memory_.buffer_of(target), target.offset + offset, bytes);
    }

    void copy(void* to, void* from, std::size_t size, u32 /*world*/) override {
        if (size == 0 || to == from) return;
        const Allocation& target = memory_.find(to, 0, size);
        const Allocation& source = memory_.find(from, 0, size);
        if (!target.own && !source.own) {
            run_untimed(copy_pass(words_of(to), words_of(from), static_cast<u32>(size / sizeof(u32))));
            return;
        }
        gpu_->submit([&](WGPUCommandEncoder encoder) {
            wgpuCommandEncoderCopyBufferToBuffer(encoder, memory_.buffer_of(source), source.offset,
                                                 memory_.buffer_of(target), target.offset, size);
        });
    }

    std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size,
                                   u32 /*world*/) override {
        if (size == 0) return readbacks_.read(nullptr, 0, 0);
        const Allocation& source = memory_.find(buffer, offset, size);
        return readbacks_.read(memory_.buffer_of(source), source.offset + offset, size);
    }

    void copy_worlds(std::span<const BufferCopy> /*buffers*/, Span<u32> /*moves*/,
                     u32 /*expected*/) override {
        refuse(true);
    }
    void copy_parts(void* /*to*/, void* /*from*/, u32 /*worlds*/) override { refuse(true); }

    void run(const Pass& pass) override { compile(pass)->run(); }

    std::unique_ptr<Program> compile(const Pass& pass) override {
        return std::make_unique<BoundProgram>(*gpu_, memory_, clock_, pass.dispatches());
    }

    void sort(Span<u32> keys, Span<u32> values, u32 count, u32 /*world*/) override {
        if (count < 2) return;
        const Scratch spare_keys = scratch(count);
        const Scratch spare_values = scratch(count);
        const Scratch counts = scratch(sort_count_words(count));
        const SortScratch spans = {words_of(spare_keys.get()), words_of(spare_values.get()),
                                   words_of(counts.get())};
        run_untimed(sort_pass(keys, values, count, spans));
    }

    void set_profiling(bool on) override { clock_.set_profiling(on); }
    std::vector<StageTime> stage_times() override { return clock_.times(); }

private:
    struct GiveBack {
        Memory* memory;
        void operator()(const Allocation* allocation) const { memory->release(allocation); }
    };
    using Scratch = std::unique_ptr<Allocation, GiveBack>;

    Scratch scratch(std::size_t words) {
        const std::size_t size = words * sizeof(u32);
        Scratch made(memory_.allocate(size, Elements::Words), {&memory_});
        if (!made)
            throw Error(ErrorCode::OutOfMemory,
                        "webgpu has no room for " + std::to_string(size) + " bytes to sort in");
        return made;
    }

    void run_untimed(const Pass& pass) {
        StageClock stopped(*gpu_, readbacks_);
        BoundProgram(*gpu_, memory_, stopped, pass.dispatches()).run();
    }

    std::shared_ptr<Gpu> gpu_;
    Memory memory_;
    ReadbackPool readbacks_;
    StageClock clock_;
};

}  // namespace
}  // namespace webgpu

std::unique_ptr<Device> open_webgpu_device(bool allow_software) {
    return std::make_unique<webgpu::WebGpuDevice>(webgpu::Gpu::open(allow_software));
}

DeviceInfo probe_webgpu() { return webgpu::Gpu::probe(); }

}  // namespace cairn::core
