/// Adding, changing and removing vehicles and characters, and what is refused.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ControllerEdits);

TEST_P(ControllerEdits, WheelBodiesGoWhereTheWheelsAre) {
    World world = make_world();
    add_road(world);
    const Car car = add_preset(world, VehiclePreset::Sedan);
    world.drive(car.vehicle, {.throttle = 1, .steering = 1});
    run(world, 1);
    const std::vector<Body> wheels = world.wheel_bodies(car.vehicle);
    const VehicleState state = world.state(car.vehicle);
    const Pose chassis = world.pose(car.chassis);
    for (std::size_t i = 0; i < 4; ++i) {
        const Pose pose = world.pose(wheels[i]);
        EXPECT_TRUE(is_near(pose.position,
                            chassis.position + rotate(chassis.rotation, state.wheels[i].pose.position),
                            1e-4f));
        EXPECT_NEAR(pose.position.y, 0.32f, 0.005f);
        EXPECT_NEAR(angle_between(rotate(pose.rotation, x_axis), rotate(chassis.rotation, x_axis)),
                    state.wheels[i].steering, 1e-3f);
    }
    EXPECT_NEAR(1 / std::tan(state.wheels[1].steering) - 1 / std::tan(state.wheels[0].steering), 1.56f / 2.7f,
                1e-3f);
    EXPECT_GT(chassis.position.x, 0.1f) << "left is +X";

    world.remove_body(wheels[2]);
    const Body heir = (world.step(dt), world.add_body({.motion = Motion::Kinematic, .position = {0, 9, 0}}));
    world.step(dt);
    EXPECT_EQ(heir.index, wheels[2].index);
    EXPECT_EQ(position(world, heir).y, 9);
    EXPECT_EQ(world.wheel_bodies(car.vehicle)[2], Body{});
    EXPECT_TRUE(is_valid(world));
}

TEST_P(ControllerEdits, TheyComeChangeAndGo) {
    World world = make_world();
    add_road(world);
    const Car dropped = add_car(world, plain_car()),
              gone = add_preset(world, VehiclePreset::Truck, {10, 0, 0});
    const Character walker = add_walker(world, {-10, 0, 0});
    world.walk(walker, x_axis);
    run(world, 0.2f);
    world.remove_vehicle(dropped.vehicle);
    world.remove_body(gone.chassis);
    world.remove_character(walker);
    const Car raised = add_car(world, plain_car(), {.position = {20, 0, 0}});
    EXPECT_EQ(world.vehicles(), std::vector{raised.vehicle});
    EXPECT_FALSE(world.contains(gone.vehicle) || world.contains(walker));
    EXPECT_TRUE(
        fails(ErrorCode::StaleHandle, "vehicle handle is stale", [&] { world.drive(gone.vehicle, {}); }));
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "character handle is stale", [&] { world.walk(walker, {}); }));

    VehicleDesc stiffer = powered_car(1, 0);
    for (WheelDesc& wheel : stiffer.wheels) wheel.suspension.stiffness *= 2;
    world.set_description(raised.vehicle, stiffer);
    run(world, 1.5f);
    EXPECT_NEAR(position(world, dropped.chassis).y, -0.35f, 0.005f);
    EXPECT_NEAR(position(world, raised.chassis).y, 0.05f, 0.005f);
    EXPECT_EQ(world.description(raised.vehicle).engine.curve.size(), 2u);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(ControllerEdits, ACharacterCrouchesAndPausesWithItsBody) {
    World world = make_world();
    add_floor(world);
    add_static(world, box({4, 1, 1}), {0, 1.7f, 1});
    const Character walker = add_walker(world, {});
    const Body body = world.body_of(walker);
    world.walk(walker, 3 * z_axis);
    run(world, 0.3f);
    EXPECT_LT(feet_of(world, walker).z, 0.3f);
    world.set_shape(world.colliders(body)[0], Capsule{walker_radius, 0.4f});
    world.set_local_pose(world.colliders(body)[0], {{0, 0.5f, 0}});
    run(world, 0.6f);
    EXPECT_NEAR(feet_of(world, walker).z, 2, 0.05f);

    world.set_enabled(body, false);
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "kinematic and enabled", [&] { world.move(walker, x_axis, dt); }));
    run(world, 0.2f);
    EXPECT_NEAR(feet_of(world, walker).z, 2, 0.05f);
}

