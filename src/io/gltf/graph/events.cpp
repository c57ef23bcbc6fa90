/// Operations that hear events, send them, and write to the log.
#include "io/gltf/graph/machine.hpp"
#include "io/gltf/graph/node_reader.hpp"

namespace cairn::gltf::graph {
namespace {

constexpr std::size_t most_unread_bytes = std::size_t{16} << 20u;

/// Whether the application's unread output has room for this much more.
bool fits_output(Call& call, std::size_t bytes) {
    call.charge(bytes / 64);
    if (call.state.unread_bytes + bytes > most_unread_bytes) {
        ++call.state.output.lost;
        return false;
    }
    call.state.unread_bytes += bytes;
    return true;
}

CustomEvent& configured_event(NodeReader& reader) {
    const std::uint32_t index = read_index(reader.setting("event"), reader.program().events.size(), "events");
    reader.configuration().number = std::int32_t(index);
    return reader.program().events[index];
}

void configure_receive(NodeReader& reader) {
    CustomEvent& event = configured_event(reader);
    event.listeners.push_back(reader.id());
    const auto& [names, initial] = event.fields;
    for (std::size_t i = 0; i < names.size(); ++i) reader.add_output(names[i], initial[i]);
    reader.add_output("event", Datum::default_of(Type::Ref));
}

void configure_send(NodeReader& reader) {
    const auto& [names, initial] = configured_event(reader).fields;
    for (std::size_t i = 0; i < names.size(); ++i) reader.add_input(names[i], only(initial[i].type));
}

void tell_application(Call& call, const std::string& id) {
    GraphEvent event{id};
    std::size_t bytes = sizeof event + id.size();
    for (std::size_t i = 0; i < call.node.inputs.size(); ++i) {
        const std::string& name = call.node.inputs[i].name;
        event.values[name].assign(call.in(i).values().begin(), call.in(i).values().end());
        bytes += name.size() + sizeof(Datum);
    }
    if (fits_output(call, bytes)) call.state.output.events.push_back(std::move(event));
}

void send_event(Call& call) {
    Posted posted{std::uint32_t(call.configuration().number)};
    for (std::size_t i = 0; i < call.node.inputs.size(); ++i) posted.values.push_back(call.in(i));
    // So that a step cannot fill memory either.
    call.charge(8 * posted.values.size());
    const CustomEvent& event = call.machine.program.events[posted.event];
    if (event.id) tell_application(call, *event.id);
    if (!event.listeners.empty()) call.state.inbox.push_back(std::move(posted));
    call.fire("out");
}

void stop_propagation(Call& call) {
    if (call.number("stopImmediate") != 0) call.machine.stop_raising(call.in("event"));
    call.fire("out");
}

/// Text and the names of parameters, in turn. Empty if its braces do not pair.
std::optional<std::vector<std::string>> split_message(std::string_view message) {
    std::vector<std::string> parts(1);
    while (!message.empty()) {
        std::size_t taken = 1;
        if (message.starts_with("{{") || message.starts_with("}}")) {
            parts.back() += message[taken++];
        } else if (message[0] == '{') {
            const std::size_t end = message.find_first_of("{}", 1);
            if (end == std::string_view::npos || end == 1 || message[end] == '{') return {};
            parts.emplace_back(message.substr(1, end - 1));
            parts.emplace_back();
            taken += end;
        } else if (message[0] == '}') {
            return {};
        } else {
            parts.back() += message[0];
        }
        message.remove_prefix(taken);
    }
    return parts;
}

void configure_log(NodeReader& reader) {
    const Value message = reader.setting("message");
    const auto severity = as_integer(reader.setting("severity"));
    const auto parts = message.is_text() ? split_message(message.text()) : std::nullopt;
    if (!severity || !parts) return reader.use_defaults();
    reader.configuration().number = *severity;
    for (std::size_t i = 0; i < parts->size(); i += 2) {
        reader.configuration().pieces.push_back((*parts)[i]);
        if (i > 0) reader.add_input((*parts)[i - 1], any_type);
    }
}

void write_log(Call& call) {
    GraphMessage message{call.state.now, call.configuration().number};
    const std::vector<std::string>& pieces = call.configuration().pieces;
    for (std::size_t i = 0; i < pieces.size(); ++i)
        message.text += (i > 0 ? to_text(call.in(i - 1)) : "") + pieces[i];
    if (fits_output(call, sizeof message + message.text.size()))
        call.state.output.log.push_back(std::move(message));
    call.fire("out");
}

constexpr Operation event_table[] = {
    {"event/onStart", "-> event:ref", nullptr,
     [](NodeReader& reader) { reader.program().on_start.push_back(reader.id()); }},
    {"event/onTick", "-> timeSinceStart:float timeSinceLastTick:float event:ref", nullptr,
     [](NodeReader& reader) { reader.program().on_tick.push_back(reader.id()); }},
    {"event/receive", "", nullptr, configure_receive},
    {"event/send", "in", send_event, configure_send},
    {"event/stopPropagation", "in stopImmediate:bool event:ref", stop_propagation},
    {"debug/log", "in", write_log, configure_log},
};

}  // namespace

Operations event_operations() { return event_table; }

}  // namespace cairn::gltf::graph
