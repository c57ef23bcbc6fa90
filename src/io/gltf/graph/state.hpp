/// All that changes while a graph runs. It is a value, so a copy is a capture.
#pragma once

#include <cairn/behavior_graph.hpp>
#include <set>
#include <variant>

#include "io/gltf/graph/program.hpp"

namespace cairn::gltf::graph {

/// What a node remembers besides its outputs.
struct Memory {
    std::uint64_t computed = 0;  ///< The last `State::activation` in which it ran on demand.
    double time = 0;
    std::vector<bool> used{};  ///< Of its flows.
    bool has_reported = false;
};

struct Delay {
    NodeId node = 0;
    double due = 0;
};

/// A variable's index, or a property's pointer.
using Target = std::variant<std::uint32_t, std::string>;

/// A value on its way to another.
struct Tween {
    NodeId node = 0;
    double start = 0, duration = 0;
    Datum from{}, to{}, p1{}, p2{};
    bool spherical = false;
};

struct Playing {
    NodeId starter = 0;
    double start = 0, end = 0, speed = 1;
    std::optional<NodeId> stopper{};  ///< If a node ends it early, it is that one's `done` that follows.
};

struct Posted {
    std::uint32_t event = 0;
    std::vector<Datum> values{};
};

/// The nodes of a trigger and of a collider that is in it.
using Visit = std::pair<NodeIndex, NodeIndex>;

struct State {
    bool started = false, halted = false;
    double now = 0;
    std::uint64_t activation = 1;  ///< Counts flows. A value that is computed on demand holds for one.
    std::uint64_t work = 0;        ///< In this step.
    std::uint64_t draws = 0;       ///< Of random numbers.

    std::vector<Datum> variables{}, slots{};
    std::vector<Memory> memories{};
    std::map<std::string, Datum> properties{};  ///< Those that were set, and that the scene does not hold.

    std::uint64_t delays_made = 0, occurrences_made = 0;
    std::map<std::uint64_t, Delay> delays{};
    std::map<Target, Tween> tweens{};
    std::map<std::uint32_t, Playing> playing{};  ///< By animation.
    std::vector<Posted> inbox{};
    std::set<Visit> visits{};

    GraphOutput output{};
    std::size_t unread_bytes = 0;
};

}  // namespace cairn::gltf::graph
