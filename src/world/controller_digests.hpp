/// The vehicles' and characters' part of a world's hash.
#pragma once

#include "state/characters.hpp"
#include "state/vehicles.hpp"
#include "world/inspection_kernels.hpp"

namespace cairn::core {

/// Adds the words of a record from `first` on. Each is a float, or a number that is not the bits of -0.
CAIRN_INLINE void add_words(Digest& digest, Span<u32> words, u32 first, u32 bytes) {
    for (u32 k = first; k < first + bytes / 4u; ++k) digest.add_word((words[k] << 1u) == 0u ? 0u : words[k]);
}

struct DigestVehicles {
    Counters counters;
    Vehicles vehicles;

    CAIRN_KERNEL u32 size() const { return vehicles.capacity; }

    CAIRN_KERNEL void operator()(u32 id) const {
        const VehicleBuild& build = vehicles.records[id].build;
        if (build.chassis == world_body) return;
        Digest digest = {id, 5u};
        digest.add_word(build.chassis);
        add_words(digest, vehicles.records.words,
                  vehicles.records.first_word(id) + u32(sizeof(VehicleBuild)) / 4u,
                  u32(sizeof(Controls)) + u32(sizeof(VehicleMemory)));
        for (u32 slot = build.first_wheel; slot < build.first_wheel + build.wheel_count; ++slot)
            add_words(digest, vehicles.wheels.words,
                      vehicles.wheels.first_word(slot) + u32(sizeof(WheelBuild)) / 4u,
                      u32(sizeof(WheelMemory)));
        digest.sum_into(counters);
    }
};

struct DigestCharacters {
    Counters counters;
    Characters characters;

    CAIRN_KERNEL u32 size() const { return characters.capacity; }

    CAIRN_KERNEL void operator()(u32 id) const {
        const u32 body = characters.records[id].build.body;
        if (body == world_body) return;
        Digest digest = {id, 6u};
        digest.add_word(body);
        add_words(digest, characters.records.words,
                  characters.records.first_word(id) + u32(sizeof(CharacterBuild)) / 4u,
                  u32(sizeof(Vec3)) + u32(sizeof(CharacterMemory)));
        digest.sum_into(counters);
    }
};

}  // namespace cairn::core
