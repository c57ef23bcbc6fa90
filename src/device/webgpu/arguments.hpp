/// What a dispatch's kernel struct and worlds come to on WebGPU.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "device/webgpu/memory.hpp"

namespace cairn::core::webgpu {

[[noreturn]] void reject(const WgslKernel& kernel, const std::string& problem);

/// What the span at an offset in the kernel struct views, or null.
const Allocation* allocation_at(const Dispatch& dispatch, std::size_t offset, const Memory& memory);

/// The lone form serves any one world whose records start where a binding may.
Form form_of(const Dispatch& dispatch, const Memory& memory, const WGPULimits& limits, bool software);

/// The world at whose parts the spans and bindings start.
inline u32 first_world(const Dispatch& dispatch, Form form) {
    return form.in_worlds ? 0 : dispatch.worlds.only;
}

/// Appends the words of binding 0.
void append_uniforms(std::vector<u32>& uniforms, const Dispatch& dispatch, Form form, const Memory& memory);

/// How many workgroups to start.
u32 groups_for(const Dispatch& dispatch, const Memory& memory, bool software);

}  // namespace cairn::core::webgpu
