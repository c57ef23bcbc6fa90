#pragma once

#include <cairn/scene.hpp>
#include <optional>

namespace cairn::core::scene::live {

/// Where a playhead left the keys, and where it came back in.
struct Seam {
    double before = 0, after = 0;
};

/// An animation's place on a timeline that repeats its keys without end, as in KHR_interactivity.
class Playhead {
public:
    explicit Playhead(const Animation& animation);

    void play(const Playback& playback);
    void pause(bool paused);
    void seek(double time);
    void stop() { state_ = PlayState::Stopped; }
    std::optional<Seam> advance(double dt);

    [[nodiscard]] PlayState state() const { return state_; }
    [[nodiscard]] double time() const { return time_; }
    /// The same among the keys: from 0 to the duration.
    [[nodiscard]] double key_time() const { return among_keys(time_); }
    [[nodiscard]] double first_key() const { return first_key_; }
    [[nodiscard]] double duration() const { return duration_; }
    /// What goes on from here.
    [[nodiscard]] Playback remainder() const;

private:
    [[nodiscard]] double end() const { return playback_.end.value_or(playback_.speed < 0 ? 0 : duration_); }
    [[nodiscard]] double repetition(double time) const;
    [[nodiscard]] double among_keys(double time) const;
    void go_to(double time);

    double first_key_ = 0, duration_ = 0;
    PlayState state_ = PlayState::Stopped;
    Playback playback_{};
    double time_ = 0;
};

}  // namespace cairn::core::scene::live
