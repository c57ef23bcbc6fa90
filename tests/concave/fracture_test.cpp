/// Bodies that break, against the laws of conservation.
#include "solids.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Fractures);

/// Of the bodies that are in play. Angular momentum is about the origin.
struct Totals {
    float mass = 0;
    Vec3 momentum{}, angular_momentum{};

    explicit Totals(const World& world) {
        for (const Body body : world.bodies()) {
            const BodyState state = world.state(body);
            const MassProperties own = world.mass_properties(body);
            if (!state.enabled || own.mass == infinity) continue;
            const Vec3 center = state.pose.position + rotate(state.pose.rotation, own.center_of_mass);
            mass += own.mass;
            momentum = momentum + own.mass * state.velocity.linear;
            angular_momentum = angular_momentum + spin_momentum(world, body) +
                               cross(center, own.mass * state.velocity.linear);
        }
    }

    void expect_kept_in(const World& world) const {
        const Totals now(world);
        EXPECT_NEAR(now.mass, mass, 1e-3f * mass);
        EXPECT_TRUE(is_near(now.momentum, momentum, 1e-3f * length(momentum)));
        EXPECT_TRUE(is_near(now.angular_momentum, angular_momentum, 1e-3f * length(angular_momentum)));
    }
};

double volume_in(const World& world, Body body) {
    double volume = 0;
    for (const Collider collider : world.colliders(body)) volume += volume_of(world.description(collider));
    return volume;
}

/// By the divergence theorem, which holds only if the triangles close the solid and face outwards.
double drawn_volume(const Fragment& fragment) {
    double volume = 0;
    for (const auto* indices : {&fragment.outer_indices, &fragment.inner_indices}) {
        for (std::size_t i = 0; i < indices->size(); i += 3) {
            const auto corner = [&](std::size_t k) { return fragment.positions[(*indices)[i + k]]; };
            volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
        }
    }
    return volume;
}

std::vector<Colliders> breakable_shapes() {
    ColliderDesc heavy = moved(ball(0.3f), {0.9f, 0, 0});
    heavy.density = 7000;
    return {{box({2, 1, 0.05f})},
            {ball(0.5f)},
            {moved(collider(Capsule{0.3f, 1, 0.1f}), {0.2f, 0, 0.1f}, turn({1, 2, 3}, 1))},
            {collider(Cylinder{0.5f, 1, 0.0f})},
            {cube(1), heavy},
            cup.hulls(),
            scenes::ring_hulls(ring_radius, ring_tube)};
}

TEST(FractureAtAPoint, ItKeepsVolumeMassAndBothMomenta) {
    std::uint32_t seed = 0;
    for (const Colliders& shape : breakable_shapes()) {
        for (const std::uint32_t pieces : {2, 9, 120}) {
            SCOPED_TRACE(testing::Message() << "seed " << ++seed);
            World world({.device = {.kind = DeviceKind::Cpu, .threads = 1}});
            // Near the origin, its own spin is most of its angular momentum.
            const Body body = world.add_body({.position = {0.01f, 0.02f, 0},
                                              .rotation = turn({3, 1, 2}, 2),
                                              .linear_velocity = {0.3f, -0.1f, 0.2f},
                                              .angular_velocity = {4, 5, -6},
                                              .colliders = shape,
                                              .mass = pieces == 9 ? std::optional(3.0f) : std::nullopt});
            const Totals before(world);
            double volume = 0, drawn = 0;
            for (const Fragment& fragment : world.fracture(body, {0.2f, 0.1f, 0}, {pieces, seed})) {
                volume += volume_in(world, fragment.body);
                drawn += drawn_volume(fragment);
            }
            before.expect_kept_in(world);
            EXPECT_NEAR(volume, volume_in(world, body), 1e-3 * volume);
            EXPECT_NEAR(drawn, volume, 1e-3 * volume);
            EXPECT_GE(world.bodies().size(), 1 + pieces);
        }
    }
}

