/// Soft bodies, cloth and rope as meshes, which a scene has no other place for.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cairn/world.hpp>
#include <vector>

namespace cairn::core::scene {

/// Each sample but the first becomes a morph target, and a track fades from one to the next.
class Flipbook {
public:
    /// Players take about 256 targets, and the track grows with the square of their number.
    static constexpr std::uint32_t most_samples = 240;

    void sample(const World& world, float time);
    /// Adds a node for each deformable.
    void add_to(SceneDesc& desc, std::vector<Track>& tracks) const;

private:
    std::vector<Deformable> deformables_;
    std::vector<float> times_;
    std::vector<std::vector<DeformableSurface>> surfaces_;  ///< Of each deformable, at each time.
};

/// Adds the world's deformables as they are now.
void add_surfaces(SceneDesc& desc, const World& world);

}  // namespace cairn::core::scene
