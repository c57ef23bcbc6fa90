#include "device/webgpu/arguments.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <cstdint>
#include <cstring>

#include "device/gpu_teams.hpp"

namespace cairn::core::webgpu {
namespace {

/// Enough to fill the largest GPUs about twice. Sizes are often guessed from capacities, and every further
/// group would cost its launch and a read of the true size.
constexpr u32 max_groups = 4096;
/// So many cost little more than one does, and limit the harm of a low guess at the number of worlds.
constexpr u32 min_listed_groups = 512;
/// What every adapter allows.
constexpr u32 dispatch_limit = 65535;

template <class T>
T field_at(const Dispatch& dispatch, std::size_t offset) {
    T value;
    std::memcpy(static_cast<void*>(&value), &dispatch.arguments[offset], sizeof(T));
    return value;
}

u32 first_word(const Dispatch& dispatch, const char* name, const Allocation& words, u32 world) {
    if (words.own) reject(*dispatch.code->wgsl, std::string(name) + " was not allocated as words");
    return static_cast<u32>(words.start_of(world) / sizeof(u32));
}

u32 word_for(const Dispatch& dispatch, const WgslArgument& argument, u32 world, const Memory& memory) {
    if (argument.kind == WgslArgument::Kind::Scalar) return field_at<u32>(dispatch, argument.offset);
    if (argument.kind == WgslArgument::Kind::Bool) return field_at<std::uint8_t>(dispatch, argument.offset);
    const Allocation* words = allocation_at(dispatch, argument.offset, memory);
    return words ? first_word(dispatch, argument.name, *words, world) : 0;
}

u32 word_for(const Dispatch& dispatch, const WgslStride& stride, const Memory& memory) {
    const Allocation* allocation = allocation_at(dispatch, stride.offset, memory);
    if (!allocation) return 0;
    if (!dispatch.worlds.are_listed()) allocation->parts.require(dispatch.worlds.only);
    if (allocation->parts.stride % stride.element_size != 0)
        reject(*dispatch.code->wgsl,
               std::string("the parts of ") + stride.name + " do not hold whole records");
    return static_cast<u32>(allocation->parts.stride / stride.element_size);
}

}  // namespace

void reject(const WgslKernel& kernel, const std::string& problem) {
    throw Error(ErrorCode::DeviceFailure, std::string("webgpu cannot run ") + kernel.name + ": " + problem);
}

const Allocation* allocation_at(const Dispatch& dispatch, std::size_t offset, const Memory& memory) {
    const auto* handle = field_at<const void*>(dispatch, offset);
    return handle ? &memory.find(handle) : nullptr;
}

Form form_of(const Dispatch& dispatch, const Memory& memory, const WGPULimits& limits, bool software) {
    const WgslKernel& kernel = *dispatch.code->wgsl;
    const Worlds& worlds = dispatch.worlds;
    const u32 threads = group_threads_for(kernel.takes_groups() ? dispatch.group_width() : 0);
    if (worlds.are_listed()) return {true, threads};
    const auto is_misaligned = [&](const WgslBuffer& buffer) {
        if (buffer.offset == WgslBuffer::arena) return false;
        const Allocation* records = allocation_at(dispatch, buffer.offset, memory);
        return records && records->start_of(worlds.only) % limits.minStorageBufferOffsetAlignment != 0;
    };
    // A software adapter spends as long on an idle thread as on a busy one.
    const bool mostly_idle = software && kernel.takes_groups() && dispatch.expected_size == 0;
    return {.in_worlds = worlds.only != 0 && std::ranges::any_of(kernel.buffers, is_misaligned),
            .group_threads = mostly_idle ? warp_threads : threads};
}

void append_uniforms(std::vector<u32>& uniforms, const Dispatch& dispatch, Form form, const Memory& memory) {
    const WgslKernel& kernel = *dispatch.code->wgsl;
    const Worlds& worlds = dispatch.worlds;
    for (const WgslArgument& argument : kernel.arguments)
        uniforms.push_back(word_for(dispatch, argument, first_world(dispatch, form), memory));
    for (const WgslStride& stride : kernel.strides)
        uniforms.push_back(form.in_worlds ? word_for(dispatch, stride, memory) : 0);
    uniforms.push_back(worlds.are_listed()
                           ? first_word(dispatch, "the list of worlds", memory.find(worlds.list.data), 0)
                           : none);
    uniforms.push_back(worlds.only);
}

u32 groups_for(const Dispatch& dispatch, const Memory& memory, bool software) {
    const WgslKernel& kernel = *dispatch.code->wgsl;
    const u32 items = std::max(dispatch.expected_size, 1u);
    if (!dispatch.worlds.are_listed()) return std::min((items - 1) / kernel.items_per_group + 1, max_groups);

    const u32 teams_per_world = kernel.takes_groups() ? items : (items - 1) / warp_threads + 1;
    const u32 teams_per_group = kernel.takes_groups() ? 1 : kernel.items_per_group / warp_threads;
    const auto groups = [&](std::uint64_t teams, u32 limit) {
        return u32(std::clamp<std::uint64_t>((teams + teams_per_group - 1) / teams_per_group, 1, limit));
    };
    const std::uint64_t room =
        memory.find(dispatch.worlds.list.data, 0, sizeof(u32)).parts.size / sizeof(u32) - 1;
    // Lavapipe ends a thread's loops after so many rounds in all, so no team there should take a second
    // world.
    if (software) return std::max(groups(room * teams_per_world, max_groups), groups(room, dispatch_limit));
    return std::max(groups(std::uint64_t{dispatch.worlds.expected} * teams_per_world, max_groups),
                    groups(room * teams_per_world, min_listed_groups));
}

}  // namespace cairn::core::webgpu
