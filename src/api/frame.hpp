#pragma once

#include <cairn/world.hpp>
#include <span>
#include <vector>

namespace cairn::core {

/// What `states` and `take_events` return, from one trip to the device. In a browser a trip takes
/// milliseconds.
struct FrameReading {
    std::vector<BodyState> bodies{};
    std::vector<JointState> joints{};
    Events events{};
};

FrameReading read_frame(World& world, std::span<const Body> bodies, std::span<const cairn::Joint> joints);

}  // namespace cairn::core
