/// Edits of deformables, as they are staged for the device.
#pragma once

#include "kernel/transform.hpp"

namespace cairn::core {

enum class Deed : u32 {
    Create,  ///< At `vector` and `rotation`, in `index` blocks and `count` of skin. `Launch` follows.
    Launch,  ///< Gives all of it the velocity `vector` at `point`, and the spin in `rotation`.
    Vacate,  ///< Frees `count` blocks, from `index` on.
    VacateSkin,
    Stir,  ///< Wakes what may rest on it, or hang from it.
    Wake,
    Translate,  ///< By `vector`, as all bodies do. It does not wake.
    Realign,    ///< Makes a rope's segments follow what the deeds below have done to its vertices.
    Season,     ///< Gives it whole fibres, with the temperature `vector.x` and the water `vector.y`.
    Hold,       ///< This and those below are done to the particle `index`. `body` takes it where it is.
    Release,
    Place,
    SetVelocity,
};

struct alignas(16) DeformableCommand {
    u32 id = 0;
    Deed deed = Deed::Wake;
    u32 index = 0;
    u32 run = 1;  ///< So many commands, from this one on, are done to different particles.
    Vec3 vector = {};
    u32 body = 0;
    Quat rotation = {};
    Vec3 point = {};
    u32 count = 0;
};

}  // namespace cairn::core
