#pragma once

#include "world/deformable_build.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

/// Each of these checks its arguments, and changes nothing if it throws.
class DeformableEditor {
public:
    explicit DeformableEditor(Simulation& world) : world_(world) {}

    u32 add(const DeformableDesc& desc, const Pose& pose, const Velocity& velocity);
    void remove(u32 id);
    void describe(u32 id, const DeformableDesc& desc);
    void attach(u32 id, std::span<const u32> vertices, Body body);
    void detach(u32 id, std::span<const u32> vertices);
    /// For `Deed::Place` or `Deed::SetVelocity`.
    void set_vectors(u32 id, Deed deed, std::span<const cairn::Vec3> values, std::span<const u32> vertices);
    void wake(u32 id) { stage({id, Deed::Wake}); }

private:
    /// The particles of these vertices, which must all differ.
    [[nodiscard]] std::vector<u32> particles_of(u32 id, std::span<const u32> vertices) const;
    void stage(const DeformableCommand& command);
    /// Gives it whole fibres, if its description has any.
    void season(u32 id);
    void stir(u32 id);
    void stage_build(u32 id, const DeformableBuild& build);
    /// The command for each particle, with its vector if there are any.
    void stage_run(DeformableCommand command, std::span<const u32> particles,
                   std::span<const cairn::Vec3> vectors = {});

    Simulation& world_;
};

}  // namespace cairn::core
