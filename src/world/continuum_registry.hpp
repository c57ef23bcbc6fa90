/// What the host knows of particles, wind and heat.
#pragma once

#include "world/climate.hpp"
#include "world/continuum_room.hpp"
#include "world/range_allocator.hpp"
#include "world/roll.hpp"

namespace cairn::core {

struct GroupModel {
    static constexpr const char* noun = "particle group";

    u32 first = 0, count = 0;  ///< Its slots. They follow from the order of calls, as ids do.
    std::optional<EmitterDesc> emitter{};
};

struct ContinuumRegistry {
    Climate climate{};
    Roll<ParticleGroup, GroupModel> groups{};
    RangeAllocator slots{};
    /// These two follow from the rest.
    ContinuumPlan plan{};
    u32 wind_cells = 0;

    [[nodiscard]] ContinuumRoom room() const {
        return {groups.ids().extent_after(0), slots.extent(), wind_cells};
    }

    void follow(const Rules& rules);
};

}  // namespace cairn::core
