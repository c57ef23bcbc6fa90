#include "device/cuda/cuda_device.hpp"

#include <cairn/error.hpp>
#include <cairn/render.hpp>
#include <string>
#include <string_view>

#include "device/cuda/cuda_kernel.hpp"
#include "device/cuda/launcher.hpp"
#include "device/cuda/memory.hpp"
#include "device/cuda/part_copies.hpp"
#include "device/cuda/runtime.hpp"
#include "device/cuda/sort.hpp"
#include "device/cuda/stage_timer.hpp"
#include "device/cuda/staging.hpp"

namespace cairn::core {
namespace cuda {
namespace {

/// The runs of dispatches that have one stage name.
std::vector<std::span<const Dispatch>> split_by_stage(const Pass& pass) {
    std::vector<std::span<const Dispatch>> stages;
    for (const Dispatch& dispatch : pass.dispatches()) {
        if (stages.empty() || std::string_view(stages.back().front().stage) != dispatch.stage) {
            stages.emplace_back(&dispatch, 1);
        } else {
            stages.back() = {stages.back().data(), &dispatch + 1};
        }
    }
    return stages;
}

/// A stream, and all that queues work on it.
struct Queue {
    explicit Queue(int gpu_number)
        : gpu(gpu_number),
          memory(gpu, stream.get()),
          staging(gpu, stream.get()),
          launcher(gpu, stream.get(), parts),
          timer(stream.get()) {}
    // Copies may still be using the staging blocks.
    ~Queue() { cudaStreamSynchronize(stream.get()); }

    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    int gpu;
    Stream stream = make_stream();
    Event handover = make_event(cudaEventDisableTiming);
    Memory memory;
    PartTable parts;
    Staging staging;
    Launcher launcher;
    StageTimer timer;
    bool profiling = false;
};

/// One graph, or while profiling, a graph per stage with an event between them. Each is made on first use.
class CudaProgram final : public Program {
public:
    CudaProgram(Queue& queue, Pass pass) : queue_(queue), pass_(std::move(pass)) {}

    void run() override {
        if (pass_.dispatches().empty()) return;
        const GpuScope scope(queue_.gpu);
        if (queue_.profiling) {
            run_by_stage();
        } else {
            if (!whole_) whole_ = queue_.launcher.make_graph(pass_.dispatches());
            queue_.launcher.launch(whole_);
        }
    }

private:
    struct Stage {
        const char* name;
        Graph graph;
    };

    void run_by_stage() {
        if (stages_.empty()) {
            std::vector<Stage> stages;
            for (const auto stage : split_by_stage(pass_))
                stages.push_back({stage.front().stage, queue_.launcher.make_graph(stage)});
            stages_ = std::move(stages);
        }
        for (const Stage& stage : stages_) {
            queue_.timer.start(stage.name);
            queue_.launcher.launch(stage.graph);
        }
        queue_.timer.stop();
    }

    Queue& queue_;
    Pass pass_;
    Graph whole_;
    std::vector<Stage> stages_;
};

class CudaDevice final : public Device {
public:
    CudaDevice(int gpu, DeviceInfo info) : info_(std::move(info)), queue_(std::make_unique<Queue>(gpu)) {}
    ~CudaDevice() override {
        const GpuScope scope(queue_->gpu);
        queue_.reset();
    }

    CudaDevice(const CudaDevice&) = delete;
    CudaDevice& operator=(const CudaDevice&) = delete;

    [[nodiscard]] DeviceInfo info() const override { return info_; }
    [[nodiscard]] u32 lanes() const override { return 1; }

    void* allocate(std::size_t size, Elements /*elements*/, u32 worlds) override {
        const std::optional<Parts> parts = Parts::lay_out(size, worlds, cuda_part_alignment);
        // Kernels multiply a world's number by the alignment, and hold strides, in 32 bits.
        if (!parts || worlds > none / cuda_part_alignment || parts->stride / cuda_part_alignment > none)
            return nullptr;
        const GpuScope scope(queue_->gpu);
        void* buffer = queue_->memory.allocate(parts->total());
        if (buffer) queue_->parts.add(buffer, *parts);
        return buffer;
    }
    void release(void* buffer) noexcept override {
        const GpuScope scope(queue_->gpu);
        queue_->parts.remove(buffer);
        queue_->memory.release(buffer);
    }
    [[nodiscard]] std::size_t stride(void* buffer) const override {
        return queue_->parts.parts_of(buffer).stride;
    }

    void write(void* buffer, std::size_t offset, std::span<const std::byte> bytes, u32 world) override {
        const GpuScope scope(queue_->gpu);
        queue_->staging.write(queue_->parts.address(buffer, world) + offset, bytes);
        transfers_.uploads += bytes.empty() ? 0 : 1;
        transfers_.uploaded_bytes += bytes.size();
    }
    void copy(void* to, void* from, std::size_t size, u32 world) override {
        if (size == 0) return;
        const GpuScope scope(queue_->gpu);
        check(cudaMemcpyAsync(queue_->parts.address(to, world), queue_->parts.address(from, world), size,
                              cudaMemcpyDeviceToDevice, queue_->stream.get()),
              "copy a buffer");
    }
    std::unique_ptr<Readback> read(void* buffer, std::size_t offset, std::size_t size, u32 world) override {
        const GpuScope scope(queue_->gpu);
        transfers_.readbacks += size == 0 ? 0 : 1;
        transfers_.read_back_bytes += size;
        return queue_->staging.read(queue_->parts.address(buffer, world) + offset, size);
    }

