#include "apps/cairn/crossings.hpp"

namespace cairn::cli {

Crossings::Crossings(const std::string& path, const Input& input, std::span<const Body> bodies)
    : file_(path, "step,time,event,trigger,body") {
    for (std::size_t i = 0; i < bodies.size(); ++i) bodies_[bodies[i]] = text_field(input.label(i));
    for (const auto& [group, label] : input.trigger_labels) triggers_[group] = text_field(label);
}

void Crossings::record(World& world, double dt) {
    const Events events = world.take_events();
    if (events.lost)
        throw std::runtime_error("step " + std::to_string(events.lost->first) +
                                 " has too many events to list");
    for (const TriggerEvent& event : events.body_triggers) {
        // Triggers sense the poses that the step before left, and the trace has those under its number.
        const std::uint64_t step = event.step - 1;
        std::string row = std::to_string(step);
        append_field(row, static_cast<double>(step) * dt);
        file_.write(row + (event.phase == Phase::End ? ",exit," : ",enter,") +
                    triggers_.at(event.overlap.trigger_group) + ',' + bodies_.at(event.overlap.body));
    }
    file_.flush();
}

}  // namespace cairn::cli
