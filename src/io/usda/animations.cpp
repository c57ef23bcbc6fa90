/// Animations as time samples. A stage has one timeline, which is that of the scene as it starts to play.
#include <algorithm>
#include <charconv>
#include <cmath>

#include "io/usda/draft.hpp"
#include "scene/stage/sampling.hpp"

namespace cairn::usda {
namespace {

namespace live = core::scene::live;

struct ChannelForm {
    std::string_view pointer_end, declaration;
    std::size_t width;
};

constexpr std::array<ChannelForm, 4> channel_forms{{
    {"/translation", "double3 xformOp:translate.timeSamples", 3},
    {"/rotation", "quatf xformOp:orient.timeSamples", 4},
    {"/scale", "float3 xformOp:scale.timeSamples", 3},
    {"/visible", "token visibility.timeSamples", 1},
}};

/// Returns why the track is left out, or null.
const char* assign_track(Draft& draft, const PlayedTrack& played) {
    constexpr const char* unknown = "only the transforms and visibility of nodes are animated in USD";
    constexpr std::string_view list = "/nodes/", visibility = "/extensions/KHR_node_visibility";
    std::string_view pointer = played.track->pointer;
    if (!pointer.starts_with(list)) return unknown;
    NodeIndex node = 0;
    const auto [end, error] =
        std::from_chars(pointer.data() + list.size(), pointer.data() + pointer.size(), node);
    if (error != std::errc{} || node >= draft.nodes.size()) return unknown;
    pointer.remove_prefix(std::size_t(end - pointer.data()));
    if (pointer.starts_with(visibility)) pointer.remove_prefix(visibility.size());

    const auto form = std::ranges::find(channel_forms, pointer, &ChannelForm::pointer_end);
    if (form == channel_forms.end() || form->width != live::width_of(*played.track)) return unknown;
    const auto channel = Channel(form - channel_forms.begin());
    DraftNode& made = draft.nodes[node];
    if (channel == Scale && made.rigid) return "the scale of a body is not animated in USD";
    if (made.tracks[channel].track) return "another track animates the same, so only one is written";
    made.tracks[channel] = played;

    const std::optional<NodeIndex> body = draft.owners[node].body;
    if (channel == Visible || !body || made.rigid) return nullptr;
    for (const NodeIndex part : draft.hierarchy.subtree(node))
        draft.lose_if(!draft.scene.nodes[part].colliders.empty(), part,
                      "colliders that move within their body");
    return nullptr;
}

class SampleWriter {
public:
    SampleWriter(Draft& draft, NodeIndex node, Channel channel)
        : draft_(draft), node_(node), channel_(channel), played_(draft.nodes[node].tracks[channel]) {}

    /// USD interpolates linearly, so a step needs a sample just before it, and a spline one in each frame.
    std::string run() {
        const Track& track = *played_.track;
        for (std::size_t key = 0; key < track.times.size(); ++key) {
            const float time = track.times[key], before = track.times[key == 0 ? 0 : key - 1];
            const float code = code_of(time), gap = code - code_of(before);
            if (key + 1 < track.times.size() && track.times[key + 1] == time) {
                add(just_before(code), std::nextafter(time, -infinity));
                continue;
            }
            if (track.interpolation == Interpolation::CubicSpline) {
                const int pieces = int(std::min(std::ceil(gap), most_pieces));
                for (int piece = 1; piece < pieces; ++piece) {
                    const double between = before + double(time - before) * piece / pieces;
                    add(code_of(between), between);
                }
            } else if (track.interpolation == Interpolation::Step && channel_ != Visible && key > 0) {
                add(just_before(code), before);
            }
            add(code, time);
        }
        draft_.last_time_code = std::max(draft_.last_time_code, last_code_);
        return text_ += "\n}";
    }

private:
    static constexpr float most_pieces = 256;

    static float just_before(float code) { return code - std::max(1e-3f, 1e-6f * std::abs(code)); }

    /// Keys are floats, whose rounding would put them beside the frames that they mean.
    [[nodiscard]] float code_of(double time) const {
        const double code = (time - played_.begin) / played_.speed * time_codes_per_second;
        return narrow(std::abs(code - std::round(code)) <= 2e-7 * std::abs(code) ? std::round(code) : code);
    }

    void add(float code, double time) {
        if (code <= last_code_) return;
        last_code_ = code;
        std::array<double, 4> value{};
        live::sample(*played_.track, time, channel_ == Rotation,
                     std::span(value).first(channel_forms[channel_].width));
        text_ += "\n    ";
        append(text_, code);
        text_ += ": ";
        append_value(value);
        text_ += ',';
    }

    void append_value(const std::array<double, 4>& value) {
        const Vec3 vector = narrow(core::scene::Vector{value[0], value[1], value[2]});
        if (channel_ == Visible) return append(text_, vector.x != 0 ? "\"inherited\"" : "\"invisible\"");
        if (channel_ == Scale) return append(text_, vector);

        const NodeDesc& node = draft_.scene.nodes[node_];
        Pose pose{vector};
        if (channel_ == Rotation) pose = {.rotation = {vector.x, vector.y, vector.z, narrow(value[3])}};
        if (draft_.nodes[node_].rigid)
            pose = place(draft_.left_over(node.parent), {pose.position, pose.rotation, node.transform.scale})
                       .pose();
        channel_ == Rotation ? append(text_, pose.rotation) : append(text_, pose.position);
    }

    Draft& draft_;
    NodeIndex node_;
    Channel channel_;
    const PlayedTrack& played_;
    std::string text_ = "{";
    float last_code_ = -infinity;
};

}  // namespace

/// Where several animations move one thing, the last has it.
void choose_tracks(Draft& draft) {
    const std::vector<Animation>& animations = draft.scene.animations;
    for (std::size_t index = animations.size(); index-- > 0;) {
        const Animation& animation = animations[index];
        const Playback& playback = animation.playback;
        const auto note = [&](NoticeKind kind, const char* message) {
            draft.notices.add(kind, core::scene::label("animations", index, animation.name), message);
        };
        const double begin = playback.time.value_or(playback.start);
        if (!animation.autoplay || !(playback.speed > 0) || !std::isfinite(begin + playback.speed)) {
            note(NoticeKind::Unsupported,
                 "a stage has one timeline, which holds only what plays forwards by itself");
            continue;
        }
        if (playback.loop || playback.end)
            note(NoticeKind::Approximated, "in USD it plays once, up to its last key");
        for (const Track& track : animation.tracks) {
            if (const char* fault = assign_track(draft, {&track, begin, playback.speed}))
                note(NoticeKind::Unsupported, fault);
        }
    }
}

void write_time_samples(Draft& draft, NodeIndex node, Channel channel) {
    if (!draft.nodes[node].tracks[channel].track) return;
    draft.nodes[node].prim->set(channel_forms[channel].declaration, SampleWriter(draft, node, channel).run());
}

}  // namespace cairn::usda
