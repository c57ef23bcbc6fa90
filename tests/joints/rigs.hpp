/// What the tests of joints share.
#pragma once

#include <array>

#include "../world/fixture.hpp"

namespace cairn::test {

constexpr std::array<Vec3, 3> axes{x_axis, y_axis, z_axis};
constexpr std::array<Freedom, 3> all_locked{{{locked}, {locked}, {locked}}};

/// A frame that lines up with nothing.
inline const Pose askew{{1, 2, 3}, turn({1, 2, -1}, 0.9f)};
/// Turns a frame so that its X axis points up.
inline const Quat x_up = turn(z_axis, 90 * degree);

/// First `b`, then `a`.
Quat compose(Quat a, Quat b);

/// A body with the same inertia about every axis, which collides with nothing.
BodyDesc lump(float mass, float inertia, Vec3 position = {});
/// 8 kg, with an inertia of 1 about its axis, which is X.
BodyDesc disc();

/// A body, and the joint that holds it to the world.
struct Rig {
    Body body;
    Joint joint;
};

Rig add_rig(World& world, const BodyDesc& desc, const JointType& type, const Pose& anchor = {});
/// Hangs a body 1 m below a point of the world.
Rig hang(World& world, float mass, Vec3 from = {});

/// The freedom of one of the first six coordinates.
Freedom& freedom_of(SixAxisJoint& joint, int coordinate);
/// Locks all of those six but one.
SixAxisJoint only(int coordinate, const Freedom& freedom = {});

Vec3 world_point(const Pose& pose, Vec3 local);
float coordinate(const World& world, Joint joint);
Vec3 momentum(const World& world, std::span<const Body> bodies);
/// About the world's origin.
Vec3 angular_momentum(const World& world, std::span<const Body> bodies);
/// Kinetic, and potential above y = 0.
float energy(const World& world, std::span<const Body> bodies);

/// Runs the world, and returns the mean time between the signal's rises through zero.
float period(World& world, float seconds, const std::function<float()>& signal);

}  // namespace cairn::test
