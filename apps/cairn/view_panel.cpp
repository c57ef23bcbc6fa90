#include "apps/cairn/view_panel.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "render/gui.hpp"

namespace cairn::cli {
namespace {

constexpr float panel_margin = 12;
constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

ImVec4 accent(float alpha = 1) { return {0.95f, 0.55f, 0.29f, alpha}; }
ImVec4 white(float alpha) { return {1, 1, 1, alpha}; }

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 10;
    style.FrameRounding = style.GrabRounding = 5;
    style.WindowBorderSize = 0;
    style.WindowPadding = {14, 12};
    style.FramePadding = {6, 4};
    style.ItemSpacing = {6, 5};
    style.ScaleAllSizes(scale);

    ImVec4* colors = style.Colors;
    colors[ImGuiCol_WindowBg] = {0.08f, 0.09f, 0.12f, 0.92f};
    colors[ImGuiCol_Text] = white(0.94f);
    colors[ImGuiCol_TextDisabled] = white(0.58f);
    colors[ImGuiCol_Separator] = colors[ImGuiCol_FrameBg] = colors[ImGuiCol_Button] = white(0.11f);
    colors[ImGuiCol_FrameBgHovered] = colors[ImGuiCol_FrameBgActive] = colors[ImGuiCol_ButtonHovered] =
        white(0.2f);
    colors[ImGuiCol_ButtonActive] = colors[ImGuiCol_SliderGrab] = accent(0.7f);
    colors[ImGuiCol_CheckMark] = colors[ImGuiCol_SliderGrabActive] = accent();
}

void show_wrapped(const std::string& text, const ImVec4& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void begin_section() {
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
}

void show_row(const std::string& name, const std::string& value) {
    ImGui::TextDisabled("%s", name.c_str());
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(value.c_str()).x);
    ImGui::TextUnformatted(value.c_str());
}

std::string decimals(double value, int places, const char* unit) {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.*f%s", places, value, unit);
    return text.data();
}

std::string show_buttons(Transport& transport) {
    std::string keys;
    const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    for (const auto& [label, key] :
         {std::pair(transport.paused ? "Play###play" : "Pause###play", ' '), {"Step", 's'}, {"Reset", 'r'}}) {
        if (key != ' ') ImGui::SameLine();
        if (ImGui::Button(label, {width, 0})) keys += key;
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::SliderFloat("##speed", &transport.speed, 0.05f, 4, "Speed %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
    return keys;
}

void show_overlays(render::Overlays& overlays) {
    for (std::size_t i = 0; i < render::named_overlays.size(); ++i) {
        std::string label(render::named_overlays[i].name);
        label[0] = static_cast<char>(std::toupper(label[0]));
        if (i % 2 == 1) ImGui::SameLine(ImGui::GetWindowWidth() / 2);
        ImGui::Checkbox(label.c_str(), &(overlays.*render::named_overlays[i].shown));
    }
}

void show_counts(const Transport& transport, double dt) {
    const Stats& stats = transport.stats();
    show_row("Step " + std::to_string(transport.steps()), decimals(double(transport.steps()) * dt, 2, " s"));
    show_row("Bodies", std::to_string(stats.bodies));
    show_row("Awake", std::to_string(stats.awake_bodies));
    show_row("Contacts", std::to_string(stats.contacts));
    if (stats.joints > 0) show_row("Joints", std::to_string(stats.joints));
    if (transport.frames_per_second() > 0)
        show_row("Frames a second", decimals(transport.frames_per_second(), 0, ""));
}

/// A bar behind each stage shows its share of the step.
void show_stages(const Transport& transport) {
    const double total = transport.step_milliseconds();
    if (!(total > 0)) return;
    begin_section();
    show_row("Time of a step", decimals(total, 3, " ms"));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ImGui::GetStyle().ItemSpacing.y / 2});
    for (const StageTime& stage : transport.stats().stages) {
        const ImVec2 low = ImGui::GetCursorScreenPos();
        const float length = ImGui::GetContentRegionAvail().x * float(stage.milliseconds / total);
        ImGui::GetWindowDrawList()->AddRectFilled(
            low, {low.x + std::max(length, 1.0f), low.y + ImGui::GetFontSize()},
            ImGui::GetColorU32(accent(0.45f)), 2);
        show_row(" " + stage.name, decimals(stage.milliseconds, 3, ""));
    }
    ImGui::PopStyleVar();
}

void show_hints(float margin) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - margin, screen.y - margin}, ImGuiCond_Always, {1, 1});
    ImGui::Begin("hints", nullptr, fixed_window | ImGuiWindowFlags_NoInputs);
    for (const auto& [keys, action] : {std::pair("Drag", "pull or orbit"),
                                       {"Shift+drag", "pan"},
                                       {"Space", "pause"},
                                       {"S", "step"},
                                       {"R", "reset"},
                                       {"F", "frame"},
                                       {"1-4", "overlays"},
                                       {"H", "hide"}}) {
        ImGui::TextUnformatted(keys);
        ImGui::SameLine();
        ImGui::TextDisabled("%s", action);
        ImGui::SameLine(0, margin);
    }
    ImGui::End();
}

}  // namespace

Panel::Panel(std::string title, DeviceInfo device, float scale)
    : title_(std::move(title)), device_(std::move(device)), scale_(scale) {
    set_style(scale);
}

void Panel::show_heading() const {
    ImGui::PushFont(render::heading_font());
    show_wrapped(title_, white(1));
    ImGui::PopFont();
    show_wrapped(std::string(to_string(device_.kind)) + ": " + device_.description, white(0.58f));
    if (!notice.empty()) show_wrapped(notice, accent());
}

std::string Panel::show(Transport& transport, render::Overlays& overlays, double dt) const {
    const float margin = panel_margin * scale_, width = (reach - 2 * panel_margin) * scale_;
    show_hints(margin);
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, ImGui::GetIO().DisplaySize.y - 2 * margin});
    ImGui::Begin("panel", nullptr, fixed_window);
    show_heading();
    begin_section();
    std::string keys = show_buttons(transport);
    show_overlays(overlays);
    begin_section();
    show_counts(transport, dt);
    show_stages(transport);
    ImGui::End();
    return keys;
}

}  // namespace cairn::cli
