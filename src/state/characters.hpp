/// Characters on the device, in the three parts that vehicles have. Zeros are a free record.
#pragma once

#include "kernel/vector.hpp"
#include "kernel/word_records.hpp"

namespace cairn::core {

/// The most that a velocity or a displacement may be along each axis.
constexpr float max_stride = 1e6f;

struct CharacterBuild {
    u32 body;
    Vec3 up;
    float skin, step_height, snap_distance;
    float least_rise;  ///< Of the normal of ground that it stands on, along `up`.
    float gravity_scale, mass, strength;
};

/// In the order of `cairn::Footing`.
enum class Foothold : u32 { None, Firm, Steep };

struct CharacterMemory {
    Foothold foothold;
    u32 ground;  ///< A collider, or `none`.
    Vec3 ground_normal;
    Vec3 foot;    ///< Where it touches the ground, from its centre.
    Vec3 flight;  ///< The velocity that it has from jumping and falling.
    Vec3 velocity;
    u32 obstacle;
    Vec3 obstacle_normal;
};

CAIRN_INLINE CharacterMemory in_mid_air() {
    return {Foothold::None, none, splat(0.0f), splat(0.0f), splat(0.0f), splat(0.0f), none, splat(0.0f)};
}

struct CharacterWork {
    Vec3 carry;  ///< How far its ground has moved it in this step.
    float turn;  ///< And about `up`.
    Vec3 shift;  ///< That it is about to make.
};

struct CharacterRecord {
    CharacterBuild build;
    Vec3 wish;  ///< The velocity that it was told to walk at.
    CharacterMemory memory;
    CharacterWork work;
};

struct Characters {
    WordRecords<CharacterRecord> records;
    u32 capacity;
};

}  // namespace cairn::core
