#include <cuda_runtime_api.h>

#include <string>

#include "device/cuda/cuda_device.hpp"
#include "device/cuda/part_copies.hpp"

namespace cairn::core {
namespace {

std::string version_name(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

DeviceInfo unavailable(const std::string& reason) {
    cudaGetLastError();
    return {.kind = DeviceKind::Cuda, .description = reason};
}

}  // namespace

DeviceInfo probe_cuda() {
    int driver_version = 0;
    cudaDriverGetVersion(&driver_version);
    if (driver_version == 0) return unavailable("no NVIDIA driver was found");
    if (driver_version < 12030)
        return unavailable("the driver supports CUDA " + version_name(driver_version) +
                           ", and Cairn needs 12.3");

    int gpu = 0;
    cudaDeviceProp properties{};
    cudaError_t status = cudaGetDevice(&gpu);
    if (status == cudaSuccess) status = cudaGetDeviceProperties(&properties, gpu);
    if (status == cudaErrorInsufficientDriver) {
        return unavailable("the driver supports CUDA " + version_name(driver_version) +
                           ", and this build needs " + version_name(CUDART_VERSION));
    }
    if (status != cudaSuccess) return unavailable(cudaGetErrorString(status));

    const std::string name = properties.name;
    if (properties.memoryPoolsSupported == 0) return unavailable(name + " has no stream-ordered allocation");

    cudaFuncAttributes attributes{};
    status = cudaFuncGetAttributes(&attributes, cuda::sample_kernel());
    if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorInvalidDeviceFunction) {
        return unavailable("this build has no code for " + name + "; build with -DCMAKE_CUDA_ARCHITECTURES=" +
                           std::to_string(10 * properties.major + properties.minor));
    }
    if (status != cudaSuccess) return unavailable(name + ": " + cudaGetErrorString(status));

    return {.kind = DeviceKind::Cuda, .available = true, .description = name};
}

}  // namespace cairn::core
