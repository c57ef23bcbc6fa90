#pragma once

#include <cairn/events.hpp>
#include <cstddef>
#include <utility>

namespace cairn::core::scene::live {

/// The events that callbacks and behaviours have seen, until the application takes them.
class Backlog {
public:
    /// Once some do not fit under the cap, they and all that follow are noted as lost.
    void add(const Events& events, std::size_t cap);
    /// With the world's newer ones.
    Events take(const Events& newer);

private:
    Events events_;
};

}  // namespace cairn::core::scene::live
