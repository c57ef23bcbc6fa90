/// How the descriptions of particles, wind and heat are stored.
#include "archive/descriptions.hpp"

namespace cairn::core {

void describe(Archive& io, SubstanceKind& kind) { io.choice(kind, SubstanceKind::Gas); }

void describe(Archive& io, Substance& s) {
    io.whole(s, s.kind, s.density, s.stiffness, s.poisson_ratio, s.viscosity, s.friction, s.drag,
             s.yield_strain, s.tearing_strain, s.hardening, s.friction_angle, s.cohesion, s.heat_capacity,
             s.conductivity, s.expansion, s.wetting, s.corrosion);
}

void describe(Archive& io, PhaseChange& c) { io.whole(c, c.cold, c.hot, c.temperature, c.latent_heat); }

void describe(Archive& io, Reaction& r) {
    io.whole(r, r.reactant, r.product, r.partner, r.min_temperature, r.max_temperature, r.rate, r.heat);
}

void describe(Archive& io, Medium& m) {
    io.whole(m, m.cell_size, m.substances, m.phase_changes, m.reactions, m.max_speed, m.filter);
}

void describe(Archive& io, ParticlesDesc& d) {
    io.whole(d, d.substance, d.shape, d.positions, d.pose, d.velocity, d.temperature);
}

void describe(Archive& io, EmitterDesc& d) {
    io.whole(d, d.substance, d.position, d.velocity, d.radius, d.count, d.recycles, d.temperature);
}

void describe(Archive& io, WindSide& side) { io.choice(side, WindSide::Periodic); }
void describe(Archive& io, WindSides& s) {
    io.whole(s, s.low_x, s.high_x, s.low_y, s.high_y, s.low_z, s.high_z);
}

void describe(Archive& io, Wind& w) {
    io.whole(w, w.center, w.size, w.cell_size, w.velocity, w.max_speed, w.density, w.viscosity, w.turbulence,
             w.acceleration, w.sides, w.filter);
}

void describe(Archive& io, HeatSource& s) {
    io.whole(s, s.position, s.radius, s.temperature, s.transfer, s.power);
}
void describe(Archive& io, Heat& heat) { io.whole(heat, heat.ambient, heat.transfer, heat.sources); }

void describe(Archive& io, Fibers& f) {
    io.whole(f, f.temperature, f.water, f.heat_capacity, f.conductivity, f.ignition, f.burn_rate,
             f.flame_temperature, f.absorption, f.wet_strength, f.corrodibility);
}

}  // namespace cairn::core
