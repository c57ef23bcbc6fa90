/// The public `World`'s articulations.
#include <cairn/world.hpp>

#include "api/calls.hpp"
#include "world/articulation_editor.hpp"
#include "world/checks.hpp"
#include "world/inspection.hpp"

namespace cairn {
namespace {

using core::ArticulationEditor;
using core::LinkReading;

}  // namespace

Articulation World::add_articulation(const ArticulationDesc& desc) {
    const auto simulation = core::change<&World::add_articulation>(simulation_, desc);
    const core::u32 id = ArticulationEditor(*simulation).add(desc);
    return simulation->articulations().handle_of(id, simulation->registry());
}

std::vector<Articulation> World::add_articulations(std::span<const IndexedArticulation> descs,
                                                   std::span<const Body> bodies) {
    const auto simulation = core::change<&World::add_articulations>(simulation_, descs, bodies);
    std::vector<Articulation> handles;
    for (const core::u32 id :
         ArticulationEditor(*simulation).add(descs, simulation->registry().ids_of(bodies)))
        handles.push_back(simulation->articulations().handle_of(id, simulation->registry()));
    return handles;
}

void World::remove_articulation(Articulation articulation) {
    const auto simulation = core::change<&World::remove_articulation>(simulation_, articulation);
    ArticulationEditor(*simulation).remove(simulation->id_of(articulation));
}

bool World::contains(Articulation articulation) const {
    return simulation_->articulations().contains(articulation, simulation_->registry());
}

std::vector<Articulation> World::articulations() const {
    std::vector<Articulation> handles;
    for (const core::u32 id : simulation_->articulations().articulations())
        handles.push_back(simulation_->articulations().handle_of(id, simulation_->registry()));
    return handles;
}

std::optional<Articulation> World::articulation_of(Body body) const {
    const core::u32 id = simulation_->articulations().membership(simulation_->registry().id_of(body)).id;
    if (id == core::none) return std::nullopt;
    return simulation_->articulations().handle_of(id, simulation_->registry());
}

ArticulationDesc World::description(Articulation articulation) const {
    const core::Registry& registry = simulation_->registry();
    const core::ArticulationModel& model =
        simulation_->articulations()[simulation_->id_of(articulation)].model;
    ArticulationDesc desc = {model.root == core::world_body ? Body{} : registry.handle_of(model.root),
                             model.self_collision};
    for (const auto& [a, b] : model.ignored_pairs)
        desc.ignored_pairs.push_back(
            {registry.handle_of(model.links[a].body), registry.handle_of(model.links[b].body)});
    return desc;
}

ArticulationLayout World::layout(Articulation articulation) const {
    const core::ArticulationRegistry& all = simulation_->articulations();
    const core::u32 id = simulation_->id_of(articulation);
    const core::ArticulationModel& model = all[id].model;
    ArticulationLayout layout = {.floating = model.base == core::none,
                                 .dofs = core::dofs_of(*simulation_, id)};
    for (const core::u32 place : model.depth_first()) {
        const core::LinkModel& link = model.links[place];
        layout.links.push_back(simulation_->registry().handle_of(link.body));
        if (link.joint != core::none)
            layout.joints.push_back(simulation_->joints().handle_of(link.joint, simulation_->registry()));
    }
    for (core::u32 earlier = 0; earlier < id; ++earlier) {
        layout.first_row += all[earlier].dofs.rows;
        layout.first_column += all[earlier].dofs.columns;
    }
    return layout;
}

void World::set_dof_positions(Articulation articulation, std::span<const float> positions) {
    const auto simulation = core::change<&World::set_dof_positions>(simulation_, articulation, positions);
    ArticulationEditor(*simulation).set_positions(simulation->id_of(articulation), positions);
}

void World::set_dof_velocities(Articulation articulation, std::span<const float> velocities) {
    const auto simulation = core::change<&World::set_dof_velocities>(simulation_, articulation, velocities);
    ArticulationEditor(*simulation).set_velocities(simulation->id_of(articulation), velocities);
}

void World::set_dof_targets(Articulation articulation, Control control, std::span<const float> targets) {
    const auto simulation =
        core::change<&World::set_dof_targets>(simulation_, articulation, control, targets);
    ArticulationEditor(*simulation).set_targets(simulation->id_of(articulation), control, targets);
}

std::vector<CoordinateState> World::state(Articulation articulation) const {
    const std::vector<float> numbers =
        core::read_articulation(*simulation_, simulation_->id_of(articulation), LinkReading::States);
    std::vector<CoordinateState> states;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        states.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    return states;
}

std::vector<float> World::mass_matrix(Articulation articulation) const {
    return core::read_articulation(*simulation_, simulation_->id_of(articulation), LinkReading::MassMatrix);
}

std::vector<float> World::jacobian(Body link) const {
    const auto [id, place] = simulation_->articulations().membership(simulation_->registry().id_of(link));
    if (id == core::none) core::refuse("only a link of an articulation has a Jacobian");
    return core::read_articulation(*simulation_, id, LinkReading::Jacobian, place);
}

}  // namespace cairn