TEST(FractureAtAPoint, FragmentsAreSmallestThereAndDoNotOverlap) {
    World world({.device = {.kind = DeviceKind::Cpu}, .settings = weightless});
    const Body pane = world.add_body(
        {.position = {5, 0, 0}, .rotation = turn(z_axis, pi), .colliders = {box({4, 4, 0.1f})}});
    const Vec3 point = {6, 1, 0};
    const std::vector<Fragment> fragments = world.fracture(pane, point, {.pieces = 60});
    std::array<float, 2> count{}, mass{};
    double outer_area = 0;
    for (const Fragment& fragment : fragments) {
        const MassProperties own = world.mass_properties(fragment.body);
        const bool near = distance(Vec3{5, 0, 0} + rotate(turn(z_axis, pi), own.center_of_mass), point) < 1;
        ++count[near];
        mass[near] += own.mass;
        for (std::size_t i = 0; i < fragment.outer_indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) {
                return fragment.positions[fragment.outer_indices[i + k]];
            };
            outer_area += dot(cross(corner(1) - corner(0), corner(2) - corner(0)),
                              fragment.normals[fragment.outer_indices[i]]) /
                          2;
        }
    }
    EXPECT_LT(mass[1] / count[1], 0.25f * mass[0] / count[0]);
    EXPECT_NEAR(outer_area, 2 * 16 + 4 * 0.4, 1e-3);
    run(world, 0.2f);
    for (const Fragment& fragment : fragments)
        EXPECT_TRUE(is_near(position(world, fragment.body), {5, 0, 0}, 2e-3f));
}

TEST(FractureAtAPoint, SeparatePartsOfACellAreSeparateFragments) {
    World world({.device = {.kind = DeviceKind::Cpu}});
    const Body rails = world.add_body({.colliders = {moved(box({8, 0.1f, 0.1f}), {0, 0, 0.15f}),
                                                     moved(box({8, 0.1f, 0.1f}), {0, 0, -0.15f})}});
    const std::vector<Fragment> fragments = world.fracture(rails, {}, {.pieces = 2});
    EXPECT_GT(fragments.size(), 2u);
    for (const Fragment& fragment : fragments) EXPECT_EQ(world.colliders(fragment.body).size(), 1u);
}

TEST_P(Fractures, ABlowAboveTheThresholdSwapsTheFragmentsInAndKeepsBothMomenta) {
    World world = make_world(weightless);
    const Body block = world.add_body({.angular_velocity = {0, 0, 0.2f}, .colliders = {cube(1)}});
    const std::vector<Fragment> fragments = world.make_breakable(block, {.pieces = 6, .impulse = 100.0f});
    const Body shot = world.add_body(
        {.position = {-0.71f, 0.3f, 0}, .linear_velocity = {10, 0, 0}, .colliders = {ball(0.2f, slippery)}});
    const Totals before(world);
    EXPECT_NEAR(before.mass, 1000 + world.mass_properties(shot).mass, 0.01f)
        << "fragments are not in play yet";
    std::vector<FractureEvent> events;
    for (int step = 0; step < 5 && events.empty(); ++step) {
        world.step(dt);
        events = world.take_events().fractures;
    }
    ASSERT_EQ(events.size(), 1u);
    EXPECT_EQ(events[0].body, block);
    EXPECT_TRUE(is_near(events[0].point, {-0.5f, 0.3f, 0}, 0.03f));
    // 33.5 kg at 10 m/s, against 1,000 kg and 167 kg m² at an arm of 0.3 m.
    EXPECT_NEAR(events[0].impulse, 10 / (1 / 33.5f + 1 / 1000.0f + 0.09f / 166.7f), 5);
    EXPECT_NEAR(world.velocity(shot).linear.x, 10 - 100 / 33.5f, 0.05f)
        << "it lost only what the block could bear";
    EXPECT_FALSE(world.description(block).enabled);
    for (const Fragment& fragment : fragments)
        EXPECT_TRUE(is_near(position(world, fragment.body), position(world, block), 1e-5f));
    before.expect_kept_in(world);
    run(world, 0.1f);
    EXPECT_TRUE(is_near(Totals(world).momentum, before.momentum, 1e-3f * length(before.momentum)));
    EXPECT_TRUE(is_valid(world));
}

float energy_of(const World& world, Body body) {
    const Velocity v = world.velocity(body);
    return 0.5f * (world.mass_properties(body).mass * dot(v.linear, v.linear) +
                   dot(spin_momentum(world, body), v.angular));
}

