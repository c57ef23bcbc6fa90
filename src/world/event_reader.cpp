#include "world/event_reader.hpp"

#include <algorithm>
#include <utility>

#include "world/checks.hpp"
#include "world/inspection.hpp"
#include "world/simulation.hpp"

namespace cairn::core {
namespace {

bool is_contact(const EventRecord& record) {
    return record.kind == EventKind::Contact || record.kind == EventKind::Impact;
}

/// Puts the body with the lower id first in a contact.
EventRecord in_order(EventRecord record) {
    if (is_contact(record) && record.a.body > record.b.body) {
        std::swap(record.a, record.b);
        record.normal = splat(0.0f) - record.normal;
    }
    return record;
}

auto bodies_key(const LoggedEvent& event) {
    const EventRecord& r = event.record;
    return std::tuple(event.step, r.kind, r.a.body, r.trigger_group, r.b.body);
}

auto sort_key(const LoggedEvent& event) {
    return std::tuple(bodies_key(event), event.record.a.part, event.record.b.part);
}

/// A sweep only approximates where a tumbling body started. So it can report a crossing, a begin and an end,
/// for a pair whose own event then shows that it already overlapped.
std::vector<LoggedEvent> without_false_crossings(const std::vector<LoggedEvent>& sorted) {
    std::vector<LoggedEvent> events;
    for (const LoggedEvent& event : sorted) {
        if (event.record.kind == EventKind::Trigger && event.record.phase != EventPhase::Begin &&
            events.size() >= 2) {
            const auto crossing = events.end() - 2;
            if (sort_key(*crossing) == sort_key(event) && crossing->record.phase == EventPhase::Begin)
                events.erase(crossing, events.end());
        }
        events.push_back(event);
    }
    return events;
}

/// A pair that an edit made void, and that was found touching again in the same step, never parted.
std::vector<LoggedEvent> without_false_ends(const std::vector<LoggedEvent>& sorted) {
    std::vector<LoggedEvent> events;
    for (LoggedEvent event : sorted) {
        if (!events.empty() && events.back().record.phase == EventPhase::Retire &&
            sort_key(events.back()) == sort_key(event)) {
            events.pop_back();
            if (!has(event.record.reports, collider_report::persist)) continue;
            event.record.phase = EventPhase::Persist;
        }
        events.push_back(event);
    }
    for (LoggedEvent& event : events) event.record.phase = std::min(event.record.phase, EventPhase::End);
    return events;
}

Body body_of(const Party& party, std::uint64_t world) { return {party.body, party.body_generation, world}; }

cairn::Collider collider_of(const Party& party, std::uint64_t world) {
    return {party.part, party.part_generation, world};
}

Overlap overlap_of(const EventRecord& r, std::uint64_t world) {
    return {body_of(r.a, world), r.trigger_group, body_of(r.b, world), collider_of(r.a, world),
            collider_of(r.b, world)};
}

ContactEvent contact_event(const LoggedEvent& event, std::uint64_t world) {
    const EventRecord& r = event.record;
    return {event.step,
            Phase(r.phase),
            body_of(r.a, world),
            body_of(r.b, world),
            collider_of(r.a, world),
            collider_of(r.b, world),
            to_public(r.point),
            to_public(r.normal),
            r.impulse,
            r.speed};
}

bool is_in(const std::optional<StepRange>& range, std::uint64_t step) {
    return range && step >= range->first && step <= range->last;
}

void publish(const LoggedEvent& event, bool per_body, std::uint64_t world, Events& events) {
    const EventRecord& r = event.record;
    if (is_in(events.lost, event.step)) return;
    switch (r.kind) {
        case EventKind::Contact:
            (per_body ? events.body_contacts : events.contacts).push_back(contact_event(event, world));
            break;
        case EventKind::Impact:
            events.impacts.push_back(contact_event(event, world));
            break;
        case EventKind::Trigger:
            (per_body ? events.body_triggers : events.triggers)
                .push_back({event.step, Phase(r.phase), overlap_of(r, world)});
            break;
        case EventKind::Sleep:
            events.sleeps.push_back({event.step, body_of(r.a, world), r.phase == EventPhase::End});
            break;
        case EventKind::Break:
            events.breaks.push_back({event.step,
                                     {r.a.part, r.a.part_generation, world},
                                     to_public(r.point),
                                     to_public(r.normal)});
            break;
        case EventKind::Fracture:
            events.fractures.push_back({event.step, body_of(r.a, world), to_public(r.point), r.impulse});
            break;
    }
}

/// Takes from a batch what belongs to later steps than `last_step`.
EventBatch split_off(EventBatch& batch, std::uint64_t last_step) {
    EventBatch later;
    const auto is_later = [&](const LoggedEvent& event) { return event.step > last_step; };
    std::ranges::copy_if(batch.events, std::back_inserter(later.events), is_later);
    std::erase_if(batch.events, is_later);
    if (batch.lost && batch.lost->last > last_step) {
        later.lost = {last_step + 1, std::exchange(batch.lost->last, last_step)};
        if (batch.lost->first > last_step) batch.lost.reset();
    }
    return later;
}

void sort(std::vector<LoggedEvent>& events) {
    // Events with equal keys come from different kernels or from one thread, so the log has them in order.
    for (LoggedEvent& event : events) event.record = in_order(event.record);
    std::ranges::stable_sort(events, {}, sort_key);
}

}  // namespace

void make_canonical(EventBatch& batch) {
    std::erase_if(batch.events, [&](const LoggedEvent& event) { return is_in(batch.lost, event.step); });
    sort(batch.events);
}

void EventReader::drop_ignored_wakings(EventBatch& batch) const {
    std::erase_if(batch.events, [&](const LoggedEvent& event) {
        return event.record.kind == EventKind::Sleep && event.record.phase == EventPhase::End &&
               ignored_wakings_.contains({event.step, event.record.a.body});
    });
}

Events EventReader::take(Simulation& simulation, EventBatch batch) {
    const std::uint64_t steps = simulation.steps();
    const bool overflowed = batch.lost.has_value();
    batch.events.insert(batch.events.begin(), early_.events.begin(), early_.events.end());
    if (early_.lost) batch.lost = {early_.lost->first, batch.lost.value_or(*early_.lost).last};
    drop_ignored_wakings(batch);
    early_ = split_off(batch, steps);

    follow_shifts(batch.events);
    ignored_wakings_.erase(ignored_wakings_.begin(), ignored_wakings_.lower_bound({steps + 1, 0}));

    sort(batch.events);
    const std::vector<LoggedEvent> sorted = without_false_ends(without_false_crossings(batch.events));

    std::vector<LoggedEvent> summaries;
    for (auto first = sorted.begin(); first != sorted.end();) {
        const auto end = std::find_if(first, sorted.end(), [&](const LoggedEvent& event) {
            return bodies_key(event) != bodies_key(*first);
        });
        const EventKind kind = first->record.kind;
        if (kind == EventKind::Contact || kind == EventKind::Trigger) sum_up({first, end}, summaries);
        first = end;
    }
    if (overflowed) {
        touching_.clear();
        for (const EventRecord& pair : read_touching_pairs(simulation))
            ++touching_[body_pair_of(in_order(pair))];
    }

    Events events = {.lost = batch.lost};
    for (const LoggedEvent& event : sorted) publish(event, false, simulation.registry().serial(), events);
    for (const LoggedEvent& event : summaries) publish(event, true, simulation.registry().serial(), events);
    return events;
}

void EventReader::follow_shifts(std::span<LoggedEvent> events) {
    for (const Shift& shift : std::exchange(shifts_, {})) {
        for (auto& [step, record] : events) {
            const bool has_point =
                (is_contact(record) && record.phase < EventPhase::End) || record.kind == EventKind::Fracture;
            if (has_point && step <= shift.after_step) record.point -= shift.origin;
        }
    }
}

EventReader::BodyPair EventReader::body_pair_of(const EventRecord& r) {
    return {r.kind, r.trigger_group, r.a.body, r.a.body_generation, r.b.body, r.b.body_generation};
}

void EventReader::sum_up(std::span<const LoggedEvent> run, std::vector<LoggedEvent>& summaries) {
    const auto count = [&](EventPhase phase) {
        return u32(std::ranges::count(run, phase, [](const LoggedEvent& e) { return e.record.phase; }));
    };
    float impulse = 0;
    for (const LoggedEvent& event : run) impulse += event.record.impulse;
    const auto summarize = [&](EventPhase phase) {
        const auto like = std::ranges::find(run, phase, [](const LoggedEvent& e) { return e.record.phase; });
        if (like == run.end()) return;
        summaries.push_back(*like);
        if (phase != EventPhase::End) summaries.back().record.impulse = impulse;
    };

    const auto entry = touching_.try_emplace(body_pair_of(run.front().record), 0).first;
    const u32 before = entry->second;
    const u32 most = before + count(EventPhase::Begin);
    entry->second = most - min(most, count(EventPhase::End));
    summarize(before == 0 ? EventPhase::Begin : EventPhase::Persist);
    if (entry->second != 0) return;
    summarize(EventPhase::End);
    touching_.erase(entry);
}

std::vector<Overlap> read_overlaps(Simulation& simulation) {
    std::vector<Overlap> overlaps;
    for (const EventRecord& pair : read_touching_pairs(simulation)) {
        if (pair.kind == EventKind::Trigger)
            overlaps.push_back(overlap_of(pair, simulation.registry().serial()));
    }
    std::ranges::sort(overlaps);
    return overlaps;
}

}  // namespace cairn::core
