#pragma once

#include "state/contacts.hpp"

namespace cairn::core {

/// The host's views of what a world carries from step to step.
struct State {
    Counters counters;
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;
    u32 body_capacity;
    u32 collider_capacity;
};

}  // namespace cairn::core
