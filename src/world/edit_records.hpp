/// Edits of bodies and colliders, as they are staged for the device.
#pragma once

#include "state/colliders.hpp"
#include "state/skeletons.hpp"

namespace cairn::core {

/// Beyond this, products of inputs would overflow.
constexpr float max_magnitude = 1e15f;

/// Which of the staged edits are a world's own.
struct Portion {
    Counters counters;
    u32 count;  ///< Or `none`, if several worlds are edited at once.
    Span<u32> number;
    Span<u32> bounds;  ///< Then, for each world by its number, the first and the count.

    CAIRN_INLINE u32 first() const { return count == none ? bounds[2u * number[0u]] : 0u; }
    CAIRN_INLINE u32 size() const {
        return counters.unless_halted(count == none ? bounds[2u * number[0u] + 1u] : count);
    }
};

struct alignas(16) NewBody {
    BodyPose pose;
    BodyProperties properties;
    Spatial<float> velocity;
    u32 id;
    u32 flags;
    u32 first_collider;
    u32 generation;
};

/// All of a collider, new or changed. There is at most one per collider between two steps.
struct alignas(16) ColliderEdit {
    Collider record;
    ColliderTraits traits;
    u32 id;
    u32 body;
    u32 next;
    u32 status;  ///< With the flags that the edit raises, and without an odometer.
};

constexpr u32 collider_reset = collider_status::replaced | collider_status::unboxed;
constexpr u32 collider_shift = collider_status::placed | collider_status::unboxed;

/// The arrays of words that the host writes into.
enum class WordTable : u32 {
    Skeletons,
    Vehicles,
    Wheels,
    VehicleNumbers,
    Characters,
    Breakages,
    Deformables,
    Continuum,
    ParticleGroups,
};

constexpr u32 edit_cell = skeleton_cell;

struct alignas(16) WordEdit {
    u32 words[edit_cell];
    WordTable table;
    u32 first, count;
    u32 padding;
};

enum class Action : u32 {
    Impulse,
    ImpulseAtPoint,
    AngularImpulse,
    Force,
    ForceAtPoint,
    Torque,
    SetPose,
    SetVelocity,
    MoveTo,  ///< `second.x` is 1 / dt.
    Wake,
    Enable,
    Disable,
    Remove,
    PairAnew,  ///< What it may collide with has changed.
    Unlink,    ///< Takes the joint end `index` out of its list.
    Relink,    ///< Its colliders have changed, and the first is now `index`.
    Extend,    ///< A static body's reach, to at least `first.x`.
    Revise,    ///< Takes the flags and properties of staged body number `index`.
    Link,      ///< It becomes link number `index`. `more` has its articulation's skeleton, leader and id.
    Release,   ///< It is a link no longer. For a leader, `index` is the articulation's id.
    Disturb,   ///< Its articulation's base has moved.
    SetJointPosition,  ///< Of the joint that holds a link, as `rotation`.
    SetJointRates,
    Lull,  ///< This and those below do not wake it.
    EndLull,
    Translate,  ///< By `first`, as all other bodies do.
};

struct alignas(16) Command {
    u32 body = 0;
    Action action = Action::Wake;
    Vec3 first = {};   ///< The impulse, force, torque, position or linear velocity.
    Vec3 second = {};  ///< The point, or the angular velocity.
    Quat rotation = {};
    u32 index = 0;
    u32 more[3] = {};
};

}  // namespace cairn::core