TEST_P(Fractures, BreakingOnTheGroundAddsNoEnergy) {
    World world = make_world(weightless);
    add_static(world, collider(Plane{}));
    std::vector<Body> rods;
    std::vector<float> energies;
    for (const float tilt : {0.0f, 0.02f, 0.1f, 0.7f}) {
        rods.push_back(world.add_body({.position = {0, 0.3f + std::sin(tilt), 20 * tilt + float(rods.size())},
                                       .rotation = {0, 0, std::sin(tilt / 2), std::cos(tilt / 2)},
                                       .linear_velocity = {0, -30, 0},
                                       .colliders = {collider(Box{{1, 0.05f, 0.05f}})}}));
        energies.push_back(energy_of(world, rods.back()));
        std::ignore = world.make_breakable(rods.back(), {.pieces = 3});
    }
    std::size_t broken = 0;
    for (int step = 0; step < 3; ++step) {
        world.step(dt);
        for (const FractureEvent& event : world.take_events().fractures) {
            const auto rod = std::size_t(std::ranges::find(rods, event.body) - rods.begin());
            float energy = 0;
            for (const Body fragment : world.fragments(event.body)) energy += energy_of(world, fragment);
            EXPECT_LT(energy, energies[rod]) << rod;
            const float spin = std::abs(world.velocity(world.fragments(event.body)[0]).angular.z);
            EXPECT_TRUE(rod != 0 || spin < 1) << "the level one tumbles at " << spin;
            ++broken;
        }
    }
    EXPECT_EQ(broken, rods.size());
}

TEST_P(Fractures, AWholeThatIsEnabledAgainCallsItsFragmentsBack) {
    World world = make_world(weightless);
    add_static(world, collider(Plane{}));
    const Body block = world.add_body({.colliders = {cube(1)}, .enabled = false});
    const std::vector<Fragment> fragments = world.make_breakable(block, {.pieces = 3, .impulse = 3000.0f});
    world.set_motion(fragments[0].body, Motion::Kinematic);
    world.set_velocity(fragments[0].body, {{0, 1, 0}});
    for (const float x : {0.0f, 10.0f}) {
        world.set_enabled(block, true);
        world.set_pose(block, {{x, 0.55f, 0}});
        world.set_velocity(block, {{0, -4, 0}});
        run(world, 0.1f);
        EXPECT_FALSE(world.state(block).enabled);
        for (const Fragment& fragment : fragments) EXPECT_NEAR(position(world, fragment.body).x, x, 0.3f);
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(Fractures, ABlowBelowTheThresholdChangesNothing) {
    SKIP_ON_SOFTWARE();
    std::array<BodyState, 2> ends;
    for (const bool breakable : {false, true}) {
        World world = make_world();
        add_floor(world);
        const Body crate = world.add_body(
            {.position = {0, 1.4f, 0}, .rotation = turn(x_axis, 0.1f), .colliders = {cube(1)}});
        if (breakable) world.make_breakable(crate);
        run(world, 2);
        ends.at(breakable) = world.state(crate);
    }
    EXPECT_EQ(ends[0], ends[1]);
}

TEST_P(Fractures, WhatSleptOnAStaticBodyFallsWhenThatBreaksAndFragmentsBreakInTurn) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_floor(world);
    const Body shelf = add_static(world, box({4, 0.1f, 1}), {0, 5, 0});
    const Body vase = world.add_body({.position = {1.5f, 5.25f, 0}, .colliders = {cube(0.4f)}});
    for (const Fragment& fragment : world.make_breakable(shelf, {.pieces = 3, .impulse = 300.0f}))
        world.make_breakable(fragment.body, {.pieces = 2});
    run(world, 1);
    ASSERT_FALSE(world.state(vase).awake);
    world.add_body({.position = {-1.5f, 6, 0}, .linear_velocity = {0, -10, 0}, .colliders = {ball(0.25f)}});
    run(world, 2);
    const std::vector<FractureEvent> events = world.take_events().fractures;
    ASSERT_GT(events.size(), 1u);
    EXPECT_EQ(events[0].body, shelf);
    EXPECT_LT(position(world, vase).y, 1);
    EXPECT_TRUE(is_valid(world));
}

/// A cantilever's stress at its root is 3 ρ g L² / h, which is 0.35 MPa here.
TEST_P(Fractures, BondsHoldABeamThatIsStrongEnoughAndNoOther) {
    SKIP_ON_SOFTWARE();
    for (const float strength : {2e7f, 2e4f}) {
        World world = make_world();
        const Body beam = world.add_body({.colliders = {box({2.4f, 0.5f, 0.5f})}});
        std::vector<Fragment> fragments =
            world.fracture(beam, {1.2f, 0, 0}, {.pieces = 8, .bond_strength = strength});
        std::ranges::sort(fragments, {},
                          [&](const Fragment& f) { return world.mass_properties(f.body).center_of_mass.x; });
        world.set_motion(fragments.back().body, Motion::Static);
        run(world, 1);
        EXPECT_EQ(world.take_events().breaks.empty(), strength > 1e6f);
        EXPECT_EQ(length(position(world, fragments.front().body)) < 0.05f, strength > 1e6f);
    }
}

TEST_P(Fractures, RemovingAWholeOrItsFragmentsLeavesNoTrace) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_floor(world);
    const auto add_crate = [&](float x) {
        return world.add_body({.position = {x, 4, 0}, .colliders = {cube(1)}});
    };
    const Body thinned = add_crate(0), stripped = add_crate(3), removed = add_crate(6);
    for (const Body body : {thinned, stripped, removed}) world.make_breakable(body, {.pieces = 3});
    const std::vector<Body> orphans = world.fragments(removed);
    world.remove_body(world.fragments(thinned).at(1));
    world.remove_bodies(world.fragments(stripped));
    world.remove_body(removed);
    world.step(dt);
    // These take the ids that have come free.
    std::vector<Body> heirs = {add_crate(9)};
    for (int i = 0; i < 4; ++i) heirs.push_back(world.add_body({.colliders = {cube(1)}, .enabled = false}));
    run(world, 1.5f);
    const std::vector<FractureEvent> events = world.take_events().fractures;
    ASSERT_EQ(events.size(), 1u);
    EXPECT_EQ(events[0].body, thinned);
    EXPECT_EQ(std::ranges::count(world.states(world.fragments(thinned)), true, &BodyState::enabled), 2);
    EXPECT_EQ(std::ranges::count(world.states(heirs), true, &BodyState::enabled), 1);
    EXPECT_EQ(std::ranges::count(world.states(orphans), true, &BodyState::enabled), 0);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Fractures, AWholeThatBrokeUnseenBecomesALinkOnlyOnceItIsEnabledAgain) {
    World world = make_world();
    add_floor(world);
    const Body crate =
        world.add_body({.position = {0, 0.55f, 0}, .linear_velocity = {0, -10, 0}, .colliders = {cube(1)}});
    world.make_breakable(crate, {.pieces = 2});
    run(world, 3 * dt);
    world.remove_bodies(world.fragments(crate));
    ASSERT_FALSE(world.state(crate).enabled);
    world.add_joint({.type = HingeJoint{}, .b = crate});
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "set_enabled", [&] { world.add_articulation({.root = crate}); }));

    world.set_enabled(crate, true);
    world.add_articulation({.root = crate});
    const World resumed(Snapshot::from_bytes(world.snapshot().bytes()), {.kind = DeviceKind::Cpu});
    EXPECT_EQ(resumed.articulations().size(), 1u);
}

