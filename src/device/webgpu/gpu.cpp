#include "device/webgpu/gpu.hpp"

#include <array>
#include <cairn/error.hpp>
#include <utility>
#include <vector>

namespace cairn::core::webgpu {
namespace {

WGPUBindGroupLayoutEntry layout_entry(std::size_t binding, WGPUBufferBindingType type, std::size_t size) {
    WGPUBindGroupLayoutEntry entry{};
    entry.binding = static_cast<u32>(binding);
    entry.visibility = WGPUShaderStage_Compute;
    entry.buffer.type = type;
    entry.buffer.minBindingSize = size;  // Spares a check at each dispatch.
    return entry;
}

}  // namespace

/// Holds the lock over some calls, and gathers their faults. The uncaptured errors of an adopted device go to
/// the application, so there it takes error scopes.
class Gpu::Calls {
public:
    explicit Calls(Gpu& gpu) : Calls(gpu, std::unique_lock(gpu.mutex_)) {}
    Calls(Gpu& gpu, std::unique_lock<std::mutex> lock) : gpu_(gpu), lock_(std::move(lock)) {
        gpu.throw_if_lost();
        push_scopes();
    }
    ~Calls() { pop_scopes(); }
    Calls(const Calls&) = delete;
    Calls& operator=(const Calls&) = delete;

    /// The first since the last time.
    Fault take_fault() {
        pop_scopes();
        push_scopes();
        gpu_.throw_if_lost();
        return std::exchange(gpu_.fault_, {});
    }

    void check(std::string_view action) { raise(take_fault(), action); }

    static void raise(const Fault& fault, std::string_view action) {
        if (fault.type == WGPUErrorType_NoError) return;
        const ErrorCode code =
            fault.type == WGPUErrorType_OutOfMemory ? ErrorCode::OutOfMemory : ErrorCode::DeviceFailure;
        throw Error(code, "webgpu could not " + std::string(action) + ": " + fault.message);
    }

private:
    static constexpr std::array filters = {WGPUErrorFilter_Validation, WGPUErrorFilter_OutOfMemory};

    void push_scopes() {
        if (gpu_.instance_ != nullptr) return;
        for (const WGPUErrorFilter filter : filters) wgpuDevicePushErrorScope(gpu_.device(), filter);
    }

    // wgpu-native answers before the call returns.
    void pop_scopes() {
        if (gpu_.instance_ != nullptr) return;
        WGPUPopErrorScopeCallbackInfo answer{};
        answer.mode = WGPUCallbackMode_AllowSpontaneous;
        answer.userdata1 = &gpu_;
        answer.callback = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void* gpu,
                             void*) { static_cast<Gpu*>(gpu)->note_fault(type, message); };
        for (std::size_t i = 0; i < filters.size(); ++i) wgpuDevicePopErrorScope(gpu_.device(), answer);
    }

    Gpu& gpu_;
    std::unique_lock<std::mutex> lock_;
};

Gpu::Gpu(WGPUAdapter adapter, WGPUDevice adopted)
    : info_(describe(adapter)), adapter_(adapter), device_(adopted) {
    wgpuAdapterAddRef(adapter);
    wgpuDeviceAddRef(adopted);
    wgpuDeviceGetLimits(adopted, &limits_);
    if (const std::string lack = shortfall(limits_); !lack.empty())
        throw Error(ErrorCode::DeviceUnavailable, "the webgpu device's limits must allow " + lack);
    open_queue();
}

void Gpu::open_queue() {
    queue_.reset(wgpuDeviceGetQueue(device_.get()));
    if (wgpuDeviceHasFeature(device_.get(), WGPUFeatureName_TimestampQuery) != 0)
        milliseconds_per_tick_ = 1e-6 * wgpuQueueGetTimestampPeriod(queue_.get());
}

void Gpu::report_loss(const std::string& reason) {
    const std::scoped_lock lock(loss_mutex_);
    if (!lost_) loss_ = reason;
    lost_ = true;
}

