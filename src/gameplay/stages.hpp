/// The stages of vehicles and characters. None may be added to a world that has no such thing: in a browser,
/// their code may not have been loaded.
#pragma once

#include "collision/tree.hpp"
#include "device/pass.hpp"
#include "dynamics/stages.hpp"
#include "gameplay/underfoot.hpp"

namespace cairn::core {

/// What they work on.
struct Playground {
    const State& state;
    const Tree& tree;
    const Solver& solver;
    Underfoot underfoot;
    u32 gpu_threads;  ///< How many one world may count on at once. Zero on the CPU.
};

/// Comes while edited colliders are still marked, and asks for bodies to be woken.
void cast_wheels(Pass& pass, const Playground& on, bool rims);
void join_wheel_islands(Pass& pass, const Playground& on);
/// Comes before each substep's push.
void drive_vehicles(Pass& pass, const Playground& on, u32 substep);
void finish_vehicles(Pass& pass, const Playground& on);

/// These come before and after the bodies move. The second needs a tree that fits, and a waking must follow
/// it.
void carry_characters(Pass& pass, const Playground& on);
void walk_characters(Pass& pass, const Playground& on);
/// The same for one, between steps.
void move_character(Pass& pass, const Playground& on, u32 id, const Vec3& displacement, float dt);

}  // namespace cairn::core
