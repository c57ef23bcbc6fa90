/// GLFW, loaded when it is first needed.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <string>

#include "render/graphics.hpp"
#include "system/libraries.hpp"

namespace cairn::render {

using SurfaceHandle = Handle<WGPUSurfaceImpl, wgpuSurfaceRelease>;

class Glfw {
public:
    /// Connects to the display. Throws `DeviceUnavailable` with the cause and its cure.
    static const Glfw& load();

    /// Throws if the library lacks it.
    [[nodiscard]] void* function(const char* name) const;
    /// Describes the last failure.
    [[nodiscard]] std::string error() const;
    /// On X11 or Wayland.
    [[nodiscard]] SurfaceHandle surface(WGPUInstance instance, GLFWwindow* window) const;

private:
    Glfw();

    core::Library library_;
};

/// One of GLFW's functions, with its type: `CAIRN_GLFW(PollEvents)()`.
#define CAIRN_GLFW(name) (reinterpret_cast<decltype(&glfw##name)>(Glfw::load().function("glfw" #name)))

}  // namespace cairn::render
