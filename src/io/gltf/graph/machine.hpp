/// Runs a graph's nodes. Flows and values wait on stacks of its own, so no graph is too deep.
#pragma once

#include <cmath>

#include "io/gltf/graph/state.hpp"

namespace cairn {
class Queries;
}

namespace cairn::gltf::graph {

/// What a graph may do in one step. A node's run costs one for itself and each of its sockets.
constexpr std::uint64_t most_work = 4'000'000;
/// What it costs on top to reach the scene, which may mean a trip to its device.
constexpr std::uint64_t scene_work = 200;
constexpr std::size_t most_delays = 65536;

/// Sums of time steps miss a round duration by less than this, in seconds.
constexpr double time_slack = 1e-7;

inline bool is_duration(double seconds) { return seconds >= 0 && std::isfinite(seconds); }

/// Thrown when a step's work runs out.
struct Exhausted {
    NodeId node;
};

/// Lives for one half of a step.
class Machine {
public:
    Machine(const Program& of, State& in, Scene& on, std::unique_ptr<Queries>& asking)
        : program(of), state(in), scene(on), queries(asking) {}

    const Program& program;
    State& state;
    Scene& scene;
    std::unique_ptr<Queries>& queries;  ///< Made by the first ray.

    /// Runs all that follows from one of a node's output flows.
    void follow(NodeId node, std::string_view flow);
    /// Gives each listener these and then the event itself as its outputs, and follows its `out`.
    void raise(const Listeners& listeners, std::span<const Datum> values);
    /// Leaves out the remaining listeners, if this is the event that is being raised.
    void stop_raising(const Datum& event);

    void charge(NodeId node, std::uint64_t work);
    /// Only a node's first problem is kept.
    void report(NodeId node, const std::string& problem);
    /// From 0 up to 1. The sequence is the same in every run.
    double random();

private:
    friend class Call;

    struct Activation {
        NodeId node;
        std::optional<std::uint32_t> entry;  ///< None where a loop goes round again.
    };

    void run(Activation activation);
    void compute(NodeId node);

    std::vector<Activation> pending_;
    std::vector<NodeId> wanted_;
    bool raising_ = false;
};

/// One run of a node, as its operation sees it.
class Call {
public:
    Call(Machine& on, NodeId of, std::optional<std::uint32_t> through = {})
        : machine(on), state(on.state), id(of), node(on.program.nodes[of]), entry(through) {}

    Machine& machine;
    State& state;
    const NodeId id;
    const Node& node;
    const std::optional<std::uint32_t> entry;

    [[nodiscard]] const Configuration& configuration() const { return node.configuration; }
    [[nodiscard]] Memory& memory() const { return state.memories[id]; }
    [[nodiscard]] bool entered(std::string_view flow) const { return entry && node.entries[*entry] == flow; }

    /// An input is computed when it is first read, so read them all before changing anything.
    const Datum& in(std::size_t place);
    const Datum& in(std::string_view name);
    double number(std::string_view name) { return in(name)[0]; }
    Datum& out(std::size_t place = 0) { return state.slots[node.outputs[place].slot]; }
    Datum& out(std::string_view name);

    /// These take effect once this run is over, the last of them first.
    void fire(const Flow& flow);
    void fire(std::string_view flow);
    /// Fires `err`. If that leads nowhere, nobody would know, and so the problem is reported.
    void decline(const std::string& problem);
    void come_back() { machine.pending_.push_back({id, {}}); }

    void charge(std::uint64_t work) { machine.charge(id, work); }
    void report(const std::string& problem) { machine.report(id, problem); }
};

/// A notice about one of a graph's nodes.
[[nodiscard]] Notice notice_at(const Program& program, NodeId node, const std::string& problem);

/// What happens as time passes. Each stands beside its operations.
void end_delays(Machine& machine);
void end_animations(Machine& machine);
void sense_triggers(Machine& machine, const Events& events, bool world_is_new);

}  // namespace cairn::gltf::graph
