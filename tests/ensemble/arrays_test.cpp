#include "rigs.hpp"

namespace cairn::test {
namespace {

class SharedArrays : public EnsembleTest {};
CAIRN_TEST_ON_EVERY_DEVICE(SharedArrays);

TEST_P(SharedArrays, ShowWhatReadsDoAndPublishingChangesNothing) {
    World alone = make_world();
    const Yard yard(alone);
    // It turns about Z, so the device has its axes in another order.
    SixAxisJoint turntable = {.angular = {Freedom{locked}, Freedom{locked}, Freedom{}}};
    turntable.linear.fill({locked});
    const Body disc = alone.add_body({.position = {0, 9, 0}, .angular_velocity = {0, 0, 2}});
    const Joint axle = alone.add_joint({.type = turntable, .b = disc, .anchor = Pose{{0, 9, 0}}});
    Ensemble ensemble = copies(alone, 3);
    for (const Field field : {Field::BodyStates, Field::BodyForces, Field::JointStates, Field::DriveTargets})
        std::ignore = ensemble.array(field);
    run(ensemble, 90);
    run_steps(alone, 90);
    EXPECT_EQ(ensemble.world(2).hash(), alone.hash());

    Table<float> bodies(ensemble, Field::BodyStates);
    const auto [pose, velocity, awake, enabled] = alone.state(yard.bob);
    const float expected[] = {pose.position.x,   pose.position.y,   pose.position.z,    pose.rotation.x,
                              pose.rotation.y,   pose.rotation.z,   pose.rotation.w,    velocity.linear.x,
                              velocity.linear.y, velocity.linear.z, velocity.angular.x, velocity.angular.y,
                              velocity.angular.z};
    for (std::size_t k = 0; k < 13; ++k) EXPECT_FLOAT_EQ(bodies.at(2, yard.bob, k), expected[k]);
    Table<float> joints(ensemble, Field::JointStates);
    EXPECT_NEAR(joints.at(1, axle, Coordinate::AroundZ, 0), 3, 1e-3f);
    EXPECT_NEAR(joints.at(1, axle, Coordinate::AroundZ, 1), 2, 1e-3f);
    EXPECT_NEAR(joints.at(1, yard.hinge, Coordinate::AroundX, 0), alone.state(yard.hinge).main.position,
                1e-6f);
    EXPECT_EQ(Table<std::uint32_t>(ensemble, Field::Steps).at(1), 90u);
    EXPECT_EQ(ensemble.array(Field::JointStates).shape, (std::vector<std::size_t>{3, 2, 8, 3}));
}

TEST_P(SharedArrays, WritesActAsTheCallsDoAndWakeSleepers) {
    World alone = make_world();
    add_floor(alone);
    const std::vector<Body> stack = add_stack(alone, 3, 0.5f);
    const Body other = add_stack(alone, 1, 0.5f, {3, 0, 0}).front();
    Ensemble ensemble = copies(alone, 3);
    std::ignore = ensemble.array(Field::BodyStates);
    run(ensemble, 60);
    run_steps(alone, 60);
    ASSERT_EQ(ensemble.stats().awake_bodies, 0u);
    const std::uint64_t asleep = alone.hash();

    Table<float> states(ensemble, Field::BodyStates);
    const float row[] = {-2, 1, 0, 0, 0, 0, 2, 0, 3, 0, 1, 0, 0};
    for (std::size_t k = 0; k < 13; ++k) states.at(1, stack[0], k) = row[k];
    states.write();
    Table<float> forces(ensemble, Field::BodyForces);
    forces.at(1, other, 1) = 2000;
    forces.at(1, other, 4) = 5;
    forces.write();
    alone.set_pose(stack[0], {{-2, 1, 0}});
    alone.set_velocity(stack[0], {{0, 3, 0}, {1, 0, 0}});
    for (int step = 0; step < 30; ++step) {
        alone.apply_force(other, {0, 2000, 0});
        alone.apply_torque(other, {0, 5, 0});
        alone.step(dt);
    }
    run(ensemble, 30);
    EXPECT_EQ(ensemble.hashes(), (std::vector{asleep, alone.hash(), asleep}));
    EXPECT_NEAR(ensemble.world(1).velocity(other).linear.y, (2000.0f / 125 - g) / 2, 0.02f);

    ensemble.reset(1);
    EXPECT_EQ(Table<float>(ensemble, Field::BodyForces).at(1, other, 1), 0);
}

TEST_P(SharedArrays, TargetsDriveJointsAndOutlastOtherEdits) {
    World prototype = make_world(weightless);
    const Body cart = prototype.add_body({.mass = 2.0f});
    const Joint rail = prototype.add_joint({.type = SliderJoint{}, .b = cart});
    Ensemble ensemble = copies(prototype, 3);
    World servo = ensemble.world(2);
    servo.set_drive(rail, {.stiffness = 800, .damping = 80, .position = 5});

    Table<float> targets(ensemble, Field::DriveTargets);
    EXPECT_EQ(targets.at(2, rail, Coordinate::X, 0), 5);
    targets.at(1, rail, Coordinate::X, 2) = 6;
    targets.at(2, rail, Coordinate::X, 0) = -1;
    targets.write();
    for (const std::uint32_t w : {1u, 2u}) ensemble.world(w).set_limit(rail, {-10, 10});
    run(ensemble, 60);

    Table<float> joints(ensemble, Field::JointStates);
    EXPECT_EQ(joints.at(0, rail, Coordinate::X, 1), 0);
    EXPECT_NEAR(joints.at(1, rail, Coordinate::X, 1), 3, 1e-3f);
    EXPECT_NEAR(joints.at(1, rail, Coordinate::X, 2), 6, 1e-3f);
    EXPECT_NEAR(joints.at(2, rail, Coordinate::X, 0), -1, 1e-3f);

    servo.set_drive(rail, {.stiffness = 800, .damping = 80, .position = 5});
    EXPECT_EQ(Table<float>(ensemble, Field::DriveTargets).at(2, rail, Coordinate::X, 0), 5);
    reset_by_mask(ensemble, {1});
    EXPECT_EQ(Table<float>(ensemble, Field::DriveTargets).at(1, rail, Coordinate::X, 2), 0);
}

TEST_P(SharedArrays, ABadValueFailsItsOwnWorldAndNeverEntersIt) {
    World prototype = make_world();
    const Yard yard(prototype);
    Ensemble ensemble = copies(prototype, 5);
    Table<float> states(ensemble, Field::BodyStates);
    Table<float> forces(ensemble, Field::BodyForces);
    Table<float> targets(ensemble, Field::DriveTargets);
    states.at(0, yard.bob, 6) = 0;
    states.at(1, yard.bob, 9) = 1e30f;
    forces.at(2, yard.bob, 5) = infinity;
    targets.at(3, yard.hinge, Coordinate::AroundX, 2) = std::numeric_limits<float>::quiet_NaN();
    for (Table<float>* table : {&states, &forces, &targets}) table->write();
    run(ensemble, 2);

    Table<Failure> failures(ensemble, Field::Failures);
    for (std::uint32_t w = 0; w < 4; ++w) {
        EXPECT_EQ(failures.at(w), Failure::NotFinite);
        EXPECT_EQ(ensemble.world(w).hash(), prototype.hash());
    }
    EXPECT_EQ(failures.at(4), Failure::None);
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "has failed", [&] { ensemble.mark_start(1); }));

