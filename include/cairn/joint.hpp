#pragma once

#include <array>
#include <cairn/body.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <optional>
#include <variant>

namespace cairn {

/// A range for one coordinate, in metres or radians. Equal ends lock it.
struct Limit {
    float low = -infinity;
    float high = infinity;
    float stiffness = infinity;  ///< Beyond the range, in N/m or N·m/rad. Infinite makes the limit hard.
    float damping = 0;           ///< Beyond the range of a soft limit.
};

inline constexpr Limit locked{.low = 0, .high = 0};

/// Applies stiffness × (position - q) + damping × (velocity - q') + effort to a coordinate q, up to
/// `max_force`.
struct Drive {
    float stiffness = 0;
    float damping = 0;  ///< `infinity` makes a motor that holds its velocity as far as `max_force` allows.
    float position = 0;
    float velocity = 0;
    float effort = 0;
    float max_force = infinity;
    /// Damps the coordinate by max_force / rated_speed, so that at full force it settles at this speed.
    float rated_speed = infinity;
    /// Multiplies stiffness and damping by the mass or inertia that the coordinate moves.
    bool per_mass = false;
};

/// What a joint measures of frame b, in frame a.
enum class Coordinate {
    X,
    Y,
    Z,
    AroundX,
    AroundY,
    AroundZ,
    Distance,  ///< Between the frames' origins.
    Cone,      ///< The angle between the frames' twist axes.
};

inline constexpr std::size_t coordinate_count = 8;

struct Freedom {
    Limit limit{};
    Drive drive{};
};

/// The joint that all others are made of. Whatever is not limited is free.
struct SixAxisJoint {
    std::array<Freedom, 3> linear{};
    /// The rotation is a twist, which counts whole turns, and then a swing of less than half a turn.
    std::array<Freedom, 3> angular{};
    Freedom distance{};
    Axes distance_axes{true, true, true};  ///< Leaving one out measures the distance from that axis.
    Freedom cone{};
    bool cone_includes_twist = false;  ///< Makes `cone` the whole angle of the rotation.
    /// One of the three `Around` coordinates. By default the first whose limit is widest.
    std::optional<Coordinate> twist{};
};

struct FixedJoint {};

/// Turns about X, which is its main coordinate.
struct HingeJoint {
    Limit limit{};
    Drive drive{};
};

/// Slides along X, which is its main coordinate.
struct SliderJoint {
    Limit limit{};
    Drive drive{};
};

/// Its main coordinate is the twist about X.
struct BallJoint {
    float cone = infinity;  ///< How far the two X axes may part, in radians.
    Limit twist{};
};

/// This and the next two have `Distance` for their main coordinate.
struct DistanceJoint {
    Limit limit{.low = 1, .high = 1};
    Drive drive{};
};

struct RopeJoint {
    float length = 1;
};

struct SpringJoint {
    float length = 1;
    float stiffness = 100;  ///< N/m
    float damping = 0;      ///< N·s/m
};

using JointType = std::variant<FixedJoint, HingeJoint, SliderJoint, BallJoint, DistanceJoint, RopeJoint,
                               SpringJoint, SixAxisJoint>;

/// What a joint does by itself on each of its free axes, beside its drives. It acts only in an articulation.
struct Passive {
    float armature = 0;   ///< The inertia of a geared rotor as the joint feels it, in kg·m² or kg.
    float damping = 0;    ///< N·m·s/rad or N·s/m
    float friction = 0;   ///< N·m or N
    float stiffness = 0;  ///< Of a spring, in N·m/rad or N/m.
    float rest = 0;       ///< Where that spring is slack. For a ball joint it must be zero.
    friend bool operator==(const Passive&, const Passive&) = default;
};

struct JointDesc {
    JointType type{};
    Body a{}, b{};              ///< A null handle stands for the world. At least one is dynamic.
    Pose frame_a{}, frame_b{};  ///< Each in its body's frame.
    /// Sets both frames instead, from a pose in world space and where the bodies are now. It reads their
    /// poses, and so waits for the device, once per batch.
    std::optional<Pose> anchor{};
    bool collide_connected = false;
    float break_force = infinity;   ///< N
    float break_torque = infinity;  ///< N·m
    bool enabled = true;
    Passive passive{};
    bool closes_loop = false;  ///< No articulation takes it into its tree.
};

/// A joint of a scene whose bodies have no handles yet. It names them by their places in a list.
struct IndexedJoint {
    std::optional<std::uint32_t> a{}, b{};  ///< An empty one leaves that side as `desc` has it: the world.
    JointDesc desc{};
};

/// Names a joint until it is removed.
struct Joint {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const Joint&, const Joint&) = default;
};

struct CoordinateState {
    float position = 0;
    float velocity = 0;
    float drive_force = 0;
};

struct JointState {
    CoordinateState main{};  ///< Zero for a fixed joint; for a six-axis joint, the twist.
    std::array<CoordinateState, coordinate_count> coordinates{};
    /// On body b, about the origin of frame b and in world axes, at the end of the last step that solved it.
    Vec3 force{}, torque{};
    bool broken = false;

    [[nodiscard]] const CoordinateState& operator[](Coordinate c) const {
        return coordinates.at(std::size_t(c));
    }
};

}  // namespace cairn