void Gpu::throw_if_lost() const {
    if (!lost_) return;
    const std::scoped_lock lock(loss_mutex_);
    throw Error(ErrorCode::DeviceLost, "the webgpu device was lost: " + loss_);
}

void Gpu::note_fault(WGPUErrorType type, WGPUStringView message) {
    std::string text = text_of(message);
    // wgpu-native tells of most losses only in the words of a validation error.
    if (text.find("device is lost") != std::string::npos)
        report_loss("it was destroyed, or its driver failed");
    if (fault_.type == WGPUErrorType_NoError) fault_ = {type, std::move(text)};
}

void Gpu::check(std::string_view action) { Calls(*this).check(action); }

Buffer Gpu::try_buffer(std::size_t size, WGPUBufferUsage usage) {
    if (size > limits_.maxBufferSize) return nullptr;
    WGPUBufferDescriptor descriptor{};
    descriptor.size = size;
    descriptor.usage = usage;
    Calls calls(*this);
    Buffer made(wgpuDeviceCreateBuffer(device_.get(), &descriptor));
    const Fault fault = calls.take_fault();
    if (fault.type == WGPUErrorType_OutOfMemory) return nullptr;
    Calls::raise(fault, "make a buffer");
    return made;
}

Buffer Gpu::buffer(std::size_t size, WGPUBufferUsage usage) {
    Buffer made = try_buffer(size, usage);
    if (!made)
        throw Error(ErrorCode::OutOfMemory,
                    "webgpu has no room for a working buffer of " + std::to_string(size) + " bytes");
    return made;
}

BindGroup Gpu::bind_group(const Pipeline& pipeline, std::span<const WGPUBindGroupEntry> entries) {
    WGPUBindGroupDescriptor descriptor{};
    descriptor.layout = pipeline.layout.get();
    descriptor.entryCount = entries.size();
    descriptor.entries = entries.data();
    Calls calls(*this);
    BindGroup made(wgpuDeviceCreateBindGroup(device_.get(), &descriptor));
    calls.check("bind a kernel's buffers");
    return made;
}

QuerySet Gpu::timestamps(u32 count) {
    WGPUQuerySetDescriptor descriptor{};
    descriptor.type = WGPUQueryType_Timestamp;
    descriptor.count = count;
    Calls calls(*this);
    QuerySet made(wgpuDeviceCreateQuerySet(device_.get(), &descriptor));
    calls.check("make timestamps");
    return made;
}

const Pipeline& Gpu::pipeline(const WgslKernel& kernel, Form form) {
    Calls calls(*this);
    const auto found = pipelines_.find({&kernel, form});
    if (found != pipelines_.end()) return found->second;
    return pipelines_.emplace(std::pair(&kernel, form), compile(kernel, form, calls)).first->second;
}

