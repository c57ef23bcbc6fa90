#include "io/gltf/graph/machine.hpp"

#include <algorithm>
#include <utility>

namespace cairn::gltf::graph {
namespace {

std::uint64_t work_of(const Node& node) {
    return 1 + node.inputs.size() + node.outputs.size() + node.flows.size();
}

std::size_t place_of(const std::vector<Socket>& sockets, std::string_view name) {
    return std::size_t(std::ranges::find(sockets, name, &Socket::name) - sockets.begin());
}

}  // namespace

void Machine::follow(NodeId node, std::string_view flow) {
    charge(node, work_of(program.nodes[node]));
    Call(*this, node).fire(flow);
    while (!pending_.empty()) {
        const Activation next = pending_.back();
        pending_.pop_back();
        ++state.activation;
        run(next);
    }
}

void Machine::run(Activation activation) {
    Call call(*this, activation.node, activation.entry);
    call.charge(work_of(call.node));
    call.node.operation->run(call);
}

void Machine::compute(NodeId node) {
    const auto is_stale = [&](NodeId id) { return state.memories[id].computed != state.activation; };
    if (!is_stale(node)) return;
    // Sources run first. So a node finds its inputs fresh, and its run never comes this far.
    for (wanted_.push_back(node); !wanted_.empty();) {
        const NodeId top = wanted_.back();
        if (!is_stale(top)) {
            wanted_.pop_back();
            continue;
        }
        for (const Socket& input : program.nodes[top].inputs) {
            if (input.source && is_stale(*input.source)) wanted_.push_back(*input.source);
        }
        if (wanted_.back() != top) continue;
        run({top, {}});
        state.memories[top].computed = state.activation;
    }
}

void Machine::raise(const Listeners& listeners, std::span<const Datum> values) {
    const Datum occurrence = Datum::reference(occurrences, double(state.occurrences_made++));
    raising_ = true;
    for (const NodeId listener : listeners) {
        Call call(*this, listener);
        for (std::size_t i = 0; i < values.size(); ++i) call.out(i) = values[i];
        call.out(values.size()) = occurrence;
    }
    for (const NodeId listener : listeners) {
        if (raising_) follow(listener, "out");
    }
}

void Machine::stop_raising(const Datum& event) {
    if (event.collection == occurrences && event[0] + 1 == double(state.occurrences_made)) raising_ = false;
}

void Machine::charge(NodeId node, std::uint64_t work) {
    state.work += work;
    if (state.work > most_work) throw Exhausted{node};
}

void Machine::report(NodeId node, const std::string& problem) {
    if (!std::exchange(state.memories[node].has_reported, true))
        state.output.notices.push_back(notice_at(program, node, problem));
}

/// SplitMix64, by Steele, Lea and Flood.
double Machine::random() {
    std::uint64_t bits = ++state.draws * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30u)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27u)) * 0x94d049bb133111eb;
    return double((bits ^ (bits >> 31u)) >> 11u) * 0x1p-53;
}

const Datum& Call::in(std::size_t place) {
    const Socket& input = node.inputs.at(place);
    if (input.source) machine.compute(*input.source);
    return state.slots[input.slot];
}

const Datum& Call::in(std::string_view name) { return in(place_of(node.inputs, name)); }
Datum& Call::out(std::string_view name) {
    return state.slots[node.outputs.at(place_of(node.outputs, name)).slot];
}

void Call::fire(const Flow& flow) {
    if (flow.entry) machine.pending_.push_back({flow.target, flow.entry});
}

void Call::fire(std::string_view flow) {
    const auto found = std::ranges::find(node.flows, flow, &Flow::name);
    if (found != node.flows.end()) fire(*found);
}

void Call::decline(const std::string& problem) {
    if (std::ranges::count(node.flows, "err", &Flow::name) == 0) report(problem);
    fire("err");
}

Notice notice_at(const Program& program, NodeId node, const std::string& problem) {
    return {NoticeKind::Unsupported,
            program.pointer + "/nodes/" + std::to_string(node) + " (" +
                std::string(program.nodes[node].operation->name) + ")",
            problem};
}

}  // namespace cairn::gltf::graph
