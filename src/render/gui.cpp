#include "render/gui.hpp"

#include <algorithm>
#include <filesystem>

namespace cairn::render {
namespace {

/// Where Debian, Fedora and Arch keep it. ImGui's own font will do otherwise.
void add_font(const char* file, float size) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    for (const char* folder : {"truetype/dejavu", "dejavu-sans-fonts", "TTF"}) {
        const std::filesystem::path path = std::filesystem::path("/usr/share/fonts") / folder / file;
        std::error_code ignored;
        if (is_regular_file(path, ignored) && fonts.AddFontFromFileTTF(path.c_str(), size)) return;
    }
    ImFontConfig config;
    config.SizePixels = size;
    fonts.AddFontDefault(&config);
}

void draw_command(WGPURenderPassEncoder pass, const ImDrawCmd& command, u32 first_index, uvec2 screen) {
    const ImVec4 clip = command.ClipRect;
    const uvec2 low = glm::clamp(vec2(clip.x, clip.y), vec2(0), vec2(screen));
    const uvec2 high = glm::clamp(vec2(clip.z, clip.w), vec2(low), vec2(screen));
    wgpuRenderPassEncoderSetScissorRect(pass, low.x, low.y, high.x - low.x, high.y - low.y);
    wgpuRenderPassEncoderDrawIndexed(pass, command.ElemCount, 1, first_index + command.IdxOffset, 0, 0);
}

}  // namespace

ImFont* heading_font() { return ImGui::GetIO().Fonts->Fonts.back(); }

Gui::Gui(const Graphics& graphics, WGPUTextureFormat format, float scale)
    : graphics_(graphics),
      context_(ImGui::CreateContext(), ImGui::DestroyContext),
      layout_(graphics.layout({Binding::Texture, Binding::Filter})) {
    ImGui::GetIO().IniFilename = nullptr;
    load_fonts(scale);
    const ShaderModule shader = graphics.shader({"gui"});
    pipeline_ =
        graphics.pipeline({.shader = shader.get(),
                           .vertex = "gui_vertex",
                           .fragment = "gui_fragment",
                           .groups = {layout_.get()},
                           .stream = {.fields = {WGPUVertexFormat_Float32x2, WGPUVertexFormat_Float32x2,
                                                 WGPUVertexFormat_Unorm8x4}},
                           .color = format,
                           .blend = Blend::KeepAlpha});
}

void Gui::load_fonts(float scale) {
    add_font("DejaVuSans.ttf", std::round(14 * scale));
    add_font("DejaVuSans-Bold.ttf", std::round(19 * scale));
    unsigned char* texels = nullptr;
    glm::ivec2 size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &size.x, &size.y);
    const Image atlas =
        graphics_.image({.size = size, .usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst});
    graphics_.write(atlas, 0, {size, {texels, texels + 4 * size.x * size.y}});
    glyphs_ = graphics_.group(layout_, {atlas, graphics_.sampler()});
}

bool Gui::lay_out(const Input& input, uvec2 screen, float seconds, const std::function<void()>& widgets) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {float(screen.x), float(screen.y)};
    io.DeltaTime = std::max(seconds, 1e-4f);
    io.MousePos = {input.pointer.x, input.pointer.y};
    io.MouseWheel = input.scroll;
    std::copy(input.down.begin(), input.down.end(), io.MouseDown);
    ImGui::NewFrame();
    widgets();
    ImGui::Render();
    return io.WantCaptureMouse;
}

void Gui::draw(const Target& target) {
    const ImDrawData& data = *ImGui::GetDrawData();
    std::vector<ImDrawVert> vertices;
    std::vector<u32> indices;
    for (int i = 0; i < data.CmdListsCount; ++i) {
        const ImDrawList& list = *data.CmdLists[i];
        for (const ImDrawIdx index : list.IdxBuffer) indices.push_back(vertices.size() + index);
        for (ImDrawVert vertex : list.VtxBuffer) {
            vertex.pos = {2 * vertex.pos.x / data.DisplaySize.x - 1,
                          1 - 2 * vertex.pos.y / data.DisplaySize.y};
            vertices.push_back(vertex);
        }
    }
    if (indices.empty()) return;
    graphics_.fill(vertices_, WGPUBufferUsage_Vertex, vertices);
    graphics_.fill(indices_, WGPUBufferUsage_Index, indices);

    const auto draw_lists = [&](WGPURenderPassEncoder pass) {
        set_pipeline(pass, pipeline_);
        set_group(pass, 0, glyphs_);
        set_stream(pass, vertices_);
        set_indices(pass, indices_);
        u32 first_index = 0;
        for (int i = 0; i < data.CmdListsCount; ++i) {
            for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer)
                draw_command(pass, command, first_index, target.size);
            first_index += data.CmdLists[i]->IdxBuffer.Size;
        }
    };
    graphics_.gpu().submit([&](WGPUCommandEncoder encoder) {
        render_pass(encoder, {.color = target.view, .keep = true}, draw_lists);
    });
}

}  // namespace cairn::render
