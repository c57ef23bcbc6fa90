#include "scene/stage/backlog.hpp"

#include <algorithm>
#include <limits>

namespace cairn::core::scene::live {
namespace {

template <class Visit>
void for_each_list(const Visit& visit) {
    visit(&Events::contacts);
    visit(&Events::body_contacts);
    visit(&Events::impacts);
    visit(&Events::triggers);
    visit(&Events::body_triggers);
    visit(&Events::sleeps);
    visit(&Events::breaks);
}

void widen_to(std::optional<StepRange>& range, StepRange more) {
    range = range ? StepRange{std::min(range->first, more.first), std::max(range->last, more.last)} : more;
}

}  // namespace

void Backlog::add(const Events& events, std::size_t cap) {
    std::size_t count = 0;
    for_each_list([&](auto list) { count += (events_.*list).size() + (events.*list).size(); });
    const bool fits = !events_.lost && count <= cap;
    for_each_list([&](auto list) {
        const auto& added = events.*list;
        if (fits) {
            (events_.*list).insert((events_.*list).end(), added.begin(), added.end());
        } else if (!added.empty()) {
            widen_to(events_.lost, {added.front().step, added.back().step});
        }
    });
    if (events.lost) widen_to(events_.lost, *events.lost);
}

Events Backlog::take(const Events& newer) {
    add(newer, std::numeric_limits<std::size_t>::max());
    return std::exchange(events_, {});
}

}  // namespace cairn::core::scene::live
