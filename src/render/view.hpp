/// Draws worlds from the poses that they publish. See docs/viewer.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/exhibit.hpp"
#include "render/overlays.hpp"
#include "render/renderer.hpp"

namespace cairn::render {

/// The format of a target that is no window.
inline constexpr WGPUTextureFormat offscreen_format = WGPUTextureFormat_RGBA8Unorm;

class View {
public:
    Camera camera;  ///< It sees the worlds as `tiling` lays them out.
    Overlays overlays;
    /// From a body that is being dragged to where it is wanted.
    std::optional<Line> tether;

    /// It reads the bodies once, and so waits.
    View(const Graphics& graphics, const Source& source, Quality quality = {},
         WGPUTextureFormat format = offscreen_format);

    /// Moves the camera to see the action as it was last surveyed.
    void frame(vec2 screen);
    /// Reads the bodies again.
    void survey();

    /// Publishes, and submits a frame. Nothing is read back, except for the overlay of contacts and for
    /// joints that can break.
    void draw(const Target& target, float alpha = 1);
    /// An image for `draw` that can be read.
    [[nodiscard]] Image offscreen(uvec2 size) const;
    /// Draws a frame and reads it.
    [[nodiscard]] Pixels picture(uvec2 size, float alpha = 1);

    [[nodiscard]] const Tiling& tiling() const { return tiling_; }
    std::vector<std::string> take_warnings() { return assets_.take_warnings(); }

private:
    [[nodiscard]] bool is_animated() const;
    void spread_over_worlds();
    void show_marks();

    const Graphics& graphics_;
    Source source_;
    Assets assets_;
    Exhibit exhibit_;
    Renderer renderer_;

    std::vector<Bounds> action_;
    Bounds all_action_;
    Tiling tiling_;
    float mark_size_ = 1;
    std::vector<Line> ropes_;

    /// What the renderer was last shown.
    Overlays shown_;
    bool shown_tether_ = false;
    std::uint64_t scene_revision_ = 0, poses_revision_ = 0;
};

}  // namespace cairn::render
