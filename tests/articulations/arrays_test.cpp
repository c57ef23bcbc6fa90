/// The arrays of dofs that an ensemble shares.
#include "trees.hpp"

namespace cairn::test {
namespace {

class DofArrays : public WorldTest {
protected:
    void SetUp() override {
        WorldTest::SetUp();
        if (IsSkipped()) return;
        World& prototype = alone_.emplace(make_world(sleepless));
        hung_ = add_chain(prototype, {.type = HingeJoint{.drive = {.stiffness = 20, .damping = 1}}});
        floating_ = add_chain(prototype, {.links = 2, .start = z_axis, .type = BallJoint{}, .hung = false});
        worlds_.emplace(prototype, 3, EnsembleOptions{.device = options()});
    }

    std::vector<float> read(Field field) {
        std::size_t size = 1;
        for (const std::size_t extent : worlds().array(field).shape) size *= extent;
        std::vector<float> values(size);
        worlds().read(field, std::as_writable_bytes(std::span(values)));
        return values;
    }

    void change(Field field, const std::vector<std::pair<std::size_t, float>>& changes) {
        std::vector<float> values = read(field);
        for (const auto& [place, value] : changes) values.at(place) = value;
        worlds().write(field, std::as_bytes(std::span(values)));
    }

    static std::size_t at(std::size_t world, std::size_t dof, std::size_t part) {
        return (world * 5 + dof) * 3 + part;
    }
    Ensemble& worlds() { return worlds_.value(); }
    World& alone() { return alone_.value(); }

    Tree hung_, floating_;

private:
    std::optional<World> alone_;
    std::optional<Ensemble> worlds_;
};
CAIRN_TEST_ON_EVERY_DEVICE(DofArrays);

TEST_P(DofArrays, WritesActAsTheWorldsOwnCallsDo) {
    EXPECT_EQ(worlds().array(Field::DofStates).shape, (std::vector<std::size_t>{3, 5, 3}));
    EXPECT_EQ(alone().layout(floating_.articulation).first_row, 2u);
    worlds().step(dt);
    alone().step(dt);
    change(Field::DofStates,
           {{at(1, 2, 0), 0.1f}, {at(1, 3, 0), 0.2f}, {at(1, 4, 0), 0.3f}, {at(1, 3, 1), 4}});
    change(Field::DofTargets, {{at(1, 0, 0), 1}, {at(1, 4, 2), 0.01f}});
    std::vector<float> rates = speeds_of(alone(), floating_.articulation);
    alone().set_dof_positions(floating_.articulation, std::array{0.1f, 0.2f, 0.3f});
    alone().set_dof_velocities(floating_.articulation, std::array{rates[6], 4.0f, rates[8]});
    alone().set_dof_targets(hung_.articulation, Control::Position, std::array{1.0f, 0.0f});
    alone().set_dof_targets(floating_.articulation, Control::Effort, std::array{0.0f, 0.0f, 0.01f});
    for (int step = 0; step < 10; ++step) {
        worlds().step(dt);
        alone().step(dt);
    }

    const std::vector<float> states = read(Field::DofStates);
    std::size_t dof = 0;
    for (const Tree* tree : {&hung_, &floating_}) {
        for (const CoordinateState& expected : alone().state(tree->articulation)) {
            EXPECT_NEAR(states[at(1, dof, 0)], expected.position, 1e-4f) << dof;
            EXPECT_NEAR(states[at(1, dof, 1)], expected.velocity, 1e-3f) << dof;
            EXPECT_NEAR(states[at(1, dof, 2)], expected.drive_force, 1e-3f) << dof;
            EXPECT_NE(states[at(1, dof, 0)], states[at(0, dof, 0)]) << dof;
            EXPECT_EQ(states[at(2, dof, 0)], states[at(0, dof, 0)]) << dof;
            ++dof;
        }
    }
}

TEST_P(DofArrays, ARootThatIsWrittenTakesItsLinksAlong) {
    const std::size_t rows = worlds().array(Field::BodyStates).shape[1];
    change(Field::BodyStates, {{(2 * rows + floating_.bodies[0].index) * 13 + 1, 7}});
    worlds().flush();
    EXPECT_NEAR(read(Field::BodyStates)[(2 * rows + floating_.bodies[1].index) * 13 + 1], 7, 1e-6f);
}

TEST_P(DofArrays, BothArraysOfTargetsShowEachOthersWrites) {
    const std::size_t effort =
        (hung_.joints[1].index * coordinate_count + std::size_t(Coordinate::AroundX)) * 3 + 2;
    change(Field::DriveTargets, {{effort, 2}});
    change(Field::DofTargets, {{at(0, 1, 0), 0.5f}});
    for (int step = 0; step < 2; ++step) worlds().step(dt);
    EXPECT_EQ(read(Field::DofTargets)[at(0, 1, 2)], 2);
    EXPECT_EQ(read(Field::DriveTargets)[effort - 2], 0.5f);
    worlds().reset(0);
    EXPECT_EQ(read(Field::DofTargets), std::vector<float>(45));
}

TEST_P(DofArrays, TheMatricesAreEachWorldsOwn) {
    (void)worlds().array(Field::MassMatrices);
    const std::size_t rows = worlds().array(Field::Jacobians).shape[1];
    World world = worlds().world(2);
    world.set_dof_positions(floating_.articulation, std::array{0.3f, 0.2f, 1.0f});
    worlds().step(dt);
    const std::vector<float> masses = read(Field::MassMatrices), jacobians = read(Field::Jacobians);
    const std::vector<float> mass = world.mass_matrix(floating_.articulation),
                             jacobian = world.jacobian(floating_.bodies[1]);
    const std::size_t all = 11, own = 9, first = world.layout(floating_.articulation).first_column;
    ASSERT_EQ(masses.size(), 3 * all * all);
    for (std::size_t i = 0; i < own * own; ++i)
        EXPECT_NEAR(masses[(2 * all + first + i / own) * all + first + i % own], mass[i], 1e-6f);
    for (std::size_t i = 0; i < 6 * own; ++i)
        EXPECT_NEAR(jacobians[((2 * rows + floating_.bodies[1].index) * 6 + i / own) * all + first + i % own],
                    jacobian[i], 1e-6f);
    EXPECT_EQ(masses[first], 0);
}

TEST_P(DofArrays, ABadNumberFailsOnlyItsWorld) {
    change(Field::DofStates, {{at(0, 3, 1), std::nanf("")}});
    change(Field::DofTargets, {{at(2, 0, 2), infinity}});
    worlds().step(dt);
    EXPECT_EQ(worlds().status(0).failure, Failure::NotFinite);
    EXPECT_EQ(worlds().status(1).failure, Failure::None);
    EXPECT_EQ(worlds().status(2).failure, Failure::NotFinite);
}

TEST_P(DofArrays, TheyNeverMove) {
    (void)worlds().array(Field::DofStates);
    World world = worlds().world(0);
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "EnsembleOptions::dofs", [&] { add_chain(world, {}); }));
    EXPECT_EQ(world.articulations().size(), 2u);
}

}  // namespace
}  // namespace cairn::test
