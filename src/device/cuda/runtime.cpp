#include "device/cuda/runtime.hpp"

#include <cairn/error.hpp>
#include <string>

namespace cairn::core::cuda {

void check(cudaError_t status, const char* action) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Or the application would meet it again.
    throw Error(status == cudaErrorMemoryAllocation ? ErrorCode::OutOfMemory : ErrorCode::DeviceFailure,
                std::string("CUDA failed to ") + action + ": " + cudaGetErrorString(status));
}

Stream make_stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
    return Stream(stream);
}

Event make_event(unsigned flags) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, flags), "create an event");
    return Event(event);
}

bool has_happened(const Event& event) {
    const cudaError_t status = cudaEventQuery(event.get());
    if (status != cudaErrorNotReady) check(status, "finish queued work");
    return status == cudaSuccess;
}

// If these calls fail, so does the next one that is checked.
GpuScope::GpuScope(int gpu) noexcept : gpu_(gpu), callers_(gpu) {
    cudaGetDevice(&callers_);
    if (callers_ != gpu_) cudaSetDevice(gpu_);
}

GpuScope::~GpuScope() {
    if (callers_ != gpu_) cudaSetDevice(callers_);
}

}  // namespace cairn::core::cuda
