/// Vehicles on a flat road, against the textbook (Gillespie, "Fundamentals of Vehicle Dynamics").
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(VehicleMechanics);

/// What the wheels' inertia adds.
constexpr float rolling_mass = car_mass + 4 / (tire_radius * tire_radius);

float magic_formula(const TireCurve& curve, float slip) {
    const float x = curve.stiffness * slip;
    return curve.peak * std::sin(curve.shape * std::atan(x - curve.curvature * (x - std::atan(x))));
}

float yaw_rate(const World& world, const Car& car) { return world.velocity(car.chassis).angular.y; }

TEST_P(VehicleMechanics, WheelsBearTheWeightByTheLeverRule) {
    World world = make_world(sleepless);
    add_road(world);
    const Car car = add_car(world, plain_car(), {.center_ahead = 0.3f});
    world.drive(car.vehicle, {.handbrake = 1});
    run(world, 3);
    const VehicleState state = world.state(car.vehicle);
    for (std::size_t i = 0; i < 4; ++i) {
        const float load = 0.5f * car_mass * g * (0.5f + (i < 2 ? 0.3f : -0.3f) / wheelbase);
        EXPECT_NEAR(state.wheels[i].load, load, 0.02f * load);
        EXPECT_NEAR(state.wheels[i].compression, load / plain_car().wheels[i].suspension.stiffness - 0.1f,
                    0.002f);
        EXPECT_NEAR(state.wheels[i].point.y, 0, 1e-3f);
    }
    EXPECT_TRUE(is_valid(world));
}

TEST_P(VehicleMechanics, ItBouncesAtItsSpringsFrequency) {
    World world = make_world(sleepless);
    add_road(world);
    VehicleDesc desc = plain_car();
    for (WheelDesc& wheel : desc.wheels) wheel.suspension.damping = 0;
    const Car car = add_car(world, desc, {.position = {0, 0.05f, 0}});
    const float omega = std::sqrt(g / 0.1f);
    run(world, 1, [&](float t) {
        EXPECT_NEAR(position(world, car.chassis).y, 0.05f * std::cos(omega * t), 0.01f) << t;
    });
}

TEST_P(VehicleMechanics, BrakingDistance) {
    SKIP_ON_SOFTWARE();
    constexpr float start = 25;
    for (const float friction : {1.0f, 0.4f}) {
        for (const bool locks : {false, true}) {
            World world = make_world(sleepless);
            add_road(world, {.friction = friction});
            VehicleDesc desc = plain_car();
            const float torque = locks ? 5000 : 500 * friction;
            for (WheelDesc& wheel : desc.wheels) wheel.brake = torque;
            const Car car = add_car(world, desc, {.speed = start});
            world.drive(car.vehicle, {.brake = 1});
            run(world, 0.5f);
            EXPECT_EQ(world.state(car.vehicle).wheels[0].spin == 0, locks);
            run(world, 14);

            const float slowing =
                locks ? friction * g * magic_formula({}, 1) : 4 * torque / tire_radius / rolling_mass;
            const float distance = start * start / (2 * slowing);
            EXPECT_NEAR(position(world, car.chassis).z, distance, 0.02f * distance)
                << friction << ' ' << locks;
            EXPECT_LT(speed(world, car.chassis), 1e-3f);
        }
    }
}

TEST_P(VehicleMechanics, BrakingMovesLoadForwards) {
    World world = make_world(sleepless);
    add_road(world);
    const Car car = add_car(world, plain_car(), {.speed = 30});
    world.drive(car.vehicle, {.brake = 0.3f});
    run(world, 2);
    const WheelState front = world.state(car.vehicle).wheels[0];
    const float slowing = 4 * 450 / tire_radius / rolling_mass;
    const float gain = 0.5f * car_mass * slowing * center_height / wheelbase;
    EXPECT_NEAR(front.load - car_mass * g / 4, gain, 0.05f * gain);
    EXPECT_NEAR(front.force.z / front.load, magic_formula({}, front.slip_ratio), 0.005f);
}

TEST_P(VehicleMechanics, TopSpeedIsWherePowerMeetsDrag) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    add_road(world);
    VehicleDesc desc = powered_car(0, 1);
    desc.drag = 1.6f;
    desc.gearbox.efficiency = 0.9f;
    for (WheelDesc& wheel : desc.wheels) wheel.tire.rolling_resistance = 0.015f;
    const Car dragged = add_car(world, desc);
    desc.drag = 0;
    const Car limited = add_car(world, desc, {.position = {50, 0, 0}});
    for (const Car& car : {dragged, limited}) world.drive(car.vehicle, {.throttle = 1});
    run(world, 60);
    const float balanced = std::sqrt((0.9f * 300 * 4 / tire_radius - 0.015f * car_mass * g) / 1.6f);
    EXPECT_NEAR(world.state(dragged.vehicle).speed, balanced, 0.01f * balanced);
    EXPECT_NEAR(world.state(limited.vehicle).speed, 600 * tire_radius / 4, 0.5f);
    EXPECT_LE(world.state(limited.vehicle).engine_speed, 600.5f);
}

