#include "gameplay/builds.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <string>
#include <utility>

#include "geometry/packing.hpp"
#include "geometry/refusal.hpp"
#include "state/filters.hpp"

namespace cairn::core {
namespace {

/// Products of a few such values stay finite.
constexpr float ample = 1e9f, tiny = 1e-9f;
constexpr float right_angle = 1.57f;

template <class Check>
auto within(const std::string& part, const Check& check) {
    try {
        return check();
    } catch (const Error& error) {
        throw Error(error.code(), part + ": " + error.what());
    }
}

Vec3 checked_offset(const char* name, cairn::Vec3 v) {
    return {check_range(name, v.x, -ample, ample), check_range(name, v.y, -ample, ample),
            check_range(name, v.z, -ample, ample)};
}

Vec3 checked_direction(const char* name, cairn::Vec3 v) {
    const Vec3 given = checked_offset(name, v);
    if (length(given) < tiny) refuse(std::string(name) + " must not be zero");
    return (1 / length(given)) * given;
}

/// Infinity is allowed.
float checked_locking(const char* name, float torque) {
    return min(check_range(name, torque, 0, infinity), huge);
}

TireLaw law_of(const TireCurve& curve) {
    return {check_range("stiffness", curve.stiffness, 1e-3f, 1e4f),
            check_range("shape", curve.shape, 1, 1.99f), check_range("peak", curve.peak, 0, 100),
            check_range("curvature", curve.curvature, -100, 1)};
}

WheelBuild build_wheel(const WheelDesc& desc, u32 place) {
    const Suspension& spring = desc.suspension;
    check_range("radius", desc.radius, 1e-6f, 1e6f);
    check_range("width", desc.width, 1e-6f, 1e6f);
    return {.rim = make_shape(Cylinder{desc.radius, desc.width}, 0),
            .chassis = world_body,
            .vehicle = 0,
            .body = none,
            .hub = checked_offset("position", desc.position),
            .radius = desc.radius,
            .inertia = check_range("inertia", desc.inertia, 1e-15f, ample),
            .stiffness = check_range("suspension.stiffness", spring.stiffness, 0, 1e12f),
            .damping = check_range("suspension.damping", spring.damping, 0, 1e12f),
            .preload = check_range("suspension.preload", spring.preload, 0, ample),
            .bump = check_range("suspension.bump", spring.bump, 0, 1e6f),
            .droop = check_range("suspension.droop", spring.droop, 0, 1e6f),
            .along = within("tire.along", [&] { return law_of(desc.tire.along); }),
            .across = within("tire.across", [&] { return law_of(desc.tire.across); }),
            .rolling_resistance = check_range("tire.rolling_resistance", desc.tire.rolling_resistance, 0, 1),
            .lock = check_range("steering", desc.steering, -right_angle, right_angle),
            .inside = 0,
            .brake = check_range("brake", desc.brake, 0, ample),
            .handbrake = check_range("handbrake", desc.handbrake, 0, ample),
            .drive = check_range("drive", desc.drive, 0, ample),
            .partner = place,
            .anti_roll = 0,
            .locking = 0,
            .driven_before = none,
            .padding = 0};
}

void fit_axle(const Axle& axle, std::vector<WheelBuild>& wheels) {
    if (axle.left == axle.right) refuse("its two wheels are the same");
    for (const u32 own : {axle.left, axle.right}) {
        if (own >= wheels.size())
            refuse("it names wheel " + std::to_string(own) + " of " + std::to_string(wheels.size()));
        if (wheels[own].partner != own) refuse("wheel " + std::to_string(own) + " is on another axle");
        wheels[own].partner = own == axle.left ? axle.right : axle.left;
        wheels[own].anti_roll = check_range("anti_roll", axle.anti_roll, 0, 1e12f);
        wheels[own].locking = checked_locking("locking", axle.locking);
    }
}

/// Returns the driven wheels' mean radius, or 0.
float share_drive(std::vector<WheelBuild>& wheels) {
    float total = 0, radius = 0;
    for (const WheelBuild& wheel : wheels) total += wheel.drive;
    u32 before = none;
    for (u32 place = 0; place < wheels.size(); ++place) {
        WheelBuild& wheel = wheels[place];
        if (wheel.partner >= place && wheel.drive + wheels[wheel.partner].drive > 0)
            wheel.driven_before = std::exchange(before, place);
        wheel.drive *= inverse_or_zero(total);
        radius += wheel.drive * wheel.radius;
    }
    return radius;
}

/// A turn's centre lies abreast of the wheels that do not steer or, if all do, of where the steering changes
/// sign.
void aim_steering(const VehicleBuild& vehicle, float ackermann, std::vector<WheelBuild>& wheels) {
    const Vec3 left = cross(vehicle.up, vehicle.forward);
    const bool all_steer =
        std::ranges::none_of(wheels, [](const WheelBuild& wheel) { return wheel.lock == 0; });
    Vec3 middle = splat(0), pivot = splat(0);
    float weights = 0;
    for (const WheelBuild& wheel : wheels) {
        const float weight = all_steer ? 1 / abs(wheel.lock) : float(wheel.lock == 0);
        middle += (1 / float(wheels.size())) * wheel.hub;
        pivot += weight * wheel.hub;
        weights += weight;
    }
    for (WheelBuild& wheel : wheels) {
        const float ahead = dot(wheel.hub - (1 / weights) * pivot, vehicle.forward);
        if (abs(ahead) > wheel.radius) wheel.inside = ackermann * dot(wheel.hub - middle, left) / ahead;
    }
}

void fit_engine(const EngineDesc& engine, BuiltVehicle& built) {
    if (engine.curve.size() == 1) refuse("its curve needs at least two points");
    float last = -1;
    for (const TorquePoint& point : engine.curve) {
        if (check_range("a speed of its curve", point.speed, 0, ample) <= std::exchange(last, point.speed))
            refuse("the speeds of its curve must rise");
        built.numbers.insert(built.numbers.end(),
                             {point.speed, check_range("a torque of its curve", point.torque, 0, ample)});
    }
    VehicleBuild& vehicle = built.vehicle;
    vehicle.curve_points = u32(engine.curve.size());
    vehicle.engine_inertia = check_range("inertia", engine.inertia, 1e-15f, ample);
    vehicle.engine_braking = check_range("braking", engine.braking, 0, ample);
    vehicle.clutch_speed =
        check_range("clutch_speed", engine.clutch_speed, 0, engine.curve.empty() ? ample : 0.9f * last);
}

void fit_gearbox(const GearboxDesc& gearbox, BuiltVehicle& built) {
    const auto checked_ratio = [](const char* name, float ratio) {
        return check_range(name, ratio, 1e-3f, 1e4f);
    };
    const float final_drive = checked_ratio("final_drive", gearbox.final_drive);
    VehicleBuild& vehicle = built.vehicle;
    vehicle.ratios = u32(built.numbers.size());
    built.numbers.insert(built.numbers.end(),
                         {-final_drive * checked_ratio("reverse", gearbox.reverse), 0.0f});
    float last = infinity;
    for (const float ratio : gearbox.ratios.empty() ? std::vector{1.0f} : gearbox.ratios) {
        if (checked_ratio("a ratio", ratio) >= std::exchange(last, ratio)) refuse("its ratios must fall");
        built.numbers.push_back(final_drive * ratio);
        ++vehicle.gears;
    }
    vehicle.efficiency = check_range("efficiency", gearbox.efficiency, 0, 1);
    vehicle.shift_time = check_range("shift_time", gearbox.shift_time, 0, 1e3f);
    vehicle.automatic = u32(gearbox.automatic);
    vehicle.shift_up = check_range("shift_up", gearbox.shift_up, 0, 0.99f);
    vehicle.shift_down = check_range("shift_down", gearbox.shift_down, 0, 1);
    if (gearbox.shift_down >= gearbox.shift_up) refuse("shift_down must be below shift_up, or it would hunt");
}

void orient(const VehicleDesc& desc, VehicleBuild& vehicle) {
    vehicle.up = checked_direction("up", desc.up);
    const Vec3 left = cross(vehicle.up, checked_direction("forward", desc.forward));
    if (length(left) < 1e-3f) refuse("forward must not be parallel to up");
    const Vec3 axle = (1 / length(left)) * left;
    vehicle.forward = cross(axle, vehicle.up);
    // Half a turn about the bisector. A cylinder is the same either way up.
    const Vec3 bisector = sign_of(axle.y) * axle + Vec3{0, 1, 0};
    vehicle.rim_rotation = normalize(Quat{bisector.x, bisector.y, bisector.z, 0});
}

}  // namespace

BuiltVehicle build_vehicle(const VehicleDesc& desc) {
    if (desc.wheels.empty()) refuse("a vehicle needs a wheel");
    if (desc.cast != WheelCast::Ray && desc.cast != WheelCast::Cylinder) refuse("cast is not a WheelCast");
    BuiltVehicle built = {};
    VehicleBuild& vehicle = built.vehicle;
    orient(desc, vehicle);
    vehicle.wheel_count = u32(desc.wheels.size());
    vehicle.casts_rims = u32(desc.cast == WheelCast::Cylinder);
    vehicle.filter = filter_of(desc.filter);
    vehicle.steering_time = check_range("steering_time", desc.steering_time, 0, 1e3f);
    vehicle.drag = check_range("drag", desc.drag, 0, ample);
    vehicle.downforce = check_range("downforce", desc.downforce, -ample, ample);
    vehicle.center_locking = checked_locking("center_locking", desc.center_locking);

    for (u32 i = 0; i < desc.wheels.size(); ++i)
        built.wheels.push_back(
            within("wheel " + std::to_string(i), [&] { return build_wheel(desc.wheels[i], i); }));
    for (u32 i = 0; i < desc.axles.size(); ++i)
        within("axle " + std::to_string(i), [&] { fit_axle(desc.axles[i], built.wheels); });
    aim_steering(vehicle, check_range("ackermann", desc.ackermann, 0, 1), built.wheels);
    vehicle.drive_radius = share_drive(built.wheels);
    within("engine", [&] { fit_engine(desc.engine, built); });
    within("gearbox", [&] { fit_gearbox(desc.gearbox, built); });
    if (desc.engine.curve.empty() && vehicle.drive_radius > 0)
        refuse("a wheel is driven, but the engine has no curve");
    if (!desc.engine.curve.empty() && vehicle.drive_radius == 0) refuse("the engine drives no wheel");
    return built;
}

Controls checked_controls(const VehicleControls& controls, const VehicleDesc& desc) {
    const auto gears = i32(std::max<std::size_t>(desc.gearbox.ratios.size(), 1));
    if (controls.gear < -1 || controls.gear > gears)
        refuse("gear must be from -1 to " + std::to_string(gears) + ", got " + std::to_string(controls.gear));
    return {check_range("throttle", controls.throttle, -1, 1), check_range("brake", controls.brake, 0, 1),
            check_range("handbrake", controls.handbrake, 0, 1),
            check_range("steering", controls.steering, -1, 1), controls.gear};
}

CharacterBuild build_character(const CharacterDesc& desc, u32 body) {
    // A slope that is just at the limit must not flicker with rounding.
    const float least_rise = sin_cos(check_range("slope_limit", desc.slope_limit, 0, 1.45f) + 0.005f).cos;
    return {body,
            checked_direction("up", desc.up),
            check_range("skin", desc.skin, 1e-6f, 1e6f),
            check_range("step_height", desc.step_height, 0, 1e6f),
            check_range("snap_distance", desc.snap_distance, 0, 1e6f),
            least_rise,
            check_range("gravity_scale", desc.gravity_scale, 0, 1e6f),
            check_range("mass", desc.mass, 0, 1e6f),
            check_range("strength", desc.strength, 0, 1e7f)};
}

}  // namespace cairn::core
