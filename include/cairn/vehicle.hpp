/// Wheeled vehicles. See docs/vehicles.md.
#pragma once

#include <cairn/body.hpp>
#include <cstdint>
#include <vector>

namespace cairn {

/// Pacejka's formula. With x = stiffness × slip, the force per newton of load and unit of ground friction is
/// peak × sin(shape × atan(x - curvature × (x - atan x))).
struct TireCurve {
    float stiffness = 12;
    float shape = 1.5f;  ///< From 1, which never falls off, to below 2.
    float peak = 1;
    float curvature = 0;  ///< At most 1.
};

struct Tire {
    TireCurve along{};                  ///< Of the slip ratio.
    TireCurve across{};                 ///< Of the slip angle's tangent.
    float rolling_resistance = 0.012f;  ///< As a share of the load.
};

/// The hub slides along the vehicle's up axis, from `droop` below its position to `bump` above.
struct Suspension {
    float stiffness = 30000;  ///< N/m
    float damping = 3000;     ///< N·s/m
    float preload = 0;        ///< The spring's force at full droop, N.
    float bump = 0.1f;
    float droop = 0.1f;
};

struct WheelDesc {
    Vec3 position{};  ///< Of its hub, in the chassis' frame.
    float radius = 0.33f;
    float width = 0.2f;
    float inertia = 1;  ///< About its axle, kg·m². Its mass is part of the chassis'.
    Suspension suspension{};
    Tire tire{};
    float steering = 0;   ///< Its angle at full lock. Below zero it steers the other way, as rear wheels do.
    float brake = 1500;   ///< N·m
    float handbrake = 0;  ///< N·m
    float drive = 0;      ///< It gets this over the sum for all wheels as its share of the engine's torque.
};

/// Two wheels, by their places in `VehicleDesc::wheels`.
struct Axle {
    std::uint32_t left = 0, right = 1;
    float anti_roll = 0;  ///< N per metre by which one is more compressed than the other.
    /// The most torque that its differential passes from the faster to the slower: 0 is open, and infinity
    /// locked.
    float locking = 0;
};

struct TorquePoint {
    float speed = 0;   ///< rad/s
    float torque = 0;  ///< At full throttle, N·m.
};

struct EngineDesc {
    std::vector<TorquePoint> curve{};  ///< From its idle speed to its top speed. Empty for no engine.
    float inertia = 0.2f;              ///< kg·m²
    float braking = 40;                ///< Its drag at top speed without throttle, N·m.
    float clutch_speed = 0;  ///< At full throttle the clutch slips below this, and always below idle.
};

struct GearboxDesc {
    std::vector<float> ratios{};  ///< Of the forward gears, from the first down. Empty stands for one of 1.
    float reverse = 1;            ///< That gear's ratio, above zero.
    float final_drive = 1;
    float efficiency = 0.9f;
    float shift_time = 0.25f;  ///< For which a change of gear cuts the drive, s.
    bool automatic = true;
    /// It shifts up where the engine would pass the first share of its top speed, and down where the lower
    /// gear would leave it below the second.
    float shift_up = 0.9f, shift_down = 0.65f;
};

/// How a wheel finds the ground.
enum class WheelCast {
    Ray,  ///< Through its hub. It rolls true on slopes, but meets a kerb only when that is under the hub.
    Cylinder,  ///< With its whole tread, so that it climbs kerbs and spans gaps.
};

struct VehicleDesc {
    std::vector<WheelDesc> wheels{};
    std::vector<Axle> axles{};
    EngineDesc engine{};
    GearboxDesc gearbox{};
    float center_locking = 0;  ///< As `Axle::locking`, between each driven axle and the next.
    Vec3 forward{0, 0, 1};     ///< These two are in the chassis' frame.
    Vec3 up{0, 1, 0};
    float ackermann = 1;  ///< From 0, which keeps steered wheels parallel, to 1, which gives them one centre.
    float steering_time = 0;  ///< From straight ahead to full lock, s.
    float drag = 0;           ///< The air's force is this times the square of the speed: ½ ρ Cd A.
    float downforce = 0;      ///< Likewise, of the forward speed.
    WheelCast cast = WheelCast::Ray;
    Filter filter{};  ///< Wheels stand on what a collider with this would collide with.
};

/// They hold until they are set again.
struct VehicleControls {
    float throttle = 0;   ///< From -1 to 1. Below zero it reverses. Against the motion, it first brakes.
    float brake = 0;      ///< From 0 to 1.
    float handbrake = 0;  ///< From 0 to 1.
    float steering = 0;   ///< From -1, which is right, to 1.
    /// -1 is reverse and 0 neutral. Above that, an automatic gearbox makes its own choice.
    std::int32_t gear = 1;
};

/// Names a vehicle until it, or its chassis, is removed.
struct Vehicle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const Vehicle&, const Vehicle&) = default;
};

struct WheelState {
    Pose pose{};            ///< In the chassis' frame, with its steering and its rolling.
    float spin = 0;         ///< Forwards, rad/s.
    float steering = 0;     ///< To the left, rad.
    float compression = 0;  ///< From -`droop` to `bump`.
    Collider ground{};      ///< Null while it is in the air. The rest are then zero.
    Vec3 point{};           ///< These three are in world space.
    Vec3 normal{};
    Vec3 force{};  ///< Of the ground on it.
    float load = 0;
    float slip_ratio = 0;  ///< -1 when it is locked, and above zero when it spins.
    float slip_angle = 0;  ///< Above zero when it slides to the right.
};

struct VehicleState {
    VehicleControls controls{};
    float speed = 0;         ///< Forwards, over the ground.
    float engine_speed = 0;  ///< rad/s
    std::int32_t gear = 0;
    std::vector<WheelState> wheels{};
};

enum class VehiclePreset {
    Sedan,      ///< 1,400 kg, with front-wheel drive.
    SportsCar,  ///< 1,250 kg, with rear-wheel drive and a limited-slip differential.
    Truck,      ///< 9,000 kg on six wheels, of which the rear four drive.
    OffRoader,  ///< 2,000 kg, with all-wheel drive and long travel.
};

/// It faces +Z, and at rest its chassis' origin lies on the ground.
struct VehicleKit {
    BodyDesc chassis{};
    VehicleDesc desc{};
    std::vector<BodyDesc> wheels{};  ///< To show them, if that is wanted.
};

[[nodiscard]] VehicleKit vehicle_kit(VehiclePreset preset);

}  // namespace cairn
