/// Stands for an application that has a WebGPU device of its own.
#pragma once

#include "device/webgpu/handles.hpp"
#include "world/fixture.hpp"

namespace cairn::test {

core::webgpu::Buffer make_buffer(const WebGpu& gpu, std::size_t size, WGPUBufferUsage usage);
void read_buffer(const WebGpu& gpu, const RenderBuffer& buffer, std::span<std::byte> to);

/// Its device has WebGPU's default limits, and any error that reaches it fails the test.
class Application {
public:
    Application();
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;

    /// One for all tests that do not lose it, so that kernels are compiled for it once.
    static Application& shared();

    [[nodiscard]] const std::shared_ptr<WebGpu>& gpu() const { return gpu_; }
    [[nodiscard]] core::webgpu::Encoder encoder() const;
    void submit(const core::webgpu::Encoder& encoder) const;
    void lose_device() const { wgpuDeviceDestroy(device_.get()); }

private:
    std::shared_ptr<WebGpu> gpu_;
    core::webgpu::DeviceHandle device_;
};

/// For tests that need WebGPU whatever their own device is.
class WithWebGpu : public WorldTest {
protected:
    void SetUp() override;
};

}  // namespace cairn::test

/// Declares a suite that joins the other tests on WebGPU.
// NOLINTBEGIN(bugprone-macro-parentheses): a class's name cannot have them.
#define CAIRN_WEBGPU_SUITE(Suite)      \
    class Suite : public WorldTest {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(DeviceKind::WebGpu), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)
