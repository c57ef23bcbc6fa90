/// The constants that shape results. Lengths are in metres, before the world's length scale multiplies them.
#pragma once

#include "geometry/manifold.hpp"

namespace cairn::core {

/// Shapes this close get a contact, so that the solver can stop them before they overlap.
constexpr float speculative_distance = 0.02f;

/// A fat box is padded by the smaller of these: a length, and a share of the shape's reach.
constexpr float fat_padding = 0.05f;
constexpr float fat_padding_share = 0.125f;

/// A manifold is used again until its shapes have slid or turned by the smaller of these: a share of the
/// speculative distance, so that no missing point can come to touch, and a share of the thinner shape's
/// inner radius, so that its normal stays true. The idea is Box3D's contact recycling.
constexpr float manifold_tolerance_share = 0.25f;
constexpr float manifold_tolerance_of_radius = 0.02f;

/// A body is swept if it moves by more than the first share of its thickness in a step, and stopped if it
/// would sink by more than the second. It is then left this share of the speculative distance clear.
constexpr float fast_share = 0.5f;
constexpr float allowed_depth_share = 0.25f;
constexpr float standoff_share = 0.1f;

/// Shapes that would overlap by no more than this share of the speculative distance pass each other.
constexpr float graze_share = 0.05f;

/// The solver slows a point that would touch up to a substep after the step's end: at most so many steps on.
constexpr float contact_foresight = 2.0f;

/// For events, shapes touch once they bear a force or come this near, and part once they are this far apart.
/// Both are shares of the speculative distance.
constexpr float touch_share = 0.05f;
constexpr float parting_share = 0.25f;

/// Odometer ticks in one speculative distance.
constexpr float ticks_per_margin = 128.0f;

constexpr float default_sleep_speed = 0.05f;  ///< m/s
constexpr float time_to_sleep = 0.5f;         ///< s

/// Islands are searched for sleep on every eighth step, which delays sleep by no more than that.
constexpr u32 steps_between_sleep_checks = 8;

/// The stiffest contact and joint, in cycles per substep, that stay stable in a stack or a chain.
constexpr float max_contact_cycles_per_substep = 0.125f;
constexpr float max_joint_cycles_per_substep = 0.25f;

/// The stiffest joint pulls no harder for a greater error than these. The angle is in radians.
constexpr float safe_joint_gap = 0.05f;
constexpr float safe_joint_angle = 0.3f;

/// A manifold whose points a sweep changes by more than this, in m/s, is swept again, up to so many times in
/// all.
constexpr float impact_speed = 0.1f;
constexpr u32 max_impact_rounds = 5;

/// The most that the joints of one body may take of its speed in a sweep: see dynamics/hubs.hpp.
constexpr float max_hub_turnover = 2.5f;
constexpr float least_hub_firmness = 0.35f;

/// A lopsided constraint is braced if it would give by more than this share of the speculative distance. It
/// then takes at least so many substeps.
constexpr float allowed_sag_share = 0.1f;
constexpr u32 braced_substeps = 16;
/// A joint may give by only this share of that, since the gaps of a chain add up.
constexpr float joint_sag_share = 0.25f;
/// Its stiffness grows, and fades, over so many steps. One less than a power of two.
constexpr u32 firmest_brace = 15;

/// What is left of a burden after each constraint. In a pile it spreads out, and it must fade even in a
/// chain, or two bodies could keep one up between them.
constexpr float burden_through_contact = 0.75f;
constexpr float burden_through_joint = 0.99f;

/// A drive of an articulation is solved implicitly up to this many times the inertia that it moves. Beyond,
/// rounding would hide that inertia from its row.
constexpr float max_implicit_drive = 1000.0f;
/// The most by which undoing an overlap turns a link in one substep, in radians.
constexpr float max_push_turn = 0.05f;
/// The most by which a substep multiplies an articulation's energy, to give back what integration lost.
constexpr float max_energy_return = 1.1f;

/// A wheel ignores ground whose normal has less than this cosine to its strut.
constexpr float least_wheel_lean = 0.3f;
/// How often a substep solves each wheel.
constexpr u32 vehicle_sweeps = 2;
/// A wheel beyond its bump stop comes back by this share of the depth in a second.
constexpr float bump_stop_rate = 10.0f;
/// Slip is measured against at least this speed, so a tyre on a slope creeps at about a fiftieth of it. In
/// m/s.
constexpr float least_rolling_speed = 1e-4f;
/// A wheel that comes onto another body starts with no more load than gives that this speed in a step. In
/// m/s.
constexpr float wheel_onset_speed = 6.0f;
/// A gearbox does not turn the drive against wheels that roll faster than this. In rad/s.
constexpr float reversing_spin = 3.0f;

/// How many surfaces each leg of a character's move may meet.
constexpr u32 max_character_bounces = 4;
/// A character does not look for a ledge under a normal with less rise than this.
constexpr float least_foothold = 0.1f;
/// A character weighs on a body with no more than so many times that body's mass.
constexpr float max_weight_ratio = 10.0f;

/// By default, a body breaks under the impulse that would change its speed by this. In m/s.
constexpr float default_breaking_speed = 5.0f;

/// Only keeps the arithmetic finite: no body has to spin slower than this to stay accurate. In rad/s.
constexpr float max_spin = 1e5f;

/// Constraints of one colour share no dynamic body. Those left over take `split_color`, and share masses.
constexpr u32 color_count = 24;
constexpr u32 split_color = color_count;

/// For the solver, a braced constraint has its colour plus the first of these.
constexpr u32 first_braced_color = split_color + 1;
constexpr u32 end_braced_color = first_braced_color + color_count;

/// The solver's constraints are sorted by colour, and then by class. A braced colour is one bucket.
constexpr u32 class_count = max_manifold_points;
constexpr u32 first_braced_bucket = first_braced_color * class_count;
constexpr u32 bucket_count = first_braced_bucket + color_count;

}  // namespace cairn::core
