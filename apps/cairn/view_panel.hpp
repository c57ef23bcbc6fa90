#pragma once

#include <string>

#include "apps/cairn/view_transport.hpp"
#include "render/overlays.hpp"

namespace cairn::cli {

/// The window's controls and figures. It needs a `render::Gui`.
class Panel {
public:
    /// The width of the window that it covers, in points.
    static constexpr float reach = 280;

    std::string notice;

    Panel(std::string title, DeviceInfo device, float scale);

    /// Returns the keys that its buttons stand for, if they were clicked.
    std::string show(Transport& transport, render::Overlays& overlays, double dt) const;

private:
    void show_heading() const;

    std::string title_;
    DeviceInfo device_;
    float scale_;
};

}  // namespace cairn::cli
