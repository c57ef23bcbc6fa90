/// What the tests of soft bodies, cloth and rope share.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "world/fixture.hpp"

namespace cairn::test {

using Vertices = std::vector<std::uint32_t>;

Vertices vertices_where(const DeformableMesh& mesh, const std::function<bool(Vec3)>& chosen);
Vec3 mean_position(const DeformableState& state, const Vertices& vertices);
float lowest(const DeformableState& state);
float top_speed(const DeformableState& state);
/// Of a solid, with tetrahedra that are inside out counting against it.
float volume_of(const DeformableMesh& mesh, std::span<const Vec3> positions);
/// About the origin.
Vec3 angular_momentum(const DeformableMesh& mesh, const DeformableState& state);

/// Brakes the body at this rate, by forces that vanish at rest. Its own damping would take a part of its
/// weight.
void run_braked(World& world, Body body, float rate, float seconds, Vec3 force = {}, Vec3 torque = {});

/// Without air or damping.
DeformableDesc in_vacuum(DeformableDesc desc);

}  // namespace cairn::test
