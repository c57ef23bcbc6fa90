/// Vehicles on slopes, kerbs, meshes and bodies that move.
#include "../world/shapes.hpp"
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(VehicleGround);

TEST_P(VehicleGround, ParkedOnASlopeItStaysUntilItIsReleased) {
    World world = make_world(sleepless);
    const Quat slope = turn(x_axis, 15 * degree);
    add_floor(world, road, {}, slope);
    const auto add_facing = [&](float x, float heading) {
        const Quat q = turn(y_axis, heading), p = slope;
        const Quat facing = {p.x * q.w, p.w * q.y, p.x * q.y, p.w * q.w};
        const Car car = add_car(world, plain_car(), {.position = {x, 0, 0}, .rotation = facing});
        world.drive(car.vehicle, {.brake = 1});
        return car;
    };
    const std::array cars = {add_facing(0, 0), add_facing(10, pi), add_facing(20, 0.5f * pi)};
    run(world, 3);
    std::vector<Vec3> parked;
    parked.reserve(cars.size());
    for (const Car& car : cars) parked.push_back(position(world, car.chassis));
    float fastest = 0;
    run(world, software() ? 0.5f : 60, [&](float) {
        for (const Car& car : cars) fastest = std::max(fastest, speed(world, car.chassis));
    });
    EXPECT_LT(fastest, 1e-3f);
    for (std::size_t i = 0; i < cars.size(); ++i)
        EXPECT_TRUE(is_near(position(world, cars[i].chassis), parked[i], 0.005f));

    world.drive(cars[0].vehicle, {.gear = 0});
    run(world, 3);
    EXPECT_NEAR(speed(world, cars[0].chassis), 7.39f, 0.02f * 7.39f);
}

TEST_P(VehicleGround, ATriangleOfIceGivesNoGrip) {
    World world = make_world(sleepless);
    const HeightField field({.columns = 3,
                             .rows = 2,
                             .heights = std::vector(6, 0.0f),
                             .materials = {{.friction = 1}, {.friction = 0.1f}},
                             .cells = {0, 1}});
    add_static(world, collider(Terrain{field, {20, 1, 200}}));
    for (const auto& [x, friction] : {std::pair(-10.0f, 1.0f), {10.0f, 0.1f}}) {
        VehicleDesc desc = plain_car();
        for (WheelDesc& wheel : desc.wheels) {
            wheel.brake = 5000;
            wheel.tire.along.shape = 1;
        }
        const Car car = add_car(world, desc, {.position = {x, 0, 0}, .speed = 20});
        world.drive(car.vehicle, {.brake = 1});
        run(world, 1);
        EXPECT_NEAR(20 - speed(world, car.chassis), friction * g, 0.05f * friction * g);
    }
}

TEST_P(VehicleGround, ACylinderSpansAGapThatARayFallsInto) {
    for (const WheelCast cast : {WheelCast::Ray, WheelCast::Cylinder}) {
        World world = make_world(sleepless);
        add_static(world, box({10, 1, 10}, road), {0, -0.5f, 0.5f * wheelbase - 5.1f});
        add_static(world, box({10, 1, 10}, road), {0, -0.5f, 0.5f * wheelbase + 5.1f});
        VehicleDesc desc = plain_car();
        desc.cast = cast;
        const Car car = add_car(world, desc);
        world.step(dt);
        const WheelState wheel = world.state(car.vehicle).wheels[0];
        EXPECT_EQ(wheel.ground != Collider{}, cast == WheelCast::Cylinder);
        const float dip = tire_radius - std::sqrt(tire_radius * tire_radius - 0.1f * 0.1f);
        EXPECT_NEAR(wheel.compression, cast == WheelCast::Cylinder ? -dip : -0.1f, 0.003f);
    }
}

/// Meshes have a cast of their own, in closed form. The same slab as a box goes the general way.
TEST_P(VehicleGround, ACylinderMeetsAMeshWhereItMeetsABox) {
    SKIP_ON_SOFTWARE();
    VehicleDesc desc = plain_car();
    desc.cast = WheelCast::Cylinder;
    for (WheelDesc& wheel : desc.wheels)
        wheel.suspension = {.stiffness = 1, .damping = 0, .bump = 0.5f, .droop = 0.5f};
    Dice dice(7);
    int on_edges = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const Quat rotation = turn({1, dice.between(-0.3f, 0.3f), 0}, dice.between(-0.3f, 0.3f));
        const Vec3 edge = {0, dice.between(-0.1f, 0.1f), 0.5f * wheelbase + dice.between(-0.3f, 0.15f)};
        const auto wheel_on = [&](const ColliderDesc& slab) {
            World world = make_world(weightless);
            add_static(world, slab, edge + rotate(rotation, 3 * z_axis), rotation);
            const Car car = add_car(world, desc);
            world.step(dt);
            return world.state(car.vehicle).wheels[0];
        };
        const WheelState exact = wheel_on(collider(tiled_mesh(3)));
        const WheelState swept = wheel_on(moved(box({6, 0.1f, 6}), {0, -0.05f, 0}));
        EXPECT_NEAR(exact.compression, swept.compression, 0.01f) << trial;
        on_edges += int(!is_near(exact.normal, rotate(rotation, y_axis), 0.05f));
    }
    EXPECT_GT(on_edges, 10);
    EXPECT_LT(on_edges, 50);
}