    reset_by_mask(ensemble, {0, 1, 2, 3, 4});
    run(ensemble, 2);
    run_steps(prototype, 2);
    EXPECT_EQ(ensemble.hashes(), std::vector(5, prototype.hash()));
}

TEST_P(SharedArrays, GetNoRowsFromACallThatFails) {
    Ensemble ensemble = copies(make_world(), 2, {.max_bytes = 1u << 20u});
    const std::vector<BodyDesc> crowd(5000);
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "cap", [&] { ensemble.world(0).add_bodies(crowd); }));
    EXPECT_EQ(ensemble.array(Field::BodyStates).shape, (std::vector<std::size_t>{2, 1, 13}));
}

TEST_P(SharedArrays, NeverMoveAndOutliveTheEnsemble) {
    World prototype = make_world();
    const Yard yard(prototype);
    std::optional<Ensemble> ensemble = copies(prototype, 2, {.pairs = 1, .contacts = 1, .bodies = 14});
    const ArrayView view = ensemble->array(Field::BodyStates);
    const Body last = ensemble->world(1).add_body({.position = {0, 50, 0}, .gravity_scale = 0});
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "14 rows", [&] { ensemble->world(1).add_body({}); }));
    run(*ensemble, 30);
    EXPECT_GT(ensemble->stats().repeated_steps, 0u);
    EXPECT_EQ(ensemble->array(Field::BodyStates).data, view.data);
    EXPECT_EQ(Table<float>(*ensemble, Field::BodyStates).at(1, last, 1), 50);

    ensemble.reset();
    if (kind() != DeviceKind::Cpu) return;
    EXPECT_EQ(static_cast<const float*>(view.data)[(14 + last.index) * 13 + 1], 50);
}

}  // namespace
}  // namespace cairn::test
