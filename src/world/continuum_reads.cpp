#include "world/continuum_reads.hpp"

#include "continuum/wind/air.hpp"
#include "geometry/cooking/precise.hpp"
#include "world/checks.hpp"
#include "world/continuum_kernels.hpp"
#include "world/device_array.hpp"
#include "world/inspection.hpp"
#include "world/simulation.hpp"

namespace cairn::core {

ParticleState read_particles(Simulation& world, u32 id) {
    const Continuum& all = world.settle().state.continuum;
    const GroupModel& group = world.continuum().groups[id];
    const auto mote_bytes = request_range(world.device(), all.motes, group.first, group.count);
    const auto warmth_bytes = request_range(world.device(), all.warmths, group.first, group.count);
    const std::vector<Mote> motes = items_of<Mote>(*mote_bytes);
    const std::vector<Warmth> warmths = items_of<Warmth>(*warmth_bytes);

    ParticleState state;
    cooking::Vector moment, momentum;
    double mass = 0;
    for (u32 k = 0; k < group.count && motes[k].mass != 0; ++k) {
        const double own = motes[k].mass;
        moment = moment + own * cooking::widen(state.positions.emplace_back(to_public(motes[k].position)));
        momentum =
            momentum + own * cooking::widen(state.velocities.emplace_back(to_public(motes[k].velocity)));
        mass += own;
        state.substances.push_back(motes[k].substance);
        state.temperatures.push_back(warmths[k].temperature);
        state.latent_heats.push_back(warmths[k].latent_heat);
    }
    if (mass == 0) return state;
    state.mass = float(mass);
    state.center_of_mass = narrow(moment / mass);
    state.velocity = narrow(momentum / mass);
    return state;
}

std::vector<cairn::Vec3> read_wind(Simulation& world, std::span<const cairn::Vec3> points) {
    check_each("point", points, [](cairn::Vec3 point) { check_vector("point", point); });
    if (points.empty() || !world.continuum().climate.wind) return std::vector<cairn::Vec3>(points.size());
    const Arrays& arrays = world.settle();
    const Continuum& all = arrays.state.continuum;
    const Air air = {{{all.table}, all.populations}, arrays.continuum.wind.velocities};

    DeviceArray<u32> words(world.device(), "samples of the wind");
    world.device().write(words.reserve(3 * points.size()).data, 0, std::as_bytes(points));
    Pass pass;
    pass.stage(inspection_stage);
    pass.for_each(all.cell_capacity, MeasureAir{air});
    pass.for_each(u32(points.size()), SampleAir{air, words.span(), u32(points.size())});
    world.device().run(pass);
    return items_of<cairn::Vec3>(*words.request(0, 3 * points.size()));
}

void digest_continuum(Pass& pass, const State& state) {
    const Continuum& all = state.continuum;
    if (all.mote_capacity != 0) pass.for_each(all.mote_capacity, DigestMotes{state.counters, all});
    if (all.cell_capacity != 0) pass.for_each(all.cell_capacity, DigestWind{state.counters, all});
}

}  // namespace cairn::core