TEST_P(VehicleGround, ItsWheelsStopWithItsChassisAndStayForShow) {
    World world = make_world();
    add_road(world);
    const Car car = add_preset(world, VehiclePreset::SportsCar);
    world.set_velocity(car.chassis, {.linear = {0, 0, 30}});
    run(world, 0.2f);
    world.set_pose(car.chassis, {});
    world.set_velocity(car.chassis, {});
    run(world, 0.5f);
    EXPECT_NEAR(position(world, car.chassis).z, 0, 0.01f);

    const Body wheel = world.wheel_bodies(car.vehicle)[0];
    EXPECT_THROW(world.set_filter(world.colliders(wheel)[0], {}), Error);
    EXPECT_THROW(world.add_collider(wheel, cube(1)), Error);
}

TEST_P(VehicleGround, TheOffRoaderClimbsStairs) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_road(world);
    add_stairs(world, 0.15f, 0.5f);
    const Car car = add_preset(world, VehiclePreset::OffRoader, {0, 0, -3});
    run(world, 7, [&](float) {
        world.drive(car.vehicle, {.throttle = std::clamp(2 - world.state(car.vehicle).speed, 0.0f, 1.0f)});
    });
    EXPECT_NEAR(position(world, car.chassis).y, 1.5f, 0.05f);
}

TEST_P(VehicleGround, AHardLandingEndsOnTheBumpStopsAndGainsNothing) {
    World world = make_world(sleepless);
    add_road(world);
    const Car car = add_car(world, plain_car(), {.position = {0, 1, 0}});
    world.set_velocity(car.chassis, {.linear = {0, -20, 0}});
    float lowest = 0, highest = -1;
    run(world, 1.5f, [&](float t) {
        lowest = std::min(lowest, position(world, car.chassis).y);
        if (t > 0.1f) highest = std::max(highest, position(world, car.chassis).y);
    });
    EXPECT_NEAR(lowest, -0.1f, 0.015f);
    EXPECT_LT(highest, 0.1f);
}

TEST_P(VehicleGround, ARaftGoesBackAsTheCarGoesForward) {
    World world = make_world(sleepless);
    const Body floor = add_floor(world, slippery, {0, -0.4f, 0});
    const Body raft = world.add_body(
        {.position = {0, -0.2f, 0},
         .colliders = {box({6, 0.4f, 30}, {.friction = 1, .friction_combine = Combine::Multiply})},
         .mass = 600.0f});
    const Car car = add_car(world, powered_car(1, 1));
    world.drive(car.vehicle, {.throttle = 0.5f});
    run(world, 1.5f);
    const float ahead = world.velocity(car.chassis).linear.z, back = world.velocity(raft).linear.z;
    EXPECT_GT(ahead, 1.5f);
    EXPECT_NEAR(car_mass * ahead + 600 * back, 0, 1e-3f * car_mass * ahead);
    EXPECT_NEAR(world.state(car.vehicle).speed, ahead - back, 0.05f);
    EXPECT_NEAR(force_on(world, floor), (car_mass + 600) * g, 0.01f * car_mass * g);
}

TEST_P(VehicleGround, LightPlanksBearItAsTheRoadDoes) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    add_floor(world, road, {0, -0.1f, 0});
    std::vector<Body> planks;
    for (int i = -4; i < 40; ++i)
        planks.push_back(world.add_body({.position = {0, -0.05f, 0.52f * float(i)},
                                         .colliders = {box({3, 0.1f, 0.5f}, road)},
                                         .mass = 20.0f}));
    VehicleDesc desc = plain_car();
    desc.cast = WheelCast::Cylinder;
    const Car car = add_car(world, desc);
    world.drive(car.vehicle, {.brake = 1});
    run(world, 2);
    EXPECT_NEAR(position(world, car.chassis).y, 0, 0.01f);
    EXPECT_LT(speed(world, car.chassis), 0.02f);
    world.drive(car.vehicle, {});
    world.set_velocity(car.chassis, {.linear = {0, 0, 6}});
    run(world, 2.5f, [&](float) { EXPECT_NEAR(position(world, car.chassis).y, 0, 0.04f); });
    EXPECT_GT(position(world, car.chassis).z, 11);
    for (const Body plank : planks) EXPECT_NEAR(position(world, plank).y, -0.05f, 0.01f);
}

TEST_P(VehicleGround, OneCarBearsAnother) {
    World world = make_world(sleepless);
    add_road(world);
    VehicleDesc strong = plain_car(), small = plain_car();
    for (WheelDesc& wheel : strong.wheels) wheel.suspension = {.stiffness = 60000, .damping = 8000};
    for (WheelDesc& wheel : small.wheels) wheel.position.x *= 0.8f;
    const Car lower = add_car(world, strong), upper = add_car(world, small, {.position = {0, 0.96f, 0}});
    for (const Car& car : {lower, upper}) world.drive(car.vehicle, {.brake = 1});
    run(world, 3);
    EXPECT_NEAR(world.state(lower.vehicle).wheels[0].load, car_mass * g / 2, 30);
    EXPECT_LT(speed(world, upper.chassis), 0.005f);
}

