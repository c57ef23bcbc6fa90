/// Operations that choose, repeat and delay flows.
#include <algorithm>
#include <cmath>

#include "io/gltf/graph/machine.hpp"
#include "io/gltf/graph/node_reader.hpp"

namespace cairn::gltf::graph {
namespace {

void run_sequence(Call& call) {
    std::for_each(call.node.flows.rbegin(), call.node.flows.rend(),
                  [&](const Flow& flow) { call.fire(flow); });
}

void run_branch(Call& call) { call.fire(call.number("condition") != 0 ? "true" : "false"); }

void run_switch(Call& call) {
    const auto selection = std::int32_t(call.number("selection"));
    const bool is_case = std::ranges::binary_search(call.configuration().numbers, selection);
    call.fire(is_case ? std::to_string(selection) : "default");
}

void loop_while(Call& call, bool goes_on) {
    if (goes_on) call.come_back();
    call.fire(goes_on ? "loopBody" : "completed");
}

void read_initial_index(NodeReader& reader) {
    const auto index = as_integer(reader.setting("initialIndex"));
    if (!index) return reader.use_defaults();
    reader.initial(reader.node().outputs[0])[0] = *index;
}

void run_for(Call& call) {
    double& index = call.out()[0];
    index = call.entry ? call.number("startIndex") : index + 1;
    loop_while(call, index < call.number("endIndex"));
}

void run_n_times(Call& call) {
    double& count = call.out()[0];
    if (call.entered("reset")) {
        count = 0;
    } else if (count < call.number("n")) {
        ++count;
        call.fire("out");
    }
}

void read_gate(NodeReader& reader) {
    reader.initial(reader.node().outputs[0])[0] = -1;
    const Value random = reader.setting("isRandom"), loop = reader.setting("isLoop");
    if (!random.is_boolean() || !loop.is_boolean()) return reader.use_defaults();
    reader.configuration().random = random.boolean(false);
    reader.configuration().loop = loop.boolean(false);
}

void run_gate(Call& call) {
    std::vector<bool>& used = call.memory().used;
    const bool all_used = std::count(used.begin(), used.end(), false) == 0;
    if (call.entered("reset") || (all_used && call.configuration().loop)) used.clear();
    if (call.entered("reset")) {
        call.out()[0] = -1;
        return;
    }
    used.resize(call.node.flows.size());
    std::vector<std::size_t> unused;
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (!used[i]) unused.push_back(i);
    }
    if (unused.empty()) return;
    const double share = call.configuration().random ? call.machine.random() : 0;
    const std::size_t chosen = unused[std::size_t(share * double(unused.size()))];
    used[chosen] = true;
    call.out()[0] = double(chosen);
    call.fire(call.node.flows[chosen]);
}

void add_awaited_flows(NodeReader& reader) {
    const std::int32_t count = as_integer(reader.setting("inputFlows")).value_or(-1);
    if (count < 0 || count > 64) return reader.use_defaults();
    for (std::int32_t i = 0; i < count; ++i) reader.node().entries.push_back(std::to_string(i));
    reader.initial(reader.node().outputs[0])[0] = count;
}

/// Its first entry is `reset`, which counts as used.
void wait_for_all(Call& call) {
    std::vector<bool>& used = call.memory().used;
    if (call.entered("reset")) used.clear();
    used.resize(call.node.entries.size());
    used[0] = true;
    used[*call.entry] = true;
    call.out()[0] = double(std::count(used.begin(), used.end(), false));
    if (!call.entered("reset")) call.fire(call.out()[0] == 0 ? "completed" : "out");
}

void throttle(Call& call) {
    double& remaining = call.out()[0];
    if (call.entered("reset")) {
        call.out() = Datum::default_of(Type::Float);
        return;
    }
    const double duration = call.number("duration");
    if (!is_duration(duration)) return call.decline("its duration is " + to_text(call.in("duration")));
    const double wait = call.memory().time + duration - call.state.now;
    remaining = std::isnan(remaining) || wait <= time_slack ? 0 : wait;
    if (remaining > 0) return;
    call.memory().time = call.state.now;
    call.fire("out");
}

void set_delay(Call& call) {
    State& state = call.state;
    if (call.entered("cancel")) {
        call.charge(state.delays.size());
        std::erase_if(state.delays, [&](const auto& delay) { return delay.second.node == call.id; });
        call.out() = Datum::default_of(Type::Ref);
        return;
    }
    const double duration = call.number("duration");
    if (!is_duration(duration)) return call.decline("its duration is " + to_text(call.in("duration")));
    if (state.delays.size() == most_delays)
        return call.decline("no more than " + std::to_string(most_delays) + " delays can wait at once");
    call.out() = Datum::reference(delays, double(state.delays_made));
    state.delays[state.delays_made++] = {call.id, state.now + duration};
    call.fire("out");
}

void cancel_delay(Call& call) {
    const Program& program = call.machine.program;
    if (const auto delay = program.place_in(program.collections[delays], call.in("delay")))
        call.state.delays.erase(*delay);
    call.fire("out");
}

constexpr Operation flow_table[] = {
    {"flow/sequence", "in", run_sequence},
    {"flow/branch", "in condition:bool", run_branch},
    {"flow/switch", "in selection:int", run_switch, [](NodeReader& reader) { reader.read_cases(); }},
    {"flow/while", "in condition:bool", [](Call& call) { loop_while(call, call.number("condition") != 0); }},
    {"flow/for", "in startIndex:int endIndex:int -> index:int", run_for, read_initial_index},
    {"flow/doN", "in reset n:int -> currentCount:int", run_n_times},
    {"flow/multiGate", "in reset -> lastIndex:int", run_gate, read_gate},
    {"flow/waitAll", "reset -> remainingInputs:int", wait_for_all, add_awaited_flows},
    {"flow/throttle", "in reset duration:float -> lastRemainingTime:float", throttle},
    {"flow/setDelay", "in cancel duration:float -> lastDelay:ref", set_delay},
    {"flow/cancelDelay", "in delay:ref", cancel_delay},
};

}  // namespace

Operations flow_operations() { return flow_table; }

void end_delays(Machine& machine) {
    State& state = machine.state;
    std::vector<std::pair<double, std::uint64_t>> due;
    for (const auto& [serial, delay] : state.delays) {
        if (delay.due <= state.now + time_slack) due.emplace_back(delay.due, serial);
    }
    std::sort(due.begin(), due.end());
    for (const auto& [time, serial] : due) {
        // An earlier one may have cancelled it.
        if (const auto delay = state.delays.extract(serial)) machine.follow(delay.mapped().node, "done");
    }
}

}  // namespace cairn::gltf::graph
