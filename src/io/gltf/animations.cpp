#include "io/gltf/animations.hpp"

#include <set>

#include "io/gltf/targets.hpp"

namespace cairn::gltf {
namespace {

const Elements& read_output(Reading& in, const Value& reference, const Target& target) {
    if (target.type.empty()) return in.accessors.elements(reference, {"SCALAR", "VEC2", "VEC3", "VEC4"});
    return in.accessors.elements(reference, {target.type});
}

/// A cubic spline's tangents may be zero, but not its values.
void refuse_zero_rotations(const Value& reference, const Elements& keys, bool cubic) {
    for (std::size_t key = cubic ? 1 : 0; key < keys.count(); key += cubic ? 3 : 1) {
        if (keys.vector(key) == Vec3{} && keys[key][3] == 0)
            reference.fail("holds zero, which is not a rotation");
    }
}

Track read_track(Reading& in, const Value& sampler, const Target& target) {
    const Value mode = sampler["interpolation"], input = sampler["input"], output = sampler["output"];
    const auto interpolation =
        mode ? Interpolation(mode.choice({"STEP", "LINEAR", "CUBICSPLINE"})) : Interpolation::Linear;
    const bool cubic = interpolation == Interpolation::CubicSpline;

    const std::vector<float>& times = in.accessors.elements(input, {"SCALAR"}).values;
    if (times.empty()) input.fail("has no keys");
    if (!std::is_sorted(times.begin(), times.end())) input.fail("has times that go backwards");

    const Elements& keys = read_output(in, output, target);
    const std::size_t needed = times.size() * (cubic ? 3 : 1) * target.elements_per_key;
    if (keys.count() != needed)
        output.fail("has " + std::to_string(keys.count()) + " elements, but its keys need " +
                    std::to_string(needed));
    if (target.type == "VEC4") refuse_zero_rotations(output, keys, cubic);

    in.allowance.take(target.pointers.size() * (times.size() + keys.values.size()) * sizeof(float), output);
    return {.interpolation = interpolation, .times = times, .values = keys.values};
}

Animation read_animation(Reading& in, const Value& json, const SceneDesc& scene) {
    Animation animation{.name = json["name"].text("")};
    std::set<std::string> moved;
    for (const Value& channel : json["channels"].elements()) {
        const Value sampler = channel["sampler"].look_up(json["samplers"]);
        const Target target = read_target(in, channel["target"], scene);
        if (target.pointers.empty()) continue;
        if (!moved.insert(target.pointers.front()).second) {
            in.notices.add(NoticeKind::Unsupported, channel.pointer(),
                           "an earlier channel has the same target, so this one is left out");
            continue;
        }
        const Track track = read_track(in, sampler, target);
        for (const std::string& pointer : target.pointers)
            animation.tracks.emplace_back(track).pointer = pointer;
    }
    return animation;
}

}  // namespace

void read_animations(Reading& in, SceneDesc& scene) {
    const bool has_graph = static_cast<bool>(in.document["extensions"]["KHR_interactivity"]);
    std::set<std::string> moved;
    for (const Value& json : in.document["animations"].elements()) {
        Animation animation = read_animation(in, json, scene);
        const bool clashes = std::any_of(animation.tracks.begin(), animation.tracks.end(),
                                         [&](const Track& track) { return moved.contains(track.pointer); });
        animation.autoplay = !clashes && !animation.tracks.empty();
        if (!clashes) {
            for (const Track& track : animation.tracks) moved.insert(track.pointer);
        } else if (!has_graph) {
            in.notices.add(
                NoticeKind::Assumed, with_name(json),
                "an earlier animation moves the same things, so this one plays only if it is asked for");
        }
        scene.animations.push_back(std::move(animation));
    }
}

}  // namespace cairn::gltf
