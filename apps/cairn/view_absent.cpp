/// Stands for the viewer in a build without it.
#include <cairn/error.hpp>

#include "apps/cairn/view.hpp"

namespace cairn::cli {
namespace {

Error no_viewer() {
    return {ErrorCode::DeviceUnavailable,
            "this build has no viewer: run `scripts/setup webgpu viewer` and build again. "
            "`cairn bake SCENE -o FILE.glb` needs neither, and any glTF viewer plays its file"};
}

}  // namespace

void require_renderer() { throw no_viewer(); }
void require_window() { throw no_viewer(); }
DeviceKind device_for_viewing(DeviceKind /*asked*/) { throw no_viewer(); }

void show_window(Subject& /*subject*/, const std::string& /*title*/, const ViewOptions& /*options*/) {
    throw no_viewer();
}

std::string draw_png(Subject& /*subject*/, const ViewOptions& /*options*/) { throw no_viewer(); }

}  // namespace cairn::cli
