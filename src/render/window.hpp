#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "render/glfw.hpp"
#include "render/input.hpp"

namespace cairn::render {

/// A window that WebGPU draws in.
class Window {
public:
    /// Throws `DeviceUnavailable` if it cannot be had.
    Window(const Graphics& graphics, uvec2 size, const std::string& title);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    [[nodiscard]] WGPUTextureFormat format() const { return configuration_.format; }
    [[nodiscard]] uvec2 size() const;  ///< In pixels. Zero while it is minimised.
    [[nodiscard]] float scale() const;
    [[nodiscard]] bool should_close() const;
    void set_title(const std::string& title);

    /// Waits for something to happen, but no longer than `patience` seconds.
    const Input& poll(double patience = 0);
    /// Shows what `draw` submits. Returns false, and does not call it, if the window has nowhere to draw just
    /// now.
    bool present(const std::function<void(const Target&)>& draw);

private:
    struct Event {
        bool is_button = false;
        std::function<void(Input&)> apply{};
    };

    static void queue(GLFWwindow* window, Event event);
    void listen();
    void choose_format();

    const Graphics& graphics_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    SurfaceHandle surface_;
    WGPUSurfaceConfiguration configuration_{};
    std::string title_;
    std::deque<Event> events_;
    Input input_;
};

}  // namespace cairn::render
