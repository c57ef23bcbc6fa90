/// The CUDA runtime's errors as exceptions, and its handles as owners.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <type_traits>

namespace cairn::core::cuda {

/// Throws `cairn::Error` unless the call succeeded. `action` completes "CUDA failed to ...".
void check(cudaError_t status, const char* action);

template <class Handle, auto destroy>
struct Destroyer {
    void operator()(Handle handle) const { destroy(handle); }
};

template <class Handle, auto destroy>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, Destroyer<Handle, destroy>>;

using Stream = Owner<cudaStream_t, cudaStreamDestroy>;
using Event = Owner<cudaEvent_t, cudaEventDestroy>;
using Graph = Owner<cudaGraphExec_t, cudaGraphExecDestroy>;

/// One that waits for no other stream, not even the default one.
Stream make_stream();
Event make_event(unsigned flags);
/// Never blocks. True too of an event that was never recorded.
bool has_happened(const Event& event);

/// Makes a GPU this thread's current one while it lives, since an application may be using another.
class GpuScope {
public:
    explicit GpuScope(int gpu) noexcept;
    ~GpuScope();

    GpuScope(const GpuScope&) = delete;
    GpuScope& operator=(const GpuScope&) = delete;

private:
    int gpu_;
    int callers_;
};

}  // namespace cairn::core::cuda
