#include "io/gltf/graph/tweens.hpp"

#include "io/gltf/graph/algebra.hpp"
#include "io/gltf/graph/node_reader.hpp"
#include "io/gltf/graph/object_model.hpp"

namespace cairn::gltf::graph {
namespace {

bool is_control_point(const Datum& point) { return is_finite(point) && point[0] >= 0 && point[0] <= 1; }

/// The height, at this x, of the cubic Bézier curve from (0, 0) to (1, 1). Its x never falls, so halving
/// finds it.
double eased(const Tween& tween, double x) {
    const auto curve = [&](std::size_t axis, double s) {
        return 3 * s * (1 - s) * ((1 - s) * tween.p1[axis] + s * tween.p2[axis]) + s * s * s;
    };
    double low = 0, high = 1;
    for (int i = 0; i < 48; ++i) {
        const double middle = (low + high) / 2;
        (curve(0, middle) < x ? low : high) = middle;
    }
    return curve(1, high);
}

void assign_to(Machine& machine, NodeId node, const Target& target, const Datum& value) {
    if (const auto* variable = std::get_if<std::uint32_t>(&target)) {
        machine.state.variables[*variable] = value;
    } else {
        write_property(machine, node, std::get<std::string>(target), value);
    }
}

}  // namespace

void add_tween_inputs(NodeReader& reader, Type type, std::string_view setting) {
    if (!(only(type) & reals))
        reader.setting(setting).fail("is of type " + names_of(only(type)) + ", which cannot be interpolated");
    reader.add_input("value", only(type));
    reader.add_input("duration", only(Type::Float));
    reader.add_input("p1", only(Type::Float2));
    reader.add_input("p2", only(Type::Float2));
}

void start_tween(Call& call, const Target& target, const Datum& from, bool spherical) {
    const Tween tween{.node = call.id,
                      .start = call.state.now,
                      .duration = call.number("duration"),
                      .from = from,
                      .to = call.in("value"),
                      .p1 = call.in("p1"),
                      .p2 = call.in("p2"),
                      .spherical = spherical};
    if (!is_duration(tween.duration)) return call.decline("its duration is " + to_text(call.in("duration")));
    if (!is_control_point(tween.p1) || !is_control_point(tween.p2))
        return call.decline("its control points must be finite, with x from 0 to 1");
    call.state.tweens[target] = tween;
    call.fire("out");
}

void advance_tweens(Machine& machine) {
    auto& tweens = machine.state.tweens;
    // What follows a tween's end may start and stop others.
    std::vector<Target> targets;
    targets.reserve(tweens.size());
    for (const auto& entry : tweens) targets.push_back(entry.first);
    for (const Target& target : targets) {
        if (!tweens.contains(target)) continue;
        const Tween tween = tweens[target];
        const double elapsed = machine.state.now - tween.start;
        if (elapsed + time_slack >= tween.duration) {
            tweens.erase(target);
            assign_to(machine, tween.node, target, tween.to);
            machine.follow(tween.node, "done");
        } else if (elapsed > 0) {
            const double share = eased(tween, elapsed / tween.duration);
            assign_to(machine, tween.node, target,
                      (tween.spherical ? slerp : mix)(tween.from, tween.to, share));
        }
    }
}

}  // namespace cairn::gltf::graph
