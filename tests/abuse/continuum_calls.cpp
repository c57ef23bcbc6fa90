/// Particles, wind and heat.
#include "monkey.hpp"

namespace cairn::test {
namespace {

constexpr SubstancePreset presets[] = {SubstancePreset::Water, SubstancePreset::Ice,  SubstancePreset::Steam,
                                       SubstancePreset::Sand,  SubstancePreset::Snow, SubstancePreset::Acid};

Medium any_medium(Monkey& m) {
    Medium medium{
        .cell_size = m.dice.one_in(8) ? m.number(0.2f, 0.4f) : 0.25f,
        .phase_changes = {{1, 0}, {0, 2, m.number(350, 400), m.number(1e3f, 1e5f)}},
        .reactions = {{.reactant = 4, .product = m.below(4), .partner = 5, .rate = m.number(1, 50)}},
        .max_speed = m.number(5, 10)};
    for (const SubstancePreset preset : presets) medium.substances.push_back(substance(preset));
    for (Substance& each : medium.substances) each.stiffness = 2e4f;
    medium.substances[m.dice.below(std::size(presets))].stiffness = m.number(1e4f, 1e5f);
    return medium;
}

ParticlesDesc any_particles(Monkey& m) {
    return {.substance = m.below(std::size(presets)),
            .shape = m.solid(),
            .pose = m.pose(),
            .velocity = {m.vector(2)},
            .temperature = m.number(250, 400)};
}

EmitterDesc any_emitter(Monkey& m) {
    return {.substance = m.below(std::size(presets)),
            .position = m.place(),
            .velocity = m.vector(2.5f),
            .radius = m.number(0.1f, 0.4f),
            .count = m.dice.one_in(4) ? 1 + m.below(40) : 24,
            .recycles = m.flag()};
}

std::optional<Wind> any_wind(Monkey& m) {
    if (m.dice.one_in(4)) return {};
    return Wind{.center = m.place(),
                .size = {m.number(2, 3), 2, 2},
                .cell_size = m.number(0.4f, 0.5f),
                .velocity = m.vector(3),
                .max_speed = m.number(6, 8),
                .sides = {.low_y = m.flag() ? WindSide::Open : m.up_to(WindSide::Periodic)}};
}

Heat any_heat(Monkey& m) {
    const auto source = [&] { return HeatSource{m.place(), m.number(0.3f, 1.5f), m.number(200, 1500)}; };
    return {m.number(250, 350), m.number(0, 50), m.list(2, source)};
}

}  // namespace

Calls continuum_calls() {
    return {
        {"set_medium", 5, [](Monkey& m) { m.world.set_medium(any_medium(m)); }},
        {"add_particles", 4, [](Monkey& m) { m.world.add_particles(any_particles(m)); }},
        {"add_emitter", 3, [](Monkey& m) { m.world.add_emitter(any_emitter(m)); }},
        {"remove_particles", 2, [](Monkey& m) { m.world.remove_particles(m.group()); }},
        {"set_emitter", 2, [](Monkey& m) { m.world.set_emitter(m.group(), any_emitter(m)); }},
        {"set_particle_velocities", 1,
         [](Monkey& m) {
             m.world.set_particle_velocities(m.group(), m.list(1, [&] { return m.vector(2); }));
         }},
        {"set_particle_temperatures", 1,
         [](Monkey& m) {
             m.world.set_particle_temperatures(m.group(), m.list(1, [&] { return m.number(200, 500); }));
         }},
        {"set_wind", 2, [](Monkey& m) { m.world.set_wind(any_wind(m)); }},
        {"set_heat", 2, [](Monkey& m) { m.world.set_heat(any_heat(m)); }},
    };
}

}  // namespace cairn::test