TEST(FractureErrors, WhatCannotBreakIsRefusedWithTheCauseAndNothingChanges) {
    World world({.device = {.kind = DeviceKind::Cpu}});
    ColliderDesc airy = cube(1), sensor = cube(1);
    airy.density = 0;
    sensor.trigger = true;
    const Body plain = world.add_body({.colliders = {cube(1)}}),
               twice = world.add_body({.colliders = {cube(1)}});
    const Body link = world.add_body({.colliders = {cube(1)}}),
               off = world.add_body({.colliders = {cube(1)}, .enabled = false});
    world.add_joint({.type = HingeJoint{}, .b = link});
    world.add_articulation({.root = link});
    world.make_breakable(twice);
    const std::vector<std::tuple<const char*, Body, BreakableDesc>> cases = {
        {"pieces", plain, {.pieces = 1}},
        {"bond_strength", plain, {.bond_strength = -1}},
        {"impulse", plain, {.impulse = 0.0f}},
        {"focus", plain, {.focus = Vec3{infinity, 0, 0}}},
        {"already", twice, {}},
        {"articulation", link, {}},
        {"collider 1 is not a convex solid", world.add_body({.colliders = {cube(1), sdf_cube(1, 8)}}), {}},
        {"no density", world.add_body({.colliders = {airy}}), {}},
        {"no solid collider", world.add_body({.colliders = {sensor}}), {}},
        {"an inertia", world.add_body({.colliders = {cube(1)}, .inertia = Vec3{1, 1, 1}}), {}}};
    const std::uint64_t hash = world.hash();
    for (const auto& bad : cases)
        EXPECT_TRUE(fails(ErrorCode::InvalidArgument, std::get<0>(bad),
                          [&] { world.make_breakable(std::get<1>(bad), std::get<2>(bad)); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "disabled", [&] { world.fracture(off, {}); }));
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "breakable", [&] { world.add_articulation({.root = twice}); }));
    EXPECT_EQ(world.hash(), hash);

    const std::vector<Body> kept = world.fragments(twice);
    EXPECT_EQ(world.fracture(twice, {}, {.pieces = 4}).size(), 4u);
    EXPECT_FALSE(world.contains(kept.at(0)));
}

}  // namespace
}  // namespace cairn::test
