/// The behaviour graph of a glTF file (KHR_interactivity). See docs/behavior-graphs.md.
#pragma once

#include <cairn/scene.hpp>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cairn {

/// One of a graph's custom events. A truth value is 0 or 1, and a reference is an index, or -1.
struct GraphEvent {
    std::string id{};
    std::map<std::string, std::vector<double>> values{};
    friend bool operator==(const GraphEvent&, const GraphEvent&) = default;
};

/// What a `debug/log` node wrote.
struct GraphMessage {
    double time = 0;  ///< Seconds since the graph started.
    std::int32_t severity = 0;
    std::string text{};
    friend bool operator==(const GraphMessage&, const GraphMessage&) = default;
};

struct GraphOutput {
    std::vector<GraphEvent> events{};  ///< Those that have an id.
    std::vector<GraphMessage> log{};
    std::vector<Notice> notices{};  ///< What a node could not do, once for each node.
    std::uint64_t lost = 0;         ///< Events and messages left out, since 16 MiB of them were unread.
};

class BehaviorGraph : public Behavior {
public:
    /// The graph receives it in the next step. Values that are left out have their initial ones.
    virtual void send(const GraphEvent& event) = 0;
    /// All since the last call.
    [[nodiscard]] virtual GraphOutput take_output() = 0;
    /// By its index in the file.
    [[nodiscard]] virtual std::vector<double> variable(std::uint32_t index) const = 0;
};

/// The scene's running graph, or null if it has none. Ask again in each revision.
[[nodiscard]] BehaviorGraph* behavior_graph(Scene& scene);

}  // namespace cairn
