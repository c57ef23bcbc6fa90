#include "apps/cairn/transplant.hpp"

#include <algorithm>
#include <map>

namespace cairn::cli {

std::vector<Transplant> take_deformables(World& world) {
    std::vector<Transplant> taken;
    const std::vector<Body> bodies = world.bodies();
    for (const Deformable deformable : world.deformables()) {
        Transplant& each =
            taken.emplace_back(Transplant{world.description(deformable), world.state(deformable), {}});
        for (const HeldVertex& held : each.state.held) {
            const auto node = NodeIndex(std::ranges::lower_bound(bodies, held.body) - bodies.begin());
            each.holders.push_back(held.body == Body{} ? std::nullopt : std::optional(node));
        }
    }
    for (const Deformable deformable : world.deformables()) world.remove_deformable(deformable);
    return taken;
}

void plant_deformables(Scene& scene, std::span<const Transplant> transplants) {
    World& world = scene.world();
    for (const auto& [desc, state, holders] : transplants) {
        const Deformable deformable = world.add_deformable(desc);
        world.set_vertex_positions(deformable, state.positions);
        world.set_vertex_velocities(deformable, state.velocities);
        std::map<Body, std::vector<std::uint32_t>> held;
        for (std::size_t i = 0; i < holders.size(); ++i) {
            const std::optional<NodeIndex> node = holders[i];
            held[node ? scene.body(*node).value_or(Body{}) : Body{}].push_back(state.held[i].vertex);
        }
        for (const auto& [body, vertices] : held) world.attach(deformable, vertices, body);
    }
}

}  // namespace cairn::cli