TEST_P(VehicleMechanics, ItAcceleratesItsMassAndAllThatTurns) {
    World world = make_world(sleepless);
    add_road(world);
    const Car car = add_car(world, powered_car(1, 1), {.speed = 5});
    world.drive(car.vehicle, {.throttle = 1});
    run(world, 1);
    const float before = speed(world, car.chassis);
    run(world, 1);
    const float expected = 1200 / tire_radius / (rolling_mass + 0.2f * 16 / (tire_radius * tire_radius));
    EXPECT_NEAR(speed(world, car.chassis) - before, expected, 0.01f * expected);
}

/// The steering angle is L / R + K v² / (g R), with the understeer gradient K = Wf / Cf - Wr / Cr.
TEST_P(VehicleMechanics, ASteadyCircleHasItsUndersteer) {
    SKIP_ON_SOFTWARE();
    for (const auto& [cruise, steering] : {std::pair(1.5f, 1.0f), {10.0f, 0.1f}, {20.0f, 0.05f}}) {
        World world = make_world(sleepless);
        add_road(world);
        VehicleDesc desc = powered_car(0, 1);
        desc.wheels[0].tire.across.stiffness = desc.wheels[1].tire.across.stiffness = 7;
        const Car car = add_car(world, desc, {.speed = cruise});
        run(world, 12, [&, v = cruise, s = steering](float) {
            world.drive(car.vehicle,
                        {.throttle = std::clamp(2 * (v - world.state(car.vehicle).speed), 0.0f, 1.0f),
                         .steering = s});
        });
        const float v = world.state(car.vehicle).speed;
        const float gradient = 1 / (7 * 1.5f) - 1 / (12 * 1.5f);
        const float radius = (wheelbase + gradient * v * v / g) / std::tan(0.5f * steering);
        EXPECT_NEAR(v / yaw_rate(world, car), radius, 0.03f * radius) << cruise;
    }
}

TEST_P(VehicleMechanics, AnAntiRollBarStiffensItsAxle) {
    SKIP_ON_SOFTWARE();
    for (const float bar : {0.0f, 20000.0f}) {
        World world = make_world(sleepless);
        add_road(world);
        VehicleDesc desc = plain_car();
        for (Axle& axle : desc.axles) axle.anti_roll = bar;
        const Car car = add_car(world, desc);
        run(world, 4, [&](float) { world.apply_torque(car.chassis, {0, 0, 1500}); });
        const float stiffness = (desc.wheels[0].suspension.stiffness + 2 * bar) * track * track;
        const float roll = 1500 / (stiffness - car_mass * g * center_height);
        EXPECT_NEAR(angle_of(world.pose(car.chassis).rotation), roll, 0.03f * roll) << bar;
    }
}

TEST_P(VehicleMechanics, BothSlipsShareOneGrip) {
    World world = make_world(sleepless);
    add_road(world);
    const Car car = add_car(world, plain_car());
    world.drive(car.vehicle, {.brake = 1});
    world.set_velocity(car.chassis, {.linear = {9, 0, 12}});
    run(world, 0.3f);
    for (const WheelState& wheel : world.state(car.vehicle).wheels) {
        EXPECT_LT(angle_between({wheel.force.x, 0, wheel.force.z}, {-9, 0, -12}), 0.1f);
        EXPECT_NEAR(std::hypot(wheel.force.x, wheel.force.z) / wheel.load, magic_formula({}, 1.25f), 0.01f);
    }
}

/// With its left wheels on ice, an open differential gives the right ones no more than those can use.
TEST_P(VehicleMechanics, ALockedDifferentialUsesTheWheelThatGrips) {
    SKIP_ON_SOFTWARE();
    const auto pull = [](float locking) {
        World world = make_world(sleepless);
        add_static(world, box({20, 1, 200}, {.friction = 0}), {10, -0.5f, 0});
        add_static(world, box({20, 1, 200}, road), {-10, -0.5f, 0});
        VehicleDesc desc = powered_car(0, 1);
        desc.axles[1].locking = locking;
        const Car car = add_car(world, desc);
        world.drive(car.vehicle, {.throttle = 0.4f});
        run(world, locking == 0 ? 5 : 0.5f);
        return world.state(car.vehicle).wheels[3].force.z;
    };
    EXPECT_NEAR(pull(0), 0, 30);
    EXPECT_NEAR(pull(100), (240 + 100) / tire_radius, 50);
    EXPECT_NEAR(pull(infinity), 480 / tire_radius, 80);
}

