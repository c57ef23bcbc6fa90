/// Tracks as channels. The source's channels stay where they still hold, as do those that no scene reads.
#include <map>

#include "io/gltf/extras.hpp"
#include "io/gltf/targets.hpp"
#include "io/gltf/write/draft.hpp"
#include "scene/paths.hpp"

namespace cairn::gltf::write {
namespace {

/// What stands for an infinite key. The importer takes a bound this far out for none.
constexpr float endless_key = 1e9f;

std::string long_pointer(std::string pointer) {
    const auto within = [&](std::string_view rest, const char* extension) {
        return pointer.insert(pointer.size() - rest.size(), std::string("/extensions/") + extension);
    };
    if (pointer.starts_with("/shapes/")) return within(pointer, shapes_extension);
    if (pointer.starts_with("/physics")) return within(pointer, bodies_extension);
    const auto target = core::scene::node_of_pointer(pointer);
    const std::string_view property = target ? target->second : "";
    if (property == "/visible") return within(property, "KHR_node_visibility");
    return property.starts_with("/motion/") || property.starts_with("/joint/")
               ? within(property, bodies_extension)
               : pointer;
}

Json target_json(const std::string& pointer) {
    if (const auto target = core::scene::node_of_pointer(pointer)) {
        const auto [node, property] = *target;
        if (property == "/translation" || property == "/rotation" || property == "/scale" ||
            property == "/weights")
            return {{"node", node}, {"path", property.substr(1)}};
    }
    return {{"path", "pointer"},
            {"extensions", {{"KHR_animation_pointer", {{"pointer", long_pointer(pointer)}}}}}};
}

bool is_switch(std::string_view pointer) {
    return pointer.ends_with("/visible") || pointer.ends_with("/isKinematic") ||
           pointer.ends_with("/enableCollision") || pointer.ends_with("/doubleSided");
}

bool same_keys(const Track& a, const Track& b) {
    return a.interpolation == b.interpolation && a.times == b.times && a.values == b.values;
}

class AnimationWriter {
public:
    explicit AnimationWriter(Draft& draft) : draft_(draft) {
        if (draft.source) reading_.emplace(draft.source->document, 0);
    }

    void run() {
        const std::vector<Animation>& animations = draft_.scene.animations;
        const auto same_play = [](const Animation& a, const Animation& b) {
            return a.autoplay == b.autoplay && a.playback == b.playback && a.tracks.size() == b.tracks.size();
        };
        const bool plays_as_loaded = std::ranges::equal(animations, draft_.loaded.animations, same_play) &&
                                     draft_.scene.behaviors.size() == draft_.loaded.behaviors.size();
        Json list = Json::array();
        for (std::size_t index = 0; index < animations.size(); ++index) {
            subject_ = core::scene::label("animations", index, animations[index].name);
            Json json = write(index);
            if (json["channels"].empty()) {
                note(NoticeKind::Unsupported,
                     "glTF has no empty animation, so it is left out and later ones move up");
                continue;
            }
            if (!plays_as_loaded || !is_original(index))
                draft_.set_extras(json, play_extras(animations[index]), subject_);
            list.push_back(std::move(json));
        }
        for (std::size_t index = 0; index < draft_.loaded.animations.size(); ++index) {
            if (!is_original(index)) note_lost_channels(index);
        }
        put_filled(draft_.root, "animations", std::move(list));
    }

private:
    using TracksByPointer = std::map<std::string, const Track*>;

    /// Whether the scene's animation of this index is the source's, if perhaps edited.
    [[nodiscard]] bool is_original(std::size_t index) const {
        if (index >= draft_.loaded.animations.size() || index >= draft_.scene.animations.size()) return false;
        const Animation &now = draft_.scene.animations[index], &was = draft_.loaded.animations[index];
        return now.name == was.name || std::ranges::equal(now.tracks, was.tracks, same_keys);
    }

    [[nodiscard]] Json play_extras(const Animation& animation) const {
        const bool plays_anyway = draft_.scene.animations.size() == 1 && draft_.scene.behaviors.empty();
        Json extras = Json::object();
        if (!animation.autoplay || !plays_anyway) extras["autoplay"] = animation.autoplay;
        put_filled(extras, "playback", extras_of(animation.playback));
        return extras;
    }

    Json write(std::size_t index) {
        const Animation& animation = draft_.scene.animations[index];
        Json json =
            is_original(index) ? carried(draft_.original["animations"].element(index)) : Json::object();
        if (json.value("name", Json()) != Json(animation.name)) put(json, "name", if_named(animation.name));
        TracksByPointer unwritten;
        for (const Track& track : animation.tracks) {
            if (!unwritten.insert_or_assign(track.pointer, &track).second)
                note(NoticeKind::Assumed, "of two tracks with one pointer, the later is written");
        }
        Json channels = is_original(index) ? keep_channels(index, unwritten) : Json::array();
        Json samplers = channels.empty() ? Json::array() : json["samplers"];
        for (const Track& track : animation.tracks) {
            const auto due = unwritten.find(track.pointer);
            if (due == unwritten.end() || due->second != &track) continue;
            if (Json sampler = add_keys(track); !sampler.is_null())
                channels.push_back({{"sampler", append(samplers, std::move(sampler))},
                                    {"target", target_json(track.pointer)}});
        }
        json["channels"] = std::move(channels);
        json["samplers"] = std::move(samplers);
        return json;
    }

