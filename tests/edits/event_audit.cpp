#include "event_audit.hpp"

#include <algorithm>
#include <sstream>

namespace cairn::test {
namespace {

template <class... Fields>
std::string line(const Fields&... fields) {
    std::ostringstream out;
    out.precision(9);
    ((out << fields << ' '), ...);
    return out.str();
}

std::string name(const auto& handle) {
    return std::to_string(handle.index) + '.' + std::to_string(handle.generation);
}

/// Whether the phase may follow what came before: a begin, any number of persists, and an end.
template <class Key>
bool advance(std::set<Key>& open, const Key& key, Phase phase) {
    if (phase == Phase::Begin) return open.insert(key).second;
    return phase == Phase::End ? open.erase(key) == 1 : open.contains(key);
}

}  // namespace

void EventAudit::transcribe(const char* list, const ContactEvent& event) {
    transcript_[list].push_back(line(event.step, int(event.phase), name(event.body_a), name(event.body_b),
                                     name(event.collider_a), name(event.collider_b), event.point,
                                     event.normal, event.impulse, event.speed));
    EXPECT_LE(event.body_a.index, event.body_b.index);
    EXPECT_GE(event.impulse, 0);
}

void EventAudit::transcribe(const char* list, const TriggerEvent& event) {
    const Overlap& overlap = event.overlap;
    transcript_[list].push_back(line(event.step, int(event.phase), name(overlap.trigger_body),
                                     name(overlap.body), name(overlap.trigger), name(overlap.collider),
                                     overlap.trigger_group));
}

void EventAudit::record(const Events& events) {
    EXPECT_FALSE(events.lost);
    for (const ContactEvent& event : events.contacts) {
        transcribe("contacts", event);
        const Touch touch{{event.body_a, event.body_b}, {event.collider_a, event.collider_b}};
        EXPECT_TRUE(advance(touches_, touch, event.phase)) << transcript_["contacts"].back();
    }
    for (const ContactEvent& event : events.body_contacts) {
        transcribe("body contacts", event);
        EXPECT_TRUE(advance(body_touches_, {event.body_a, event.body_b}, event.phase))
            << transcript_["body contacts"].back();
    }
    for (const TriggerEvent& event : events.triggers) {
        transcribe("triggers", event);
        EXPECT_TRUE(advance(overlaps_, event.overlap, event.phase)) << transcript_["triggers"].back();
    }
    for (const TriggerEvent& event : events.body_triggers) {
        transcribe("body triggers", event);
        const Visit visit{{event.overlap.trigger_body, event.overlap.body}, event.overlap.trigger_group};
        EXPECT_TRUE(advance(visits_, visit, event.phase)) << transcript_["body triggers"].back();
    }
    for (const ContactEvent& event : events.impacts) transcribe("impacts", event);
    for (const SleepEvent& event : events.sleeps)
        transcript_["sleeps"].push_back(line(event.step, name(event.body), event.awake));
    for (const BreakEvent& event : events.breaks)
        transcript_["breaks"].push_back(line(event.step, name(event.joint), event.force, event.torque));
}

void EventAudit::expect_to_match(const World& world) const {
    EXPECT_TRUE(std::ranges::equal(world.overlaps(), overlaps_));
    std::set<Visit> visits;
    for (const Overlap& overlap : overlaps_) {
        EXPECT_TRUE(world.contains(overlap.trigger) && world.contains(overlap.collider));
        visits.insert({{overlap.trigger_body, overlap.body}, overlap.trigger_group});
    }
    EXPECT_TRUE(visits == visits_);

    std::set<std::pair<Collider, Collider>> near;
    for (const Contact& contact : world.contacts())
        near.insert(std::minmax(contact.collider_a, contact.collider_b));
    std::set<Bodies> body_touches;
    for (const auto& [bodies, colliders] : touches_) {
        EXPECT_TRUE(near.contains(std::minmax(colliders.first, colliders.second)))
            << "no end for colliders " << name(colliders.first) << " and " << name(colliders.second);
        body_touches.insert(bodies);
    }
    EXPECT_TRUE(body_touches == body_touches_);
}

}  // namespace cairn::test