TEST_P(VehicleMechanics, ACentreLockDrivesTheAxleThatGrips) {
    SKIP_ON_SOFTWARE();
    for (const float locking : {0.0f, infinity}) {
        World world = make_world(sleepless);
        add_road(world);
        VehicleDesc desc = powered_car(1, 1);
        desc.wheels[0].tire.along.peak = desc.wheels[1].tire.along.peak = 0;
        desc.center_locking = locking;
        const Car car = add_car(world, desc);
        world.drive(car.vehicle, {.throttle = 0.5f});
        run(world, 0.5f);
        const float torque = locking == 0 ? 300 : 600;
        EXPECT_NEAR(speed(world, car.chassis), 0.5f * torque / tire_radius / rolling_mass, 0.03f);
    }
}

TEST_P(VehicleMechanics, EachPresetShiftsUpBrakesAndReverses) {
    SKIP_ON_SOFTWARE();
    for (const VehiclePreset kind :
         {VehiclePreset::Sedan, VehiclePreset::SportsCar, VehiclePreset::Truck, VehiclePreset::OffRoader}) {
        SCOPED_TRACE(int(kind));
        World world = make_world();
        add_road(world);
        const Car car = add_preset(world, kind);
        run(world, 2);
        EXPECT_NEAR(position(world, car.chassis).y, 0, 0.005f);
        EXPECT_FALSE(world.state(car.chassis).awake);

        world.drive(car.vehicle, {.throttle = 1});
        std::int32_t gear = 0;
        run(world, 25, [&](float) {
            EXPECT_LE(std::exchange(gear, world.state(car.vehicle).gear), world.state(car.vehicle).gear);
        });
        EXPECT_GE(gear, 4);
        EXPECT_GT(world.state(car.vehicle).speed, 22);

        world.drive(car.vehicle, {.throttle = -1});
        run(world, 12);
        EXPECT_EQ(world.state(car.vehicle).gear, -1);
        EXPECT_LT(world.state(car.vehicle).speed, -3);
        EXPECT_LT(std::abs(position(world, car.chassis).x), 2);
    }
}

TEST_P(VehicleMechanics, AManualGearboxKeepsItsGear) {
    World world = make_world(sleepless);
    add_road(world);
    VehicleDesc desc = powered_car(1, 1);
    desc.gearbox = {.ratios = {3, 2, 1}, .final_drive = 4, .automatic = false};
    const Car car = add_car(world, desc, {.speed = 10});
    world.drive(car.vehicle, {.gear = 2});
    run(world, 0.5f);
    EXPECT_NEAR(world.state(car.vehicle).engine_speed, 8 * 10 / tire_radius, 1);
    world.drive(car.vehicle, {.throttle = 1, .gear = 0});
    run(world, 0.5f);
    EXPECT_EQ(world.state(car.vehicle).engine_speed, 600);
    EXPECT_NEAR(speed(world, car.chassis), 10, 0.01f);
}

TEST_P(VehicleMechanics, AnyAxesAndScaleWill) {
    World world = make_world({.gravity = {0, 0, -g}, .sleep = false, .length_scale = 0.1f});
    add_static(world, collider(Plane{}, road), {}, turn(x_axis, 90 * degree));
    VehicleDesc desc = {.engine = {.curve = {{0, 0.03f}, {500, 0.03f}}, .inertia = 1e-6f},
                        .gearbox = {.efficiency = 1},
                        .forward = x_axis,
                        .up = z_axis,
                        .cast = WheelCast::Cylinder};
    for (const Vec3 hub : {Vec3{0.1f, 0, 0.03f}, {-0.05f, 0.08f, 0.03f}, {-0.05f, -0.08f, 0.03f}}) {
        desc.wheels.push_back(
            {.position = hub,
             .radius = 0.03f,
             .width = 0.02f,
             .inertia = 1e-6f,
             .suspension = {.stiffness = g / 3 / 0.005f, .damping = 15, .bump = 0.005f, .droop = 0.005f},
             .tire = {.rolling_resistance = 0},
             .drive = 1});
    }
    const Body toy = world.add_body(
        {.mass = 1.0f, .center_of_mass = Vec3{0, 0, 0.03f}, .inertia = Vec3{0.003f, 0.003f, 0.005f}});
    world.drive(world.add_vehicle(toy, desc), {.throttle = 1});
    run(world, 1);
    EXPECT_TRUE(is_near(world.velocity(toy).linear, x_axis, 0.02f));
    EXPECT_NEAR(position(world, toy).z, 0, 1e-3f);
}

}  // namespace
}  // namespace cairn::test
