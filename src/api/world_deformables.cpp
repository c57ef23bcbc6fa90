/// The public `World`'s soft bodies, cloth and rope.
#include <cairn/world.hpp>

#include "api/calls.hpp"
#include "publish/surfaces.hpp"
#include "world/deformable_editor.hpp"
#include "world/deformable_reads.hpp"

namespace cairn {

using core::DeformableEditor;

Deformable World::add_deformable(const DeformableDesc& desc, const Pose& pose, const Velocity& velocity) {
    const auto simulation = core::change<&World::add_deformable>(simulation_, desc, pose, velocity);
    const core::u32 id = DeformableEditor(*simulation).add(desc, pose, velocity);
    return simulation->deformables().handle_of(id, simulation->registry());
}

void World::remove_deformable(Deformable deformable) {
    const auto simulation = core::change<&World::remove_deformable>(simulation_, deformable);
    DeformableEditor(*simulation).remove(simulation->id_of(deformable));
}

DeformableDesc World::description(Deformable deformable) const {
    return simulation_->deformables()[simulation_->id_of(deformable)].desc;
}

void World::set_description(Deformable deformable, const DeformableDesc& desc) {
    const auto simulation = core::change<core::call::describe_deformable>(simulation_, deformable, desc);
    DeformableEditor(*simulation).describe(simulation->id_of(deformable), desc);
}

void World::attach(Deformable deformable, std::span<const std::uint32_t> vertices, Body body) {
    const auto simulation = core::change<&World::attach>(simulation_, deformable, vertices, body);
    DeformableEditor(*simulation).attach(simulation->id_of(deformable), vertices, body);
}

void World::detach(Deformable deformable, std::span<const std::uint32_t> vertices) {
    const auto simulation = core::change<&World::detach>(simulation_, deformable, vertices);
    DeformableEditor(*simulation).detach(simulation->id_of(deformable), vertices);
}

void World::set_vertex_positions(Deformable deformable, std::span<const Vec3> positions,
                                 std::span<const std::uint32_t> vertices) {
    const auto simulation =
        core::change<&World::set_vertex_positions>(simulation_, deformable, positions, vertices);
    DeformableEditor(*simulation)
        .set_vectors(simulation->id_of(deformable), core::Deed::Place, positions, vertices);
}

void World::set_vertex_velocities(Deformable deformable, std::span<const Vec3> velocities,
                                  std::span<const std::uint32_t> vertices) {
    const auto simulation =
        core::change<&World::set_vertex_velocities>(simulation_, deformable, velocities, vertices);
    DeformableEditor(*simulation)
        .set_vectors(simulation->id_of(deformable), core::Deed::SetVelocity, velocities, vertices);
}

void World::wake(Deformable deformable) {
    const auto simulation = core::change<core::call::wake_deformable>(simulation_, deformable);
    DeformableEditor(*simulation).wake(simulation->id_of(deformable));
}

DeformableState World::state(Deformable deformable) const {
    return core::read_deformable(*simulation_, simulation_->id_of(deformable));
}

DeformableSurface World::surface(Deformable deformable) const {
    return core::read_surface(*simulation_, simulation_->id_of(deformable));
}

SurfaceRange World::surface_range(Deformable deformable) const {
    return core::surface_range(*simulation_, simulation_->id_of(deformable));
}

}  // namespace cairn
