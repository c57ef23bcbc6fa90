#pragma once

#include <cairn/material.hpp>
#include <cairn/math.hpp>
#include <cairn/shape.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace cairn {

/// Two colliders collide if each one's `membership` shares a bit with the other's `mask`.
struct Filter {
    std::uint64_t membership = 1;
    std::uint64_t mask = ~std::uint64_t{0};
};

/// The events that a collider asks for. A pair reports what either of its colliders asks.
struct Reports {
    bool touch = false;    ///< The begin and end of each contact.
    bool persist = false;  ///< Those, and each step between them while either body is awake. Triggers too.
    float impact_speed = infinity;  ///< Impacts that close faster than this, m/s.
};

/// A shape on a body, placed in the body's frame.
struct ColliderDesc {
    Shape shape{};
    Vec3 position{};
    Quat rotation{};
    float density = 1000;  ///< kg/m³; 0 adds no mass.
    Material material{};
    Filter filter{};
    /// Friction carries things along at this velocity, in the collider's axes, as a conveyor belt does.
    Vec3 surface_velocity{};
    Reports reports{};
    /// A trigger has no mass and touches nothing, but reports the other bodies' colliders that overlap it.
    bool trigger = false;
    std::uint32_t trigger_group = 0;  ///< A body's triggers with one number form a compound.
};

enum class Motion {
    Static,     ///< Never moves.
    Kinematic,  ///< Keeps the velocity that it is given, whatever it meets.
    Dynamic,    ///< Moved by gravity, forces and contacts.
};

/// A choice among the world's axes.
struct Axes {
    bool x = false, y = false, z = false;
};

struct BodyDesc {
    Motion motion = Motion::Dynamic;
    Vec3 position{};
    Quat rotation{};
    Vec3 linear_velocity{};
    Vec3 angular_velocity{};
    std::vector<ColliderDesc> colliders{};  ///< Several make a compound.

    /// In kg; may be `infinity`. By default the colliders' mass, or 1 kg if they have none.
    std::optional<float> mass{};
    /// In the body's frame. By default the colliders' centre of mass.
    std::optional<Vec3> center_of_mass{};
    /// Principal moments in kg·m²; each may be `infinity`. By default the colliders' inertia about the
    /// centre of mass, scaled to a finite `mass`, or that of a unit cube if they have no mass.
    std::optional<Vec3> inertia{};
    Quat inertia_rotation{};  ///< The axes of a given `inertia`, in the body's frame.

    float linear_damping = 0;   ///< 1/s
    float angular_damping = 0;  ///< 1/s
    float gravity_scale = 1;
    Axes lock_translation{};
    Axes lock_rotation{};

    /// The speed of its fastest point below which the body may sleep. By default 0.05 m/s × length scale.
    std::optional<float> sleep_threshold{};
    bool may_sleep = true;
    bool asleep = false;  ///< Starts at rest until something wakes it, if the world and the body allow sleep.
    bool enabled = true;  ///< A disabled body neither moves nor collides.
    /// No body tunnels through static ones. This one does not pass through moving ones either, nor they
    /// through it.
    bool continuous = false;
    bool report_sleep = false;  ///< Asks for an event whenever it falls asleep or wakes.
};

/// Names a body until it is removed. A default-made handle names none.
struct Body {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const Body&, const Body&) = default;
};

/// Names a collider until it, or its body, is removed.
struct Collider {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const Collider&, const Collider&) = default;
};

/// The fields of `BodyDesc` with these names. What is left out follows from the colliders.
struct MassDesc {
    std::optional<float> mass{};
    std::optional<Vec3> center_of_mass{};
    std::optional<Vec3> inertia{};
    Quat inertia_rotation{};
};

struct BodyState {
    Pose pose{};  ///< Of the body's frame, not of its centre of mass.
    Velocity velocity{};
    bool awake = false;
    bool enabled = true;
    friend bool operator==(const BodyState&, const BodyState&) = default;
};

/// In the body's frame.
struct MassProperties {
    float mass = 0;
    Vec3 center_of_mass{};
    Vec3 inertia{};  ///< Principal moments about the centre.
    Quat inertia_rotation{};
};

}  // namespace cairn
