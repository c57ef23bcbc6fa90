/// Bodies that walk. See docs/characters.md.
#pragma once

#include <cairn/body.hpp>
#include <cstdint>

namespace cairn {

struct CharacterDesc {
    Vec3 up{0, 1, 0};
    float skin = 0.02f;           ///< The gap that it keeps to everything.
    float step_height = 0.3f;     ///< It climbs ledges up to this high.
    float slope_limit = 0.7854f;  ///< The steepest ground that it stands on, rad.
    float snap_distance = 0.3f;   ///< It stays on ground that falls away by up to this in one move.
    float gravity_scale = 1;      ///< With 0, it goes up and down only as it is told.
    float mass = 80;              ///< It weighs on dynamic bodies with this.
    float strength = 500;         ///< The most that it pushes them with, N.
};

/// Names a character until it, or its body, is removed.
struct Character {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const Character&, const Character&) = default;
};

enum class Footing {
    Airborne,
    Grounded,
    Sliding,  ///< On ground that is too steep.
};

/// As its last move, or the last step, left it.
struct CharacterState {
    Pose pose{};      ///< Of its body.
    Vec3 velocity{};  ///< With that of what carries it.
    Footing footing = Footing::Airborne;
    Collider ground{};  ///< Null while it is airborne.
    Vec3 ground_normal{};
    Collider obstacle{};  ///< The last wall or ceiling that stood in its way in that move, or null.
    Vec3 obstacle_normal{};
};

}  // namespace cairn
