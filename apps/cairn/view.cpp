/// The choice of device for the viewer, and its pictures.
#include <iostream>

#include "apps/cairn/report.hpp"
#include "apps/cairn/subject.hpp"
#include "apps/cairn/view_setup.hpp"
#include "render/glfw.hpp"
#include "scenes/result.hpp"
#include "scenes/timing.hpp"

namespace cairn::cli {
namespace {

/// Steps and draws as a window would, but as fast as it can.
void time_frames(Subject& subject, const render::Graphics& graphics, render::View& view,
                 const ViewOptions& options) {
    const std::uint32_t frames = *options.frames;
    const render::Image image = view.offscreen({options.width, options.height});
    const World& world = subject.worlds().front();
    view.draw({image.view.get(), image.size});
    graphics.gpu().finish();

    const auto transfers = [&] {
        return subject.ensemble() ? subject.ensemble()->transfers() : world.transfers();
    };
    const Transfers before = transfers();
    const scenes::Stopwatch clock;
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        subject.step();
        view.draw({image.view.get(), image.size});
        graphics.gpu().finish();
    }
    const double milliseconds = clock.milliseconds();
    const Transfers after = transfers();
    std::cerr << frames << " frames, simulated on " << to_string(world.device().kind) << " and drawn on "
              << graphics.gpu().info().description << "\neach took " << scenes::rounded(milliseconds / frames)
              << " ms; the world uploaded " << (after.uploaded_bytes - before.uploaded_bytes) / frames
              << " bytes for it, and read back " << (after.read_back_bytes - before.read_back_bytes) / frames
              << '\n';
    view.survey();
}

}  // namespace

render::Source source_of(Subject& subject) { return {subject.worlds(), subject.scene(), subject.ensemble()}; }

void apply(const ViewOptions& options, render::View& view) {
    view.overlays = options.overlays;
    view.frame({options.width, options.height});
    render::Camera& camera = view.camera;
    const render::mat3& upright = view.tiling().upright;
    if (options.look_at) camera.target = upright * render::to_glm(*options.look_at);
    if (options.camera) camera.stand(upright * render::to_glm(*options.camera), camera.target);
}

std::string detour_notice(DeviceKind simulating) {
    if (simulating != DeviceKind::Cuda) return {};
    return "CUDA's poses are copied through the host to be drawn. With --device webgpu they stay on the GPU.";
}

void print_warnings(render::View& view) {
    for (const std::string& warning : view.take_warnings())
        std::cerr << "warning: " << printable(warning) << '\n';
}

void require_renderer() { const render::Graphics graphics; }

void require_window() {
    require_renderer();
    render::Glfw::load();
}

DeviceKind device_for_viewing(DeviceKind asked) {
    if (asked != DeviceKind::Auto) return asked;
    return render::Graphics().gpu().info().software ? DeviceKind::Cpu : DeviceKind::WebGpu;
}

std::string draw_png(Subject& subject, const ViewOptions& options) {
    const std::string notice = detour_notice(subject.worlds().front().device().kind);
    if (!notice.empty()) std::cerr << "note: " << notice << '\n';

    const render::Graphics graphics;
    render::View view(graphics, source_of(subject));
    apply(options, view);
    if (options.frames) {
        time_frames(subject, graphics, view, options);
        apply(options, view);
    }
    const render::Pixels pixels = view.picture({options.width, options.height});
    print_warnings(view);
    return render::encode_png(pixels);
}

}  // namespace cairn::cli
