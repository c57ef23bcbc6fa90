/// The state of soft bodies, cloth and rope. Particles go by the mesh's own numbers, not by those of cooking:
/// its vertices, and then a rope's segments.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "archive/archive.hpp"
#include "state/state.hpp"
#include "world/contents.hpp"

namespace cairn::core {

struct ParticleImage {
    Quat place;  ///< A position, or a segment's rotation.
    Vec3 speed;
};

struct HoldImage {
    u32 particle, body, generation;
    Quat place;
};

struct GripImage {
    u32 particle, body;
    Vec3 point;
};

struct DeformableImage {
    bool asleep;
    float rest_time;
    u32 signature;
    Aabb bounds;
    std::vector<ParticleImage> particles;
    std::vector<HoldImage> holds;
    std::vector<GripImage> grips;
    std::vector<u32> torn;
    std::vector<Strand> strands;  ///< By vertex, if it has fibres.
};

void describe(Archive& io, DeformableImage& image);

DeformableImage gather_deformable(const State& state, const Contents& contents, u32 id);
void scatter_deformables(std::span<const DeformableImage> images, const DeformableRegistry& registry,
                         const State& state);
/// There is one for each. Returns the features that they need.
u32 check_deformable_images(std::span<const DeformableImage> images, const Contents& contents);

}  // namespace cairn::core