TEST(ControllerErrors, AnImpossibleVehicleIsRefusedAndChangesNothing) {
    World world({.device = {.kind = DeviceKind::Cpu}});
    const Body chassis = world.add_body({.colliders = {cube(1)}});
    const Body fixed = add_road(world),
               solid = world.add_body({.motion = Motion::Kinematic, .colliders = {cube(1)}});
    const std::uint64_t hash = world.hash();
    const auto refused = [&](const char* cause, const std::function<void(VehicleDesc&)>& spoil) {
        VehicleDesc desc = powered_car(1, 0);
        spoil(desc);
        EXPECT_TRUE(fails(ErrorCode::InvalidArgument, cause, [&] { world.add_vehicle(chassis, desc); }));
    };
    refused("needs a wheel", [](VehicleDesc& d) { d.wheels = {}; });
    refused("wheel 2: radius", [](VehicleDesc& d) { d.wheels[2].radius = 0; });
    refused("wheel 1: suspension.damping", [](VehicleDesc& d) { d.wheels[1].suspension.damping = -1; });
    refused("wheel 0: tire.across: shape", [](VehicleDesc& d) { d.wheels[0].tire.across.shape = 2; });
    refused("wheel 3: position", [](VehicleDesc& d) { d.wheels[3].position.x = std::nanf(""); });
    refused("wheel 0: steering", [](VehicleDesc& d) { d.wheels[0].steering = 30; });
    refused("axle 1: it names wheel 4 of 4", [](VehicleDesc& d) { d.axles[1].right = 4; });
    refused("axle 1: wheel 0 is on another", [](VehicleDesc& d) { d.axles[1].left = 0; });
    refused("parallel", [](VehicleDesc& d) { d.forward = d.up; });
    refused("engine: the speeds of its curve must rise", [](VehicleDesc& d) { d.engine.curve[1].speed = 0; });
    refused("has no curve", [](VehicleDesc& d) { d.engine.curve = {}; });
    refused("drives no wheel", [](VehicleDesc& d) { d.wheels = plain_car().wheels; });
    refused("gearbox: its ratios must fall", [](VehicleDesc& d) { d.gearbox.ratios = {1, 2}; });
    refused("would hunt", [](VehicleDesc& d) { d.gearbox.shift_down = 0.95f; });
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "dynamic", [&] { world.add_vehicle(fixed, plain_car()); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "got 1 bodies", [&] {
        world.add_vehicle(chassis, plain_car(), {&solid, 1});
    }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "mask is 0",
                      [&] { world.add_vehicle(chassis, plain_car(), std::vector(4, solid)); }));
    EXPECT_EQ(world.hash(), hash);

    const Vehicle vehicle = world.add_vehicle(chassis, plain_car());
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "already belongs",
                      [&] { world.add_vehicle(chassis, plain_car()); }));
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "throttle", [&] { world.drive(vehicle, {.throttle = 2}); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "gear must be from -1 to 1",
                      [&] { world.drive(vehicle, {.gear = 2}); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "cannot change",
                      [&] { world.set_description(vehicle, vehicle_kit(VehiclePreset::Truck).desc); }));
    world.add_joint({.type = HingeJoint{}, .b = chassis});
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "chassis", [&] { world.add_articulation({.root = chassis}); }));
    EXPECT_NE(to_string(describe(world).notices.at(0)).find("vehicles"), std::string::npos);
}

TEST(ControllerErrors, ACharacterNeedsAKinematicCapsuleOrBox) {
    World world({.device = {.kind = DeviceKind::Cpu}});
    const auto refused = [&](const char* cause, const BodyDesc& body, const CharacterDesc& desc = {}) {
        EXPECT_TRUE(fails(ErrorCode::InvalidArgument, cause,
                          [&] { world.add_character(world.add_body(body), desc); }));
    };
    refused("kinematic", {.colliders = {cube(1)}});
    refused("first collider", {.motion = Motion::Kinematic});
    refused("capsule", {.motion = Motion::Kinematic, .colliders = {collider(Cylinder{})}});
    refused("skin", {.motion = Motion::Kinematic, .colliders = {cube(1)}}, {.skin = 0});
    refused("slope limit", {.motion = Motion::Kinematic, .colliders = {cube(1)}}, {.slope_limit = 45});
    EXPECT_TRUE(world.characters().empty());

    const std::array walkers = {add_walker(world, {}), add_walker(world, {5, 0, 0})};
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "velocity 1 of", [&] {
        world.walk(walkers, std::array{x_axis, Vec3{infinity, 0, 0}});
    }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "got 1 velocities",
                      [&] { world.walk(walkers, std::array{x_axis}); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "dt", [&] { world.move(walkers[0], x_axis, 0); }));
    EXPECT_EQ(world.hash(), hash);
}

}  // namespace
}  // namespace cairn::test
