#include "io/gltf/joints.hpp"

#include <cmath>

namespace cairn::gltf {
namespace {

/// Exporters write "no bound" as the largest float, which is more than a world accepts.
constexpr double endless = 1e9, irresistible = 1e15;

/// Godot writes its solver's unitless settings, which go this high, where a stiffness belongs.
constexpr double highest_godot_setting = 16;

float unless_beyond(double value, double most) {
    return std::abs(value) < most ? narrow(value) : value < 0 ? -infinity : infinity;
}

/// A limit's stiffness or a drive's force, which is infinite if it is absent or, in OMI, negative.
float read_strength(const Value& value, bool omi) {
    if (omi && value.number(0) < 0) return infinity;
    return unless_beyond(value.non_negative(irresistible), irresistible);
}

unsigned read_axis(const Value& axis) {
    if (axis.whole() > 2) axis.fail("must be 0, 1 or 2");
    return static_cast<unsigned>(axis.whole());
}

Axes read_axes(const Value& list) {
    std::array<bool, 3> named{};
    for (const Value& axis : list.elements()) named.at(read_axis(axis)) = true;
    return {named[0], named[1], named[2]};
}

bool has_both_kinds(const Value& limit) {
    return limit["linearAxes"].size() > 0 && limit["angularAxes"].size() > 0;
}

Limit read_range(Reading& in, const Value& json) {
    const bool omi = in.spelling.dialect == Dialect::Omi;
    Limit limit{
        .low = unless_beyond(json["min"].number(-endless), endless),
        .high = unless_beyond(json["max"].number(endless), endless),
        .stiffness = read_strength(renamed(json, "stiffness", "springConstant"), omi),
        .damping = narrow(std::min(renamed(json, "damping", "springDamping").non_negative(0), irresistible))};
    if (limit.low > limit.high || limit.low == infinity || limit.high == -infinity)
        json.fail("allows no position: min is above max, or out of range");

    const Value generator = in.document["asset"]["generator"];
    if (omi && limit.stiffness <= highest_godot_setting && generator.is_text() &&
        generator.text().starts_with("Godot")) {
        in.notices.add(
            NoticeKind::Assumed, json.pointer(),
            "a stiffness of up to 16 from Godot is a solver setting and not a spring, so the limit is hard");
        limit = {.low = limit.low, .high = limit.high};
    }
    return limit;
}

AxisLimit read_limit(Reading& in, const Value& json, bool angular) {
    note_unknown(json,
                 {"linearAxes", "angularAxes", "min", "max", "stiffness", "damping", "springConstant",
                  "springDamping"},
                 in.notices);
    const AxisLimit limit{read_axes(json[angular ? "angularAxes" : "linearAxes"]), angular,
                          read_range(in, json)};
    const int axes = limit.axes.x + limit.axes.y + limit.axes.z;
    if (axes == 0) json.fail("must have linearAxes or angularAxes");
    if (axes > 1 && limit.limit.high < 0) json["max"].fail("must not be negative in a limit of several axes");
    return limit;
}

AxisDrive read_drive(Reading& in, const Value& json) {
    note_unknown(
        json,
        {"type", "mode", "axis", "maxForce", "positionTarget", "velocityTarget", "stiffness", "damping"},
        in.notices);
    const bool omi = in.spelling.dialect == Dialect::Omi;
    const std::size_t kind = json["type"].choice({"linear", "angular"});
    const auto target = [&](const char* name) {
        if (std::abs(json[name].number(0)) >= endless) json[name].fail("is too large");
        return narrow(json[name].number(0));
    };
    Drive drive{.stiffness = narrow(std::min(json["stiffness"].non_negative(0), irresistible)),
                .damping = unless_beyond(json["damping"].non_negative(0), irresistible),
                .position = target("positionTarget"),
                .velocity = target("velocityTarget"),
                .max_force = read_strength(json["maxForce"], omi),
                .per_mass = json["mode"] && json["mode"].choice({"force", "acceleration"}) == 1};
    // In OMI a missing target is none, and not zero.
    if (omi && !json["positionTarget"]) {
        drive.stiffness = 0;
        if (!json["velocityTarget"]) drive.damping = 0;
    }
    return {Coordinate(3 * kind + read_axis(json["axis"])), drive};
}

}  // namespace

ComposedJoint read_joint_rules(Reading& in, const Value& json) {
    note_unknown(json, {"limits", "drives"}, in.notices);
    ComposedJoint joint;
    const std::vector<Value> limits = json["limits"].elements();
    for (const Value& limit : limits)
        joint.limits.push_back(read_limit(in, limit, limit["linearAxes"].size() == 0));
    for (const Value& limit : limits) {
        if (has_both_kinds(limit)) joint.limits.push_back(read_limit(in, limit, true));
    }
    for (const Value& drive : json["drives"].elements()) joint.drives.push_back(read_drive(in, drive));
    return joint;
}

std::optional<std::size_t> angular_half(const Value& limits, std::size_t limit) {
    if (!has_both_kinds(limits.element(limit))) return {};
    std::size_t place = limits.size();
    for (std::size_t i = 0; i < limit; ++i) place += has_both_kinds(limits.element(i)) ? 1 : 0;
    return place;
}

}  // namespace cairn::gltf