    void copy_worlds(std::span<const BufferCopy> buffers, Span<u32> moves, u32 expected) override {
        std::vector<PartCopy> copies;
        copies.reserve(buffers.size());
        for (const BufferCopy& buffer : buffers) copies.push_back(queue_->parts.resolve(buffer));
        launch_copies(copies, {moves.data, expected});
    }
    void copy_parts(void* to, void* from, u32 worlds) override {
        if (worlds == 0 || to == from) return;
        const PartCopy parts = queue_->parts.resolve({to, from}, worlds);
        if (parts.to_stride == parts.from_stride && parts.copied == parts.written) {
            copy(to, from, parts.to_stride * (worlds - 1) + parts.copied, 0);
        } else {
            launch_copies({&parts, 1}, {nullptr, worlds});
        }
    }

    void run(const Pass& pass) override {
        const GpuScope scope(queue_->gpu);
        if (queue_->profiling) {
            for (const auto stage : split_by_stage(pass)) {
                queue_->timer.start(stage.front().stage);
                queue_->launcher.launch(stage);
            }
            queue_->timer.stop();
        } else {
            queue_->launcher.launch(pass.dispatches());
        }
    }
    std::unique_ptr<Program> compile(const Pass& pass) override {
        return std::make_unique<CudaProgram>(*queue_, pass);
    }

    void sort(Span<u32> keys, Span<u32> values, u32 count, u32 world) override {
        if (count < 2) return;
        for (Span<u32>* words : {&keys, &values})
            words->data = reinterpret_cast<u32*>(queue_->parts.address(words->data, world));
        const GpuScope scope(queue_->gpu);
        std::size_t size = 0;
        check(sort_pairs(nullptr, size, keys.data, values.data, count, queue_->stream.get()), "plan a sort");
        if (size > sort_scratch_size_) grow_sort_scratch(size);
        check(sort_pairs(sort_scratch_, size, keys.data, values.data, count, queue_->stream.get()), "sort");
    }

    void follow(void* stream) override { order(static_cast<cudaStream_t>(stream), queue_->stream.get()); }
    void lead(void* stream) override { order(queue_->stream.get(), static_cast<cudaStream_t>(stream)); }
    [[nodiscard]] int gpu() const override { return queue_->gpu; }
    [[nodiscard]] void* stream() const override { return queue_->stream.get(); }

    void copy_out(const RenderBuffer& to, const RenderBuffer& from) override {
        const GpuScope scope(queue_->gpu);
        check(cudaMemcpyAsync(to.data, from.data, from.size, cudaMemcpyDefault, queue_->stream.get()),
              "copy into the caller's buffer");
    }
    [[nodiscard]] Transfers transfers() const override { return transfers_; }

    void set_profiling(bool on) override {
        const GpuScope scope(queue_->gpu);
        queue_->profiling = on;
        queue_->timer.clear();
    }
    std::vector<StageTime> stage_times() override {
        const GpuScope scope(queue_->gpu);
        return queue_->timer.totals();
    }

private:
    void launch_copies(std::span<const PartCopy> copies, Moves moves) {
        const GpuScope scope(queue_->gpu);
        check(copy_on_gpu(copies.data(), copies.size(), moves, queue_->launcher.multiprocessors(),
                          queue_->stream.get()),
              "copy between worlds");
    }

    /// A wait is for what the event stood for at the time, so one event serves every call.
    void order(cudaStream_t earlier, cudaStream_t later) {
        const GpuScope scope(queue_->gpu);
        check(cudaEventRecord(queue_->handover.get(), earlier), "record an event");
        check(cudaStreamWaitEvent(later, queue_->handover.get()), "have a stream wait");
    }

    void grow_sort_scratch(std::size_t size) {
        void* scratch = queue_->memory.allocate(size);
        if (scratch == nullptr)
            throw Error(ErrorCode::OutOfMemory,
                        "the sort's scratch buffer needs " + std::to_string(size) + " bytes");
        queue_->memory.release(sort_scratch_);
        sort_scratch_ = scratch;
        sort_scratch_size_ = size;
    }

    DeviceInfo info_;
    std::unique_ptr<Queue> queue_;
    Transfers transfers_;
    void* sort_scratch_ = nullptr;
    std::size_t sort_scratch_size_ = 0;
};

}  // namespace
}  // namespace cuda

std::unique_ptr<Device> open_cuda_device() {
    DeviceInfo info = probe_cuda();
    if (!info.available)
        throw Error(ErrorCode::DeviceUnavailable, "cuda is not available: " + info.description);
    int gpu = 0;
    cuda::check(cudaGetDevice(&gpu), "find the current GPU");
    return std::make_unique<cuda::CudaDevice>(gpu, std::move(info));
}

}  // namespace cairn::core
