#include "scene/stage/player.hpp"

#include <algorithm>

#include "geometry/refusal.hpp"

namespace cairn::core::scene::live {
namespace {

std::string track_label(const SceneDesc& desc, std::uint32_t animation, std::uint32_t track) {
    const Animation& clip = desc.animations[animation];
    return label("animations", animation, clip.name) + ", " + in_quotes(clip.tracks[track].pointer);
}

/// A body that travelled such a gap in one step would throw whatever it met.
bool leaps(const Track& track, bool is_rotation, std::optional<Seam> seam) {
    if (track.interpolation == Interpolation::Step) return true;
    return seam && !is_alike_at(track, seam->before, seam->after, is_rotation);
}

}  // namespace

void Player::bind(Rig& rig, Notices& notices) {
    const std::vector<Animation>& animations = rig.desc.animations;
    tracks_.assign(animations.size(), {});
    for (std::uint32_t a = 0; a < animations.size(); ++a) {
        for (std::uint32_t t = 0; t < animations[a].tracks.size(); ++t) {
            const Track& track = animations[a].tracks[t];
            const std::optional<Property> property = Property::find(rig, track.pointer);
            if (!property || !property->info().writable) {
                notices.add(NoticeKind::Unsupported, track_label(rig.desc, a, t),
                            "the scene has no such property to animate, so the track is not played");
            } else if (width_of(track) == property->width(rig)) {
                tracks_[a].push_back(
                    {a, t, *property, width_of(track), property->is_rotation(), property->moved_node()});
            } else if (!track.times.empty()) {
                refuse(track_label(rig.desc, a, t) + ": the track has " + std::to_string(width_of(track)) +
                       " numbers to a value, but the property has " + std::to_string(property->width(rig)));
            }
        }
    }
    rig.claims = claims_of(rig, active_);
}

void Player::show_all(Rig& rig, World& world) {
    std::vector<Sample> samples;
    for (const std::uint32_t animation : active_) add_samples(animation, rig.playheads[animation], samples);
    write(rig, world, samples, [](Edit&) {});
}

void Player::start(Rig& rig, World& world, std::uint32_t animation, const Playhead& playhead) {
    std::vector<Sample> samples;
    add_samples(animation, playhead, samples);
    write(rig, world, samples, [&](Edit& edit) { hand_over(edit, animation, playhead); });
    std::set<std::optional<NodeIndex>> jumped;
    for (const BoundTrack& track : tracks_[animation]) jumped.insert(track.moved_node);
    std::erase_if(glides_, [&](const Glide& glide) { return jumped.contains(glide.node); });
}

void Player::stop(Rig& rig, World& world, std::uint32_t animation) {
    Playhead playhead = rig.playheads[animation];
    playhead.stop();
    write(rig, world, {}, [&](Edit& edit) { hand_over(edit, animation, playhead); });
}

void Player::hand_over(Edit& edit, std::uint32_t animation, const Playhead& playhead) {
    Rig& rig = edit.rig();
    std::vector<std::uint32_t> active = active_;
    std::erase(active, animation);
    if (playhead.state() != PlayState::Stopped) active.push_back(animation);
    Claims claims = claims_of(rig, active);
    edit.set(rig.playheads[animation], playhead);
    edit.set(active_, std::move(active));
    if (claims == rig.claims) return;
    edit.set(rig.claims, std::move(claims));
    edit.recast();
}

void Player::advance(Rig& rig, World& world, double dt) {
    std::vector<std::pair<std::uint32_t, Playhead>> advanced;
    std::vector<Sample> samples;
    Glides glides;
    glides.reserve(glides_.size());
    for (const std::uint32_t animation : active_) {
        Playhead playhead = rig.playheads[animation];
        if (playhead.state() != PlayState::Playing) continue;
        const std::optional<Seam> seam = playhead.advance(dt);
        advanced.emplace_back(animation, playhead);

        const std::size_t first = samples.size();
        add_samples(animation, playhead, samples);
        for (Sample& each : std::span(samples).subspan(first)) {
            const BoundTrack& bound = *each.track;
            const std::optional<NodeIndex> node = bound.moved_node;
            if (!node || leaps(rig.desc.animations[animation].tracks[bound.track], bound.is_rotation, seam))
                continue;
            each.manner = Manner::Glide;
            if (!seam) glides.push_back({*node, rig.desc.nodes[*node].transform});
        }
    }
    if (!advanced.empty()) {
        write(rig, world, samples, [&](Edit& edit) {
            for (const auto& [animation, playhead] : advanced) edit.set(rig.playheads[animation], playhead);
        });
    }
    glides_ = std::move(glides);
}

Claims Player::claims_of(const Rig& rig, std::span<const std::uint32_t> active) const {
    Claims claims{.chosen = rig.claims.chosen};
    for (const std::uint32_t animation : active) {
        for (const BoundTrack& track : tracks_[animation]) {
            const std::optional<NodeIndex> node = track.moved_node;
            if (node)
                (track.property.is_scale() ? claims.tracks[*node].scale : claims.tracks[*node].pose) = true;
        }
    }
    return claims;
}

void Player::add_samples(std::uint32_t animation, const Playhead& playhead,
                         std::vector<Sample>& samples) const {
    const double time = playhead.key_time();
    for (const BoundTrack& bound : tracks_[animation]) samples.push_back({&bound, time});
}

/// A spline that overshoots its range should not end a run. So where the samples are refused together, each
/// is tried by itself, and those that fail keep their last value.
void Player::write(Rig& rig, World& world, std::span<const Sample> samples, const Prelude& prelude) {
    const auto attempt = [&](std::span<const Sample> some, const Prelude& first) {
        Edit edit(rig, world);
        if (first) first(edit);
        Value value;
        for (const Sample& each : some) {
            const BoundTrack& bound = *each.track;
            value.resize(bound.width);
            sample(rig.desc.animations[bound.animation].tracks[bound.track], each.time, bound.is_rotation,
                   value);
            edit.manner = each.manner;
            bound.property.write(edit, value);
        }
        edit.commit();
    };
    const auto is_forgiven = [&](const Error& error) {
        return !rig.options.exact && error.code() == ErrorCode::InvalidArgument;
    };
    try {
        return attempt(samples, prelude);
    } catch (const Error& error) {
        if (!is_forgiven(error)) throw;
    }

    attempt({}, prelude);
    for (const Sample& each : samples) {
        try {
            attempt({&each, 1}, {});
        } catch (const Error& error) {
            if (!is_forgiven(error)) throw;
            Notices refused;
            refused.add(NoticeKind::Approximated,
                        track_label(rig.desc, each.track->animation, each.track->track),
                        std::string("the track holds its last good value, since ") + error.what());
            rig.note(refused);
        }
    }
}

}  // namespace cairn::core::scene::live
