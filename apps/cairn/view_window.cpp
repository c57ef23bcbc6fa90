/// The window's loop, and what its keys and pointer do.
#include <cairn/error.hpp>
#include <cctype>
#include <filesystem>
#include <iostream>

#include "apps/cairn/subject.hpp"
#include "apps/cairn/view_panel.hpp"
#include "apps/cairn/view_setup.hpp"
#include "render/grip.hpp"
#include "render/gui.hpp"
#include "render/window.hpp"
#include "scenes/timing.hpp"

namespace cairn::cli {
namespace {

class Viewer {
public:
    Viewer(Subject& subject, const std::string& name, const ViewOptions& options)
        : subject_(subject),
          name_(name),
          window_(graphics_, {options.width, options.height}, name + " - Cairn"),
          view_(graphics_, source_of(subject),
                graphics_.gpu().info().software ? render::draft_quality : render::Quality{},
                window_.format()),
          gui_(graphics_, window_.format(), window_.scale()),
          panel_(name, subject.worlds().front().device(), window_.scale()),
          transport_(subject, options.paused) {
        apply(options, view_);
        if (!options.camera && !options.look_at) frame();
        panel_.notice = detour_notice(subject.worlds().front().device().kind);
        if (!panel_.notice.empty()) std::cerr << "note: " << panel_.notice << '\n';
    }

    void run(std::optional<std::uint32_t> frames) {
        constexpr int frames_to_settle = 3;  // ImGui takes so long to size its windows.
        int quiet_frames = 0;
        scenes::Stopwatch clock;
        while (!closing_ && !window_.should_close() && frames != 0u) {
            const bool resting = !frames && quiet_frames >= frames_to_settle;
            const render::Input& input = window_.poll(resting ? 1 : 0);
            const double milliseconds = std::exchange(clock, {}).milliseconds();
            if (resting && input.idle) continue;

            const double seconds = resting ? 0 : milliseconds / 1000;
            respond(input, seconds);
            transport_.advance(seconds);
            const bool shown = window_.present([&](const render::Target& target) { draw(target); });
            if (shown && frames) --*frames;
            if (shown) window_.set_title(title());
            quiet_frames = shown && input.idle && transport_.paused ? quiet_frames + 1 : 0;
        }
    }

private:
    enum class Drag { None, Orbit, Pan, Pull };

    [[nodiscard]] std::string title() const {
        return name_ + (transport_.paused ? ", paused at step " + std::to_string(transport_.steps()) : "") +
               " - Cairn";
    }

    void draw(const render::Target& target) {
        view_.tether = grip_ ? std::optional(grip_->tether()) : std::nullopt;
        view_.draw(target, transport_.alpha());
        gui_.draw(target);
        print_warnings(view_);
    }

    void respond(const render::Input& input, double seconds) {
        std::string keys = input.typed;
        const bool over_panel = gui_.lay_out(input, window_.size(), float(seconds), [&] {
            if (shows_panel_) keys += panel_.show(transport_, view_.overlays, subject_.dt());
        });
        for (const char key : keys) press(static_cast<char>(std::tolower(key)));
        if (!over_panel) view_.camera.zoom(input.scroll);
        if (input.pressed && !over_panel && drag_ == Drag::None) drag_ = begin_drag(input);
        if (input.down == decltype(input.down){}) end_drag();

        const render::vec2 screen = window_.size();
        if (drag_ == Drag::Orbit) view_.camera.orbit(input.travel, screen);
        if (drag_ == Drag::Pan) view_.camera.pan(input.travel, screen);
        if (drag_ == Drag::Pull) grip_->pull(view_.camera.sight(input.pointer, screen));
    }

    void press(char key) {
        if (key == ' ') transport_.paused = !transport_.paused;
        if (key == 's') transport_.step();
        if (key == 'h') shows_panel_ = !shows_panel_;
        if (key == 'q' || key == render::Input::escape) closing_ = true;
        if (key == 'r') {
            end_drag();
            transport_.reset();
        }
        if (key == 'f') {
            view_.survey();
            frame();
        }
        if (const auto overlay = std::size_t(key - '1'); overlay < render::named_overlays.size()) {
            bool& shown = view_.overlays.*render::named_overlays[overlay].shown;
            shown = !shown;
        }
    }

    /// Into the part of the window that the panel leaves.
    void frame() {
        const render::vec2 screen = glm::max(window_.size(), 1u);
        const float covered = shows_panel_ ? std::min(Panel::reach * window_.scale(), screen.x / 2) : 0;
        view_.frame(screen - render::vec2(covered, 0));
        view_.camera.pan({covered / 2, 0}, screen);
    }

    Drag begin_drag(const render::Input& input) {
        if (input.shift || input.down[render::Input::Middle]) return Drag::Pan;
        if (input.down[render::Input::Right]) return Drag::Orbit;
        try {
            grip_ = render::Grip::take(subject_.worlds(), view_.tiling(),
                                       view_.camera.sight(input.pointer, window_.size()));
        } catch (const Error& error) {
            if (error.code() != ErrorCode::InvalidArgument) throw;
            panel_.notice = std::string("That body cannot be pulled: ") + error.what();
        }
        return grip_ ? Drag::Pull : Drag::Orbit;
    }

    void end_drag() {
        if (grip_) std::exchange(grip_, nullptr)->release();
        drag_ = Drag::None;
    }

    Subject& subject_;
    std::string name_;
    render::Graphics graphics_;
    render::Window window_;
    render::View view_;
    render::Gui gui_;
    Panel panel_;
    Transport transport_;
    std::unique_ptr<render::Grip> grip_;
    Drag drag_ = Drag::None;
    bool shows_panel_ = true, closing_ = false;
};

}  // namespace

void show_window(Subject& subject, const std::string& title, const ViewOptions& options) {
    Viewer(subject, std::filesystem::path(title).filename().string(), options).run(options.frames);
}

}  // namespace cairn::cli
