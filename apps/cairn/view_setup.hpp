/// What a window and a picture share.
#pragma once

#include <string>

#include "apps/cairn/view.hpp"
#include "render/view.hpp"

namespace cairn::cli {

render::Source source_of(Subject& subject);

/// Sets the camera and the overlays.
void apply(const ViewOptions& options, render::View& view);

/// Says that the poses take a detour through the host, if they come from another GPU. Else it is empty.
std::string detour_notice(DeviceKind simulating);

void print_warnings(render::View& view);

}  // namespace cairn::cli
