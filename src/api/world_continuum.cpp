/// The public `World`'s particles, wind and heat.
#include <cairn/world.hpp>

#include "api/calls.hpp"
#include "world/continuum_editor.hpp"
#include "world/continuum_reads.hpp"

namespace cairn {

using core::ContinuumEditor;

void World::set_medium(const Medium& medium) {
    ContinuumEditor(*core::change<&World::set_medium>(simulation_, medium)).set_medium(medium);
}

ParticleGroup World::add_particles(const ParticlesDesc& desc) {
    const auto simulation = core::change<&World::add_particles>(simulation_, desc);
    const core::u32 id = ContinuumEditor(*simulation).add(desc);
    return simulation->continuum().groups.handle_of(id, simulation->registry());
}

ParticleGroup World::add_emitter(const EmitterDesc& desc) {
    const auto simulation = core::change<&World::add_emitter>(simulation_, desc);
    const core::u32 id = ContinuumEditor(*simulation).add(desc);
    return simulation->continuum().groups.handle_of(id, simulation->registry());
}

void World::remove_particles(ParticleGroup group) {
    const auto simulation = core::change<&World::remove_particles>(simulation_, group);
    ContinuumEditor(*simulation).remove(simulation->id_of(group));
}

std::optional<EmitterDesc> World::emitter(ParticleGroup group) const {
    return simulation_->continuum().groups[simulation_->id_of(group)].emitter;
}

void World::set_emitter(ParticleGroup group, const EmitterDesc& desc) {
    const auto simulation = core::change<&World::set_emitter>(simulation_, group, desc);
    ContinuumEditor(*simulation).set_emitter(simulation->id_of(group), desc);
}

void World::set_particle_velocities(ParticleGroup group, std::span<const Vec3> velocities) {
    const auto simulation = core::change<&World::set_particle_velocities>(simulation_, group, velocities);
    ContinuumEditor(*simulation).set_velocities(simulation->id_of(group), velocities);
}

void World::set_particle_temperatures(ParticleGroup group, std::span<const float> temperatures) {
    const auto simulation = core::change<&World::set_particle_temperatures>(simulation_, group, temperatures);
    ContinuumEditor(*simulation).set_temperatures(simulation->id_of(group), temperatures);
}

ParticleState World::state(ParticleGroup group) const {
    return core::read_particles(*simulation_, simulation_->id_of(group));
}

void World::set_wind(const std::optional<Wind>& wind) {
    ContinuumEditor(*core::change<&World::set_wind>(simulation_, wind)).set_wind(wind);
}

std::vector<Vec3> World::sample_wind(std::span<const Vec3> points) const {
    return core::read_wind(*simulation_, points);
}

void World::set_heat(const Heat& heat) {
    ContinuumEditor(*core::change<&World::set_heat>(simulation_, heat)).set_heat(heat);
}

}  // namespace cairn
