#include "apps/cairn/crossings.hpp"

#include <algorithm>

namespace cairn::cli {

Crossings::Crossings(const std::string& path, Subject& subject, const Notes& notes)
    : file_(path, "step,time,event,trigger,body"), subject_(subject), notes_(notes) {
    for (World& world : subject.worlds()) {
        bodies_.push_back(world.bodies());
        (void)world.take_events();  // Those that a snapshot left unread belong to an earlier run.
    }
}

void Crossings::record(std::uint64_t step) {
    // Triggers sense the poses that the step before left, and the trace has those under its number.
    std::string when = std::to_string(step - 1);
    append_field(when, notes_.clock.time_at(step - 1));

    for (std::size_t w = 0; w < bodies_.size(); ++w) {
        const Events events = subject_.worlds()[w].take_events();
        if (events.lost)
            throw std::runtime_error("step " + std::to_string(step) + " has too many events to list");
        for (const TriggerEvent& event : events.body_triggers) {
            if (event.phase == Phase::Persist) continue;
            file_.write(when + (event.phase == Phase::End ? ",exit," : ",enter,") +
                        text_field(subject_.prefix(w) + notes_.trigger_label(event.overlap.trigger_group)) +
                        ',' + text_field(subject_.prefix(w) + body_label(w, event.overlap.body)));
        }
    }
    file_.flush();
}

std::string Crossings::body_label(std::size_t world, Body body) const {
    const std::vector<Body>& bodies = bodies_[world];
    const auto found = std::ranges::lower_bound(bodies, body);
    if (found == bodies.end() || *found != body) return "removed";
    return notes_.body_label(static_cast<std::size_t>(found - bodies.begin()));
}

}  // namespace cairn::cli
