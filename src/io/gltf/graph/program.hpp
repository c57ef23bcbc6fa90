/// A graph as its file describes it. It never changes, so all running copies share it.
#pragma once

#include <cairn/scene_desc.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/gltf/graph/operation.hpp"
#include "io/gltf/value.hpp"

namespace cairn::gltf::graph {

/// A place in `Program::nodes`. The scene's nodes have a `NodeIndex`.
using NodeId = std::uint32_t;

struct Socket {
    std::string name{};
    std::uint32_t slot = 0;          ///< A connected input shares its source's.
    std::optional<NodeId> source{};  ///< The node that computes the slot on demand, if one does.
};

struct Flow {
    std::string name{};
    NodeId target = 0;
    std::optional<std::uint32_t> entry{};  ///< One of the target's, unless it has none of that name.
};

/// Each operation uses a few of these.
struct Configuration {
    std::int32_t number = 0;
    std::vector<std::int32_t> numbers{};
    std::vector<std::string>
        pieces{};  ///< The text around a template's parameters, which are the first inputs.
    bool random = false, loop = false, spherical = false;
};

struct Node {
    const Operation* operation = nullptr;  ///< None if it is unsupported.
    std::vector<Socket> inputs{}, outputs{};
    std::vector<std::string> entries{};  ///< Its input flows.
    std::vector<Flow> flows{};           ///< Its output flows, by name.
    Configuration configuration{};

    [[nodiscard]] bool runs_on_demand() const { return operation && operation->run && entries.empty(); }
};

/// Sockets that a custom event or an extension's operation declares.
struct Fields {
    std::vector<std::string> names{};
    std::vector<Datum> initial{};
};

using Listeners = std::vector<NodeId>;

struct CustomEvent {
    std::optional<std::string> id{};
    Fields fields{};
    Listeners listeners{};
};

struct Program {
    std::shared_ptr<const Json> document{};
    std::string pointer{};  ///< Of the graph.
    std::vector<Type> types{};
    std::vector<Datum> variables{};  ///< These two as they start.
    std::vector<Datum> slots{};
    std::vector<CustomEvent> events{};
    std::vector<Node> nodes{};
    /// By `Datum::collection`.
    std::vector<std::string> collections{"", "/extensions/KHR_interactivity/delays",
                                         "/extensions/KHR_interactivity/events"};

    Listeners on_start{}, on_tick{};
    std::map<NodeIndex, NodeId> on_enter{}, on_exit{};  ///< By trigger.

    /// The place that an int or a reference names in the array at this pointer.
    [[nodiscard]] std::optional<std::uint64_t> place_in(std::string_view array, const Datum& index) const {
        if (index[0] < 0 ||
            (index.collection != unknown_collection && collections[index.collection] != array))
            return {};
        return static_cast<std::uint64_t>(index[0]);
    }
};

/// Throws `ErrorCode::InvalidFile` for a graph that the specification rejects.
[[nodiscard]] Program read_program(const std::shared_ptr<const Json>& document, const Value& graph,
                                   const SceneDesc& scene, std::vector<Notice>& notices);

}  // namespace cairn::gltf::graph
