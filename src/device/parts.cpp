#include "device/parts.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <cstdint>
#include <cstring>
#include <string>

namespace cairn::core {
namespace {

void* handle_at(const std::vector<std::byte>& arguments, u32 offset) {
    void* handle = nullptr;
    std::memcpy(static_cast<void*>(&handle), &arguments[offset], sizeof(handle));
    return handle;
}

}  // namespace

std::optional<Parts> Parts::lay_out(std::size_t size, u32 worlds, std::size_t alignment) {
    if (worlds == 0) return Parts{.size = size};
    if (size > PTRDIFF_MAX) return std::nullopt;
    const std::size_t stride = (size + alignment - 1) / alignment * alignment;
    if (stride > std::size_t{PTRDIFF_MAX} / worlds) return std::nullopt;
    return Parts{size, stride, worlds};
}

void Parts::require(u32 world) const {
    if (worlds != 0 && world >= worlds) {
        throw Error(ErrorCode::DeviceFailure, "world " + std::to_string(world) +
                                                  " has no part in a buffer for " + std::to_string(worlds));
    }
}

Parts PartTable::parts_of(const void* buffer) const {
    if (buffer == nullptr) return {};
    const auto found = parts_.find(buffer);
    if (found == parts_.end())
        throw Error(ErrorCode::DeviceFailure, "a buffer was released, or is not this device's");
    return found->second;
}

std::byte* PartTable::address(void* buffer, u32 world) const {
    return static_cast<std::byte*>(buffer) + (world == 0 ? 0 : parts_of(buffer).offset_of(world));
}

PartCopy PartTable::resolve(const BufferCopy& copy, u32 worlds) const {
    const Parts to = parts_of(copy.to);
    const Parts from = parts_of(copy.from);
    to.require(worlds - 1);
    from.require(worlds - 1);
    return {.to = static_cast<std::byte*>(copy.to),
            .from = static_cast<const std::byte*>(copy.from),
            .to_stride = to.stride,
            .from_stride = from.stride,
            .copied = std::min(to.size, from.size),
            .written = to.size};
}

std::vector<std::byte> PartTable::arguments_in_world(const Dispatch& dispatch) const {
    std::vector<std::byte> arguments = dispatch.arguments;
    for (const u32 offset : dispatch.code->span_offsets) {
        const std::byte* part = address(handle_at(arguments, offset), dispatch.worlds.only);
        std::memcpy(&arguments[offset], static_cast<const void*>(&part), sizeof(part));
    }
    return arguments;
}

std::vector<std::size_t> PartTable::strides(const Dispatch& dispatch) const {
    std::vector<std::size_t> strides;
    strides.reserve(dispatch.code->span_offsets.size());
    for (const u32 offset : dispatch.code->span_offsets)
        strides.push_back(parts_of(handle_at(dispatch.arguments, offset)).stride);
    return strides;
}

}  // namespace cairn::core
