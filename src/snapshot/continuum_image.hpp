/// The state of particles and wind.
#pragma once

#include <vector>

#include "archive/archive.hpp"
#include "continuum/records.hpp"
#include "state/state.hpp"
#include "world/contents.hpp"

namespace cairn::core {

struct MoteImage {
    Mote mote;
    Warmth warmth;
};

struct GroupImage {
    NozzleMemory memory;
    std::vector<MoteImage> motes;  ///< An emitter has only those that have left it.
};

struct ContinuumImage {
    std::vector<GroupImage> groups;
    float owed_tick = 0;
    std::vector<float> populations;    ///< Direction by direction.
    std::vector<WindLoad> wind_loads;  ///< By body id, if there is wind.

    [[nodiscard]] std::size_t memory_bytes() const {
        std::size_t bytes = populations.size() * sizeof(float) + wind_loads.size() * sizeof(WindLoad);
        for (const GroupImage& group : groups) bytes += group.motes.size() * sizeof(MoteImage);
        return bytes;
    }
};

void describe(Archive& io, ContinuumImage& image);

/// These are for a world with `feature::continuum`.
ContinuumImage gather_continuum(const State& state, const Contents& contents);
void scatter_continuum(const ContinuumImage& image, const ContinuumRegistry& registry, const State& state);
void check_continuum_image(const ContinuumImage& image, const Contents& contents, bool diverged);

}  // namespace cairn::core
