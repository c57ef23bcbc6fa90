#include "device/webgpu/webgpu_device.hpp"

#include <cairn/error.hpp>
#include <cairn/render.hpp>
#include <exception>
#include <string>
#include <utility>

#include "device/callers_buffer.hpp"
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
    explicit WebGpuDevice(std::shared_ptr<Gpu> gpu) : gpu_(std::move(gpu)) {}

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
        memory_.write(memory_.find(buffer, offset, bytes.size(), world), offset, bytes, world);
        ++transfers_.uploads;
        transfers_.uploaded_bytes += bytes.size();
    }

    void copy(void* to, void* from, std::size_t size, u32 world) override {
        if (size == 0 || to == from) return;
        copy_bytes(memory_.find(to, 0, size, world), memory_.find(from, 0, size, world), size, world);
    }

    std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size, u32 world) override {
        if (size == 0) return readbacks_.fence();
        const Allocation& source = memory_.find(buffer, offset, size, world);
        ++transfers_.readbacks;
        transfers_.read_back_bytes += size;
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

    [[nodiscard]] std::shared_ptr<WebGpu> webgpu() const override { return gpu_; }
    void encode_into(WGPUCommandEncoder encoder) override { commands_.encode_into(encoder); }
    [[nodiscard]] bool is_encoding() const override { return commands_.is_encoding(); }
    void check_can_block() const override { Gpu::check_can_block(); }

    [[nodiscard]] RenderBuffer expose(void* buffer, std::size_t offset, std::size_t size) const override {
        return {.webgpu = memory_.find(buffer, offset, size).own.get(), .offset = offset, .size = size};
    }

    void copy_out(const RenderBuffer& to, const RenderBuffer& from) override {
        if (to.webgpu == from.webgpu)
            throw Error(ErrorCode::InvalidArgument, "the published buffer cannot be published into");
        commands_.add([&](WGPUCommandEncoder encoder) {
            wgpuCommandEncoderCopyBufferToBuffer(encoder, from.webgpu, from.offset, to.webgpu, to.offset,
                                                 from.size);
        });
    }

    [[nodiscard]] Transfers transfers() const override { return transfers_; }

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
        commands_.add([&](WGPUCommandEncoder encoder) {
            wgpuCommandEncoderCopyBufferToBuffer(encoder, memory_.buffer_of(from), from_start,
                                                 memory_.buffer_of(to), to_start, size);
        });
    }

    Scratch scratch(std::size_t words) { return make_scratch(memory_, words, "sort in"); }

    void run_untimed(const Pass& pass, u32 world) {
        BoundProgram(*gpu_, memory_, stopped_clock_, pass.moved_by(world).dispatches()).run();
    }

    std::shared_ptr<Gpu> gpu_;
    Commands commands_{*gpu_};
    Transfers transfers_;
    Memory memory_{commands_};
    ReadbackPool readbacks_{commands_};
    StageClock clock_{commands_, readbacks_};
    StageClock stopped_clock_{commands_, readbacks_};  ///< For the device's own passes.
    PartCopier copier_{*gpu_, memory_, stopped_clock_};
};

}  // namespace
}  // namespace webgpu

std::unique_ptr<Device> open_webgpu_device(bool allow_software) {
    return std::make_unique<webgpu::WebGpuDevice>(webgpu::Gpu::open(allow_software));
}

std::unique_ptr<Device> open_webgpu_device(const std::shared_ptr<WebGpu>& gpu) {
    std::shared_ptr<webgpu::Gpu> known = std::dynamic_pointer_cast<webgpu::Gpu>(gpu);
    if (!known) throw Error(ErrorCode::InvalidArgument, "a WebGpu must come from its `open` or `adopt`");
    known->throw_if_lost();
    return std::make_unique<webgpu::WebGpuDevice>(std::move(known));
}

void check_webgpu_target(const std::string& name, const RenderBuffer& target) {
    const auto require = [&](bool holds, const std::string& problem) {
        if (!holds) throw Error(ErrorCode::InvalidArgument, name + " " + problem);
    };
    const std::uint64_t size = wgpuBufferGetSize(target.webgpu);
    require((wgpuBufferGetUsage(target.webgpu) & WGPUBufferUsage_CopyDst) != 0, "needs the usage CopyDst");
    require(target.offset % sizeof(u32) == 0, "needs an offset that is a multiple of 4");
    require(target.offset <= size && target.size <= size - target.offset,
            "runs past the end of its buffer of " + std::to_string(size) + " bytes");
}

DeviceInfo probe_webgpu() { return webgpu::Gpu::probe(); }

}  // namespace cairn::core

namespace cairn {

std::shared_ptr<WebGpu> WebGpu::open() { return core::webgpu::Gpu::open(/*allow_software=*/true); }

std::shared_ptr<WebGpu> WebGpu::adopt(WGPUAdapter adapter, WGPUDevice device) {
    if (adapter == nullptr || device == nullptr)
        throw Error(ErrorCode::InvalidArgument, "the webgpu adapter or device to adopt is null");
    return std::make_shared<core::webgpu::Gpu>(adapter, device);
}

}  // namespace cairn
