#include "render/window.hpp"

#include <cairn/error.hpp>

namespace cairn::render {
namespace {

GLFWwindow* open_window(uvec2 size, const std::string& title) {
    CAIRN_GLFW(WindowHint)(GLFW_CLIENT_API, GLFW_NO_API);
    return CAIRN_GLFW(CreateWindow)(int(size.x), int(size.y), title.c_str(), nullptr, nullptr);
}

vec2 size_by(void (*get)(GLFWwindow*, int*, int*), GLFWwindow* window) {
    glm::ivec2 size;
    get(window, &size.x, &size.y);
    return size;
}

}  // namespace

Window::Window(const Graphics& graphics, uvec2 size, const std::string& title)
    : graphics_(graphics),
      window_(open_window(size, title), CAIRN_GLFW(DestroyWindow)),
      surface_(Glfw::load().surface(graphics.gpu().instance(), window_.get())) {
    choose_format();
    configuration_.device = graphics.gpu().device();
    configuration_.usage = WGPUTextureUsage_RenderAttachment;
    configuration_.presentMode = WGPUPresentMode_Fifo;
    listen();
}

// The surface must outlive the frames that are still being drawn.
Window::~Window() { wgpuDevicePoll(graphics_.gpu().device(), /*wait=*/1, nullptr); }

void Window::choose_format() {
    WGPUSurfaceCapabilities offered{};
    wgpuSurfaceGetCapabilities(surface_.get(), graphics_.gpu().adapter(), &offered);
    for (const WGPUTextureFormat format : std::span(offered.formats, offered.formatCount)) {
        if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm)
            configuration_.format = format;
    }
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    if (configuration_.format != WGPUTextureFormat_Undefined) return;
    throw Error(ErrorCode::DeviceUnavailable, graphics_.gpu().info().description +
                                                  ", cannot draw on this display. `--png FILE` needs none");
}

void Window::queue(GLFWwindow* window, Event event) {
    static_cast<Window*>(CAIRN_GLFW(GetWindowUserPointer)(window))->events_.push_back(std::move(event));
}

void Window::listen() {
    GLFWwindow* own = window_.get();
    CAIRN_GLFW(SetWindowUserPointer)(own, this);

    const GLFWcursorposfun on_move = [](GLFWwindow* window, double x, double y) {
        const vec2 pixel = vec2(x, y) * size_by(CAIRN_GLFW(GetFramebufferSize), window) /
                           glm::max(size_by(CAIRN_GLFW(GetWindowSize), window), 1.0f);
        queue(window,
              {.apply = [=](Input& input) { input.travel += pixel - std::exchange(input.pointer, pixel); }});
    };
    const GLFWmousebuttonfun on_button = [](GLFWwindow* window, int button, int action, int modifiers) {
        if (button > Input::Middle) return;
        queue(window, {.is_button = true, .apply = [=](Input& input) {
                           input.down[button] = input.pressed = action == GLFW_PRESS;
                           input.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
                       }});
    };
    const GLFWscrollfun on_scroll = [](GLFWwindow* window, double /*x*/, double y) {
        queue(window, {.apply = [=](Input& input) { input.scroll += float(y); }});
    };
    const GLFWcharfun on_character = [](GLFWwindow* window, unsigned code) {
        if (code < 128) queue(window, {.apply = [=](Input& input) { input.typed += char(code); }});
    };
    const GLFWkeyfun on_key = [](GLFWwindow* window, int key, int /*code*/, int action, int /*modifiers*/) {
        if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
            queue(window, {.apply = [](Input& input) { input.typed += Input::escape; }});
    };
    const GLFWwindowrefreshfun on_damage = [](GLFWwindow* window) {
        queue(window, {.apply = [](Input&) {}});
    };
    CAIRN_GLFW(SetCursorPosCallback)(own, on_move);
    CAIRN_GLFW(SetMouseButtonCallback)(own, on_button);
    CAIRN_GLFW(SetScrollCallback)(own, on_scroll);
    CAIRN_GLFW(SetCharCallback)(own, on_character);
    CAIRN_GLFW(SetKeyCallback)(own, on_key);
    CAIRN_GLFW(SetWindowRefreshCallback)(own, on_damage);
}

uvec2 Window::size() const { return size_by(CAIRN_GLFW(GetFramebufferSize), window_.get()); }
bool Window::should_close() const { return CAIRN_GLFW(WindowShouldClose)(window_.get()) != 0; }

float Window::scale() const {
    float scale = 1;
    CAIRN_GLFW(GetWindowContentScale)(window_.get(), &scale, nullptr);
    return scale;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) CAIRN_GLFW(SetWindowTitle)(window_.get(), title.c_str());
}

const Input& Window::poll(double patience) {
    if (patience > 0 && events_.empty()) {
        CAIRN_GLFW(WaitEventsTimeout)(patience);
    } else {
        CAIRN_GLFW(PollEvents)();
    }
    input_ = {.pointer = input_.pointer, .down = input_.down, .shift = input_.shift};
    // A button's change has a frame to itself.
    while (!events_.empty() && (input_.idle || !events_.front().is_button)) {
        const Event event = std::move(events_.front());
        events_.pop_front();
        event.apply(input_);
        input_.idle = false;
        if (event.is_button) break;
    }
    return input_;
}

bool Window::present(const std::function<void(const Target&)>& draw) {
    const uvec2 now = size();
    if (now.x == 0 || now.y == 0) return false;
    if (now != uvec2(configuration_.width, configuration_.height)) {
        configuration_.width = now.x;
        configuration_.height = now.y;
        wgpuSurfaceConfigure(surface_.get(), &configuration_);
    }
    WGPUSurfaceTexture next{};
    wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
    const TextureHandle texture(next.texture);
    graphics_.gpu().check("draw in the window");
    const bool optimal = next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal;
    if (!optimal) configuration_.width = 0;  // The next frame configures it again.
    if (!optimal && next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) return false;

    const TextureView view(wgpuTextureCreateView(texture.get(), nullptr));
    draw({view.get(), now, scale()});
    wgpuSurfacePresent(surface_.get());
    return true;
}

}  // namespace cairn::render
