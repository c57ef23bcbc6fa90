#include "apps/cairn/crossings.hpp"

#include <algorithm>

namespace cairn::cli {
namespace {

std::string label_among(const std::vector<Body>& bodies, Body body, const Notes& notes) {
    const auto found = std::ranges::lower_bound(bodies, body);
    if (found == bodies.end() || *found != body) return "removed";
    return notes.body_label(static_cast<std::size_t>(found - bodies.begin()));
}

}  // namespace

Crossings::Crossings(const std::string& path, Subject& subject)
    : file_(path, "step,time,event,trigger,body"), subject_(subject) {
    for (std::size_t w = 0; w < subject.worlds().size(); ++w) {
        bodies_.push_back(subject.worlds()[w].bodies());
        (void)subject.take_events(w);  // Those that a snapshot left unread belong to an earlier run.
    }
}

void Crossings::record(std::uint64_t step) {
    const Notes& notes = subject_.notes();
    // Triggers sense the poses that the step before left, and the trace has those under its number.
    std::string when = std::to_string(step - 1);
    append_field(when, notes.clock.time_at(step - 1));

    for (std::size_t w = 0; w < bodies_.size(); ++w) {
        if (subject_.is_scripted()) bodies_[w] = subject_.worlds()[w].bodies();
        const Events events = subject_.take_events(w);
        if (events.lost)
            throw std::runtime_error("step " + std::to_string(step) + " has too many events to list");
        for (const TriggerEvent& event : events.body_triggers) {
            if (event.phase == Phase::Persist) continue;
            file_.write(when + (event.phase == Phase::End ? ",exit," : ",enter,") +
                        text_field(subject_.prefix(w) + notes.trigger_label(event.overlap.trigger_group)) +
                        ',' +
                        text_field(subject_.prefix(w) + label_among(bodies_[w], event.overlap.body, notes)));
        }
    }
    file_.flush();
}

}  // namespace cairn::cli