TEST_P(VehicleGround, ItHoldsATrailerOnASlope) {
    SKIP_ON_SOFTWARE();
    World world = make_world({.gravity = {0, -g, -1.5f}, .sleep = false});
    add_road(world);
    const Car car = add_car(world, plain_car()),
              trailer = add_car(world, plain_car(), {.position = {0, 0, -5}});
    world.add_joint(
        {.type = BallJoint{}, .a = car.chassis, .b = trailer.chassis, .anchor = Pose{{0, 0.5f, -2.5f}}});
    world.drive(car.vehicle, {.brake = 1});
    run(world, 4);
    const Vec3 parked = position(world, trailer.chassis);
    run(world, 10);
    EXPECT_TRUE(is_near(position(world, trailer.chassis), parked, 0.002f));
    float held = 0;
    for (const WheelState& wheel : world.state(car.vehicle).wheels) held += wheel.force.z;
    EXPECT_NEAR(held, 2 * car_mass * 1.5f, 20);
}

TEST_P(VehicleGround, ALinkFeelsItsWheels) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    const Body deck =
        world.add_body({.position = {0, -0.2f, 0}, .colliders = {box({4, 0.4f, 6}, road)}, .mass = 2000.0f});
    const Joint lift = world.add_joint({.type = SliderJoint{.drive = {.stiffness = 1e6f, .damping = 1e5f}},
                                        .b = deck,
                                        .anchor = Pose{{}, turn(z_axis, 90 * degree)}});
    world.add_articulation({.root = deck});
    add_car(world, plain_car());
    run(world, 3);
    EXPECT_NEAR(world.state(lift).main.position, -(2000 + car_mass) * g / 1e6f, 3e-4f);
}

TEST_P(VehicleGround, ATurntableAndABeltCarryIt) {
    World world = make_world();
    world.add_body({.motion = Motion::Kinematic,
                    .position = {0, -0.5f, 0},
                    .angular_velocity = {0, 0.3f, 0},
                    .colliders = {collider(Cylinder{10, 1}, road)}});
    ColliderDesc belt = box({10, 1, 10}, road);
    belt.surface_velocity = {0.02f, 0, 0};
    add_static(world, belt, {50, -0.5f, 0});
    const Car turned = add_car(world, plain_car(), {.position = {5, 0, 0}});
    const Car conveyed = add_car(world, plain_car(), {.position = {50, 0, 0}});
    world.drive(turned.vehicle, {.brake = 1});
    run(world, 3);
    EXPECT_NEAR(world.velocity(turned.chassis).angular.y, 0.3f, 0.003f);
    EXPECT_NEAR(length(position(world, turned.chassis)), 5, 0.05f);
    EXPECT_NEAR(world.velocity(conveyed.chassis).linear.x, 0.02f, 1e-3f);
}

TEST_P(VehicleGround, ItSleepsAndWakesWithItsGround) {
    World world = make_world();
    add_floor(world, road, {0, -0.4f, 0});
    const Body pallet =
        world.add_body({.position = {0, -0.2f, 0}, .colliders = {box({4, 0.4f, 6}, road)}, .mass = 500.0f});
    const Body plinth = add_static(world, box({4, 0.4f, 6}, road), {10, -0.2f, 0});
    const Car on_pallet = add_car(world, plain_car()),
              on_plinth = add_car(world, plain_car(), {.position = {10, 0, 0}});
    run(world, 1.5f);
    EXPECT_EQ(world.stats().awake_bodies, 0u);

    world.drive(on_pallet.vehicle, {});
    world.step(dt);
    EXPECT_EQ(world.stats().awake_bodies, 0u) << "the controls are as they were";
    world.wake(pallet);
    EXPECT_TRUE(world.state(on_pallet.chassis).awake);
    EXPECT_FALSE(world.state(on_plinth.chassis).awake);
    world.remove_body(plinth);
    EXPECT_EQ(world.state(on_plinth.vehicle).wheels[0].ground, Collider{});
    run(world, 2);
    EXPECT_NEAR(position(world, on_plinth.chassis).y, -0.4f, 0.01f);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(VehicleGround, WheelsPassThroughTriggersAndWhatTheirFilterLeavesOut) {
    World world = make_world(sleepless);
    add_road(world);
    ColliderDesc trigger = box({10, 0.1f, 10}), water = box({10, 0.1f, 10});
    trigger.trigger = true;
    water.filter.membership = 2;
    add_static(world, trigger);
    add_static(world, water);
    VehicleDesc desc = plain_car();
    desc.filter.mask = 1;
    const Car car = add_car(world, desc);
    run(world, 0.3f);
    EXPECT_NEAR(position(world, car.chassis).y, 0, 1e-3f);
}

}  // namespace
}  // namespace cairn::test
