#include "scene/stage/articulate.hpp"

#include <algorithm>
#include <set>

#include "scene/articulations.hpp"

namespace cairn::core::scene::live {
namespace {

void note_idle_passives(const Rig& rig, const World& world, Notices& notices) {
    std::set<Joint> in_trees;
    for (const Articulation articulation : world.articulations()) {
        for (const Joint joint : world.layout(articulation).joints) in_trees.insert(joint);
    }
    for (NodeIndex node = 0; node < rig.parts.size(); ++node) {
        for (const BoundJoint& joint : rig.parts[node].joints) {
            if (joint.handles.empty() || joint.resolved.parts[0].passive == Passive{} ||
                in_trees.contains(joint.handles[0]))
                continue;
            notices.add(NoticeKind::Unsupported, label(rig.desc, node),
                        "the joint is in no articulation's tree, so its armature, damping, friction and "
                        "spring do nothing");
        }
    }
}

}  // namespace

void articulate(Rig& rig, World& world, Notices& notices) {
    std::vector<Body> bodies;
    std::vector<IndexedArticulation> wanted;
    std::vector<NodeIndex> askers;
    const auto place_of = [&](NodeIndex node) -> std::optional<std::uint32_t> {
        if (!world.contains(rig.parts[node].body)) return std::nullopt;
        bodies.push_back(rig.parts[node].body);
        return std::uint32_t(bodies.size() - 1);
    };
    for (const NodeIndex node : rig.hierarchy().order()) {
        if (!rig.desc.nodes[node].articulation) continue;
        wanted.push_back(resolve_articulation(rig.resolver(rig.placements, notices), node, place_of));
        askers.push_back(node);
    }
    std::erase_if(rig.articulations, [&](Articulation old) { return !world.contains(old); });
    if (!wanted.empty())
        std::ranges::copy(world.add_articulations(wanted, bodies), std::back_inserter(rig.articulations));

    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const auto is_void = [&](const IndexPair& pair) {
            const std::optional<Articulation> own = world.articulation_of(bodies[pair.a]);
            return !own || own != world.articulation_of(bodies[pair.b]);
        };
        if (std::ranges::any_of(wanted[i].ignored_pairs, is_void))
            notices.add(NoticeKind::Unsupported, label(rig.desc, askers[i]),
                        "an ignored pair is not of two links of one articulation, and may collide");
    }
    note_idle_passives(rig, world, notices);
}

void disarticulate(Rig& rig, World& world) {
    for (const Articulation articulation : std::exchange(rig.articulations, {})) {
        if (world.contains(articulation)) world.remove_articulation(articulation);
    }
}

}  // namespace cairn::core::scene::live
