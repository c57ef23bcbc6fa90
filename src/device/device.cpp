#include "device/device.hpp"

#include <cairn/render.hpp>
#include <cstring>

#include "device/world_view.hpp"

namespace cairn::core {

RenderBuffer Device::expose(void* buffer, std::size_t offset, std::size_t size) const {
    return {.data = static_cast<std::byte*>(buffer) + offset, .size = size};
}

void Device::copy_out(const RenderBuffer& to, const RenderBuffer& from) {
    std::memmove(to.data, from.data, from.size);
}

RenderBuffer WorldView::expose(void* buffer, std::size_t offset, std::size_t size) const {
    return device_->expose(buffer, offset, size);
}

}  // namespace cairn::core
