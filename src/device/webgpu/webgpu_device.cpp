#include "device/webgpu/webgpu_device.hpp"

#include <exception>
#include <utility>

#include "device/webgpu/gpu.hpp"
#include "device/webgpu/memory.hpp"
#include "device/webgpu/own_passes.hpp"
#include "device/webgpu/part_copier.hpp"
#include "device/webgpu/program.hpp"
#include "device/webgpu/readback.hpp"
#include "device/webgpu/stage_clock.hpp"

namespace cairn::core {
namespace webgpu {
namespace {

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
        return memory_.allocate(size, elements, worlds);
    }
    void release(void* buffer) noexcept override {
        copier_.forget(buffer);
        memory_.release(buffer);
    }
    [[nodiscard]] std::size_t stride(void* buffer) const override {
        return memory_.find(buffer).parts.stride;
    }

    void write(void* buffer, std::size_t offset, std::span<const std::byte> bytes, u32 world) override {
        if (bytes.empty()) return;
        const Allocation& target = memory_.find(buffer, offset, bytes.size(), world);
        gpu_->write(memory_.buffer_of(target), target.start_of(world) + offset, bytes);
    }

    void copy(void* to, void* from, std::size_t size, u32 world) override {
        if (size == 0 || to == from) return;
        copy_bytes(memory_.find(to, 0, size, world), memory_.find(from, 0, size, world), size, world);
    }

    std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size, u32 world) override {
        if (size == 0) return readbacks_.fence();
        const Allocation& source = memory_.find(buffer, offset, size, world);
        return readbacks_.read(memory_.buffer_of(source), source.start_of(world) + offset, size);
    }

    void copy_worlds(std::span<const BufferCopy> buffers, Span<u32> moves, u32 expected) override {
        copier_.copy_worlds(buffers, moves, expected);
    }

    void copy_parts(void* to, void* from, u32 worlds) override {
        if (worlds == 0 || to == from) return;
        const Parts target = to ? memory_.find(to).parts : Parts{};
        const Parts source = from ? memory_.find(from).parts : Parts{};
        target.require(worlds - 1);
        source.require(worlds - 1);
        if (target.size == 0) return;
        if (target.size == source.size && target.stride == source.stride) {
            copy_bytes(memory_.find(to), memory_.find(from), target.offset_of(worlds - 1) + target.size, 0);
        } else {
            copier_.copy_parts({to, from}, worlds);
        }
    }

    void run(const Pass& pass) override { compile(pass)->run(); }

    std::unique_ptr<Program> compile(const Pass& pass) override {
        return std::make_unique<BoundProgram>(*gpu_, memory_, clock_, pass.dispatches());
    }

    void sort(Span<u32> keys, Span<u32> values, u32 count, u32 world) override {
        if (count < 2) return;
        const Scratch spare_keys = scratch(count);
        const Scratch spare_values = scratch(count);
        const Scratch counts = scratch(sort_count_words(count));
        const SortScratch spans = {words_of(spare_keys.get()), words_of(spare_values.get()),
                                   words_of(counts.get())};
        run_untimed(sort_pass(keys, values, count, spans), world);
    }

    void set_profiling(bool on) override { clock_.set_profiling(on); }
    std::vector<StageTime> stage_times() override { return clock_.times(); }

private:
    /// From the start of a world's parts, and perhaps beyond their ends.
    void copy_bytes(const Allocation& to, const Allocation& from, std::size_t size, u32 world) {
        if (!to.own && !from.own) {
            run_untimed(copy_pass(words_of(&to), words_of(&from), static_cast<u32>(size / sizeof(u32))),
                        world);
            return;
        }
        const std::size_t to_start = to.start_of(world);
        const std::size_t from_start = from.start_of(world);
        gpu_->submit([&](WGPUCommandEncoder encoder) {
            wgpuCommandEncoderCopyBufferToBuffer(encoder, memory_.buffer_of(from), from_start,
                                                 memory_.buffer_of(to), to_start, size);
        });
    }

    Scratch scratch(std::size_t words) { return make_scratch(memory_, words, "sort in"); }

    void run_untimed(const Pass& pass, u32 world) {
        BoundProgram(*gpu_, memory_, stopped_clock_, pass.moved_by(world).dispatches()).run();
    }

    std::shared_ptr<Gpu> gpu_;
    Memory memory_;
    ReadbackPool readbacks_;
    StageClock clock_;
    StageClock stopped_clock_{*gpu_, readbacks_};  ///< For the device's own passes.
    PartCopier copier_{*gpu_, memory_, stopped_clock_};
};

}  // namespace
}  // namespace webgpu

std::unique_ptr<Device> open_webgpu_device(bool allow_software) {
    return std::make_unique<webgpu::WebGpuDevice>(webgpu::Gpu::open(allow_software));
}

DeviceInfo probe_webgpu() { return webgpu::Gpu::probe(); }

}  // namespace cairn::core
