/// Particles, wind and heat.
#include "geometry.hpp"
#include "scene_records.hpp"

namespace cairn::python {

CAIRN_ENUM(SubstanceKind, str);
CAIRN_ENUM(SubstancePreset, str);
CAIRN_ENUM(WindSide, str);
CAIRN_STRUCT(Record, Substance, kind, density, stiffness, poisson_ratio, viscosity, friction, drag,
             yield_strain, tearing_strain, hardening, friction_angle, cohesion, heat_capacity, conductivity,
             expansion, wetting, corrosion);
CAIRN_STRUCT(Record, PhaseChange, cold, hot, temperature, latent_heat);
CAIRN_STRUCT(Record, Reaction, reactant, product, partner, min_temperature, max_temperature, rate, heat);
CAIRN_STRUCT(Record, Medium, cell_size, substances, phase_changes, reactions, max_speed, filter);
CAIRN_STRUCT(Arrays, ParticlesDesc, substance, shape, positions, pose, velocity, temperature);
CAIRN_STRUCT(Record, EmitterDesc, substance, position, velocity, radius, count, recycles, temperature);
CAIRN_STRUCT(Handle, ParticleGroup, index, generation, world);
CAIRN_STRUCT(Arrays, ParticleState, positions, velocities, substances, temperatures, latent_heats, mass,
             center_of_mass, velocity);
CAIRN_STRUCT(Record, WindSides, low_x, high_x, low_y, high_y, low_z, high_z);
CAIRN_STRUCT(Record, Wind, center, size, cell_size, velocity, max_speed, density, viscosity, turbulence,
             acceleration, sides, filter);
CAIRN_STRUCT(Record, HeatSource, position, radius, temperature, transfer, power);
CAIRN_STRUCT(Record, Heat, ambient, transfer, sources);

namespace {

/// One vector stands for a list of one.
std::vector<Vec3> one_or_more(Numbers<float> numbers, const char* name) {
    if (numbers.shape.size() == 1) numbers.shape.insert(numbers.shape.begin(), 1);
    return points_of(numbers, name);
}

void set_particle_velocities(Guarded<World>& self, ParticleGroup group, const Numbers<float>& velocities) {
    const std::vector<Vec3> rows = one_or_more(velocities, "velocities");
    self.edit([&](World& world) { world.set_particle_velocities(group, rows); });
}

void set_particle_temperatures(Guarded<World>& self, ParticleGroup group,
                               const Numbers<float>& temperatures) {
    if (temperatures.shape.size() > 1)
        throw Error(ErrorCode::InvalidArgument, "temperatures must be a number, or have the shape (n,)");
    self.edit([&](World& world) { world.set_particle_temperatures(group, temperatures.values); });
}

NumpyArray<float> sample_wind(Guarded<World>& self, const Numbers<float>& points) {
    const std::vector<Vec3> winds = guarded(&World::sample_wind)(self, one_or_more(points, "points"));
    return points.shape.size() == 1 ? to_numpy<float>(winds, {3}) : to_numpy(winds);
}

}  // namespace

void bind_continuum(nb::module_& module, WorldClass& world) {
    module.def("substance", &substance, "preset"_a,
               "Real densities and thermal properties, and a stiffness that is low enough for real time.");
    world
        .def_prop_rw("medium", guarded(&World::medium), guarded(&World::set_medium),
                     "While there are particles, the cells keep their size, and each substance its place, "
                     "kind and density.")
        .def("add_particles", guarded(&World::add_particles), "desc"_a)
        .def("add_emitter", guarded(&World::add_emitter), "desc"_a)
        .def("remove_particles", guarded(&World::remove_particles), "group"_a,
             "With its emitter, if it has one.")
        .def("__contains__", overload<ParticleGroup>(&World::contains), "handle"_a)
        .def("particle_groups", guarded(&World::particle_groups), "In order of index.")
        .def("emitter", guarded(&World::emitter), "group"_a)
        .def("set_emitter", guarded(&World::set_emitter), "group"_a, "desc"_a, "Its count cannot change.")
        .def("set_particle_velocities", set_particle_velocities, "group"_a, "velocities"_a,
             "One for all, or a row for each particle. An emitter counts those that it has yet to emit.")
        .def("set_particle_temperatures", set_particle_temperatures, "group"_a, "temperatures"_a,
             "One for all, or one for each particle, in kelvin.")
        .def("state", overload<ParticleGroup>(&World::state), "group"_a)
        .def_prop_rw("wind", guarded(&World::wind), guarded(&World::set_wind),
                     nb::for_setter(nb::arg("wind").none()),
                     "The air starts afresh if its cells, its `max_speed` or a high viscosity change, and "
                     "else flows on.")
        .def("sample_wind", sample_wind, "points"_a,
             "The velocity of the air at a point, or at each of (n, 3). It is a read, and waits.")
        .def_prop_rw("heat", guarded(&World::heat), guarded(&World::set_heat),
                     "The ambient air, and the sources.");
}

}  // namespace cairn::python
