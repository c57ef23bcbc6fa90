#include "world/deformable_reads.hpp"

#include <algorithm>

#include "world/checks.hpp"
#include "world/deformable_build.hpp"
#include "world/deformable_kernels.hpp"
#include "world/simulation.hpp"

namespace cairn::core {
namespace {

void add_fibers(DeformableState& state, const Strand& strand) {
    state.temperatures.push_back(strand.plies[outer_ply(strand)].temperature);
    state.fibers_left.push_back(contents_of(strand).fibers);
    state.water.push_back(contents_of(strand).water);
}

void add_motion(DeformableState& state, const DeformableModel& model,
                std::span<const ParticleHalf<float>> halves, std::span<const Strand> strands) {
    const CookedDeformable& mesh = cooked_of(model);
    const float density = build_deformable(model.desc).density;
    cooking::Vector moment, momentum;
    double mass = 0;
    for (const std::size_t particle : mesh.particle_of) {
        if (particle >= mesh.tables.points) {
            state.rotations.push_back(to_public(quat_in(halves[2 * particle])));
            continue;
        }
        const double own = double(density) * mesh.view().measure(u32(particle)) *
                           (strands.empty() ? 1 : strands[particle].mass_share);
        if (!strands.empty()) add_fibers(state, strands[particle]);
        moment =
            moment + own * cooking::widen(state.positions.emplace_back(to_public(halves[2 * particle].xyz)));
        momentum =
            momentum +
            own * cooking::widen(state.velocities.emplace_back(to_public(halves[2 * particle + 1].xyz)));
        mass += own;
    }
    state.mass = float(mass);
    state.center_of_mass = narrow(moment / mass);
    state.velocity = narrow(momentum / mass);
}

void add_holds(DeformableState& state, Simulation& world, const DeformableModel& model,
               std::span<const u32> held) {
    if (std::ranges::all_of(held, [](u32 bits) { return bits == 0; })) return;
    const CookedDeformable& mesh = cooked_of(model);
    const Span<Hold> all = world.settle().state.deformables.holds;
    const auto holds = items_of<Hold>(*request_range(
        world.device(), all, std::size_t{model.first_block} * block_particles, mesh.tables.points));
    for (u32 vertex = 0; vertex < mesh.tables.points; ++vertex) {
        const u32 particle = mesh.particle_of[vertex];
        if (!has(held[particle / block_particles], 1u << particle % block_particles)) continue;
        const Hold& hold = holds[particle];
        const Body body =
            hold.body == world_body ? Body{} : Body{hold.body, hold.generation, world.registry().serial()};
        if (body == Body{} || world.registry().contains(body)) state.held.push_back({vertex, body});
    }
}

}  // namespace

DeformableState read_deformable(Simulation& world, u32 id) {
    const Deformables& all = world.settle().state.deformables;
    const DeformableModel& model = world.deformables()[id];
    const CookedDeformable& mesh = cooked_of(model);
    Device& device = world.device();
    const std::size_t block = model.first_block;
    constexpr std::size_t record_words = sizeof(DeformableRecord) / sizeof(u32);
    const auto record = request_range(device, all.records.words, id * record_words, record_words);
    const auto particles = request_range(device, all.particles, 2 * block * block_particles,
                                         2 * std::size_t{mesh.tables.particles});
    const auto held = request_range(device, all.held, block, mesh.blocks());
    const auto faces = request_range(device, all.torn, block * block_faces, mesh.tables.faces);
    std::vector<Strand> strands;
    if (fibers_of(model.desc) != nullptr) {
        constexpr std::size_t words = sizeof(Strand) / sizeof(u32);
        strands = items_of<Strand>(*request_range(device, all.strands.words, block * block_particles * words,
                                                  mesh.tables.points * words));
    }

    DeformableState state = {.awake = items_of<DeformableRecord>(*record)[0].memory.asleep == 0};
    add_motion(state, model, items_of<ParticleHalf<float>>(*particles), strands);
    add_holds(state, world, model, items_of<u32>(*held));
    const std::vector<u32> torn = items_of<u32>(*faces);
    for (u32 face = 0; face < torn.size(); ++face) {
        if (torn[face] != 0) state.torn.push_back(mesh.view().face(face).w);
    }
    std::ranges::sort(state.torn);
    return state;
}

void digest_deformables(Pass& pass, const State& state) {
    pass.for_each(state.deformables.block_capacity * block_particles,
                  DigestDeformables{state.counters, {state.deformables, state.colliders.geometry, {}, {}}});
}

}  // namespace cairn::core