    std::vector<std::string> pointers_of(const Value& channel) {
        return read_target(*reading_, channel["target"], draft_.loaded).pointers;
    }

    /// Takes the tracks that they stand for out of `unwritten`.
    Json keep_channels(std::size_t index, TracksByPointer& unwritten) {
        TracksByPointer loaded;
        for (const Track& track : draft_.loaded.animations[index].tracks) loaded[track.pointer] = &track;
        Json channels = Json::array();
        for (const Value& channel : draft_.original["animations"].element(index)["channels"].elements()) {
            const std::vector<std::string> pointers = pointers_of(channel);
            if (pointers.empty()) channels.push_back(carried(channel));
            for (const std::string& pointer : pointers) {
                const auto now = unwritten.find(short_pointer(pointer)), was = loaded.find(pointer);
                if (now == unwritten.end() || was == loaded.end() || !same_keys(*now->second, *was->second))
                    continue;
                unwritten.erase(now);
                channels.push_back(carried(channel));
                if (channel["target"]["extensions"]["KHR_animation_pointer"]["pointer"])
                    channels.back()["target"]["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
            }
        }
        return channels;
    }

    void note_lost_channels(std::size_t index) {
        const Value original = draft_.original["animations"].element(index);
        for (const Value& channel : original["channels"].elements()) {
            if (!pointers_of(channel).empty()) continue;
            draft_.notices.add(
                NoticeKind::Unsupported, with_name(original),
                "the source's animation is gone, and with it channels that the scene did not hold");
        }
    }

    /// Returns their sampler, or null.
    Json add_keys(const Track& track) {
        const bool cubic = track.interpolation == Interpolation::CubicSpline,
                   flips = is_switch(track.pointer);
        const std::size_t width = track.values.size() / track.times.size() / (cubic ? 3 : 1);
        const bool is_list = track.pointer.ends_with("/weights");
        if (width > 4 && !is_list) {
            note(NoticeKind::Unsupported, "a track of more than four numbers to a key is left out");
            return {};
        }
        // A spline needs two keys, and a switch can only step.
        const bool steps = flips || (cubic && track.times.size() == 1);
        std::vector<float> values;
        for (std::size_t key = 0; key < track.values.size() / width; ++key) {
            const bool tangent = cubic && key % 3 != 1;
            if (tangent && steps) continue;
            for (const float value : std::span(track.values).subspan(key * width, width))
                values.push_back(finite(value));
            if (!tangent && track.pointer.ends_with("/rotation")) make_unit(std::span(values).last(width));
        }
        std::vector<std::uint8_t> switches;
        if (flips)
            std::ranges::transform(values, std::back_inserter(switches),
                                   [](float value) { return value != 0; });

        constexpr std::array modes{"STEP", "LINEAR", "CUBICSPLINE"};
        return {{"input", add_times(track.times)},
                {"interpolation", modes.at(steps ? 0 : std::size_t(track.interpolation))},
                {"output", flips ? draft_.binary.add_accessor(bytes_of(switches), Component::Byte, 1)
                                 : draft_.binary.add_accessor(bytes_of(values), Component::Float,
                                                              is_list ? 1 : width)}};
    }

    float finite(float value) {
        if (std::isfinite(value)) return value;
        note(NoticeKind::Approximated, "glTF has no infinite keys, so they become 1e9");
        return std::copysign(endless_key, value);
    }

    /// In glTF they start at zero or later, and no two are equal.
    std::uint32_t add_times(std::vector<float> times) {
        if (times.front() < 0)
            note(NoticeKind::Approximated, "glTF has no keys before time 0, so they move there");
        float earliest = 0;
        for (float& time : times) {
            time = std::max(time, earliest);
            earliest = std::max(std::nextafter(time, infinity), time + 1e-9f);
        }
        const auto [known, is_new] = times_.try_emplace(std::move(times));
        if (is_new) known->second = draft_.binary.add_bounded(bytes_of(known->first), 1);
        return known->second;
    }

    void note(NoticeKind kind, const std::string& message) { draft_.notices.add(kind, subject_, message); }

    Draft& draft_;
    std::optional<Reading> reading_;
    std::string subject_;
    std::map<std::vector<float>, std::uint32_t> times_;  ///< Their accessors, which tracks share.
};

}  // namespace

void write_animations(Draft& draft) { AnimationWriter(draft).run(); }

}  // namespace cairn::gltf::write
