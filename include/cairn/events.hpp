#pragma once

#include <cairn/body.hpp>
#include <cairn/joint.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace cairn {

/// For a trigger: enter, stay and exit.
enum class Phase { Begin, Persist, End };

/// Body a has the lower index. Steps count from 1. Any event's handles may have gone stale since.
struct ContactEvent {
    std::uint64_t step = 0;
    Phase phase = Phase::Begin;
    Body body_a{}, body_b{};
    Collider collider_a{}, collider_b{};
    /// These four are zero at an end.
    Vec3 point{};       ///< On either surface, when the step began.
    Vec3 normal{};      ///< From a to b.
    float impulse = 0;  ///< Along the normal, during the step, N·s.
    float speed = 0;    ///< At which they were closing when the step began, m/s.
    friend bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

/// A collider that overlaps a trigger.
struct Overlap {
    Body trigger_body{};
    std::uint32_t trigger_group = 0;
    Body body{};
    Collider trigger{}, collider{};
    friend auto operator<=>(const Overlap&, const Overlap&) = default;
};

/// Triggers sense when a step begins, so a step reports the edits and the motion that came before it.
struct TriggerEvent {
    std::uint64_t step = 0;
    Phase phase = Phase::Begin;
    Overlap overlap{};
    friend bool operator==(const TriggerEvent&, const TriggerEvent&) = default;
};

struct SleepEvent {
    std::uint64_t step = 0;
    Body body{};
    bool awake = false;
    friend bool operator==(const SleepEvent&, const SleepEvent&) = default;
};

struct BreakEvent {
    std::uint64_t step = 0;
    Joint joint{};
    Vec3 force{}, torque{};  ///< As in `JointState`.
    friend bool operator==(const BreakEvent&, const BreakEvent&) = default;
};

/// A breakable body was disabled, and its fragments took its place.
struct FractureEvent {
    std::uint64_t step = 0;
    Body body{};
    Vec3 point{};       ///< Of the hardest blow.
    float impulse = 0;  ///< Of all its contacts, had it stayed whole, N·s.
    friend bool operator==(const FractureEvent&, const FractureEvent&) = default;
};

/// Both ends are included.
struct StepRange {
    std::uint64_t first = 0, last = 0;
    friend bool operator==(const StepRange&, const StepRange&) = default;
};

/// Each list is ordered by step, then by bodies, then by colliders.
struct Events {
    std::vector<ContactEvent> contacts{};  ///< Per pair of colliders.
    /// Per pair of bodies: from their first contact's begin to their last one's end. Each event is that of
    /// one pair of colliders, with the impulse of all.
    std::vector<ContactEvent> body_contacts{};
    /// The phase is `Begin` or, for colliders that already touched, `Persist`.
    std::vector<ContactEvent> impacts{};
    std::vector<TriggerEvent> triggers{};       ///< Per trigger collider and collider.
    std::vector<TriggerEvent> body_triggers{};  ///< Per compound trigger and body.
    std::vector<SleepEvent> sleeps{};
    std::vector<BreakEvent> breaks{};
    std::vector<FractureEvent> fractures{};
    /// The steps whose events did not fit under `MemoryOptions::events`. None of theirs are listed.
    std::optional<StepRange> lost{};
    friend bool operator==(const Events&, const Events&) = default;
};

}  // namespace cairn
