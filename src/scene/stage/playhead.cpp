#include "scene/stage/playhead.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/refusal.hpp"

namespace cairn::core::scene::live {
namespace {

/// Sixty steps of a sixtieth must end a one-second animation, however their sum rounds.
constexpr double time_rounding = 1e-9;

}  // namespace

Playhead::Playhead(const Animation& animation) {
    std::optional<float> first;
    for (const Track& track : animation.tracks) {
        if (track.times.empty()) continue;
        first = std::min(first.value_or(infinity), track.times.front());
        duration_ = std::max<double>(duration_, track.times.back());
    }
    first_key_ = first.value_or(0);
}

void Playhead::play(const Playback& playback) {
    if (!std::isfinite(playback.start)) refuse("a playback's start must be finite");
    if (!std::isfinite(playback.speed)) refuse("a playback's speed must be finite");
    playback_ = playback;
    if (std::isnan(end())) refuse("a playback's end must be a number");
    if ((end() - playback.start) * playback.speed < 0)
        refuse("a playback's speed must lead from its start towards its end");
    go_to(playback.time.value_or(playback.start));
    state_ = PlayState::Playing;
}

void Playhead::pause(bool paused) {
    if (state_ == PlayState::Playing || state_ == PlayState::Paused)
        state_ = paused ? PlayState::Paused : PlayState::Playing;
}

void Playhead::seek(double time) {
    if (state_ == PlayState::Stopped) playback_ = {};
    go_to(time);
    if (state_ != PlayState::Playing) state_ = PlayState::Paused;
}

void Playhead::go_to(double time) {
    const double low = std::min(playback_.start, end()), high = std::max(playback_.start, end());
    if (!std::isfinite(time) || time < low || time > high) {
        refuse("the time must be from " + text_of(float(low)) + " to " + text_of(float(high)) + ", but is " +
               text_of(float(time)));
    }
    time_ = time;
}

std::optional<Seam> Playhead::advance(double dt) {
    const double before = time_, start = playback_.start, span = end() - start;
    const double direction = std::copysign(1.0, span);
    time_ += playback_.speed * dt;

    const double overshoot = (time_ - end()) * direction;
    if (playback_.loop && span != 0 && overshoot > time_rounding) {
        time_ = start + std::fmod(time_ - start, span);
        return Seam{among_keys(end()), among_keys(start)};
    }
    if (overshoot >= -time_rounding || span == 0) {
        time_ = end();
        if (!playback_.loop) state_ = PlayState::Finished;
    }
    if (repetition(time_) != repetition(before)) return Seam{duration_, 0};
    return std::nullopt;
}

Playback Playhead::remainder() const {
    Playback rest = playback_;
    rest.time = time_ == rest.start ? std::nullopt : std::optional(time_);
    if (state_ == PlayState::Paused) {
        rest.end = end();
        rest.speed = 0;
    }
    return rest;
}

double Playhead::repetition(double time) const {
    if (duration_ == 0) return 0;
    return time > 0 ? std::ceil(time / duration_) - 1 : std::floor(time / duration_);
}

double Playhead::among_keys(double time) const {
    return std::clamp(time - repetition(time) * duration_, 0.0, duration_);
}

}  // namespace cairn::core::scene::live
