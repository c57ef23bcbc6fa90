/// Operations that start and stop the scene's animations.
#include "io/gltf/graph/machine.hpp"

namespace cairn::gltf::graph {
namespace {

/// Fires `err` if the input names none.
std::optional<std::uint32_t> named_animation(Call& call) {
    call.charge(scene_work);
    const auto place = call.machine.program.place_in("/animations", call.in("animation"));
    if (place && *place < call.machine.scene.description().animations.size()) return std::uint32_t(*place);
    call.decline("its input names no animation");
    return {};
}

void start_animation(Call& call) {
    const auto animation = named_animation(call);
    if (!animation) return;
    const double start = call.number("startTime"), end = call.number("endTime"), speed = call.number("speed");
    if (!std::isfinite(start) || std::isnan(end) || !std::isfinite(speed) || speed <= 0)
        return call.decline("it needs a finite start, an end, and a finite speed above zero");
    const Playing playing{call.id, start, end, end < start ? -speed : speed};
    call.machine.scene.play(*animation, {.start = start, .end = end, .speed = playing.speed});
    call.state.playing[*animation] = playing;
    call.fire("out");
}

void stop_animation(Call& call) {
    const auto animation = named_animation(call);
    if (!animation) return;
    call.state.playing.erase(*animation);
    call.machine.scene.stop(*animation);
    call.fire("out");
}

/// A time beyond the animation's start or end takes back an earlier stop.
void stop_animation_at(Call& call) {
    const auto animation = named_animation(call);
    if (!animation) return;
    const double time = call.number("stopTime");
    if (std::isnan(time)) return call.decline("its time is NaN");
    if (const auto found = call.state.playing.find(*animation); found != call.state.playing.end()) {
        Playing& playing = found->second;
        const auto is_before = [&](double a, double b) { return playing.speed > 0 ? a < b : a > b; };
        const bool stops = !is_before(time, playing.start) && is_before(time, playing.end);
        const double end = stops ? time : playing.end, now = call.machine.scene.animation(*animation).time;
        playing.stopper = stops ? std::optional(call.id) : std::nullopt;
        call.machine.scene.play(
            *animation, {.start = is_before(now, end) ? now : end, .end = end, .speed = playing.speed});
    }
    call.fire("out");
}

constexpr Operation animation_table[] = {
    {"animation/start", "in animation:index startTime:float endTime:float speed:float", start_animation},
    {"animation/stop", "in animation:index", stop_animation},
    {"animation/stopAt", "in animation:index stopTime:float", stop_animation_at},
};

}  // namespace

Operations animation_operations() { return animation_table; }

/// A finished animation is stopped, so that physics and the graph may move what it moved.
void end_animations(Machine& machine) {
    auto& playing = machine.state.playing;
    std::erase_if(playing, [&](const auto& entry) {
        return entry.first >= machine.scene.description().animations.size();
    });
    std::vector<NodeId> done;
    for (auto entry = playing.begin(); entry != playing.end();) {
        if (machine.scene.animation(entry->first).state != PlayState::Finished) {
            ++entry;
            continue;
        }
        machine.scene.stop(entry->first);
        done.push_back(entry->second.stopper.value_or(entry->second.starter));
        entry = playing.erase(entry);
    }
    for (const NodeId node : done) machine.follow(node, "done");
}

}  // namespace cairn::gltf::graph
