/// What a world has ever made use of. The arrays and the stages of the rest are left out.
#pragma once

#include "kernel/base.hpp"

namespace cairn::core::feature {

constexpr u32 restitution = 1u << 0u;
constexpr u32 meshes = 1u << 1u;
constexpr u32 belts = 1u << 2u;
constexpr u32 continuous = 1u << 3u;
constexpr u32 events = 1u << 4u;  ///< Of any kind. The next two imply it.
constexpr u32 contact_events = 1u << 5u;
constexpr u32 triggers = 1u << 6u;
constexpr u32 sleep = 1u << 7u;
constexpr u32 bracing = 1u << 8u;  ///< Its masses have been uneven enough.
constexpr u32 articulations = 1u << 9u;
constexpr u32 vehicles = 1u << 10u;
constexpr u32 wheel_rims = 1u << 11u;  ///< A vehicle has cast cylinders.
constexpr u32 characters = 1u << 12u;
constexpr u32 distance_fields = 1u << 13u;
constexpr u32 breakables = 1u << 14u;  ///< It implies events.
constexpr u32 deformables = 1u << 15u;
constexpr u32 mutual_touches = 1u << 16u;  ///< Deformables could touch each other, or themselves.
constexpr u32 continuum = 1u << 17u;       ///< Particles, wind or heat.
constexpr u32 fibers = 1u << 18u;          ///< It implies that.
constexpr u32 all = (1u << 19u) - 1u;

}  // namespace cairn::core::feature
