#include "render/glfw.hpp"

#include <cairn/error.hpp>

namespace cairn::render {
namespace {

Error no_window(const std::string& cause) {
    return {ErrorCode::DeviceUnavailable,
            "cannot open a window: " + cause + ". `--png FILE` draws a picture without one"};
}

/// Zero unless GLFW has that function, as it does for the window systems that it was built for.
template <class Result, class... Arguments>
Result native(const core::Library& library, const char* name, Arguments... arguments) {
    const auto get = reinterpret_cast<Result (*)(Arguments...)>(library.function(name));
    return get ? get(arguments...) : Result{};
}

SurfaceHandle surface_from(WGPUInstance instance, const WGPUChainedStruct& source) {
    const WGPUSurfaceDescriptor descriptor{&source, {}};
    return SurfaceHandle(wgpuInstanceCreateSurface(instance, &descriptor));
}

}  // namespace

const Glfw& Glfw::load() {
    static const Glfw only;
    return only;
}

// It stays loaded and connected until the process ends, since the Vulkan driver holds on to the display.
Glfw::Glfw() : library_("glfw", "3") {
    if (!library_.is_loaded()) throw no_window("GLFW 3 is not installed; run `scripts/setup viewer`");
    if (reinterpret_cast<decltype(&glfwInit)>(function("glfwInit"))() != GLFW_TRUE) throw no_window(error());
}

void* Glfw::function(const char* name) const {
    void* found = library_.function(name);
    if (!found) throw no_window(std::string("GLFW has no ") + name + ", and so is older than 3.3");
    return found;
}

std::string Glfw::error() const {
    const char* text = nullptr;
    reinterpret_cast<decltype(&glfwGetError)>(function("glfwGetError"))(&text);
    return text ? text : "GLFW gives no reason";
}

SurfaceHandle Glfw::surface(WGPUInstance instance, GLFWwindow* window) const {
    if (!window) throw no_window(error());
    if (void* display = native<void*>(library_, "glfwGetX11Display")) {
        const WGPUSurfaceSourceXlibWindow source{{nullptr, WGPUSType_SurfaceSourceXlibWindow},
                                                 display,
                                                 native<unsigned long>(library_, "glfwGetX11Window", window)};
        return surface_from(instance, source.chain);
    }
    if (void* display = native<void*>(library_, "glfwGetWaylandDisplay")) {
        const WGPUSurfaceSourceWaylandSurface source{{nullptr, WGPUSType_SurfaceSourceWaylandSurface},
                                                     display,
                                                     native<void*>(library_, "glfwGetWaylandWindow", window)};
        return surface_from(instance, source.chain);
    }
    throw no_window("GLFW uses neither X11 nor Wayland");
}

}  // namespace cairn::render
