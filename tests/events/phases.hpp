/// Shorthand for asking for events and reading them.
#pragma once

#include <string>

#include "world/fixture.hpp"

namespace cairn::test {

inline ColliderDesc reporting(ColliderDesc desc, const Reports& reports = {.touch = true}) {
    desc.reports = reports;
    return desc;
}

inline ColliderDesc as_trigger(ColliderDesc desc, std::uint32_t group = 0) {
    desc.trigger = true;
    desc.trigger_group = group;
    return desc;
}

/// Spells events as "BPPE": begin, persist, persist, end.
template <class Event>
std::string phases(const std::vector<Event>& events) {
    std::string letters;
    for (const Event& event : events) letters += "BPE"[int(event.phase)];
    return letters;
}

}  // namespace cairn::test
