#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "device/device.hpp"
#include "device/webgpu/commands.hpp"

namespace cairn::core::webgpu {

struct Staging;

/// Brings bytes back through mappable buffers, which it uses again.
class ReadbackPool {
public:
    explicit ReadbackPool(Commands& commands) : commands_(commands), gpu_(commands.gpu()) {}

    std::unique_ptr<Readback> read(WGPUBuffer source, std::size_t offset, std::size_t size);
    /// No bytes, which arrive when the work submitted so far is done.
    std::unique_ptr<Readback> fence();

private:
    WGPUBuffer word_of_one();
    std::shared_ptr<Staging> fetch(WGPUBuffer source, std::size_t offset, std::size_t size);
    std::shared_ptr<Staging> take(std::size_t size);

    Commands& commands_;
    Gpu& gpu_;
    Buffer one_;
    std::vector<std::shared_ptr<Staging>> stagings_;
};

}  // namespace cairn::core::webgpu
