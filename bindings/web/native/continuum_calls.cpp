/// Particles, wind and heat.
#include "bindings/web/native/calls.hpp"

namespace cairn::web {

template <class Binder>
void bind_continuum(Binder& calls) {
    calls.add("Cairn.substance(preset)", &substance);
    calls.add("World.setMedium(medium)", &World::set_medium);
    calls.add("World.medium()", &World::medium);
    calls.add("World.addParticles(desc)", &World::add_particles);
    calls.add("World.addEmitter(desc)", &World::add_emitter);
    calls.add("World.removeParticles(group)", &World::remove_particles);
    calls.add("World.hasParticles(group)", overload<ParticleGroup>(&World::contains));
    calls.add("World.particleGroups()", &World::particle_groups);
    calls.add("World.emitter(group)", &World::emitter);
    calls.add("World.setEmitter(group, desc)", &World::set_emitter);
    calls.add("World.setParticleVelocities(group, velocities)", &World::set_particle_velocities);
    calls.add("World.setParticleTemperatures(group, temperatures)", &World::set_particle_temperatures,
              "In kelvins: one for all, or one for each particle.");
    calls.add("World.particleState(group, into?)", overload<ParticleGroup>(&World::state), always);

    calls.add("World.setWind(wind)", &World::set_wind);
    calls.add("World.wind()", &World::wind);
    calls.add("World.sampleWind(points, into?)", &World::sample_wind, always);

    calls.add("World.setHeat(heat)", &World::set_heat);
    calls.add("World.heat()", &World::heat);
}

CAIRN_FOR_BOTH_BINDERS(bind_continuum);

}  // namespace cairn::web
