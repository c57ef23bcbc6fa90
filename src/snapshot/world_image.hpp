/// Worlds and ensembles as values that belong to no device.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "snapshot/state_image.hpp"

namespace cairn::core {

struct WorldImage {
    Contents contents{};  ///< Its colliders lease no geometry.
    std::uint64_t steps = 0;
    std::uint64_t hash = 0;  ///< Zero for the start of an ensemble's world.
    /// Its numbers have run away. It can be kept only as a failed world of an ensemble, which never steps.
    bool diverged = false;
    StateImage state{};
};

using SharedImage = std::shared_ptr<const WorldImage>;

/// A row of `Field::BodyForces`, as it was written: the next step is what checks it.
struct BodyForce {
    u32 body;
    std::array<u32, 6> bits;
};

struct MemberImage {
    SharedImage world{}, start{};
    u32 resets = 0;
    bool paused = false;
    bool masked = false;  ///< `Field::ResetMask` chooses it.
    Fault failure = Fault::None;
    u32 room_needed = 0;
    std::vector<BodyForce> forces{};  ///< Those that are not zero.
};

struct EnsembleImage {
    std::uint64_t steps = 0;
    std::vector<MemberImage> members{};
};

constexpr u32 max_worlds = 1u << 24u;

/// Refuses, either way, a world that has diverged.
void describe(Archive& io, SharedImage& image);
void describe(Archive& io, EnsembleImage& image);

/// Counts what they share once.
std::size_t memory_bytes_of(std::span<const WorldImage* const> images);

}  // namespace cairn::core
