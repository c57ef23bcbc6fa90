#pragma once

#include <cairn/render.hpp>
#include <string>

namespace cairn::core {

/// Throws `InvalidArgument` unless this range of a WebGPU buffer can be copied into. A bad copy would spoil
/// the application's whole encoder.
void check_webgpu_target(const std::string& name, const RenderBuffer& target);

}  // namespace cairn::core
