/// Runs Dear ImGui: feeds it the input, and draws what it makes.
#pragma once

#include <imgui.h>

#include <memory>

#include "render/graphics.hpp"
#include "render/input.hpp"

namespace cairn::render {

class Gui {
public:
    Gui(const Graphics& graphics, WGPUTextureFormat format, float scale);

    /// Calls `widgets` within a frame of ImGui's. Returns whether they took the pointer.
    bool lay_out(const Input& input, uvec2 screen, float seconds, const std::function<void()>& widgets);
    /// Over what the target holds.
    void draw(const Target& target);

private:
    void load_fonts(float scale);

    const Graphics& graphics_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    BindGroupLayout layout_;
    BindGroup glyphs_;
    RenderPipeline pipeline_;
    Buffer vertices_, indices_;
};

/// A larger font than the usual one.
ImFont* heading_font();

}  // namespace cairn::render
