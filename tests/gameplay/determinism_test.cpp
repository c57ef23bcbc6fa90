/// Vehicles and characters in snapshots, recordings and ensembles, and on every device.
#include <numeric>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ControllerBits);

const DeviceOptions one_thread = {.kind = DeviceKind::Cpu, .threads = 1, .lanes = 1};

/// Vehicles of every kind on a loose deck and over planks, with characters among them who push crates.
void add_fair(World& world) {
    add_floor(world, road, {0, -0.2f, 0});
    world.add_body({.position = {0, -0.1f, 0}, .colliders = {box({30, 0.2f, 12}, road)}, .mass = 3000.0f});
    world.remove_vehicle(add_preset(world, VehiclePreset::Truck, {50, 0, 0}).vehicle);
    for (int i = 0; i < 4; ++i) {
        const float x = 6 * float(i) - 9;
        world.drive(add_preset(world, VehiclePreset(i), {x, 0, -1}).vehicle,
                    {.throttle = 1, .steering = 0.1f * float(i)});
        world.add_body({.position = {x, 0.04f, 3}, .colliders = {box({3, 0.08f, 0.4f})}, .mass = 10.0f});
        world.add_body({.position = {x + 3, 0.4f, -3}, .colliders = {cube(0.8f)}, .mass = 20.0f});
        for (const float z : {-4.0f, -5.0f})
            world.walk(add_walker(world, {x + 3, 0, z}, {}, i % 2 == 0), {0.1f, 0, -0.6f * z});
    }
    add_preset(world, VehiclePreset::Sedan, {-50, -0.2f, 0});
}

void play(World& world, int steps) {
    for (int step = 0; step < steps; ++step) {
        world.step(dt);
        if (step % 10 == 0) world.move(world.characters().front(), {0.05f, 0, 0.05f}, dt);
    }
}

TEST_P(ControllerBits, TheyAreTheSameForAnyBuffersAndOnTheCpu) {
    const auto hash = [&](const DeviceOptions& device, const MemoryOptions& memory) {
        World world({.device = device, .memory = memory});
        add_fair(world);
        play(world, sized(20, 200, 600));
        EXPECT_TRUE(is_valid(world));
        return world.hash();
    };
    const std::uint64_t grown = hash(options(), {.pairs = 1, .contacts = 1});
    EXPECT_EQ(grown, hash(kind() == DeviceKind::WebGpu ? options() : one_thread, {}));
}

TEST_P(ControllerBits, SnapshotsCheckpointsAndRecordingsGoOnAlike) {
    World world = make_world();
    world.start_recording();
    add_fair(world);
    play(world, sized(10, 80, 80));
    world.set_description(world.characters().back(), {.step_height = 0.1f});
    world.set_description(world.vehicles().front(), vehicle_kit(VehiclePreset::SportsCar).desc);
    world.remove_character(world.characters()[1]);
    world.remove_body(world.bodies()[1]);
    Replay replay(Recording::from_bytes(world.stop_recording().bytes()), options());
    EXPECT_FALSE(replay.run());
    EXPECT_EQ(replay.world().hash(), world.hash());

    World resumed(Snapshot::from_bytes(world.snapshot().bytes()), options());
    const Checkpoint checkpoint = world.checkpoint();
    for (World* each : {&world, &resumed}) play(*each, sized(10, 60, 60));
    const std::uint64_t hash = world.hash();
    EXPECT_EQ(resumed.hash(), hash);
    EXPECT_EQ(resumed.snapshot().bytes(), world.snapshot().bytes());
    world.remove_vehicle(world.vehicles().front());
    EXPECT_NE(world.hash(), hash);
    world.restore(checkpoint);
    play(world, sized(10, 60, 60));
    EXPECT_EQ(world.hash(), hash);
}

TEST_P(ControllerBits, ShiftingTheOriginChangesNoMotion) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_road(world);
    const Car car = add_preset(world, VehiclePreset::Sedan);
    const Character walker = add_walker(world, {5, 0, 0});
    world.drive(car.vehicle, {.throttle = 1});
    world.walk(walker, z_axis);
    run(world, 0.5f);
    World shifted(world.snapshot(), options());
    shifted.shift_origin({0, 0, 512});
    for (World* each : {&world, &shifted}) run(*each, 0.5f);
    for (const Body body : {car.chassis, world.body_of(walker)})
        EXPECT_TRUE(is_near(position(shifted, body) + 512 * z_axis, position(world, body), 1e-3f));
}

template <std::size_t size>
std::vector<std::array<float, size>> rows_of(Ensemble& ensemble, Field field) {
    const std::vector<std::size_t> shape = ensemble.array(field).shape;
    std::vector<std::array<float, size>> rows(
        std::reduce(shape.begin(), shape.end() - 1, std::size_t{1}, std::multiplies()));
    ensemble.read(field, std::as_writable_bytes(std::span(rows)));
    return rows;
}

TEST_P(ControllerBits, AnEnsembleDrivesEachWorldAsIfItWereAlone) {
    SKIP_ON_SOFTWARE();
    World lone = make_world();
    add_road(lone);
    const Car car = add_preset(lone, VehiclePreset::OffRoader);
    const Character walker = add_walker(lone, {-5, 0, 0});
    run(lone, 1.5f);
    ASSERT_EQ(lone.stats().awake_bodies, 0u);
    Ensemble ensemble(lone, 70, {.device = options()});

    auto controls = rows_of<5>(ensemble, Field::VehicleControls);
    auto wishes = rows_of<3>(ensemble, Field::CharacterVelocities);
    EXPECT_EQ(controls.at(69), (std::array<float, 5>{0, 0, 0, 0, 1}));
    controls[1] = {7, 0, 0, 0.5f, 1.2f};
    controls[2][0] = std::nanf("");
    wishes[1] = {0, 0, 2};
    ensemble.write(Field::VehicleControls, std::as_bytes(std::span(controls)));
    ensemble.write(Field::CharacterVelocities, std::as_bytes(std::span(wishes)));
    ensemble.world(3).drive(car.vehicle, {.throttle = -1});
    lone.drive(car.vehicle, {.throttle = 1, .steering = 0.5f});
    lone.walk(walker, {0, 0, 2});
    for (int step = 0; step < 60; ++step) {
        ensemble.step(dt);
        lone.step(dt);
    }
    if (kind() != DeviceKind::WebGpu) {
        EXPECT_EQ(ensemble.hashes()[1], lone.hash());
    }
    EXPECT_EQ(ensemble.status(2).failure, Failure::NotFinite);

    const VehicleState state = ensemble.world(1).state(car.vehicle);
    const auto vehicles = rows_of<4>(ensemble, Field::VehicleStates);
    EXPECT_EQ(vehicles[1], (std::array{state.speed, state.engine_speed, float(state.gear), 0.5f}));
    EXPECT_GT(state.speed, 2);
    EXPECT_LT(vehicles[3][0], -2);
    EXPECT_NEAR(vehicles[0][0], 0, 1e-3f);
    EXPECT_EQ(rows_of<6>(ensemble, Field::WheelStates)[4 + 2][3], state.wheels[2].load);
    EXPECT_NEAR(rows_of<7>(ensemble, Field::CharacterStates)[1][2], 2, 1e-3f);

    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "rows for vehicles", [&] {
        World member = ensemble.world(0);
        add_car(member, plain_car());
    }));
    ensemble.reset(1);
    EXPECT_EQ(rows_of<5>(ensemble, Field::VehicleControls)[1][0], 0);
    EXPECT_EQ(rows_of<3>(ensemble, Field::CharacterVelocities)[1][2], 0);
}

}  // namespace
}  // namespace cairn::test
