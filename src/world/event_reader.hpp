#pragma once

#include <cairn/events.hpp>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "state/events.hpp"

namespace cairn::core {

class Simulation;

struct LoggedEvent {
    std::uint64_t step;
    EventRecord record;
};

struct EventBatch {
    std::vector<LoggedEvent> events;
    std::optional<StepRange> lost;
};

/// Puts a batch in the one order that does not depend on timing, without the events of its lost steps.
/// `EventReader` makes the same of it.
void make_canonical(EventBatch& batch);

/// Sorts the device's log into the public lists, and works out the events of pairs of bodies.
class EventReader {
public:
    /// `batch` has just been taken from the device's log.
    Events take(Simulation& simulation, EventBatch batch);
    void shift_origin(const Vec3& origin, std::uint64_t after_step) {
        shifts_.push_back({origin, after_step});
    }
    /// For a body that edits before this step have taken out of play. Whether it woke first would depend on
    /// whether a read came between them.
    void ignore_waking(u32 body, std::uint64_t step) { ignored_wakings_.insert({step, body}); }
    void drop_ignored_wakings(EventBatch& batch) const;
    /// Whether it has taken some from the device ahead of their step.
    [[nodiscard]] bool holds_events() const { return !early_.events.empty() || early_.lost; }

private:
    friend struct StoredContents;
    /// The kind, the trigger's group, and both bodies with their generations.
    using BodyPair = std::tuple<EventKind, u32, u32, u32, u32, u32>;
    static BodyPair body_pair_of(const EventRecord& record);

    struct Shift {
        Vec3 origin;
        std::uint64_t after_step;
    };
    /// Brings the points of events into the present frame.
    void follow_shifts(std::span<LoggedEvent> events);

    /// From all that one pair of bodies did in one step.
    void sum_up(std::span<const LoggedEvent> run, std::vector<LoggedEvent>& summaries);

    std::set<std::pair<std::uint64_t, u32>> ignored_wakings_;
    std::vector<Shift> shifts_;         ///< Since the last read.
    EventBatch early_;                  ///< What belongs to the step that has yet to run.
    std::map<BodyPair, u32> touching_;  ///< How many pairs of their colliders do.
};

std::vector<Overlap> read_overlaps(Simulation& simulation);

}  // namespace cairn::core
