/// Four vehicles, with figures that are usual for their kinds.
#include <cairn/vehicle.hpp>
#include <cmath>
#include <utility>

#include "geometry/refusal.hpp"

namespace cairn {
namespace {

constexpr float rpm = 0.10471976f;

/// An axle of a preset. Its springs are chosen so that at rest its hubs stand at their positions.
struct AxlePlan {
    float ahead;  ///< Of the chassis' origin.
    float load;   ///< Its share of the weight.
    float steering = 0, brake = 0, handbrake = 0, drive = 0;
    float anti_roll = 0;  ///< As a share of a spring's stiffness.
    float locking = 0;
    float cornering = 12;  ///< `TireCurve::stiffness`. More at the rear makes it understeer.
};

struct Plan {
    float mass, center_height;
    float half_track, radius, width, wheel_inertia;
    float bump, droop, damping_ratio;
    float grip;
    std::vector<AxlePlan> axles;
    std::vector<ColliderDesc> shell;
};

ColliderDesc panel(Vec3 half_extents, float height, float ahead) {
    return {.shape = Box{half_extents}, .position = {0, height, ahead}, .material = {.friction = 0.3f}};
}

BodyDesc wheel_body(const WheelDesc& wheel) {
    constexpr float half = 0.70710678f;
    const Filter only_for_show = {.mask = 0};
    // The spoke shows that it turns.
    return {.motion = Motion::Kinematic,
            .position = wheel.position,
            .colliders = {{.shape = Cylinder{wheel.radius, wheel.width},
                           .rotation = {0, 0, half, half},
                           .filter = only_for_show},
                          {.shape = Box{{0.55f * wheel.width, 0.7f * wheel.radius, 0.12f * wheel.radius}},
                           .filter = only_for_show}}};
}

VehicleKit assemble(const Plan& plan, VehicleDesc desc) {
    constexpr float gravity = 9.81f;
    float center_ahead = 0;
    for (const AxlePlan& axle : plan.axles) {
        const float mass = 0.5f * axle.load * plan.mass;
        const float stiffness = mass * gravity / plan.droop;
        const auto left = std::uint32_t(desc.wheels.size());
        for (const float side : {1.0f, -1.0f}) {
            desc.wheels.push_back(
                {.position = {side * plan.half_track, plan.radius, axle.ahead},
                 .radius = plan.radius,
                 .width = plan.width,
                 .inertia = plan.wheel_inertia,
                 .suspension = {.stiffness = stiffness,
                                .damping = 2 * plan.damping_ratio * std::sqrt(stiffness * mass),
                                .bump = plan.bump,
                                .droop = plan.droop},
                 .tire = {.along = {.peak = plan.grip},
                          .across = {.stiffness = axle.cornering, .shape = 1.3f, .peak = plan.grip}},
                 .steering = axle.steering,
                 .brake = axle.brake,
                 .handbrake = axle.handbrake,
                 .drive = axle.drive});
        }
        desc.axles.push_back({left, left + 1, axle.anti_roll * stiffness, axle.locking});
        center_ahead += axle.load * axle.ahead;
    }
    desc.steering_time = 0.3f;
    VehicleKit preset = {.chassis = {.colliders = plan.shell,
                                     .mass = plan.mass,
                                     .center_of_mass = Vec3{0, plan.center_height, center_ahead}},
                         .desc = std::move(desc)};
    for (const WheelDesc& wheel : preset.desc.wheels) preset.wheels.push_back(wheel_body(wheel));
    return preset;
}

VehicleKit sedan() {
    return assemble(
        {.mass = 1400,
         .center_height = 0.52f,
         .half_track = 0.78f,
         .radius = 0.32f,
         .width = 0.21f,
         .wheel_inertia = 1.1f,
         .bump = 0.1f,
         .droop = 0.13f,
         .damping_ratio = 0.4f,
         .grip = 1,
         .axles = {{.ahead = 1.35f,
                    .load = 0.58f,
                    .steering = 0.58f,
                    .brake = 1500,
                    .drive = 1,
                    .anti_roll = 0.5f,
                    .locking = 100,
                    .cornering = 10},
                   {.ahead = -1.35f,
                    .load = 0.42f,
                    .brake = 500,
                    .handbrake = 1500,
                    .anti_roll = 0.25f,
                    .cornering = 14}},
         .shell = {panel({0.85f, 0.3f, 2.2f}, 0.58f, 0), panel({0.75f, 0.26f, 1.1f}, 1.14f, -0.25f)}},
        {.engine = {.curve = {{800 * rpm, 130}, {2000 * rpm, 190}, {4200 * rpm, 220}, {6500 * rpm, 170}},
                    .clutch_speed = 2200 * rpm},
         .gearbox = {.ratios = {3.4f, 2.05f, 1.4f, 1.05f, 0.82f}, .reverse = 3.3f, .final_drive = 3.9f},
         .drag = 0.4f});
}

VehicleKit sports_car() {
    return assemble(
        {.mass = 1250,
         .center_height = 0.4f,
         .half_track = 0.82f,
         .radius = 0.33f,
         .width = 0.28f,
         .wheel_inertia = 1.2f,
         .bump = 0.06f,
         .droop = 0.07f,
         .damping_ratio = 0.5f,
         .grip = 1.3f,
         .axles = {{.ahead = 1.25f,
                    .load = 0.44f,
                    .steering = 0.52f,
                    .brake = 1650,
                    .anti_roll = 0.8f,
                    .cornering = 12},
                   {.ahead = -1.25f,
                    .load = 0.56f,
                    .brake = 850,
                    .handbrake = 2500,
                    .drive = 1,
                    .anti_roll = 0.25f,
                    .locking = 150,
                    .cornering = 18}},
         .shell = {panel({0.9f, 0.24f, 2.1f}, 0.44f, 0), panel({0.7f, 0.2f, 0.75f}, 0.88f, -0.2f)}},
        {.engine = {.curve = {{1000 * rpm, 220}, {3000 * rpm, 350}, {5800 * rpm, 400}, {8000 * rpm, 320}},
                    .inertia = 0.15f,
                    .braking = 60,
                    .clutch_speed = 2500 * rpm},
         .gearbox = {.ratios = {2.6f, 1.9f, 1.45f, 1.15f, 0.97f, 0.85f},
                     .reverse = 2.8f,
                     .final_drive = 3.5f,
                     .shift_time = 0.1f,
                     .shift_up = 0.95f,
                     .shift_down = 0.75f},
         .drag = 0.38f,
         .downforce = 0.3f});
}

VehicleKit truck() {
    const AxlePlan rear = {.ahead = -1.3f,
                           .load = 0.31f,
                           .brake = 3500,
                           .handbrake = 8000,
                           .drive = 1,
                           .anti_roll = 0.4f,
                           .locking = 500,
                           .cornering = 10};
    AxlePlan last = rear;
    last.ahead = -2.6f;
    return assemble(
        {.mass = 9000,
         .center_height = 1.05f,
         .half_track = 1.05f,
         .radius = 0.52f,
         .width = 0.36f,
         .wheel_inertia = 12,
         .bump = 0.12f,
         .droop = 0.11f,
         .damping_ratio = 0.4f,
         .grip = 0.85f,
         .axles = {{.ahead = 2.5f,
                    .load = 0.38f,
                    .steering = 0.65f,
                    .brake = 8000,
                    .anti_roll = 0.6f,
                    .cornering = 8},
                   rear,
                   last},
         .shell = {panel({1.15f, 0.35f, 3.6f}, 1.1f, 0), panel({1.1f, 0.7f, 0.85f}, 2.15f, 2.7f)}},
        {.engine = {.curve = {{600 * rpm, 650}, {1100 * rpm, 1100}, {1700 * rpm, 1100}, {2500 * rpm, 780}},
                    .inertia = 1.5f,
                    .braking = 250,
                    .clutch_speed = 1100 * rpm},
         .gearbox = {.ratios = {6.5f, 4.3f, 2.9f, 2, 1.4f, 1, 0.8f},
                     .reverse = 6.5f,
                     .final_drive = 4.6f,
                     .efficiency = 0.88f,
                     .shift_time = 0.4f},
         .center_locking = 2000,
         .drag = 3});
}

VehicleKit off_roader() {
    return assemble(
        {.mass = 2000,
         .center_height = 0.7f,
         .half_track = 0.9f,
         .radius = 0.42f,
         .width = 0.3f,
         .wheel_inertia = 2.5f,
         .bump = 0.2f,
         .droop = 0.2f,
         .damping_ratio = 0.5f,
         .grip = 1,
         .axles = {{.ahead = 1.4f,
                    .load = 0.52f,
                    .steering = 0.6f,
                    .brake = 2700,
                    .drive = 0.45f,
                    .anti_roll = 0.6f,
                    .locking = 150,
                    .cornering = 8},
                   {.ahead = -1.4f,
                    .load = 0.48f,
                    .brake = 1000,
                    .handbrake = 3000,
                    .drive = 0.55f,
                    .anti_roll = 0.3f,
                    .locking = 400,
                    .cornering = 11}},
         .shell = {panel({0.9f, 0.33f, 2.05f}, 0.88f, 0), panel({0.82f, 0.32f, 1.3f}, 1.53f, -0.6f)}},
        {.engine = {.curve = {{750 * rpm, 240}, {1800 * rpm, 400}, {3200 * rpm, 420}, {5000 * rpm, 290}},
                    .inertia = 0.3f,
                    .braking = 70,
                    .clutch_speed = 1800 * rpm},
         .gearbox = {.ratios = {4, 2.4f, 1.55f, 1.1f, 0.85f},
                     .reverse = 3.9f,
                     .final_drive = 4.3f,
                     .efficiency = 0.85f},
         .center_locking = 1500,
         .drag = 0.8f,
         .cast = WheelCast::Cylinder});
}

}  // namespace

VehicleKit vehicle_kit(VehiclePreset preset) {
    switch (preset) {
        case VehiclePreset::Sedan:
            return sedan();
        case VehiclePreset::SportsCar:
            return sports_car();
        case VehiclePreset::Truck:
            return truck();
        case VehiclePreset::OffRoader:
            return off_roader();
    }
    core::refuse("preset is not a VehiclePreset");
}

}  // namespace cairn