Pipeline Gpu::compile(const WgslKernel& kernel, Form form, Calls& calls) {
    const std::string action = std::string("compile ") + kernel.name;

    WGPUShaderSourceWGSL source{};
    source.chain.sType = WGPUSType_ShaderSourceWGSL;
    source.code = view_of(kernel.source);
    WGPUShaderModuleDescriptor module_descriptor{};
    module_descriptor.nextInChain = &source.chain;
    const ShaderModule shader(wgpuDeviceCreateShaderModule(device_.get(), &module_descriptor));
    calls.check(action);

    std::vector entries = {
        layout_entry(0, WGPUBufferBindingType_Uniform, kernel.uniform_words() * sizeof(u32))};
    for (std::size_t i = 0; i < kernel.buffers.size(); ++i) {
        const WgslBuffer& buffer = kernel.buffers[i];
        const auto type =
            buffer.written ? WGPUBufferBindingType_Storage : WGPUBufferBindingType_ReadOnlyStorage;
        entries.push_back(layout_entry(i + 1, type, buffer.element_size));
    }
    WGPUBindGroupLayoutDescriptor group_descriptor{};
    group_descriptor.entryCount = entries.size();
    group_descriptor.entries = entries.data();
    BindGroupLayout group(wgpuDeviceCreateBindGroupLayout(device_.get(), &group_descriptor));

    WGPUBindGroupLayout only_group = group.get();
    WGPUPipelineLayoutDescriptor layout_descriptor{};
    layout_descriptor.bindGroupLayoutCount = 1;
    layout_descriptor.bindGroupLayouts = &only_group;
    const PipelineLayout layout(wgpuDeviceCreatePipelineLayout(device_.get(), &layout_descriptor));

    WGPUComputePipelineDescriptor descriptor{};
    descriptor.label = view_of(kernel.name);
    descriptor.layout = layout.get();
    descriptor.compute.module = shader.get();
    descriptor.compute.entryPoint = view_of(form.in_worlds ? "main_in_worlds" : "main");
    WGPUConstantEntry threads{};
    threads.key = view_of("group_threads");
    threads.value = form.group_threads;
    descriptor.compute.constants = &threads;
    descriptor.compute.constantCount = kernel.takes_groups() ? 1 : 0;
    ComputePipeline handle(wgpuDeviceCreateComputePipeline(device_.get(), &descriptor));
    calls.check(action);
    return {std::move(group), std::move(handle)};
}

void Gpu::write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    Calls calls(*this);
    wgpuQueueWriteBuffer(queue_.get(), buffer, offset, bytes.data(), bytes.size());
    calls.check("write to a buffer");
}

void Gpu::submit(const std::function<void(WGPUCommandEncoder)>& record) {
    Calls calls(*this);
    const Encoder encoder(wgpuDeviceCreateCommandEncoder(device_.get(), nullptr));
    record(encoder.get());
    const CommandBuffer commands(wgpuCommandEncoderFinish(encoder.get(), nullptr));
    // wgpu-native ends the process if it is given invalid commands to submit.
    calls.check("record commands");
    WGPUCommandBuffer list = commands.get();
    wgpuQueueSubmit(queue_.get(), 1, &list);
    calls.check("submit commands");
}

void Gpu::encode(WGPUCommandEncoder encoder, const std::function<void(WGPUCommandEncoder)>& record) {
    Calls calls(*this);
    record(encoder);
    calls.check("record commands");
}

void Gpu::map(WGPUBuffer buffer, std::size_t size, const WGPUBufferMapCallbackInfo& callback) {
    Calls calls(*this);
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size, callback);
    calls.check("read a buffer");
}

void Gpu::unmap(WGPUBuffer buffer) {
    Calls calls(*this);
    wgpuBufferUnmap(buffer);
    calls.check("unmap a buffer");
}

void Gpu::poll() {
    // Whoever holds the lock may be compiling. The caller will ask again.
    std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return;
    Calls calls(*this, std::move(lock));
    wgpuDevicePoll(device_.get(), /*wait=*/0, nullptr);
    calls.check("finish its work");
}

void Gpu::finish() {
    using Flag = std::shared_ptr<std::atomic<bool>>;
    const Flag done = std::make_shared<std::atomic<bool>>(false);
    submit([](WGPUCommandEncoder) {});  // Sends the writes on their way.
    {
        WGPUQueueWorkDoneCallbackInfo callback{};
        callback.mode = WGPUCallbackMode_AllowSpontaneous;
        callback.userdata1 = new Flag(done);
        callback.callback = [](WGPUQueueWorkDoneStatus, void* data, void*) {
            const std::unique_ptr<Flag> flag(static_cast<Flag*>(data));
            **flag = true;
        };
        const Calls calls(*this);
        wgpuQueueOnSubmittedWorkDone(queue_.get(), callback);
    }
    wait_until([&] { return done->load(); });
}

}  // namespace cairn::core::webgpu
