/// The viewer: a window on a run, or a picture of it. See docs/viewer.md.
#pragma once

#include <cairn/device.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "render/overlays.hpp"

namespace cairn::cli {

class Subject;

struct ViewOptions {
    std::uint32_t width = 1280, height = 720;
    render::Overlays overlays{};
    /// What is left out of these two follows from the bounds of the scene.
    std::optional<Vec3> camera{}, look_at{};
    bool paused = false;
    /// A window closes after so many. Before a picture, so many are stepped, drawn and timed.
    std::optional<std::uint32_t> frames{};
};

/// These two read "WIDTHxHEIGHT" and "colliders,contacts,joints,sleep", as the readers of values.hpp do.
void parse_size(std::string_view text, ViewOptions& options);
render::Overlays parse_overlays(std::string_view text);

/// Each throws `DeviceUnavailable` with the cause and its cure. Call them before a long run, to fail early.
void require_renderer();
void require_window();

/// Where to simulate for a window. `Auto` becomes the GPU that draws, or the CPU if that GPU is emulated.
[[nodiscard]] DeviceKind device_for_viewing(DeviceKind asked);

/// Runs the subject in a window, until that is closed.
void show_window(Subject& subject, const std::string& title, const ViewOptions& options);

/// Draws the subject as it is now, and returns the bytes of a PNG file.
[[nodiscard]] std::string draw_png(Subject& subject, const ViewOptions& options);

}  // namespace cairn::cli
