#include "apps/cairn/notes.hpp"

#include <cairn/error.hpp>
#include <nlohmann/json.hpp>

#include "apps/cairn/values.hpp"

namespace cairn::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* key = "cairn run";

[[noreturn]] void refuse(const std::string& reason) {
    throw Error(ErrorCode::InvalidFile, "the snapshot's notes are inconsistent: " + reason);
}

}  // namespace

std::string Notes::body_label(std::size_t place) const {
    return place < body_labels.size() ? body_labels[place] : std::to_string(place);
}

std::string Notes::trigger_label(std::uint32_t group) const {
    const auto found = trigger_labels.find(group);
    return found != trigger_labels.end() ? found->second : std::to_string(group);
}

std::string to_text(const Notes& notes) {
    Json json;
    json[key] = {{"dt", notes.clock.dt},
                 {"since_step", notes.clock.since_step},
                 {"since_time", notes.clock.since_time},
                 {"bodies", notes.body_labels},
                 {"triggers", notes.trigger_labels}};
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Notes parse_notes(const std::string& text) {
    const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!json.contains(key)) return {};
    Notes notes;
    try {
        const Json& run = json[key];
        run.at("dt").get_to(notes.clock.dt);
        run.at("since_step").get_to(notes.clock.since_step);
        run.at("since_time").get_to(notes.clock.since_time);
        run.at("bodies").get_to(notes.body_labels);
        run.at("triggers").get_to(notes.trigger_labels);
    } catch (const Json::exception& error) {
        refuse(error.what());
    }
    if (notes.clock.dt < shortest_dt || notes.clock.dt > longest_dt) refuse("dt is out of range");
    return notes;
}

}  // namespace cairn::cli
