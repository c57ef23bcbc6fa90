/// A contact in MuJoCo has the friction and the dimension of the geom with the higher priority, or else the
/// greater of each. With one dimension it has no friction.
#include <algorithm>
#include <map>

#include "io/robots/mjcf.hpp"

namespace cairn::robots::mjcf {
namespace {

struct Grip {
    int priority = 0, dimensions = 3;
    float friction = 0;
    ContactBits bits{};
    friend auto operator<=>(const Grip&, const Grip&) = default;

    [[nodiscard]] float alone() const { return dimensions == 1 ? 0 : friction; }
};

Grip grip_of(const mjModel& model, int geom) {
    return {model.geom_priority[geom],
            model.geom_condim[geom],
            static_cast<float>(model.geom_friction[3 * geom]),
            {model.geom_contype[geom], model.geom_conaffinity[geom]}};
}

float friction_in_mujoco(const Grip& a, const Grip& b) {
    if (a.priority != b.priority) return (a.priority > b.priority ? a : b).alone();
    return std::max(a.dimensions, b.dimensions) == 1 ? 0 : std::max(a.friction, b.friction);
}

float friction_in_cairn(const Material& a, const Material& b) {
    const auto [least, most] = std::minmax(a.friction, b.friction);
    return std::min(a.friction_combine, b.friction_combine) == Combine::Minimum ? least : most;
}

/// MuJoCo's coefficient is a length, and Cairn's a share of the radius.
float rolling_resistance_of(const mjModel& model, int geom) {
    const int type = model.geom_type[geom];
    const bool is_round = type == mjGEOM_SPHERE || type == mjGEOM_CAPSULE || type == mjGEOM_CYLINDER;
    if (model.geom_condim[geom] < 6 || !is_round) return 0;
    return static_cast<float>(model.geom_friction[3 * geom + 2] / model.geom_size[3 * geom]);
}

}  // namespace

void read_friction(const mjModel& model, Robot& robot) {
    std::map<Grip, int> examples;
    for (int i = 0; i < model.ngeom; ++i) {
        if (robot.parts[i].collides) examples.emplace(grip_of(model, i), i);
    }
    const auto note = [&](NoticeKind kind, mjtObj type, int id, const char* message) {
        robot.notices.add(kind, label_of(model, type, id), message);
    };

    for (int i = 0; i < model.ngeom; ++i) {
        if (!robot.parts[i].collides) continue;
        const Grip grip = grip_of(model, i);
        const auto meets = [&](const auto& is_such) {
            return std::ranges::any_of(examples, [&](const auto& example) {
                return match(grip.bits, example.first.bits) && is_such(example.first);
            });
        };
        const bool overrules = meets([&](const Grip& other) {
            return other.priority < grip.priority && other.alone() > grip.alone();
        });
        // A geom of one dimension may still give its friction to the floor, and that matters most.
        const bool lends =
            meets([&](const Grip& other) { return friction_in_mujoco(grip, other) > other.alone(); });
        robot.parts[i].material = {.friction = lends ? grip.friction : grip.alone(),
                                   .rolling_resistance = rolling_resistance_of(model, i),
                                   .friction_combine = overrules ? Combine::Minimum : Combine::Maximum};
        if (grip.dimensions > 3)
            note(NoticeKind::Approximated, mjOBJ_GEOM, i,
                 "there is no torsional friction, and rolling friction only on round shapes");
    }

    const auto between = [&](int a, int b) {
        return friction_in_cairn(robot.parts[a].material, robot.parts[b].material);
    };
    for (const auto& [grip, a] : examples) {
        for (const auto& [other, b] : examples) {
            if (match(grip.bits, other.bits) && between(a, b) != friction_in_mujoco(grip, other))
                note(NoticeKind::Approximated, mjOBJ_GEOM, a,
                     "against some geoms, the friction is not the one that priority and condim choose");
        }
    }
    for (int i = 0; i < model.npair; ++i) {
        const mjtNum* friction = model.pair_friction + 5 * i;
        const float own = model.pair_dim[i] == 1 ? 0 : static_cast<float>(friction[0]);
        if (own != between(model.pair_geom1[i], model.pair_geom2[i]) || friction[0] != friction[1] ||
            model.pair_dim[i] > 3 || model.pair_margin[i] != 0 || model.pair_adhesion[i] != 0)
            note(NoticeKind::Approximated, mjOBJ_PAIR, i,
                 "a pair collides with its geoms' friction, and none of its own parameters");
    }
}

}  // namespace cairn::robots::mjcf
