#include "apps/cairn/staged.hpp"

#include <cairn/behavior_graph.hpp>
#include <utility>

#include "scenes/result.hpp"

namespace cairn::cli {

const std::string& Labels::of(NodeIndex node, const SceneDesc& tree) {
    const auto [entry, is_new] = given_.try_emplace(node);
    std::string& label = entry->second;
    if (!is_new) return label;
    label = tree.nodes[node].name.empty() ? std::to_string(node) : tree.nodes[node].name;
    while (!taken_.insert(label).second) {
        label += "#" + std::to_string(node);
        renamed_ = true;
    }
    return label;
}

Staged::Staged(SceneDesc tree, const Notes& notes, const RunOptions& options)
    : OneWorld(notes),
      scene_(std::move(tree), {.device = options.common.device,
                               .memory = options.common.memory,
                               .dt = notes.clock.dt,
                               .exact = options.file.exact}),
      writes_trace_(options.trace.has_value()),
      writes_events_(options.events.has_value()) {
    scene_.world().wait();
}

Messages Staged::take_messages() {
    Messages messages;
    std::vector<std::string>& warnings = messages.warnings;
    for (const Notice& notice : scene_.notices()) warnings.push_back(to_string(notice));

    if (writes_trace_ || writes_events_) (void)notes();
    if ((writes_trace_ && moving_bodies_share_names_) ||
        (writes_events_ && (body_labels_.has_renamed() || trigger_labels_.has_renamed())))
        warnings.emplace_back("nodes share a name; repeats are written as NAME#NODE");

    if (BehaviorGraph* graph = behavior_graph(scene_)) {
        const GraphOutput output = graph->take_output();
        for (const Notice& notice : output.notices) warnings.push_back(to_string(notice));
        for (const GraphMessage& line : output.log)
            messages.log.push_back("at " + scenes::rounded(line.time) + " s: " + line.text);
        if (output.lost != 0)
            warnings.push_back(std::to_string(output.lost) +
                               " of the graph's events and messages did not fit in memory");
    }
    return messages;
}

bool Staged::is_scripted() const {
    return !scene_.description().animations.empty() || !scene_.description().behaviors.empty();
}

const Notes& Staged::notes() {
    if (!labeled_ || is_scripted()) label_bodies();
    if (!labeled_) label_triggers();
    labeled_ = true;
    return notes_;
}

/// A trace has no static bodies, so those that move have the first claim on a name.
void Staged::label_bodies() {
    std::vector<NodeIndex> nodes;
    for (const Body body : scene_.world().bodies()) nodes.push_back(scene_.node(body).value());
    for (const NodeIndex node : nodes) {
        if (scene_.owner(node) != Owner::Scene) body_labels_.of(node, scene_.description());
    }
    if (!labeled_) moving_bodies_share_names_ = body_labels_.has_renamed();
    notes_.body_labels.clear();
    for (const NodeIndex node : nodes)
        notes_.body_labels.push_back(body_labels_.of(node, scene_.description()));
}

/// A trigger's group is the index of its node, or of its compound's.
void Staged::label_triggers() {
    for (const Body body : scene_.world().bodies()) {
        for (const Collider collider : scene_.world().colliders(body)) {
            const ColliderDesc desc = scene_.world().description(collider);
            if (desc.trigger)
                notes_.trigger_labels[desc.trigger_group] =
                    trigger_labels_.of(desc.trigger_group, scene_.description());
        }
    }
}

}  // namespace cairn::cli
